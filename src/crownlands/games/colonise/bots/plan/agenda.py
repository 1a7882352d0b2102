"""The moves of a plan that are still to be made."""

from typing import final

from mypy_extensions import mypyc_attr

from crownlands.core.moves import Move
from crownlands.games.colonise.engine import Colonise
from crownlands.games.colonise.engine.state import State


@final
@mypyc_attr(serializable=True)
class Agenda:
    """Hands out a plan's moves one by one, for as long as the game goes as it expected."""

    def __init__(self, state: State, moves: list[Move]) -> None:
        self._moves, self._given, self._mark = moves, 1, state.mark
        self._expected, self._applied = state.scratch(), 0

    def next_move(self, state: State) -> Move | None:
        """The move after the last one given, beginning with the second. None if a plan is due."""
        if self._given == len(self._moves) or not self._on_course(state):
            return None
        self._given, self._mark = self._given + 1, state.mark
        return self._moves[self._given - 1]

    def _on_course(self, state: State) -> bool:
        if state.earlier_mark is self._mark and state.last_move == self._moves[self._given - 1]:
            return True
        # A game that was stored and read again has lost its marks.
        for move in self._moves[self._applied : self._given]:
            Colonise(self._expected).apply(move)
        self._applied = self._given
        return state.same_as(self._expected)
