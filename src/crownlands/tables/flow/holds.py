"""The points at which a game master may hold play, and whether a table is waiting at one."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Protocol, runtime_checkable

from crownlands import catalog
from crownlands.core.game import Engine, Game
from crownlands.tables.options import Options

PATIENCE = 15 * 60
"""Seconds of waiting after which any player may go on without the game master."""
LONGEST = 86_400
"""Seconds after which the table goes on by itself, unless its turn timer is longer."""


class HoldPoint(NamedTuple):
    """A point at which play can be held."""

    words: str
    """What is held, to follow "hold": "the reveal"."""
    verb: str
    """The `do` of the move that waits."""


@runtime_checkable
class Holds(Protocol):
    """What a game's steward also provides, if a game master can hold its play."""

    HOLD_POINTS: Mapping[str, tuple[str, str]]
    """The fields of each `HoldPoint`, by its name."""

    def next_stop(self, engine: Engine[Any], point: str) -> int:
        """A number, such as a month, for the next time that the game comes to the point."""

    def is_at_stop(self, engine: Engine[Any], point: str, stop: int) -> bool:
        """Whether the game stands at the point, that time or a later one."""


def holds_of(game: Game) -> Holds | None:
    steward = catalog.part(game.steward) if game.steward else None
    return steward if isinstance(steward, Holds) else None


def held_at(game: Game, engine: Engine[Any], options: Options) -> str | None:
    """The point at which the table is waiting for its game master, if it is."""
    if options.holds and not options.gathering and (holds := holds_of(game)):
        for point, stop in options.holds.items():
            if holds.is_at_stop(engine, point, stop):
                return point
    return None


def points_of(game: Game) -> Mapping[str, HoldPoint]:
    holds = holds_of(game)
    return {name: HoldPoint(*each) for name, each in holds.HOLD_POINTS.items()} if holds else {}


def longest_wait(options: Options) -> int:
    return max(LONGEST, options.timer)
