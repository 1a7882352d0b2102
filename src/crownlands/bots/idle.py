"""Doing nothing: a seat's pass, and a bot that keeps a lesson's rival where the lesson says."""

from contextlib import suppress
from typing import Any

from crownlands.bots.random import RandomBot
from crownlands.core.errors import IllegalMove
from crownlands.core.game import Engine, Game
from crownlands.core.match import Seen
from crownlands.core.shapes import Json


def legal_pass(game: Game, engine: Engine[Any], seat: str) -> Json | None:
    """The first of the game's passes that the seat may make now."""
    for move in game.passes:
        with suppress(IllegalMove):
            engine.check(engine.read(own := {"by": seat, **move}))
            return own
    return None


class IdleBot:
    """Passes whenever it can, and otherwise moves at random."""

    def __init__(self, seed: Any = None) -> None:
        self._random = RandomBot(seed)

    def choose(self, seen: Seen) -> Json:
        match = seen.imagine(0)
        return legal_pass(match.setup.game, match.engine, seen.seat) or self._random.choose(seen)
