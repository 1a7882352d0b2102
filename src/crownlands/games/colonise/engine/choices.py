"""The legal options for each field of a move, from which `compose` builds one."""

from crownlands.core.ask import LazyOptions, Pick
from crownlands.core.seats import DICE
from crownlands.core.shapes import Json
from crownlands.games.colonise.engine import buildings, formulas, founding, units, view
from crownlands.games.colonise.engine.economy import affordable, can_pay
from crownlands.games.colonise.engine.marching import hostile
from crownlands.games.colonise.engine.moves import MAX_COUNT
from crownlands.games.colonise.engine.ruleset import MAX_KINDS
from crownlands.games.colonise.engine.state import Army, Counts, Province, State


def compose(state: State, seat: str, pick: Pick) -> Json:
    if state.phase != "act" or seat != state.turn:
        return _outside_actions(state, seat, pick)
    firsts: dict[str, list[str]] = {}

    def possible(verb: str) -> bool:
        if verb not in _ACTIONS:
            return True
        found = firsts[verb] = _ACTIONS[verb][1](state, seat)
        return bool(found)

    verb = pick("do", LazyOptions(_VERBS, possible))
    move: Json = {"by": seat, "do": verb}
    if verb in _ACTIONS:
        field = _ACTIONS[verb][0]
        place = move[field] = pick(field, firsts[verb])
        _add_details(state, move, place, pick)
    return move


def _outside_actions(state: State, seat: str, pick: Pick) -> Json:
    if seat not in view.awaiting(state):
        return {"by": seat, "do": pick("do", [])}
    if seat == DICE:
        verb = pick("do", ["roll"])
        return {"by": seat, "do": verb, "faces": [pick("face", state.rules.throw.faces)]}
    verb = pick("do", ["found"])
    return {"by": seat, "do": verb, "province": pick("province", founding.sites(state))}


def buildable(state: State, place: Province, most: int = MAX_KINDS) -> list[str]:
    """The kinds that the Province's owner could begin there, up to `most` of them."""
    kinds: list[str] = []
    if place.owner is None or place.construction or (place.siege and state.cut_off(place)):
        return kinds
    stock, standing = state.stocks[place.owner], place.buildings
    for kind, building in state.rules.buildings.items():
        if (
            kind not in standing
            and (not building.requires or building.requires in standing)
            and can_pay(stock, formulas.build_cost(state, place, kind))
        ):
            kinds.append(kind)
            if len(kinds) == most:
                break
    return kinds


def upgradable(state: State, place: Province, most: int = MAX_KINDS) -> list[str]:
    """The same for upgrades, if the realm has one left."""
    kinds: list[str] = []
    if place.owner is None or (place.siege and state.cut_off(place)):
        return kinds
    stock, levels = state.stocks[place.owner], place.buildings
    for kind, top in state.rules.top_levels.items():
        if (
            kind in levels
            and levels[kind] < top
            and can_pay(stock, formulas.upgrade_cost(state, place, kind))
        ):
            kinds.append(kind)
            if len(kinds) == most:
                break
    return kinds


def summonable(state: State, place: Province, most: int = MAX_KINDS) -> list[str]:
    """The same for units."""
    kinds: list[str] = []
    if place.owner is None or place.siege or not formulas.can_summon(state, place):
        return kinds
    stock = state.stocks[place.owner]
    for kind in state.rules.units:
        if can_pay(stock, formulas.summon_cost(state, place, kind)) and formulas.room_for(
            state, place, kind
        ):
            kinds.append(kind)
            if len(kinds) == most:
                break
    return kinds


def destinations(state: State, province: Province, army: Army) -> list[str]:
    """Where some party of the army may go."""
    neighbours = state.board.neighbours[province.name]
    if formulas.troops(state.rules, army.ready):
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
    return [
        name for name in state.rules.prices if can_pay(stock, formulas.price(state, seat, name))
    ]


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
        and (formulas.troops(state.rules, army.ready) or destinations(state, at, army))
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


def places(state: State, verb: str) -> list[str]:
    """The options for the first field of an action, for the seat whose turn it is."""
    return _ACTIONS[verb][1](state, state.turn)


def _add_details(state: State, move: Json, place: str, pick: Pick) -> None:
    """Pick the fields after the first."""
    match move["do"]:
        case "build":
            move["building"] = pick("building", buildable(state, state.provinces[place]))
        case "upgrade":
            move["building"] = pick("building", upgradable(state, state.provinces[place]))
        case "buy":
            most = affordable(state.stocks[state.turn], formulas.price(state, state.turn, place))
            move["count"] = pick("count", range(1, most + 1))
        case "summon":
            home = state.provinces[place]
            kind = move["unit"] = pick("unit", summonable(state, home))
            move["count"] = pick("count", range(1, units.most_summoned(state, home, kind) + 1))
        case "move":
            _add_march(state, move, state.provinces[place], pick)


def _add_march(state: State, move: Json, origin: Province, pick: Pick) -> None:
    seat = state.turn
    rules, army = state.rules, origin.army_of(seat)
    target = state.provinces[pick("to", destinations(state, origin, army))]
    able = rules.troop_kinds if hostile(seat, target) else rules.troop_kinds + rules.settler_kinds
    leaders = [kind for kind in able if kind in army.ready]
    party: Counts = {}

    def take(kind: str, fewest: int) -> None:
        if count := pick(f"units.{kind}", range(fewest, min(army.ready[kind], MAX_COUNT) + 1)):
            party[kind] = count

    for kind in leaders:
        take(kind, int(kind == leaders[-1] and not party))
    if len(leaders) < len(army.ready) and formulas.troops(rules, party):
        for kind in sorted(army.ready.keys() - leaders):
            take(kind, 0)
    move["to"], move["units"] = target.name, party
    if target.army and target.army.owner != seat and pick("withdraw", [False, True]):
        move["withdraw"] = True
