"""Building a legal move field by field, for `ask`."""

from crownlands.core.ask import Offers, Pick
from crownlands.core.seats import DICE
from crownlands.core.shapes import Json
from crownlands.games.colonise.engine import buildings, founding, units, view
from crownlands.games.colonise.engine.economy import affordable, within_means
from crownlands.games.colonise.engine.marching import hostile
from crownlands.games.colonise.engine.moves import MAX_COUNT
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


def buildable(state: State, province: Province) -> list[str]:
    if province.owner is None or province.construction or state.cut_off(province):
        return []
    rules, standing = state.rules, province.buildings
    kinds = []
    for kind in within_means(state.stocks[province.owner], rules.building_costs, standing):
        if not (needs := rules.buildings[kind].requires) or needs in standing:
            kinds.append(kind)
    return kinds


def upgradable(state: State, province: Province) -> list[str]:
    """The buildings that could be upgraded, given an unused Library."""
    if province.owner is None or state.cut_off(province):
        return []
    stock, levels = state.stocks[province.owner], province.buildings
    return [
        kind
        for kind, building in state.rules.buildings.items()
        if kind in levels
        and levels[kind] < building.max_level
        and affordable(stock, building.cost) >= levels[kind]
    ]


def summonable(state: State, province: Province) -> list[str]:
    if province.owner is None or province.siege or not units.can_summon(state.rules, province):
        return []
    kinds = within_means(state.stocks[province.owner], state.rules.unit_costs)
    return [kind for kind in kinds if units.room_for(state, province.owner, kind)]


def destinations(state: State, province: Province, army: Army) -> list[str]:
    """Where some party of the army may go."""
    neighbours = state.board.neighbours[province.name]
    if units.troops(state.rules, army.ready):
        return list(neighbours)
    if not army.ready.keys().isdisjoint(state.rules.settler_kinds):
        return [name for name in neighbours if not hostile(army.owner, state.provinces[name])]
    return []


def _to_build(state: State, seat: str) -> list[str]:
    full = len(state.rules.buildings)
    return [
        name
        for name, at in state.provinces.items()
        if at.owner == seat and len(at.buildings) < full and buildable(state, at)
    ]


def _to_upgrade(state: State, seat: str) -> list[str]:
    if not buildings.upgrade_left(state, seat):
        return []
    stock, kinds, top = state.stocks[seat], state.rules.buildings, state.rules.top_levels
    sites = []
    for name, at in state.provinces.items():
        if at.owner == seat and at.buildings != top and not state.cut_off(at):
            for kind, level in at.buildings.items():
                if level < top[kind] and affordable(stock, kinds[kind].cost) >= level:
                    sites.append(name)
                    break
    return sites


def _to_buy(state: State, seat: str) -> list[str]:
    return within_means(state.stocks[seat], state.rules.resource_costs)


def _to_summon(state: State, seat: str) -> list[str]:
    for kind in within_means(state.stocks[seat], state.rules.unit_costs):
        if units.room_for(state, seat, kind):
            return [
                name
                for name, at in state.provinces.items()
                if at.owner == seat and not at.siege and units.can_summon(state.rules, at)
            ]
    return []


def _to_leave(state: State, seat: str) -> list[str]:
    return [
        name
        for name, at in state.provinces.items()
        if (army := at.army) is not None
        and army.owner == seat
        and army.ready
        and (units.troops(state.rules, army.ready) or destinations(state, at, army))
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
            most = affordable(state.stocks[seat], state.rules.prices[place])
            return {"count": pick("count", range(1, most + 1))}
        case "summon":
            kind = pick("unit", summonable(state, state.provinces[place]))
            most = units.most_summoned(state, seat, kind)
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
    if units.troops(rules, party):
        for kind in sorted(army.ready.keys() - leaders):
            take(kind, 0)
    details: Json = {"to": target.name, "units": party}
    if target.army and target.army.owner != seat and pick("withdraw", [False, True]):
        details["withdraw"] = True
    return details
