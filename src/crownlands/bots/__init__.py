"""Bots for any game."""

from typing import NamedTuple, Protocol

from crownlands.core.match import Seen
from crownlands.core.shapes import Json


class Bot(Protocol):
    """A class that takes `seed`. It may also have `react(seen)`, for moves out of turn."""

    def choose(self, seen: Seen) -> Json:
        """A move for the awaited seat."""


class Advice(NamedTuple):
    move: Json
    what: str
    """The move as an order: "Build a Farm in Penstead"."""
    why: str
    """One sentence, from the facts of the position."""
