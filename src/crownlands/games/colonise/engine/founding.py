"""Chapter 1: setup."""

from crownlands.core.errors import IllegalMove
from crownlands.games.colonise.engine import economy
from crownlands.games.colonise.engine.moves import Found
from crownlands.games.colonise.engine.ruleset import Rules
from crownlands.games.colonise.engine.state import Counts, State, scaled


def founders(state: State) -> tuple[str, ...]:
    """The seats, in the order in which they found (C1.2)."""
    return state.seats[::-1] if state.rules.setup.reverse else state.seats


def sites(state: State) -> list[str]:
    """Where the next realm may be founded (C1.3)."""
    free = spaced = [place.name for place in state.places if place.owner is None]
    spacing = state.rules.setup.spacing
    for place in state.places:
        if place.owner is not None:
            far = state.board.distances(place.name)
            spaced = [name for name in spaced if far[name] >= spacing]
    return spaced or free


def late_bonus(rules: Rules, earlier_seats: int) -> Counts:
    """What a realm gains as it is founded (C1.4)."""
    return scaled(rules.setup.late_bonus, earlier_seats)


def check_found(state: State, move: Found) -> None:
    province = state.province(move.province)
    if province.owner is not None:
        raise IllegalMove(f"{province.name} already belongs to {province.owner}.")
    if province.name not in sites(state):
        raise IllegalMove(
            f"{province.name} is too close: found at least {state.rules.setup.spacing} borders "
            "from every other realm."
        )


def found(state: State, move: Found) -> bool:
    """Found a realm, and say whether it was the last."""
    setup = state.rules.setup
    province = state.provinces[move.province]
    province.owner = move.by
    province.add_level(setup.building)
    state.tell("founded", "C1.2", move.by, province=province.name, building=setup.building)
    if bonus := late_bonus(state.rules, state.seats.index(move.by)):
        economy.gain(state, move.by, bonus)
        state.tell("late_bonus", "C1.4", move.by, goods=bonus)
    order = founders(state)
    if move.by == order[-1]:
        return True
    state.turn = order[order.index(move.by) + 1]
    return False
