"""The bot that does nothing, which shows whether a scenario wins itself."""

from contextlib import suppress

from crownlands import catalog
from crownlands.core.errors import IllegalMove
from crownlands.core.game import Game
from crownlands.core.match import Seen
from crownlands.core.shapes import Json

PASSING = "passing"
"""Its name in a plan."""


class PassingBot:
    """Passes whenever it may. What it must decide, such as where to found, `easy` decides."""

    def __init__(self, game: Game, seed: int) -> None:
        self._passes = game.passes
        self._stand_in = catalog.bot_class(game, catalog.bot_in_play(game, "easy"))(seed=seed)

    def choose(self, seen: Seen) -> Json:
        engine = seen.peek()
        for move in self._passes:
            with suppress(IllegalMove):
                engine.check(engine.read(own := {**move, "by": seen.seat}))
                return own
        return dict(self._stand_in.choose(seen))
