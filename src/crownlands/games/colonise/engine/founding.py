"""Chapter 1: setup, with garrisons (C16.3) and factions (C19.1)."""

from msgspec import UNSET

from crownlands.core.errors import IllegalMove, InvalidRecord
from crownlands.core.prose import counted, listed, title
from crownlands.core.shapes import quote, suggest
from crownlands.games.colonise.engine import economy
from crownlands.games.colonise.engine.moves import Found
from crownlands.games.colonise.engine.ruleset import Rules
from crownlands.games.colonise.engine.state import Counts, State, scaled


def begin(state: State) -> None:
    """Make a blank state ready for founding: set out the garrisons, and call the first seat."""
    state.turn = founders(state)[0]
    if state.rules.terrain:
        post_garrisons(state)
        if (free := len(sites(state))) < len(state.seats):
            raise InvalidRecord(
                f"The map has {counted(free, 'unguarded Province')}, "
                f"too few for {len(state.seats)} seats."
            )


def post_garrisons(state: State) -> None:
    """Give each Province the garrison of its terrain, if that has one (C16.3)."""
    terrains = state.rules.terrain
    for place in state.places:
        if place.terrain in terrains:
            place.garrison = terrains[place.terrain].garrison or None


def founders(state: State) -> tuple[str, ...]:
    """The seats, in the order in which they found (C1.2)."""
    return state.seats[::-1] if state.rules.setup.reverse else state.seats


def sites(state: State) -> list[str]:
    """Where the next realm may be founded (C1.3, C16.4)."""
    free = spaced = [at.name for at in state.places if at.owner is None and at.garrison is None]
    spacing = state.rules.setup.spacing
    for place in state.places:
        if place.owner is not None:
            far = state.board.distances(place.name)
            spaced = [name for name in spaced if far[name] >= spacing]
    return spaced or free


def free_factions(state: State) -> list[str]:
    """The factions that the next realm may be: those not taken, unless all are (C19.1)."""
    every, taken = list(state.rules.factions), list(state.factions.values())
    return [name for name in every if name not in taken] or every


def late_bonus(rules: Rules, earlier_seats: int) -> Counts:
    """What a realm gains as it is founded (C1.4)."""
    return scaled(rules.setup.late_bonus, earlier_seats)


def check_found(state: State, move: Found) -> None:
    province = state.province(move.province)
    if province.owner is not None:
        raise IllegalMove(f"{province.name} already belongs to {province.owner}.")
    if province.garrison is not None:
        raise IllegalMove(f"A garrison guards {province.name}.")
    if province.name not in sites(state):
        raise IllegalMove(
            f"{province.name} is too close: found at least {state.rules.setup.spacing} borders "
            "from every other realm."
        )
    _check_faction(state, move)


def _check_faction(state: State, move: Found) -> None:
    faction, known = move.faction, state.rules.factions
    if faction is UNSET:
        if known:
            free = listed([quote(name) for name in free_factions(state)], "or")
            raise IllegalMove(f"Founding needs a 'faction': {free}.")
    elif not known:
        raise IllegalMove("These rules have no factions.")
    elif faction not in known:
        raise IllegalMove(f"There is no faction {quote(faction)}. {suggest(faction, known)}")
    elif faction not in free_factions(state):
        raise IllegalMove(f"Another realm has taken the {title(faction)}.")


def found(state: State, move: Found) -> bool:
    """Found a realm, and say whether it was the last."""
    setup = state.rules.setup
    province = state.provinces[move.province]
    province.owner = move.by
    province.add_level(setup.building)
    state.tell("founded", "C1.2", move.by, province=province.name, building=setup.building)
    if move.faction is not UNSET:
        state.factions = state.factions | {move.by: move.faction}
        start = scaled(state.rules.factions[move.faction].start, 1)
        economy.gain(state, move.by, start)
        state.add_fact("faction", move.faction)
        state.add_fact("gained", start)
    if bonus := late_bonus(state.rules, state.seats.index(move.by)):
        economy.gain(state, move.by, bonus)
        state.tell("late_bonus", "C1.4", move.by, goods=bonus)
    order = founders(state)
    if move.by == order[-1]:
        return True
    state.turn = order[order.index(move.by) + 1]
    return False
