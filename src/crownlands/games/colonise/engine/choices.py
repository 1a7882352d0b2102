"""Building a legal move field by field, for `ask`."""

from collections.abc import Iterator

from crownlands.core.ask import Pick
from crownlands.core.seats import DICE
from crownlands.core.shapes import Json
from crownlands.games.colonise.engine import buildings, founding, units, view
from crownlands.games.colonise.engine.economy import affordable
from crownlands.games.colonise.engine.marching import hostile
from crownlands.games.colonise.engine.moves import MAX_COUNT
from crownlands.games.colonise.engine.state import Army, Counts, Province, State


def compose(state: State, seat: str, pick: Pick) -> Json:
    if seat not in view.awaiting(state):
        return {"by": seat, "do": pick("do", [])}
    if seat == DICE:
        verb = pick("do", ["roll"])
        return {"by": seat, "do": verb, "faces": [pick("face", range(1, state.rules.game.die + 1))]}
    if state.phase == "found":
        verb = pick("do", ["found"])
        return {"by": seat, "do": verb, "province": pick("province", founding.sites(state))}
    places = {verb: _places(state, seat, verb) for verb in _PLACED}
    first = {verb: next(found, None) for verb, found in places.items()}
    verb = pick("do", [*(verb for verb in _PLACED if first[verb] is not None), "end", "resign"])
    move: Json = {"by": seat, "do": verb}
    if verb in places:
        field = _PLACED[verb]
        move[field] = pick(field, [first[verb], *places[verb]])
        move |= _details(state, seat, verb, move[field], pick)
    return move


_PLACED = {
    "build": "province",
    "upgrade": "province",
    "buy": "resource",
    "summon": "province",
    "move": "from",
    "settle": "province",
}
"""The first field of each action."""


def buildable(state: State, province: Province) -> list[str]:
    if province.owner is None or province.construction or state.cut_off(province):
        return []
    return [
        kind
        for kind, building in state.rules.buildings.items()
        if kind not in province.buildings
        and (not building.requires or building.requires in province.buildings)
        and affordable(state.stocks[province.owner], building.cost)
    ]


def upgradable(state: State, province: Province) -> list[str]:
    """The buildings that could be upgraded, given an unused Library."""
    if province.owner is None or state.cut_off(province):
        return []
    return [
        kind
        for kind, building in state.rules.buildings.items()
        if 0 < (level := province.buildings.get(kind, 0)) < building.max_level
        and affordable(state.stocks[province.owner], building.cost) >= level
    ]


def summonable(state: State, province: Province) -> list[str]:
    if province.owner is None or province.siege or not units.can_summon(state.rules, province):
        return []
    return [kind for kind in state.rules.units if units.most_summoned(state, province.owner, kind)]


def destinations(state: State, province: Province, army: Army) -> list[str]:
    """Where some party of the army may go."""
    neighbours = state.board.neighbours[province.name]
    if units.troops(state.rules, army.ready):
        return list(neighbours)
    if any(kind in army.ready for kind in state.rules.settler_kinds):
        return [name for name in neighbours if not hostile(army.owner, state.provinces[name])]
    return []


def _places(state: State, seat: str, verb: str) -> Iterator[str]:
    match verb:
        case "build":
            yield from (at.name for at in state.realm(seat) if buildable(state, at))
        case "upgrade" if state.upgrades < buildings.upgrades_allowed(state, seat):
            yield from (at.name for at in state.realm(seat) if upgradable(state, at))
        case "buy":
            stock = state.stocks[seat]
            yield from (
                name for name, cost in state.rules.prices.items() if affordable(stock, cost)
            )
        case "summon":
            yield from (at.name for at in state.realm(seat) if summonable(state, at))
        case "move":
            yield from (at.name for at, army in state.armies(seat) if destinations(state, at, army))
        case "settle":
            for province, _ in state.armies(seat):
                if province.owner is None and units.ready_settler(state, seat, province):
                    yield province.name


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
