"""Chapters 9 and 10: sieges and capture."""

from crownlands.games.colonise.engine import ending, formulas, losses
from crownlands.games.colonise.engine.battles import Clash
from crownlands.games.colonise.engine.state import Counts, Province, Siege, State, add


def siege_outcome(state: State, place: Province, seat: str, group: Counts) -> Clash:
    """What comes of a siege test by a seat's group against the Province (C9.2)."""
    ours, theirs = formulas.siege_attack(state, place, seat, group), formulas.defence(state, place)
    if ours > theirs or theirs == 0:
        return Clash("won", ours, theirs, {})
    if ours < theirs:
        lost = losses.half(state, group, state.rules.siege.loss_percent)
        return Clash("lost", ours, theirs, lost)
    return Clash("drawn", ours, theirs, {})


def tell_failure(state: State, rule: str, seat: str, province: Province, test: Clash) -> None:
    score = {"ours": test.ours, "theirs": test.theirs}
    state.tell("siege_failed", rule, seat, province=province.name, **score, units=test.lost)


def press_sieges(state: State, seat: str) -> None:
    """Each of the realm's besieging armies takes the test again (C9.4), in the order of C9.8."""
    # A capture can change a bonus, so every test is worked out first (C17.7).
    tests = [
        (at, siege, units, siege_outcome(state, at, seat, units), formulas.siege_turns(state, at))
        for at in state.places
        if (siege := at.siege)
        and (army := at.army)
        and army.owner == seat
        and (units := army.units)
    ]
    fleeing: list[tuple[Province, str, Counts]] = []
    captured = False
    for province, siege, units, test, needed in tests:
        turns, origin = siege.turns, siege.origin
        if test.result != "won":
            tell_failure(state, "C9.4", seat, province, test)
            fleeing.append((province, origin, losses.without(units, test.lost)))
            province.army = province.siege = None
        elif turns + 1 >= needed:
            capture(state, seat, province)
            captured = True
        else:
            province.siege = Siege(turns + 1, origin)
            state.tell(
                "siege_held", "C9.4", seat, province=province.name, turns=turns + 1, needed=needed
            )
    if captured:
        ending.remove_defeated(state)
    for province, origin, survivors in fleeing:
        if survivors:
            _fall_back(state, seat, survivors, province, state.provinces[origin])
    if captured:
        ending.crown_last_team(state)


def capture(state: State, seat: str, province: Province) -> None:
    """Hand the Province to its besieger, with its finished buildings (C10.1)."""
    state.tell("captured", "C10.1", seat, province=province.name, rival=province.owner)
    province.owner = seat
    province.siege = province.construction = None


def _fall_back(state: State, seat: str, units: Counts, fled: Province, refuge: Province) -> None:
    if refuge.garrison is not None or (refuge.army is not None and refuge.army.owner != seat):
        state.tell("cut_down", "C9.8", seat, province=refuge.name, units=units)
        return
    if state.allied(seat, refuge.owner):
        state.tell("cut_down", "C19.3", seat, province=refuge.name, units=units, ally=refuge.owner)
        return
    add(refuge.army_of(seat).spent, units)
    state.tell("fell_back", "C9.8", seat, province=refuge.name, units=units)
    if refuge.owner not in (None, seat) and refuge.siege is None:
        refuge.siege = Siege(0, fled.name)
        state.tell("besieged", "C9.8", seat, province=refuge.name, origin=fled.name, units=units)
