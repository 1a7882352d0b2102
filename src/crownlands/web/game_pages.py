"""What a game provides in order to have its own table in the browser, and how pages find it.

Besides a `Pages`, its `templates/` holds `table.html`, `regions.html`, `cover.html`,
`how_to_play.html`, `rulebook.html` and perhaps `new.html`, and its `static/` holds style sheets.
A game that names no `pages` gets those of `web/generic`. This protocol is provisional.
"""

import logging
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib import resources
from operator import attrgetter
from typing import Any, NamedTuple

from fastapi import HTTPException, Response

from crownlands import catalog
from crownlands.core.errors import InvalidRecord
from crownlands.core.events import Event
from crownlands.core.game import Engine, Game, Setup
from crownlands.core.records.annotations import seat_of
from crownlands.core.shapes import Json, quote
from crownlands.web.views.table.scene import Hold, Scene

GENERIC = "generic"
"""The prefix of the generic table's templates and static files."""


class Counsel(NamedTuple):
    """A suggested step for a player, which may take several moves, and the reason for it."""

    moves: list[Json]
    what: str
    why: str


@dataclass(frozen=True)
class Pages:
    """The value of `Game.pages`: what Home says of a game, and what its templates show."""

    blurb: str
    credit: str
    players: range
    names: Sequence[str]
    """Names to offer for seats."""
    quick_start: Json
    """The table that "Play against the computer" makes."""
    cover: Callable[[], object]
    """What `cover.html` shows."""
    screen: Callable[[Scene], object]
    """What `table.html` and `regions.html` show."""
    reference: Callable[[Engine[Any]], object]
    """What `how_to_play.html` and `rulebook.html` show."""
    moment: Callable[[Json], str]
    """Where a game stands, from its view: "Round 9"."""
    hold: Hold
    game_master: bool = False
    """Whether the new table form offers seats to a game master."""
    sequel: Callable[[Json], Json] | None = None
    """The position of the next episode, from the view of a finished game."""
    hint: Callable[[Scene], Counsel | None] | None = None
    """The step that the page's hint suggests. The advisor repeats it, so that the two agree."""
    extras: Mapping[str, Callable[[Scene], Response]] = field(default_factory=dict)
    """More pages about a table, by name."""
    has_rule: Callable[[str], bool] = bool
    """Whether the rulebook has a rule of that number, for the log to link to."""
    glance: Callable[[list[Event], Collection[str]], int | None] = lambda events, roles: None
    """A shorter `hold`, for a move whose events do not touch these roles."""
    advice: Callable[[Scene], Counsel | None] | None = None
    """Advice that allows for a seat's orders, which `Game.advisor` is never shown."""

    def hold_for(self, roles: Collection[str]) -> Hold:
        """The holds of a page that plays these roles."""

        def hold(events: list[Event], own: bool) -> int:
            full, short = self.hold(events, own), self.glance(events, roles)
            return full if short is None else min(full, short)

        return hold

    carried: Callable[[Scene], Mapping[str, str]] = attrgetter("annotations")
    """The annotations with which the next episode begins, from the end of this one."""
    namer: Callable[[Scene, str], str | None] = lambda _, key: seat_of(key)
    """The seat that may write the annotation with this key, such as the holder of a taken land."""
    countries: Callable[[Engine[Any]], Mapping[str, str]] = lambda _: {}
    """The public name of what each seat rules, for lists of seats."""
    picture: str | None = None
    """The function from an engine and turns of moves to what `picture.html` shows in a review."""
    headline: Callable[[Scene, str], str] = lambda scene, chapter: ""
    """The news of a month or a round that is over, by its heading, for a group's channel."""


def games() -> list[Game]:
    """The games that a browser can play. Those with pages of their own come first."""
    playable = filter(_is_playable, map(catalog.game, catalog.game_names()))
    return sorted(playable, key=lambda game: not game.pages)


@cache
def _is_playable(game: Game) -> bool:
    try:
        return bool(game.pages or _generic_pages(game))
    except InvalidRecord:
        return False
    except Exception:
        # Another package's bug must not take Home from the games that work.
        logging.getLogger(__name__).exception("%s cannot start, so is not offered.", game.name)
        return False


def game_named(name: str) -> Game:
    """Raises a 404 for a game that is not among `games`."""
    found = next((game for game in games() if game.name == name), None)
    if found is None:
        raise HTTPException(404, f"There is no game {quote(name)} to play in the browser.")
    return found


def pages_of(game: Game) -> Pages:
    """The game's own pages, or the generic ones."""
    pages: Pages = catalog.part(game.pages) if game.pages else _generic_pages(game_named(game.name))
    return pages


def _generic_pages(game: Game) -> Pages:
    from crownlands.web.generic.pages import generic_pages  # It imports this module.

    return generic_pages(game)


def prefix_of(game: Game) -> str:
    """The folder in which pages look for the game's templates and style sheets."""
    return game.name if game.pages else GENERIC


def packages_with(folder: str) -> dict[str, str]:
    """The packages that have a `templates` or a `static` folder, by the prefix of its files."""
    packages = {game.name: game.package for game in map(catalog.game, catalog.game_names())}
    packages[GENERIC] = "crownlands.web.generic"
    return {
        name: each for name, each in packages.items() if (resources.files(each) / folder).is_dir()
    }


def countries_of(setup: Setup, engine: Engine[Any]) -> dict[str, str]:
    """The country that each seat rules in a scenario, where it has a name of its own."""
    named = pages_of(setup.game).countries(engine) if setup.scenario else {}
    return {seat: name for seat, name in named.items() if name != seat}
