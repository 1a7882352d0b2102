"""What any game's bots and advisor must provide, and the random bot."""

from typing import NamedTuple, Protocol

from crownlands.core.match import Seen
from crownlands.core.shapes import Json


class Bot(Protocol):
    """A computer player: a class that takes `seed`. With `react(seen)`, it acts out of turn."""

    def choose(self, seen: Seen) -> Json:
        """A move for the awaited seat."""


class Advice(NamedTuple):
    """A hint: the move that an advisor would make, in words and with its reason."""

    move: Json
    what: str
    """The move as an order: "Build a Farm in Penstead"."""
    why: str
    """One sentence, from the facts of the position."""
