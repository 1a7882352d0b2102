"""Works out the `Pages` of a game that names none."""

from functools import cache, partial

from crownlands import catalog
from crownlands.core.events import Event
from crownlands.core.game import Game
from crownlands.core.prose import title
from crownlands.core.seats import SPECTATOR
from crownlands.core.shapes import Json
from crownlands.lab.rules.validation import seat_counts
from crownlands.web.game_pages import Pages
from crownlands.web.generic.rulebook import Rulebook, described
from crownlands.web.generic.screen import Screen
from crownlands.web.views.heraldry import SEAT_NAMES

HOLD = 1100
"""Milliseconds for which a move with something to tell is shown."""


@cache
def generic_pages(game: Game) -> Pages:
    """Raises InvalidRecord if the standard rules seat no table of eight or fewer."""
    counts, text = seat_counts(game, None), described(game)
    you, *rivals = SEAT_NAMES[: next((count for count in counts if count > 1), 1)]
    bot = "normal" if "normal" in game.bots else next(iter(game.bots), "random")
    seats = [{"name": you}, *({"name": name, "bot": bot} for name in rivals)]
    return Pages(
        blurb=text.summary,
        credit="",
        players=range(counts[0], counts[-1] + 1),
        names=SEAT_NAMES,
        quick_start={"game": game.name, "seats": seats, "assist": "full"},
        cover=lambda: game.title,
        screen=Screen,
        reference=lambda engine: Rulebook.of(text, engine),
        moment=_moment,
        hold=partial(_hold, game),
        game_master=game.gm_rule is not None,
        has_rule=lambda rule: any(rule == number for number, _ in text.paragraphs),
    )


def _moment(view: Json) -> str:
    """The view's first count, which is usually its round or the like."""
    counts = (f"{title(key)} {value}" for key, value in view.items() if type(value) is int)
    return next(counts, "In play")


def _hold(game: Game, events: list[Event], own: bool) -> int:
    # Only what everyone is shown counts, or the length of a pause would tell of a secret.
    public = (event for event in events if event.only is None)
    return HOLD if any(catalog.words(game).tell(event, SPECTATOR) for event in public) else 0
