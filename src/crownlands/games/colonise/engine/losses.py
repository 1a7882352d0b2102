"""Chapter 7: losses."""

from crownlands.games.colonise.engine.formulas import troops
from crownlands.games.colonise.engine.state import Army, Counts, Province, State, add


def weakest(state: State, units: Counts, count: int) -> Counts:
    """The troops that are lost first (C7.2)."""
    lost: Counts = {}
    for kind in state.tables.troop_kinds:
        if count and kind in units:
            lost[kind] = taken = min(count, units[kind])
            count -= taken
    return lost


def half(state: State, units: Counts, percent: int) -> Counts:
    """The units lost by a group that loses half (C7.1)."""
    total = troops(state, units)
    count = -(-total * percent // 100)
    return units.copy() if count >= total else weakest(state, units, count)


def winners_dead(state: State, winners: Counts, losers_dead: Counts) -> Counts:
    """The troops that it costs to win a battle. The last one always lives (C18.6)."""
    count = troops(state, losers_dead) * state.tables.winner_loss_percent // 100
    return weakest(state, winners, min(count, troops(state, winners) - 1))


def remove(army: Army, dead: Counts) -> None:
    """Take the dead from an army: ready units first, then spent, then routed (C3.2)."""
    for kind, count in dead.items():
        for condition in (army.ready, army.spent, army.routed):
            taken = min(count, condition.get(kind, 0))
            add(condition, {kind: -taken})
            count -= taken


def without(units: Counts, lost: Counts) -> Counts:
    left = units.copy()
    add(left, lost, -1)
    return left


def disband_if_stranded(state: State, province: Province) -> None:
    """Remove the Province's army if it is empty, or is laying a siege with no troop (C7.3)."""
    army = province.army
    if army is None:
        return
    if province.siege is not None and not troops(state, army.units):
        state.tell("abandoned", "C7.3", army.owner, province=province.name, units=army.units)
        province.army = province.siege = None
    elif army.empty:
        province.army = None
