"""Chapter 4: buildings."""

from crownlands.core.errors import IllegalMove
from crownlands.core.prose import a, counted, listed, title
from crownlands.core.shapes import quote, suggest
from crownlands.games.colonise.engine import economy, formulas
from crownlands.games.colonise.engine.moves import Build, Upgrade
from crownlands.games.colonise.engine.ruleset import Building
from crownlands.games.colonise.engine.state import Construction, Province, State


def check_build(state: State, move: Build) -> None:
    province, building = _site(state, move)
    if move.building in province.buildings:
        raise IllegalMove(f"{province.name} already has {a(title(move.building))}.")
    if province.construction is not None:
        raise IllegalMove(
            f"{province.name} is busy building {a(title(province.construction.building))}."
        )
    if building.requires and building.requires not in province.buildings:
        raise IllegalMove(f"That needs a finished {title(building.requires)} in {province.name}.")
    economy.check_cost(state, move.by, formulas.build_cost(state, province, move.building))


def build(state: State, move: Build) -> None:
    province, kind = state.provinces[move.province], move.building
    economy.pay(state, move.by, formulas.build_cost(state, province, kind))
    province.construction = Construction(kind, formulas.build_turns(state, province, kind))
    state.tell("began", "C4.1", move.by, province=move.province, building=move.building)


def advance_constructions(state: State, seat: str) -> None:
    """Bring each of the realm's constructions one turn nearer to being finished (C4.3)."""
    for province in state.provinces.values():
        if (
            (work := province.construction) is None
            or province.owner != seat
            or state.cut_off(province)
        ):
            continue
        kind, turns = work.building, work.turns
        if turns > 1:
            province.construction = Construction(kind, turns - 1)
        else:
            province.construction = None
            province.buildings[kind] = 1
            state.tell("finished", "C4.3", seat, province=province.name, building=kind)


def upgrade_left(state: State, seat: str) -> bool:
    return state.upgrades < formulas.upgrades_allowed(state, seat)


def check_upgrade(state: State, move: Upgrade) -> None:
    province, building = _site(state, move)
    level = province.buildings.get(move.building)
    if level is None:
        raise IllegalMove(f"{province.name} has no finished {title(move.building)}.")
    if level >= building.max_level:
        raise IllegalMove(f"Level {level} is the top level.")
    if not upgrade_left(state, move.by):
        raise IllegalMove(_why_no_upgrade(state, move.by))
    economy.check_cost(state, move.by, formulas.upgrade_cost(state, province, move.building))


def _why_no_upgrade(state: State, seat: str) -> str:
    if allowed := formulas.upgrades_allowed(state, seat):
        return f"You have used this turn's {counted(allowed, 'upgrade')}."
    if givers := [title(kind) for kind in state.rules.givers["upgrades"]]:
        return f"Upgrades need a finished {listed(givers, 'or')} in your realm."
    return "No building gives upgrades under these rules."


def upgrade(state: State, move: Upgrade) -> None:
    province, kind = state.provinces[move.province], move.building
    economy.pay(state, move.by, formulas.upgrade_cost(state, province, kind))
    level = province.buildings[kind] = province.buildings[kind] + 1
    state.upgrades += 1
    state.tell("upgraded", "C4.6", move.by, province=province.name, building=kind, level=level)


def _site(state: State, move: Build | Upgrade) -> tuple[Province, Building]:
    province = state.own_province(move.by, move.province)
    kinds = state.rules.buildings
    if move.building not in kinds:
        raise IllegalMove(
            f"There is no building {quote(move.building)}. {suggest(move.building, kinds)}"
        )
    if state.cut_off(province):
        raise IllegalMove(f"{province.name} is cut off by a siege.")
    return province, kinds[move.building]
