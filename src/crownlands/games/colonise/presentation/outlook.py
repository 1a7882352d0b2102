"""What the coming turns bring if nobody acts and no problem strikes, played out on a copy."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from crownlands.core.events import Event
from crownlands.core.seats import DICE
from crownlands.games.colonise.engine import formulas, losses, turn
from crownlands.games.colonise.engine.moves import Roll
from crownlands.games.colonise.engine.state import Counts, Province, State

HORIZON = 12
"""The most rounds that are played out. House rules can make a siege of any length."""


class SiegeEnd(NamedTuple):
    """How a siege comes out. It is "stopped" by the end of the game or of the besieger's realm."""

    how: Literal["captured", "failed", "stopped", "unknown"]
    turns: int
    """The tests that the besiegers take, with the last."""
    then: State
    """The game just after."""
    defence: int = 0
    lost: Counts = {}  # noqa: RUF012
    """The besiegers who die, with any who are cut down as they fall back."""
    refuge: str | None = None
    """Where the rest fall back to."""
    deserted: bool = False
    """Whether some of the besiegers desert before it fails."""


class NextTurn(NamedTuple):
    """A seat's next turn. With no income, it has none: the game ends, or its realm falls."""

    income: Counts | None
    then: State


def next_turn(state: State, seat: str) -> NextTurn:
    if state.phase == "found":
        return NextTurn(formulas.realm_income(state, seat), state)
    ahead = state.copy()
    for events in _passing(ahead):
        if seat in ahead.defeated:
            break
        for event in events:
            if event.kind == "income" and event.seat == seat:
                return NextTurn(event.facts["goods"], ahead)
    return NextTurn(None, ahead)


def siege_end(state: State, besieged: Province, face: int | None = None) -> SiegeEnd:
    """How a siege will end. With a `face`, every problem roll from here on shows it."""
    assert besieged.army is not None
    assert besieged.siege is not None
    ahead, seat, turns = state.copy(), besieged.army.owner, 0
    place, group, deserted = ahead.provinces[besieged.name], besieged.army.units, False
    for events in _passing(ahead, face=face):
        for event in events:
            if event.facts.get("province") != place.name or event.seat != seat:
                continue
            if event.kind == "siege_held":
                turns += 1
            elif event.kind == "deserted":
                deserted = True
            elif event.kind == "captured":
                return SiegeEnd("captured", turns + 1, ahead)
            elif event.kind == "siege_failed":
                lost, refuge = event.facts["units"], besieged.siege.origin
                barred = {e.facts["province"] for e in events if e.kind == "cut_down"}
                end = SiegeEnd(
                    "failed", turns + 1, ahead, event.facts["theirs"], group, None, deserted
                )
                if refuge in barred or not losses.without(group, lost):
                    return end
                return end._replace(lost=lost, refuge=refuge)
        if seat in ahead.defeated:
            break
        if place.army is None or place.siege is None:  # It has been left with no troop.
            return SiegeEnd("failed", turns, ahead, lost=group, deserted=deserted)
        # Another army that falls back may join this one.
        group = place.army.units
        if ahead.round > state.round + HORIZON:
            left = max(1, formulas.siege_turns(ahead, place) - place.siege.turns)
            return SiegeEnd("unknown", turns + left, ahead)
    return SiegeEnd("stopped", turns, ahead)


def _passing(state: State, face: int | None = None) -> Iterator[list[Event]]:
    """Plays on in `state` until the game is over, giving the events of each step."""
    while state.phase != "over":
        state.events = []
        if state.phase == "roll" and face is not None:
            turn.roll(state, Roll(DICE, [face]))
        elif state.phase == "roll":
            turn.begin_actions(state)
        elif turn.end_turn(state):
            turn.begin_round(state)
        yield state.events
