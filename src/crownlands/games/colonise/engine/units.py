"""Chapter 5: units."""

from crownlands.core.errors import IllegalMove
from crownlands.core.prose import counted, listed, title
from crownlands.core.shapes import quote, suggest
from crownlands.games.colonise.engine import conditions, economy, formulas
from crownlands.games.colonise.engine.moves import Settle, Summon
from crownlands.games.colonise.engine.state import Province, State, add


def check_kind(state: State, kind: str) -> None:
    kinds = state.tables.unit_costs
    if kind not in kinds:
        raise IllegalMove(f"There is no unit {quote(kind)}. {suggest(kind, kinds)}")


def allowed(state: State, place: Province, kind: str) -> bool:
    """Whether a unit's `only` lets the Province's owner summon it there (C18.1)."""
    only = state.tables.summon_only.get(kind)
    return only is None or conditions.holds(state, only, place.owner, place)


def most_summoned(state: State, place: Province, kind: str) -> int:
    """How many of a kind the Province's owner can pay for, and has room for."""
    assert place.owner is not None
    most = economy.affordable(state.stocks[place.owner], formulas.summon_cost(state, place, kind))
    return most and min(most, formulas.room_for(state, place, kind))


def check_summon(state: State, move: Summon) -> None:
    seat, kind, count = move.by, move.unit, move.count or 1
    province = state.own_province(seat, move.province)
    check_kind(state, kind)
    if not formulas.can_summon(state, province):
        homes = [title(home) for home in state.rules.givers["summons"]]
        if not homes:
            raise IllegalMove("No building summons units under these rules.")
        raise IllegalMove(f"Summoning needs a finished {listed(homes, 'or')} in {province.name}.")
    if province.siege is not None:
        raise IllegalMove(f"Nothing can be summoned in {province.name} while it is besieged.")
    if (only := state.tables.summon_only.get(kind)) is not None:
        conditions.check_only(state, only, province)
    if count > formulas.room_for(state, province, kind):
        limit = formulas.unit_limit(state, seat, kind)
        raise IllegalMove(f"A realm may have only {counted(limit, title(kind))}.")
    economy.check_cost(state, seat, formulas.summon_cost(state, province, kind), count)


def summon(state: State, move: Summon) -> None:
    seat, kind, count = move.by, move.unit, move.count or 1
    province = state.provinces[move.province]
    recruits = {kind: formulas.recruits(state, province, kind, count)}
    economy.pay(state, seat, formulas.summon_cost(state, province, kind), count)
    ready = kind in state.tables.troops and formulas.drills(state, province)
    army = province.army_of(seat)
    add(army.ready if ready else army.spent, recruits)
    state.tell("summoned", "C5.1", seat, province=province.name, units=recruits)


def ready_settler(state: State, seat: str, province: Province) -> str | None:
    army = province.army
    if army is None or army.owner != seat:
        return None
    for kind in state.tables.settler_kinds:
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
