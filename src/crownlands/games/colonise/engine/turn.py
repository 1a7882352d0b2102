"""Chapter 2: the turn."""

from crownlands.core.errors import IllegalMove
from crownlands.games.colonise.engine import (
    buildings,
    economy,
    ending,
    formulas,
    problems,
    sieges,
    upkeep,
    victories,
)
from crownlands.games.colonise.engine.moves import Roll
from crownlands.games.colonise.engine.state import State


def begin_round(state: State) -> None:
    state.round += 1
    state.tell("round", "C2.3", None, round=state.round)
    begin_turn(state, state.survivors[0] if state.defeated else state.seats[0])


def begin_turn(state: State, seat: str) -> None:
    """The steps of C2.1 that happen by themselves."""
    state.turn, state.phase, state.roll, state.upgrades = seat, "roll", None, 0
    buildings.advance_constructions(state, seat)
    goods = formulas.realm_income(state, seat)
    economy.gain(state, seat, goods)
    state.tell("income", "C2.2", seat, goods=goods)
    if state.tables.upkeeps:
        upkeep.pay_upkeep(state, seat)


def check_roll(state: State, move: Roll) -> None:
    sides, faces = state.tables.die, move.faces
    if len(faces) != 1 or not 1 <= faces[0] <= sides:
        raise IllegalMove(f"The roll is one number from 1 to {sides}.")


def roll(state: State, move: Roll) -> None:
    state.roll = move.faces[0]
    problems.strike(state, state.turn, state.roll)
    begin_actions(state)


def begin_actions(state: State) -> None:
    """The steps of C2.1 that follow the roll and its problem."""
    state.phase = "act"
    sieges.press_sieges(state, state.turn)
    if state.tables.victories and not state.winners:
        victories.press_claims(state, state.turn)


def last_round(state: State) -> bool:
    """Whether the round limit ends the game after this round (C12.1)."""
    return 0 < state.tables.round_limit <= state.round


def end_turn(state: State) -> bool:
    """Rest the units (C6.2) and pass the turn on (C2.3). True if the round is complete instead."""
    for province in state.places:
        army = province.army
        if army and army.owner == state.turn and (army.spent or army.routed):
            army.rest()
    later = False
    for seat in state.seats:
        if later and seat not in state.defeated:
            begin_turn(state, seat)
            return False
        later = later or seat == state.turn
    if last_round(state):
        ending.end_on_points(state)
        return False
    return True
