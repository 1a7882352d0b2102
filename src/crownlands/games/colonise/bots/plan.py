"""A turn being worked out on a private copy of the game."""

from collections.abc import Callable

from crownlands.core.moves import Move
from crownlands.games.colonise.bots.style import Style
from crownlands.games.colonise.engine import Colonise
from crownlands.games.colonise.engine.state import State


class Plan:
    """The moves chosen so far, and the state that they lead to."""

    def __init__(self, state: State, style: Style, liking: Callable[[str], float]) -> None:
        self.state = state
        self.rules = state.rules
        self.seat = state.turn
        self.stock = state.stocks[state.turn]
        self.style = style
        self.liking = liking
        """A factor just above 1 for each Province, which settles close choices."""
        self.moves: list[Move] = []

    def play(self, move: Move) -> None:
        Colonise(self.state).apply(move)
        self.moves.append(move)
