"""The legal options for each field of a move, from which `compose` builds one."""

from crownlands.core.ask import Offers, Pick
from crownlands.core.seats import DICE
from crownlands.core.shapes import Json
from crownlands.games.colonise.engine import buildings, founding, units, view
from crownlands.games.colonise.engine.economy import affordable, can_pay
from crownlands.games.colonise.engine.formulas import (
    build_cost,
    can_summon,
    price,
    room_for,
    summon_cost,
    troops,
    upgrade_cost,
)
from crownlands.games.colonise.engine.marching import hostile
from crownlands.games.colonise.engine.moves import MAX_COUNT
from crownlands.games.colonise.engine.ruleset import MAX_KINDS
from crownlands.games.colonise.engine.state import Army, Counts, Province, State


def compose(state: State, seat: str, pick: Pick) -> Json:
    if state.phase == "act" and seat == state.turn:
        return _act(state, seat, pick)
    if seat not in view.awaiting(state):
        return {"by": seat, "do": pick("do", [])}
    if seat == DICE:
        verb = pick("do", ["roll"])
        return {"by": seat, "do": verb, "faces": [pick("face", range(1, state.rules.game.die + 1))]}
    verb = pick("do", ["found"])
    return {"by": seat, "do": verb, "province": pick("province", founding.sites(state))}


def _act(state: State, seat: str, pick: Pick) -> Json:
    places: dict[str, list[str]] = {}

    def possible(verb: str) -> bool:
        if verb not in _ACTIONS:
            return True
        found = places[verb] = _ACTIONS[verb][1](state, seat)
        return bool(found)

    verb = pick("do", Offers(_VERBS, possible))
    if verb not in _ACTIONS:
        return {"by": seat, "do": verb}
    field = _ACTIONS[verb][0]
    place = pick(field, places[verb])
    return {"by": seat, "do": verb, field: place, **_details(state, seat, verb, place, pick)}


def buildable(state: State, place: Province, most: int = MAX_KINDS) -> list[str]:
    """The kinds that the Province's owner could begin there, up to `most` of them."""
    kinds: list[str] = []
    if place.owner is None or place.construction or state.cut_off(place):
        return kinds
    stock, standing = state.stocks[place.owner], place.buildings
    for kind, building in state.rules.buildings.items():
        if (
            kind not in standing
            and (not building.requires or building.requires in standing)
            and can_pay(stock, build_cost(state, place, kind))
        ):
            kinds.append(kind)
            if len(kinds) == most:
                break
    return kinds


def upgradable(state: State, place: Province, most: int = MAX_KINDS) -> list[str]:
    """The same for upgrades, if the realm has one left."""
    kinds: list[str] = []
    if place.owner is None or state.cut_off(place):
        return kinds
    stock, levels = state.stocks[place.owner], place.buildings
    for kind, top in state.rules.top_levels.items():
        if (
            kind in levels
            and levels[kind] < top
            and can_pay(stock, upgrade_cost(state, place, kind))
        ):
            kinds.append(kind)
            if len(kinds) == most:
                break
    return kinds


def summonable(state: State, place: Province, most: int = MAX_KINDS) -> list[str]:
    """The same for units."""
    kinds: list[str] = []
    if place.owner is None or place.siege or not can_summon(state, place):
        return kinds
    stock = state.stocks[place.owner]
    for kind in state.rules.units:
        if can_pay(stock, summon_cost(state, place, kind)) and room_for(state, place, kind):
            kinds.append(kind)
            if len(kinds) == most:
                break
    return kinds


def destinations(state: State, province: Province, army: Army) -> list[str]:
    """Where some party of the army may go."""
    neighbours = state.board.neighbours[province.name]
    if troops(state.rules, army.ready):
        return list(neighbours)
    if not army.ready.keys().isdisjoint(state.rules.settler_kinds):
        return [name for name in neighbours if not hostile(army.owner, state.provinces[name])]
    return []


def _to_build(state: State, seat: str) -> list[str]:
    full = len(state.rules.buildings)
    return [
        name
        for name, at in state.provinces.items()
        if at.owner == seat and len(at.buildings) < full and buildable(state, at, 1)
    ]


def _to_upgrade(state: State, seat: str) -> list[str]:
    if not buildings.upgrade_left(state, seat):
        return []
    top = state.rules.top_levels
    return [
        name
        for name, at in state.provinces.items()
        if at.owner == seat and at.buildings != top and upgradable(state, at, 1)
    ]


def _to_buy(state: State, seat: str) -> list[str]:
    stock = state.stocks[seat]
    return [name for name in state.rules.prices if can_pay(stock, price(state, seat, name))]


def _to_summon(state: State, seat: str) -> list[str]:
    return [
        name
        for name, at in state.provinces.items()
        if at.owner == seat and summonable(state, at, 1)
    ]


def _to_leave(state: State, seat: str) -> list[str]:
    return [
        name
        for name, at in state.provinces.items()
        if (army := at.army) is not None
        and army.owner == seat
        and army.ready
        and (troops(state.rules, army.ready) or destinations(state, at, army))
    ]


def _to_settle(state: State, seat: str) -> list[str]:
    return [
        name
        for name, at in state.provinces.items()
        if at.owner is None and at.army is not None and units.ready_settler(state, seat, at)
    ]


_ACTIONS = {
    "build": ("province", _to_build),
    "upgrade": ("province", _to_upgrade),
    "buy": ("resource", _to_buy),
    "summon": ("province", _to_summon),
    "move": ("from", _to_leave),
    "settle": ("province", _to_settle),
}
"""The first field of each action, and what finds its options."""
_VERBS = (*_ACTIONS, "end", "resign")


def _details(state: State, seat: str, verb: str, place: str, pick: Pick) -> Json:
    match verb:
        case "build":
            return {"building": pick("building", buildable(state, state.provinces[place]))}
        case "upgrade":
            return {"building": pick("building", upgradable(state, state.provinces[place]))}
        case "buy":
            most = affordable(state.stocks[seat], price(state, seat, place))
            return {"count": pick("count", range(1, most + 1))}
        case "summon":
            kind = pick("unit", summonable(state, state.provinces[place]))
            most = units.most_summoned(state, state.provinces[place], kind)
            return {"unit": kind, "count": pick("count", range(1, most + 1))}
        case "move":
            return _march(state, seat, state.provinces[place], pick)
    return {}


def _march(state: State, seat: str, origin: Province, pick: Pick) -> Json:
    rules, army = state.rules, origin.army_of(seat)
    target = state.provinces[pick("to", destinations(state, origin, army))]
    fighters = [kind for kind in rules.troop_kinds if kind in army.ready]
    settlers = [kind for kind in rules.settler_kinds if kind in army.ready]
    leaders = fighters if hostile(seat, target) else fighters + settlers
    party: Counts = {}

    def take(kind: str, fewest: int) -> None:
        if count := pick(f"units.{kind}", range(fewest, min(army.ready[kind], MAX_COUNT) + 1)):
            party[kind] = count

    for kind in leaders:
        take(kind, int(kind == leaders[-1] and not party))
    if troops(rules, party):
        for kind in sorted(army.ready.keys() - leaders):
            take(kind, 0)
    details: Json = {"to": target.name, "units": party}
    if target.army and target.army.owner != seat and pick("withdraw", [False, True]):
        details["withdraw"] = True
    return details
