"""Colonise as an Engine: whose move it is, and which rule each move falls under."""

from collections.abc import Callable, Iterable
from typing import Any, Final, Self, final

from mypy_extensions import mypyc_attr

from crownlands.core.ask import Pick
from crownlands.core.errors import IllegalMove, InvalidRecord
from crownlands.core.events import Event
from crownlands.core.game import Setup, Throw
from crownlands.core.maps.board import Board
from crownlands.core.moves import Move, MoveReader
from crownlands.core.seats import DICE, check_seats
from crownlands.core.shapes import Json, quote, suggest
from crownlands.games.colonise.engine import (
    buildings,
    choices,
    economy,
    ending,
    founding,
    marching,
    moves,
    positions,
    turn,
    units,
    view,
)
from crownlands.games.colonise.engine.references import check_map
from crownlands.games.colonise.engine.ruleset import Rules, dump_rules, read_rules
from crownlands.games.colonise.engine.state import Phase, State


def _end(state: State, move: Move) -> bool:
    state.tell("ended", "C2.3", move.by)
    return turn.end_turn(state)


def _resign(state: State, move: Move) -> bool:
    ending.resign(state, move.by)
    return state.phase != "over" and turn.end_turn(state)


@final
class _Rule:
    """When a kind of move is made, and the functions that check it and play it."""

    def __init__(
        self,
        phase: Phase,
        check: Callable[[State, Any], None] | None,
        play: Callable[[State, Any], bool | None],
    ) -> None:
        self.phase, self.check, self.play = phase, check, play


RULES: Final[dict[type[Move], _Rule]] = {
    moves.Found: _Rule("found", founding.check_found, founding.found),
    moves.Roll: _Rule("roll", turn.check_roll, turn.roll),
    moves.Build: _Rule("act", buildings.check_build, buildings.build),
    moves.Upgrade: _Rule("act", buildings.check_upgrade, buildings.upgrade),
    moves.Buy: _Rule("act", economy.check_buy, economy.buy),
    moves.Summon: _Rule("act", units.check_summon, units.summon),
    moves.March: _Rule("act", marching.check_march, marching.march),
    moves.Settle: _Rule("act", units.check_settle, units.settle),
    moves.End: _Rule("act", None, _end),
    moves.Resign: _Rule("act", None, _resign),
}
_READER: Final = MoveReader(RULES)


def check(state: State, move: Move) -> None:
    rule = RULES[type(move)]
    if rule.phase != state.phase or move.by != (DICE if rule.phase == "roll" else state.turn):
        raise IllegalMove(_out_of_turn(state, move))
    if rule.check is not None:
        rule.check(state, move)


def play(state: State, move: Move) -> bool | None:
    """Carry out a legal move. True if a new round is then due."""
    state.earlier_mark, state.last_move, state.mark = state.mark, move, []
    return RULES[type(move)].play(state, move)


def _out_of_turn(state: State, move: Move) -> str:
    if state.phase == "over":
        return "The game is over."
    if move.by != DICE and move.by not in state.seats:
        return f"There is no seat {quote(move.by)}. {suggest(move.by, state.seats)}"
    if state.phase == "roll":
        return f"The die must be rolled first, by the seat {DICE!r}."
    if isinstance(move, moves.Roll):
        return "No roll is due."
    if move.by != state.turn:
        return f"It is the turn of {state.turn}, not of {move.by}."
    if state.phase == "found":
        return "Found your realm first."
    return "Every realm has already been founded."


@mypyc_attr(allow_interpreted_subclasses=True)
class Colonise:
    """One game of Colonise, as a `core.game.Engine`. Its whole state is `field`."""

    __slots__ = ("field",)

    def __init__(self, field: State) -> None:
        self.field = field

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.field,)

    @classmethod
    def start(cls, setup: Setup) -> Self:
        state = _blank(setup)
        if setup.position is None:
            founding.begin(state)
        else:
            positions.set_out(state, setup.position)
        return cls(state)

    @classmethod
    def restore(cls, setup: Setup, snapshot: Json, _: Iterable[Event]) -> Self:
        state = _blank(setup)
        positions.restore(state, snapshot)
        return cls(state)

    @property
    def rules(self) -> Json:
        return dump_rules(self.field.rules)

    @property
    def officials(self) -> tuple[str, ...]:
        return ()

    @property
    def awaiting(self) -> list[str]:
        return view.awaiting(self.field)

    @property
    def winners(self) -> list[str]:
        return list(self.field.winners)

    def read(self, move: object) -> Move:
        return _READER.read(move)

    def check(self, move: Move) -> None:
        check(self.field, move)

    def apply(self, move: Move) -> list[Event]:
        state = self.field
        events = state.events = []
        if play(state, move):
            turn.begin_round(state)
        return events

    def compose(self, seat: str, pick: Pick) -> Json:
        return choices.compose(self.field, seat, pick)

    def throw(self) -> Throw:
        return self.field.rules.throw

    def question(self, role: str) -> str | None:
        if role not in self.awaiting:
            return None
        state = self.field
        # The dice are asked once for each seat in a round.
        return f"{state.phase}-{state.round}-{state.seats.index(state.turn) + 1}"

    def state(self) -> Json:
        return view.dump(self.field)

    def view(self, role: str) -> Json:
        return view.dump(self.field)

    def keeps_secrets(self) -> bool:
        return False

    def snapshot(self) -> Json:
        return self.state()

    def copy(self) -> Self:
        return type(self)(self.field.copy())

    def imagine(self, role: str, seed: int | None) -> Self:
        return self.copy()


def _blank(setup: Setup) -> State:
    assert setup.board is not None
    return blank(read_rules(setup.rules), setup.board, setup.seats)


def blank(rules: Rules, board: Board, seats: tuple[str, ...], where: str = "rules") -> State:
    check_seats(seats, rules.game.min_seats, rules.game.max_seats)
    if len(board.provinces) < len(seats):
        raise InvalidRecord(
            f"The map has {len(board.provinces)} Provinces, too few for {len(seats)} seats."
        )
    check_map(rules, board, where)
    return State.blank(rules, board, seats)
