"""The bots that menus offer."""

from itertools import cycle
from typing import NamedTuple

from crownlands import catalog
from crownlands.core.game import Game
from crownlands.core.shapes import Json

LEVELS = ("easy", "normal", "hard")


class Opponent(NamedTuple):
    """A bot as a menu lists it."""

    name: str
    group: str
    about: str


def opponents(game: Game) -> list[Opponent]:
    """The levels from the easiest, the styles, a user's own, and last the random bot."""
    groups = {name: "Levels" for name in game.bots if name != "random"}
    groups |= dict.fromkeys(game.styles, "Styles, as strong as normal")
    own = (name for name in catalog.bots(game) if name not in (*groups, "random"))
    groups |= {name: "Others" for name in own if catalog.is_offered(game, name)}
    found = [Opponent(name, group, _about(game, name)) for name, group in groups.items()]
    return [*found, Opponent("random", "Others", "Makes legal moves at random.")]


def _about(game: Game, name: str) -> str:
    text = (catalog.bot_class(game, name).__doc__ or "").strip()
    return text.partition("\n")[0] or "A bot of your own."


def quick_starts(game: Game, order: Json) -> list[tuple[Opponent, Json]]:
    """The order at each level. At normal, several rivals each play in a style of their own."""
    several = sum("bot" in seat for seat in order["seats"]) > 1
    starts = []
    for level in opponents(game):
        if level.name in LEVELS:
            varied = several and level.name == "normal"
            bots = cycle([*game.styles, level.name] if varied else [level.name])
            seats = [s | {"bot": next(bots)} if "bot" in s else s for s in order["seats"]]
            starts.append((level, order | {"seats": seats}))
    return starts
