"""A bot that does nothing, so that a lesson's rival stays where the lesson says it is."""

from typing import Any

from crownlands.bots.random import RandomBot
from crownlands.core.match import Seen, refusal
from crownlands.core.shapes import Json


class IdleBot:
    """Passes whenever it can, and otherwise moves at random."""

    def __init__(self, seed: Any = None) -> None:
        self._random = RandomBot(seed)

    def choose(self, seen: Seen) -> Json:
        match = seen.imagine(0)
        passes = ({"by": seen.seat, **move} for move in match.setup.game.passes)
        legal = (move for move in passes if refusal(match, move) is None)
        return next(legal, None) or self._random.choose(seen)
