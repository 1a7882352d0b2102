"""Bots for any game."""

from typing import Protocol

from crownlands.core.match import Seen
from crownlands.core.shapes import Json


class Bot(Protocol):
    """A class that takes `seed`. It may also have `react(seen)`, for moves out of turn."""

    def choose(self, seen: Seen) -> Json:
        """A move for the awaited seat."""
