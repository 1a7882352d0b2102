"""Chapter 15: calling pledges, and who may see them. `declaring.py` checks them."""

from collections.abc import Collection

from crownlands.core.errors import IllegalMove
from crownlands.games.nanoregent.engine import pools
from crownlands.games.nanoregent.engine.moves import Pledge
from crownlands.games.nanoregent.engine.state import Points, State

Pledges = dict[str, tuple[Pledge, ...]]


def callable_by(state: State, defender: str, declarer: str) -> dict[str, Pledge]:
    """The pledges that a defender may call against an edict, by pledger, in seat order (N15.3)."""
    return {
        seat: pledge
        for seat in (state.seats if state.pledges else ())
        for pledge in state.pledges.get(seat, ())
        if pledge.to == defender and seat != declarer
    }


def aid(state: State, defender: str, declarer: str, call: Collection[str]) -> dict[str, Points]:
    """What calling these seats would bring. One with nothing left is left out (N15.4)."""
    return {
        seat: points
        for seat, pledge in callable_by(state, defender, declarer).items()
        if seat in call and (points := pools.cut(state, seat, pledge.points))
    }


def check_call(state: State, defender: str, declarer: str, call: list[str]) -> None:
    pledged = callable_by(state, defender, declarer)
    for seat in call:
        name = state.country(seat).name
        if seat == declarer:
            raise IllegalMove(f"You cannot call {name} against an edict of {name}.")
        if seat not in pledged:
            raise IllegalMove(f"You have no pledge from {name} to call.")
        if call.count(seat) > 1:
            raise IllegalMove(f"You call {name} twice.")


def spend(state: State, defender: str, call: Collection[str]) -> None:
    """Take away the pledges of these seats to the defender."""
    state.pledges = {
        seat: left
        for seat, made in state.pledges.items()
        if (left := tuple([each for each in made if each.to != defender or seat not in call]))
    }


def drop_seat(state: State, seat: str) -> None:
    """Take away a seat's pledges, and those made to it (N18.4)."""
    state.pledges = {other: made for other, made in state.pledges.items() if other != seat}
    spend(state, seat, state.seats)


def seen_by(state: State, hands: tuple[str, ...]) -> Pledges:
    """These seats' own pledges and, during `resolve`, those made to them (N18.2)."""
    seen: Pledges = {}
    for seat in state.seats if state.pledges else ():
        made = state.pledges.get(seat, ())
        if seat not in hands:
            made = tuple([each for each in made if each.to in hands and state.phase == "resolve"])
        if made:
            seen[seat] = made
    return seen
