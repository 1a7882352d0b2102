"""What a game suggests for a new table, given who will play at it."""

from collections.abc import Sequence
from typing import NamedTuple


class PlayerCounts(NamedTuple):
    """Who will play at a new table."""

    seats: int
    people: int = 0
    """The seats that people take, at this screen or online."""
    gm: bool = False
    """Whether there is a game master."""


class Adjustment(NamedTuple):
    """One value of the ruleset that suits a table better than the standard one."""

    path: str
    """Its keys, joined by dots."""
    value: object
    note: str = ""
    """Tells the players what it does and why. Empty if it needs no telling."""


class Suggestion(NamedTuple):
    """The fairest preset for some players, and adjustments that hold under any preset."""

    preset: str = "default"
    adjustments: Sequence[Adjustment] = ()
