"""Regency as an Engine: which of the two games a move falls under (R6.1)."""

from collections.abc import Iterable
from typing import Any, Final, Self

import msgspec

from crownlands.core.ask import Pick
from crownlands.core.errors import IllegalMove
from crownlands.core.events import Event
from crownlands.core.game import Engine, Setup, Throw
from crownlands.core.moves import Move, MoveReader
from crownlands.core.shapes import Json
from crownlands.games.colonise.engine import Colonise, founding
from crownlands.games.colonise.engine import moves as field_moves
from crownlands.games.colonise.engine import referee as field_referee
from crownlands.games.colonise.engine import view as field_view
from crownlands.games.colonise.engine.choices import Menu
from crownlands.games.colonise.engine.ruleset import dump_rules
from crownlands.games.colonise.engine.state import State as Field
from crownlands.games.nanoregent.engine import NanoRegent, choices, contesting, settling
from crownlands.games.nanoregent.engine import events as court_events
from crownlands.games.nanoregent.engine import moves as court_moves
from crownlands.games.nanoregent.engine import referee as court_referee
from crownlands.games.nanoregent.engine import ruleset as court_ruleset
from crownlands.games.nanoregent.engine import view as court_view
from crownlands.games.regency.engine import decrees, guessing, month, positions
from crownlands.games.regency.engine.moves import Declare
from crownlands.games.regency.engine.ruleset import read_rules
from crownlands.games.regency.engine.state import RECESS, State

_READER: Final = MoveReader[Move]([*field_referee.RULES, *court_referee.RULES, Declare])
"""Of two moves with one verb it reads the later: the court's `roll`, and our own `declare`."""


def _for_field(state: State, move: Move) -> Move | None:
    """The move as Colonise takes it, if it is Colonise's."""
    if isinstance(move, court_moves.Roll):
        return None if state.at_court else field_moves.Roll(move.by, move.faces)
    return move if type(move) in field_referee.RULES else None


def _for_court(move: Move) -> Move:
    """The move as NanoRegent takes it."""
    if isinstance(move, Declare):
        return court_moves.Declare(move.by, [*move.edicts], move.pledges)
    return move


def _check_at_court(state: State, move: Move) -> None:
    if state.phase == RECESS:
        court_referee.check_mover(state, move, court_referee.RULES[type(move)])
        if not isinstance(move, court_moves.Narrate):
            verb = move.__struct_config__.tag
            raise IllegalMove(f"The court is not sitting, so it is not the time to {verb}.")
        settling.check_narrate(state, move)
        return
    court_referee.check(state, move)
    if isinstance(move, court_moves.Declare):
        decrees.check_hand(state, move.edicts)
    elif isinstance(move, court_moves.Reveal) and move.by != contesting.next_to_reveal(state):
        raise IllegalMove(f"It is for {contesting.next_to_reveal(state)} to reveal next.")


def _allowed(state: State, seat: str, verb: str) -> bool:
    """Whether Regency too allows a verb that NanoRegent offers."""
    return verb != "finish" and (verb != "reveal" or seat == contesting.next_to_reveal(state))


def check(state: State, move: Move) -> None:
    """Raise IllegalMove unless the move is legal."""
    if move.by in state.field.defeated:
        raise IllegalMove("Your realm has fallen, so you can only watch.")
    if isinstance(move, court_moves.Finish):
        raise IllegalMove("Regency ends by conquest or at its month limit, not by agreement.")
    if (in_field := _for_field(state, move)) is None:
        _check_at_court(state, _for_court(move))
    elif state.at_court:
        raise IllegalMove("The court is sitting, so nothing moves on the map.")
    else:
        field_referee.check(state.field, in_field)


class Regency(NanoRegent):
    """A running game of Regency: NanoRegent's engine, which hands over to Colonise's each month."""

    __slots__ = ("whole",)

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.whole = state
        """The same state as `court`, whose type a compiled subclass cannot narrow."""

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.whole,)

    @property
    def field(self) -> Field:
        return self.whole.field

    @property
    def active_game(self) -> NanoRegent | Colonise:
        """The game whose part of the month it is."""
        return NanoRegent(self.whole) if self.whole.at_court else Colonise(self.whole.field)

    @classmethod
    def start(cls, setup: Setup) -> Self:
        state = _blank(setup)
        if setup.position is None:
            founding.begin(state.field)
        else:
            positions.set_out(state, setup.position)
        return cls(state)

    @classmethod
    def restore(cls, setup: Setup, snapshot: Json, events: Iterable[Event]) -> Self:
        state = _blank(setup)
        positions.restore(state, snapshot, events)
        return cls(state)

    @property
    def rules(self) -> Json:
        rules: Json = msgspec.to_builtins(self.whole.regency)
        court = court_ruleset.dump_rules(self.whole.rules)
        return rules | {"colonise": dump_rules(self.field.rules), "nanoregent": court}

    @property
    def awaiting(self) -> list[str]:
        state = self.whole
        return court_view.awaiting(state) if state.at_court else field_view.awaiting(state.field)

    @property
    def winners(self) -> list[str]:
        return list(self.field.winners)

    def read(self, move: object) -> Move:
        return _READER.read(move)

    def check(self, move: Move) -> None:
        check(self.whole, move)

    def apply(self, move: Move) -> list[Event]:
        if (in_field := _for_field(self.whole, move)) is None:
            return month.play_at_court(self.whole, _for_court(move))
        return month.play_in_field(self.whole, in_field)

    def compose(self, seat: str, pick: Pick) -> Json:
        state = self.whole
        court_verbs = [verb for verb in choices.verbs(state, seat) if _allowed(state, seat, verb)]
        if state.at_court:
            verb = pick("do", court_verbs)
        else:
            menu = Menu(state.field, seat)
            verb = pick("do", [*menu.verbs(), *court_verbs])
            if verb not in court_verbs:
                return menu.complete(verb, pick)
        return {"by": seat, "do": verb, **choices.fields(state, seat, verb, pick)}

    def throw(self) -> Throw:
        return self.active_game.throw()

    def question(self, role: str) -> str | None:
        # Each game numbers its own rolls, so the two could otherwise share a name.
        question = self.active_game.question(role)
        return f"court-{question}" if question and self.whole.at_court else question

    def view(self, role: str) -> Json:
        """The keys of both games' views, as one (R6.2, R6.3)."""
        state = self.whole
        court = court_view.dump(state, court_view.hands_seen_by(state, role))
        field = field_view.dump(state.field)
        del field["round"]
        if state.at_court:
            return court | {key: field[key] for key in positions.MAP_KEYS if key in field}
        return court | field

    def snapshot(self) -> Json:
        return positions.snapshot(self.whole)

    def copy(self) -> Self:
        return type(self)(self.whole.copy())

    def imagine(self, role: str, seed: int | None) -> Self:
        return type(self)(guessing.imagine(self.whole, role, seed))


def state_of(engine: Engine[Any]) -> State:
    """The state of a Regency engine."""
    assert isinstance(engine, Regency)
    return engine.whole


def _blank(setup: Setup) -> State:
    assert setup.board is not None
    rules = read_rules(setup.rules)
    field = field_referee.blank(rules.colonise, setup.board, setup.seats, "rules.colonise")
    court_referee.check_seat_names(setup.seats)
    outcomes = decrees.court_outcomes(rules)
    state = State(rules.nanoregent, setup.seats, outcomes, holdings=())
    state.field, state.regency = field, rules
    court_events.check_timeline(state, "rules.nanoregent")
    return state
