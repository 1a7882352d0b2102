"""The `normal` bot: rules of thumb, with no search."""

# Not compiled: menus read a bot's docstring, and other code reads its class's `style`.

from random import Random

from crownlands.core.errors import IllegalMove
from crownlands.core.match import Seen
from crownlands.core.moves import Move, as_dict
from crownlands.core.shapes import Json
from crownlands.games.colonise.bots.plan.agenda import Agenda
from crownlands.games.colonise.bots.plan.routine import plan_turn
from crownlands.games.colonise.bots.plan.turn import TurnPlan
from crownlands.games.colonise.bots.style import Style
from crownlands.games.colonise.engine import Colonise
from crownlands.games.colonise.engine.state import State


class NormalBot:
    """Expands, builds and fights soundly, by rules of thumb."""

    style = Style()

    def __init__(self, seed: int | None = None) -> None:
        self._salt = Random(seed).getrandbits(64)
        self._likings: list[float] = []
        self._agenda: Agenda | None = None

    def choose(self, seen: Seen) -> Json:
        engine = seen.peek()
        assert isinstance(engine, Colonise)
        return as_dict(self.next_move(engine.field, seen.seat))

    def next_move(self, state: State, seat: str) -> Move:
        """The next move of its plan, which is made anew if the game is not as it expected.

        The plan only saves time. Every step aims at a target that is read from the position, never
        at "so many more", so a bot that has just sat down does not repeat what is already done.
        """
        check_awaited(state, seat)
        move = None if self._agenda is None else self._agenda.next_move(state)
        if move is None:
            moves = self.plan(state)
            self._agenda, move = Agenda(state, moves) if len(moves) > 1 else None, moves[0]
        return move

    def plan(self, state: State) -> list[Move]:
        """The moves of the seat whose turn it is. The state is left as it was."""
        return plan_turn(TurnPlan(state.scratch(), self.style, self.likings(state)))

    def likings(self, state: State) -> list[float]:
        if len(self._likings) != len(state.places):
            luck = Random(self._salt).random
            self._likings = [1 + self.style.whim * luck() for _ in state.places]
        return self._likings


def check_awaited(state: State, seat: str) -> None:
    if state.turn != seat or state.phase not in ("found", "act"):
        raise IllegalMove("This seat has no move to make now.")
