"""Reading a state back: a position written by hand (C14.3, C21.2), or one of our snapshots."""

# Not compiled: msgspec validates by the annotations, which compiling erases.

from typing import Annotated, Any, NoReturn

import msgspec

from crownlands.core.errors import InvalidRecord
from crownlands.core.prose import counted, title
from crownlands.core.shapes import Json, fit, only_known, quote, suggest
from crownlands.games.colonise.engine.ending import one_team_left
from crownlands.games.colonise.engine.formulas import troops, unit_limit
from crownlands.games.colonise.engine.moves import Count
from crownlands.games.colonise.engine.state import (
    Army,
    Construction,
    Counts,
    Phase,
    Province,
    Siege,
    State,
    add,
    scaled,
)

# No upper bound: a snapshot must hold whatever play has added to the largest position.
Held = Annotated[int, msgspec.Meta(ge=0)]


class _Table(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    pass


class _Construction(_Table, frozen=True):
    building: str
    turns: Count


class _Siege(_Table, frozen=True):
    turns: Held = 0
    origin: str | None = msgspec.field(name="from", default=None)


class _Army(_Table, frozen=True):
    units: dict[str, Held]
    owner: str | None = None
    spent: dict[str, Held] = {}
    routed: dict[str, Held] = {}


class _Province(_Table, frozen=True):
    owner: str | None = None
    buildings: dict[str, Held] = {}
    construction: _Construction | None = None
    army: _Army | None = None
    siege: _Siege | None = None


class _Position(_Table, frozen=True):
    phase: Phase = "act"
    round: Held = 1
    turn: str | None = None
    roll: Count | None = None
    upgrades: Held = 0
    realms: dict[str, Json] = {}
    provinces: dict[str, _Province] = {}
    garrisons: dict[str, dict[str, Count]] = {}
    factions: dict[str, str] = {}
    claims: dict[str, dict[str, Annotated[int, msgspec.Meta(ge=1)]]] = {}
    victory: Any = None
    awaiting: Any = None
    over: Any = None
    winners: Any = None


def restore(state: State, snapshot: Json) -> None:
    """Fill a blank state from a snapshot, in any phase."""
    _place(state, fit(snapshot, _Position, "snapshot"))
    state.winners, state.victory = tuple(snapshot["winners"]), snapshot.get("victory")


def set_out(state: State, position: Json) -> None:
    """Fill a blank state from a position. Raises InvalidRecord if no game could stand so."""
    lay_out(state, position)
    if state.turn in state.defeated:
        _refuse("turn", f"it is the turn of {quote(state.turn)}, who owns no Province.")


def lay_out(state: State, position: Json) -> None:
    """Place a position's pieces, and check all but whose turn it is."""
    _place(state, fit(position, _Position, "position"))
    if state.phase not in ("act", "roll"):
        _refuse("phase", "a position starts in 'act' or 'roll'.")
    if state.round < 1:
        _refuse("round", "rounds are counted from 1.")
    if state.phase == "roll" and (state.roll or state.upgrades):
        _refuse("phase", "before the roll, there can be no 'roll' and no 'upgrades'.")
    if (state.roll or 0) > state.rules.game.die:
        _refuse("roll", f"the die has only {state.rules.game.die} faces.")
    if len(state.survivors) < 2:
        _refuse("provinces", "at least two seats must own a Province.")
    if one_team_left(state):
        _refuse("provinces", "at least two teams must own a Province.")
    for province in state.provinces.values():
        _check_works(state, province)
        _check_army(state, province)
        _check_garrison(state, province)
    _check_limits(state)


def _refuse(place: str, reason: str) -> NoReturn:
    raise InvalidRecord(f"position.{place}: {reason}")


def _seat(state: State, name: str, place: str) -> str:
    if name not in state.seats:
        _refuse(place, f"there is no seat {quote(name)}. {suggest(name, state.seats)}")
    return name


def _place(state: State, position: _Position) -> None:
    state.phase, state.round = position.phase, position.round
    state.roll, state.upgrades = position.roll, position.upgrades
    if position.turn is not None:
        state.turn = _seat(state, position.turn, "turn")
    for seat, realm in only_known(position.realms, state.seats, "seat", "position.realms").items():
        where = f"position.realms.{seat}"
        stock = only_known(realm, (*state.rules.start, "defeated"), "resource", where)
        stock.pop("defeated", None)
        state.stocks[seat] |= fit(stock, dict[str, Held], where)
    given = only_known(position.provinces, state.provinces, "Province", "position.provinces")
    for name, province in given.items():
        _fill(state, state.provinces[name], province)
    if state.phase != "found":
        state.defeated = frozenset(seat for seat in state.seats if not state.realm(seat))
    _place_garrisons(state, position)
    _give_factions(state, position)
    _give_claims(state, position)


def _place_garrisons(state: State, position: _Position) -> None:
    where = "position.garrisons"
    for name, units in only_known(position.garrisons, state.provinces, "Province", where).items():
        garrison = only_known(units, state.rules.units, "unit", f"{where}.{name}")
        state.provinces[name].garrison = garrison


def _give_factions(state: State, position: _Position) -> None:
    known = state.rules.factions
    state.factions = only_known(position.factions, state.seats, "seat", "position.factions")
    for seat, faction in state.factions.items():
        if faction not in known:
            advice = suggest(faction, known)
            _refuse(f"factions.{seat}", f"there is no faction {quote(faction)}. {advice}")


def _give_claims(state: State, position: _Position) -> None:
    where = "position.claims"
    given = {
        seat: only_known(claims, state.rules.victory, "victory", f"{where}.{seat}")
        for seat, claims in only_known(position.claims, state.seats, "seat", where).items()
    }
    state.claims = {seat: given[seat] for seat in state.survivors if given.get(seat)}


def _fill(state: State, province: Province, given: _Province) -> None:
    name, kinds = province.name, state.rules.buildings
    place = f"provinces.{name}"
    if given.owner is not None:
        province.owner = _seat(state, given.owner, f"{place}.owner")
    levels = only_known(given.buildings, kinds, "building", f"position.{place}.buildings")
    province.buildings = scaled(levels, 1)
    if (work := given.construction) is not None:
        if work.building not in kinds:
            advice = suggest(work.building, kinds)
            _refuse(f"{place}.construction", f"unknown building {quote(work.building)}. {advice}")
        province.construction = Construction(work.building, work.turns)
    if given.army is not None:
        province.army = _army(state, given.army, province.owner, f"{place}.army")
    if province.army and province.owner not in (None, province.army.owner):
        siege = given.siege or _Siege()
        origin = state.board.neighbours[name][0] if siege.origin is None else siege.origin
        province.siege = Siege(siege.turns, origin)
    elif given.siege is not None:
        _refuse(f"{place}.siege", "a siege needs an army in another realm's Province.")


def _army(state: State, given: _Army, landlord: str | None, place: str) -> Army | None:
    def counts(units: Counts, key: str) -> Counts:
        return scaled(only_known(units, state.rules.units, "unit", f"position.{place}.{key}"), 1)

    owner = landlord if given.owner is None else given.owner
    if owner is None:
        _refuse(place, "an army in an unowned Province needs an 'owner'.")
    army = Army(_seat(state, owner, f"{place}.owner"), counts(given.units, "units"))
    army.spent, army.routed = counts(given.spent, "spent"), counts(given.routed, "routed")
    add(army.ready, army.spent, -1)
    add(army.ready, army.routed, -1)
    for kind, count in army.ready.items():
        if count < 0:
            _refuse(place, f"more of {quote(kind)} are spent or routed than 'units' holds.")
    return None if army.empty else army


def _check_works(state: State, province: Province) -> None:
    place = f"provinces.{province.name}"
    if province.owner is None and (province.buildings or province.construction):
        _refuse(place, "an unowned Province can have no buildings and no construction.")
    for kind, level in province.buildings.items():
        if level > (top := state.rules.buildings[kind].max_level):
            _refuse(f"{place}.buildings.{kind}", f"the top level is {top}.")
    if province.construction and province.construction.building in province.buildings:
        _refuse(f"{place}.construction", "that building already stands there.")


def _check_army(state: State, province: Province) -> None:
    place = f"provinces.{province.name}"
    if province.army is None:
        return
    if province.army.owner in state.defeated:
        _refuse(f"{place}.army", f"its owner, {quote(province.army.owner)}, owns no Province.")
    if province.siege is None:
        return
    if state.allied(province.army.owner, province.owner):
        _refuse(f"{place}.army", "an army cannot stand in an ally's Province.")
    if not troops(state, province.army.units):
        _refuse(f"{place}.army", "an army in another realm's Province must have a troop.")
    if province.siege.origin not in state.board.neighbours[province.name]:
        _refuse(f"{place}.siege.from", f"{quote(province.siege.origin)} does not border it.")


def _check_garrison(state: State, province: Province) -> None:
    place = f"garrisons.{province.name}"
    if province.garrison is None:
        return
    if province.owner is not None or province.army is not None:
        _refuse(place, "a guarded Province is unowned, and holds no army.")
    if not troops(state, province.garrison):
        _refuse(place, "a garrison needs at least one troop.")


def _check_limits(state: State) -> None:
    for seat in state.survivors:
        units: Counts = {}
        for _, army in state.armies(seat):
            add(units, army.units)
        for kind, count in units.items():
            limit = unit_limit(state, seat, kind)
            if state.rules.units[kind].role == "hero" and 0 < limit < count:
                held = counted(count, title(kind))
                _refuse("provinces", f"{quote(seat)} has {held}; the limit is {limit}.")
