"""What the start of a realm's next turn will bring, if nothing changes and no problem strikes."""

from crownlands.games.colonise.engine import turn, victories
from crownlands.games.colonise.engine.state import Counts, State


def next_start(state: State, seat: str) -> State | None:
    """A copy of the game once the seat's next turn has begun, with the events of that beginning.

    It is None if no such turn will come. Constructions, income and upkeep are done.
    """
    if state.phase in ("found", "over") or seat in state.defeated:
        return None
    twin = state.copy()
    if state.seats.index(seat) <= state.seats.index(state.turn):
        if turn.last_round(state):
            return None
        twin.round += 1
    turn.begin_turn(twin, seat)
    return twin


def shortfall(state: State, seat: str) -> Counts:
    """What the realm will lack for its next upkeep, after that turn's income (C18.5)."""
    twin = next_start(state, seat) if state.tables.upkeeps else None
    for event in twin.events if twin else []:
        if event.kind == "upkeep":
            short: Counts = event.facts["short"]
            return short
    return {}


def countdowns(state: State, seat: str) -> Counts:
    """The victories that the realm will meet at its next test (C20.2), and how soon each wins.

    1 means that it wins at that test, as its next turn begins.
    """
    if not state.tables.victories:
        return {}
    begun = state.phase == "roll" and state.turn == seat
    twin = state.copy() if begun else next_start(state, seat)
    if twin is None:
        return {}
    twin.claims = {}
    turn.begin_actions(twin)
    return {
        name: max(1, state.tables.victories[name].turns - victories.claim(state, seat, name))
        for name in twin.claims.get(seat, {})
    }
