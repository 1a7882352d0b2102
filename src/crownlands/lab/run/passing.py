"""The bot that does nothing, which shows whether a scenario wins itself."""

from crownlands import catalog
from crownlands.bots.idle import legal_pass
from crownlands.core.game import Game
from crownlands.core.match import Seen
from crownlands.core.shapes import Json

PASSING = "passing"
"""Its name in a plan."""


class PassingBot:
    """Passes whenever it may. What it must decide, such as where to found, `easy` decides."""

    def __init__(self, game: Game, seed: int) -> None:
        self._game = game
        self._stand_in = catalog.bot_class(game, catalog.bot_in_play(game, "easy"))(seed=seed)

    def choose(self, seen: Seen) -> Json:
        return legal_pass(self._game, seen.peek(), seen.seat) or dict(self._stand_in.choose(seen))
