"""Chapter 5: units."""

from collections.abc import Mapping

from crownlands.core.errors import IllegalMove
from crownlands.core.prose import counted, listed, title
from crownlands.core.shapes import quote, suggest
from crownlands.games.colonise.engine import economy
from crownlands.games.colonise.engine.moves import MAX_COUNT, Settle, Summon
from crownlands.games.colonise.engine.ruleset import Rules, Unit
from crownlands.games.colonise.engine.state import Province, State, add


def troops(rules: Rules, units: Mapping[str, int]) -> int:
    total = 0
    for kind in rules.troop_kinds:
        if kind in units:
            total += units[kind]
    return total


def attack(rules: Rules, units: Mapping[str, int]) -> int:
    """A group with no troop has none (C5.4)."""
    if not troops(rules, units):
        return 0
    total = 0
    for kind, count in units.items():
        total += rules.units[kind].attack * count
    return total


def unit_named(rules: Rules, kind: str) -> Unit:
    if kind not in rules.units:
        raise IllegalMove(f"There is no unit {quote(kind)}. {suggest(kind, rules.units)}")
    return rules.units[kind]


def can_summon(rules: Rules, province: Province) -> bool:
    return not rules.summoners.isdisjoint(province.buildings)


def drills(rules: Rules, province: Province) -> bool:
    return not rules.drill_grounds.isdisjoint(province.buildings)


def room_for(state: State, seat: str, kind: str) -> int:
    """How many more of a kind the realm may have (C5.3)."""
    room = state.rules.units[kind].limit
    if not room:
        return MAX_COUNT
    for province in state.provinces.values():
        if (army := province.army) is not None and army.owner == seat:
            room -= army.count(kind)
            if room <= 0:
                return 0
    return room


def most_summoned(state: State, seat: str, kind: str) -> int:
    most = economy.affordable(state.stocks[seat], state.rules.units[kind].cost)
    return most and min(most, room_for(state, seat, kind))


def check_summon(state: State, move: Summon) -> None:
    province = state.own_province(move.by, move.province)
    unit = unit_named(state.rules, move.unit)
    if not can_summon(state.rules, province):
        homes = [title(kind) for kind, each in state.rules.buildings.items() if each.summons]
        if not homes:
            raise IllegalMove("No building summons units under these rules.")
        raise IllegalMove(f"Summoning needs a finished {listed(homes, 'or')} in {province.name}.")
    if province.siege is not None:
        raise IllegalMove(f"Nothing can be summoned in {province.name} while it is besieged.")
    if unit.limit and (move.count or 1) > room_for(state, move.by, move.unit):
        raise IllegalMove(f"A realm may have only {counted(unit.limit, title(move.unit))}.")
    economy.check_cost(state, move.by, unit.cost, move.count or 1)


def summon(state: State, move: Summon) -> None:
    province, unit = state.provinces[move.province], state.rules.units[move.unit]
    recruits = {move.unit: move.count or 1}
    economy.pay(state, move.by, unit.cost, move.count or 1)
    army = province.army_of(move.by)
    ready = unit.role == "troop" and drills(state.rules, province)
    add(army.ready if ready else army.spent, recruits)
    state.tell("summoned", "C5.1", move.by, province=province.name, units=recruits)


def ready_settler(state: State, seat: str, province: Province) -> str | None:
    army = province.army
    if army is None or army.owner != seat:
        return None
    for kind in state.rules.settler_kinds:
        if kind in army.ready:
            return kind
    return None


def check_settle(state: State, move: Settle) -> None:
    province = state.province(move.province)
    if province.owner is not None:
        raise IllegalMove(f"{province.name} already belongs to {province.owner}.")
    if ready_settler(state, move.by, province) is None:
        raise IllegalMove(
            f"You need a ready Settler in {province.name}. One that has just arrived must wait."
        )


def settle(state: State, move: Settle) -> None:
    province = state.provinces[move.province]
    kind = ready_settler(state, move.by, province)
    assert kind is not None
    army = province.army_of(move.by)
    add(army.ready, {kind: -1})
    if army.empty:
        province.army = None
    province.owner = move.by
    state.tell("settled", "C5.5", move.by, province=province.name)
