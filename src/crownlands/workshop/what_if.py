"""Finds the points of a table's game from which a visitor may go on, in a new game."""

from collections.abc import Callable
from typing import Any, NamedTuple

from crownlands.core.game import Engine
from crownlands.core.seats import GM, SPECTATOR
from crownlands.core.shapes import Json
from crownlands.tables.lifecycle import exporting
from crownlands.tables.table import Table


class BranchPoint(NamedTuple):
    """A step of a table's replay from which another game can start."""

    step: int
    called: str
    """Where the game stood: "Round 9"."""
    record: Json
    """Its moves so far, with no dice proof: what follows has dice of its own."""

    @property
    def seats(self) -> int:
        return len(self.record["seats"])


class BranchPoints:
    """A table's steps, as its replay counts them. A viewer may use those that hide no secret."""

    def __init__(self, table: Table, viewer: str, describe: Callable[[Json], str]) -> None:
        """`describe` says where a game stands, from its view."""
        self._table, self._state = table, table.state
        self._steps = self._state.history.steps()
        self._viewer, self._describe = viewer, describe
        self._sees_all = self._viewer == GM or not self._state.match.engine.keeps_secrets()
        self.last = len(self._steps) - 1

    def latest_open(self) -> int:
        """The last step whose moves the viewer may know in full, and so too all before it."""
        steps = range(self.last, 0, -1)
        return next((n for n in steps if self._sees_all or not self._engine(n).keeps_secrets()), 0)

    def latest_where(self, suits: Callable[[Engine[Any]], bool], step: int) -> int:
        """The step, or the nearest before it at which the game `suits`, or else the start."""
        return next((n for n in range(step, 0, -1) if suits(self._engine(n))), 0)

    def playable(self, step: int) -> int:
        """The step, or the nearest before it from which the viewer may go on."""
        step = min(step, self.latest_open())
        return step if self._engine(step).awaiting else max(0, step - 1)

    def at(self, step: int) -> BranchPoint:
        table, seq = self._table, self._steps[step].seq
        called = self._describe(self._engine(step).view(SPECTATOR))
        return BranchPoint(
            step, called, exporting.branch(table, self._state, self._viewer, seq, called)
        )

    def refusal(self, step: int) -> str:
        """Why a step that is not playable is not."""
        if step > self.last:
            return "The game has not got that far."
        if step > self.latest_open():
            return "That moment holds secrets that are still in play."
        return "The game was over by then."

    def _engine(self, step: int) -> Engine[Any]:
        [snapshot] = self._table.snapshots([self._steps[step]])
        return self._table.setup.game.restore(self._table.setup, snapshot, ())
