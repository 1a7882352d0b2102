"""A turn being worked out on a private copy of the game."""

from collections.abc import Callable

from msgspec.structs import replace

from crownlands.core.moves import Move
from crownlands.games.colonise.bots.style import Style
from crownlands.games.colonise.engine import Colonise
from crownlands.games.colonise.engine.moves import MAX_COUNT, Buy, Summon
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

    def batch(self, start: int) -> None:
        """Merge like orders among the moves from `start`, which must all be spending.

        Spending only uses things up, so an order may be brought forward once its goods are bought.
        """
        spending = self.moves[start:]
        spending.sort(key=lambda move: not isinstance(move, Buy))
        batched: list[Move] = []
        for move in spending:
            for index, earlier in enumerate(batched):
                if merged := _merged(earlier, move):
                    batched[index] = merged
                    break
            else:
                batched.append(move)
        self.moves[start:] = batched


def _merged(one: Move, other: Move) -> Move | None:
    if not isinstance(one, Buy | Summon) or not isinstance(other, Buy | Summon):
        return None
    count = (one.count or 1) + (other.count or 1)
    if count > MAX_COUNT or replace(one, count=other.count) != other:
        return None
    return replace(one, count=count)
