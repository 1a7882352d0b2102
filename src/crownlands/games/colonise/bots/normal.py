"""The `normal` bot: rules of thumb, with no search."""

# Not compiled: menus read a bot's docstring, and other code reads its class's `style`.

from random import Random

from crownlands.core.errors import IllegalMove
from crownlands.core.match import Seen
from crownlands.core.moves import Move, as_dict
from crownlands.core.shapes import Json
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
        self._likings: dict[str, float] = {}
        self._expected: Colonise | None = None
        self._rest: list[Move] = []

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
        if not self._rest or self._expected is None or not _same(state, self._expected.field):
            self._expected = Colonise(state.copy())
            self._rest = self.plan(state)[::-1]
        move = self._rest.pop()
        if self._rest:
            self._expected.apply(move)
        return move

    def plan(self, state: State) -> list[Move]:
        """The moves of the seat whose turn it is. The state is left as it was."""
        return plan_turn(TurnPlan(state.copy(), self.style, self.likings(state).__getitem__))

    def likings(self, state: State) -> dict[str, float]:
        if tuple(self._likings) != state.board.provinces:
            luck = Random(self._salt).random
            self._likings = {name: 1 + self.style.whim * luck() for name in state.provinces}
        return self._likings


def check_awaited(state: State, seat: str) -> None:
    if state.turn != seat or state.phase not in ("found", "act"):
        raise IllegalMove("This seat has no move to make now.")


def _same(one: State, other: State) -> bool:
    return (
        one.provinces == other.provinces
        and one.stocks == other.stocks
        and (one.turn, one.round, one.upgrades) == (other.turn, other.round, other.upgrades)
        and (one.rules is other.rules or one.rules == other.rules)
        and (one.board is other.board or one.board.borders == other.board.borders)
    )
