"""Chapter 5: units."""

from crownlands.core.errors import IllegalMove
from crownlands.core.prose import counted, listed, title
from crownlands.core.shapes import quote, suggest
from crownlands.games.colonise.engine import economy, formulas
from crownlands.games.colonise.engine.moves import Settle, Summon
from crownlands.games.colonise.engine.ruleset import Rules, Unit
from crownlands.games.colonise.engine.state import Province, State, add


def unit_named(rules: Rules, kind: str) -> Unit:
    if kind not in rules.units:
        raise IllegalMove(f"There is no unit {quote(kind)}. {suggest(kind, rules.units)}")
    return rules.units[kind]


def most_summoned(state: State, place: Province, kind: str) -> int:
    """How many of a kind the Province's owner can pay for, and has room for."""
    assert place.owner is not None
    most = economy.affordable(state.stocks[place.owner], formulas.summon_cost(state, place, kind))
    return most and min(most, formulas.room_for(state, place, kind))


def check_summon(state: State, move: Summon) -> None:
    province, count = state.own_province(move.by, move.province), move.count or 1
    unit_named(state.rules, move.unit)
    if not formulas.can_summon(state, province):
        homes = [title(kind) for kind in state.rules.givers["summons"]]
        if not homes:
            raise IllegalMove("No building summons units under these rules.")
        raise IllegalMove(f"Summoning needs a finished {listed(homes, 'or')} in {province.name}.")
    if province.siege is not None:
        raise IllegalMove(f"Nothing can be summoned in {province.name} while it is besieged.")
    if count > formulas.room_for(state, province, move.unit):
        limit = formulas.unit_limit(state, move.by, move.unit)
        raise IllegalMove(f"A realm may have only {counted(limit, title(move.unit))}.")
    economy.check_cost(state, move.by, formulas.summon_cost(state, province, move.unit), count)


def summon(state: State, move: Summon) -> None:
    province, kind, count = state.provinces[move.province], move.unit, move.count or 1
    recruits = {kind: formulas.recruits(state, province, kind, count)}
    economy.pay(state, move.by, formulas.summon_cost(state, province, kind), count)
    ready = kind in state.rules.troop_kinds and formulas.drills(state, province)
    army = province.army_of(move.by)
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
