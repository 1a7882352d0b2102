"""Chapter 4: buildings."""

from crownlands.core.errors import IllegalMove
from crownlands.core.prose import a, counted, listed, title
from crownlands.core.shapes import quote, suggest
from crownlands.games.colonise.engine import conditions, economy, formulas
from crownlands.games.colonise.engine.moves import Build, Upgrade
from crownlands.games.colonise.engine.state import Construction, Province, State


def allowed(state: State, place: Province, kind: str) -> bool:
    """Whether a building's `only` and `limit` let the Province's owner begin it (C18.1, C18.2)."""
    if not state.tables.restricts_building:
        return True
    only = state.tables.build_only.get(kind)
    if only is not None and not conditions.holds(state, only, place.owner, place):
        return False
    return not at_limit(state, place.owner, kind)


def at_limit(state: State, seat: str | None, kind: str) -> bool:
    """Whether the realm has as many of a kind as it may, finished or under way (C18.2)."""
    room = state.tables.build_limits.get(kind)
    if room is None:
        return False
    for place in state.places:
        if place.owner == seat:
            work = place.construction
            if kind in place.buildings or (work is not None and work.building == kind):
                room -= 1
    return room <= 0


def check_build(state: State, move: Build) -> None:
    seat, kind = move.by, move.building
    province = _site(state, seat, move.province, kind)
    if kind in province.buildings:
        raise IllegalMove(f"{province.name} already has {a(title(kind))}.")
    if province.construction is not None:
        raise IllegalMove(
            f"{province.name} is busy building {a(title(province.construction.building))}."
        )
    required = state.rules.buildings[kind].requires
    if required and required not in province.buildings:
        raise IllegalMove(f"That needs a finished {title(required)} in {province.name}.")
    if state.tables.restricts_building:
        conditions.check_only(state, state.tables.build_only.get(kind, {}), province)
        if at_limit(state, seat, kind):
            most = counted(state.tables.build_limits[kind], title(kind))
            raise IllegalMove(f"A realm may have only {most}, finished or under way.")
    economy.check_cost(state, seat, formulas.build_cost(state, province, kind))


def build(state: State, move: Build) -> None:
    seat, province, kind = move.by, state.provinces[move.province], move.building
    economy.pay(state, seat, formulas.build_cost(state, province, kind))
    province.construction = Construction(kind, formulas.build_turns(state, province, kind))
    state.tell("began", "C4.1", seat, province=province.name, building=kind)


def advance_constructions(state: State, seat: str) -> None:
    """Bring each of the realm's constructions one turn nearer to being finished (C4.3)."""
    for province in state.places:
        work = province.construction
        if work is None or province.owner != seat or state.cut_off(province):
            continue
        if work.turns > 1:
            province.construction = Construction(work.building, work.turns - 1)
        else:
            province.construction = None
            province.add_level(work.building)
            state.tell("finished", "C4.3", seat, province=province.name, building=work.building)


def upgrade_left(state: State, seat: str) -> bool:
    return state.upgrades < formulas.upgrades_allowed(state, seat)


def check_upgrade(state: State, move: Upgrade) -> None:
    seat, kind = move.by, move.building
    province = _site(state, seat, move.province, kind)
    level = province.buildings.get(kind, 0)
    if not level:
        raise IllegalMove(f"{province.name} has no finished {title(kind)}.")
    if level >= state.tables.top_levels[kind]:
        raise IllegalMove(f"Level {level} is the top level.")
    if not upgrade_left(state, seat):
        raise IllegalMove(_why_no_upgrade(state, seat))
    economy.check_cost(state, seat, formulas.upgrade_cost(state, province, kind))


def _why_no_upgrade(state: State, seat: str) -> str:
    if allowed := formulas.upgrades_allowed(state, seat):
        return f"You have used this turn's {counted(allowed, 'upgrade')}."
    if givers := [title(kind) for kind in state.rules.givers["upgrades"]]:
        return f"Upgrades need a finished {listed(givers, 'or')} in your realm."
    return "No building gives upgrades under these rules."


def upgrade(state: State, move: Upgrade) -> None:
    seat, province, kind = move.by, state.provinces[move.province], move.building
    economy.pay(state, seat, formulas.upgrade_cost(state, province, kind))
    level = province.add_level(kind)
    state.upgrades += 1
    state.tell("upgraded", "C4.6", seat, province=province.name, building=kind, level=level)


def _site(state: State, seat: str, name: str, kind: str) -> Province:
    province, kinds = state.own_province(seat, name), state.tables.top_levels
    if kind not in kinds:
        raise IllegalMove(f"There is no building {quote(kind)}. {suggest(kind, kinds)}")
    if state.cut_off(province):
        raise IllegalMove(f"{province.name} is cut off by a siege.")
    return province
