"""Chapter 7: losses."""

from crownlands.games.colonise.engine.formulas import troops
from crownlands.games.colonise.engine.ruleset import Rules
from crownlands.games.colonise.engine.state import Counts, Province, State, add


def weakest(rules: Rules, units: Counts, count: int) -> Counts:
    """The troops that are lost first (C7.2)."""
    lost: Counts = {}
    for kind in rules.troop_kinds:
        if count and (taken := min(count, units.get(kind, 0))):
            lost[kind] = taken
            count -= taken
    return lost


def half(rules: Rules, units: Counts, percent: int) -> Counts:
    """The units lost by a group that loses half (C7.1)."""
    total = troops(rules, units)
    count = -(-total * percent // 100)
    return dict(units) if count >= total else weakest(rules, units, count)


def without(units: Counts, lost: Counts) -> Counts:
    left = dict(units)
    add(left, lost, -1)
    return left


def disband_if_stranded(state: State, province: Province) -> None:
    """Remove the Province's army if it is empty, or is laying a siege with no troop (C7.3)."""
    army = province.army
    if army is None:
        return
    if province.siege is not None and not troops(state.rules, army.units):
        state.tell("abandoned", "C7.3", army.owner, province=province.name, units=army.units)
        province.army = province.siege = None
    elif army.empty:
        province.army = None
