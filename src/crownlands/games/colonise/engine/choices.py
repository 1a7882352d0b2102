"""The legal options for each field of a move, from which `compose` builds one."""

from collections.abc import Sequence
from typing import Final, final

from mypy_extensions import mypyc_attr

from crownlands.core.ask import LazyOptions, Pick
from crownlands.core.shapes import Json
from crownlands.games.colonise.engine import buildings, formulas, founding, units, view, ways
from crownlands.games.colonise.engine.economy import affordable, can_pay
from crownlands.games.colonise.engine.moves import MAX_COUNT
from crownlands.games.colonise.engine.ruleset import MAX_KINDS
from crownlands.games.colonise.engine.state import Army, Counts, Province, State

_VERBS: Final = ("build", "upgrade", "buy", "summon", "move", "settle", "end", "resign")


def compose(state: State, seat: str, pick: Pick) -> Json:
    menu = Menu(state, seat)
    return menu.complete(pick("do", menu.verbs()), pick)


@final
@mypyc_attr(free_list_len=1)
class Menu:
    """What a seat may do now. It is worked out only as far as it is asked for."""

    __slots__ = ("_firsts", "_seat", "_state", "_verb")

    def __init__(self, state: State, seat: str) -> None:
        self._state, self._seat = state, seat
        self._verb = ""
        self._firsts: list[str] | None = None
        """The options for the first field of `_verb`, which was the last to be found possible."""

    def verbs(self) -> Sequence[str]:
        """The options for `do`."""
        state, seat = self._state, self._seat
        if state.phase == "act" and seat == state.turn:
            return LazyOptions(_VERBS, self._possible)
        return [state.phase] if seat in view.awaiting(state) else []

    def complete(self, verb: str, pick: Pick) -> Json:
        """The whole move, with its other fields picked."""
        state = self._state
        move: Json = {"by": self._seat, "do": verb}
        if verb in ("end", "resign"):
            return move
        if verb == "roll":
            move["faces"] = [pick("face", state.rules.throw.faces)]
        elif verb == "found":
            move["province"] = pick("province", founding.sites(state))
            if factions := founding.free_factions(state):
                move["faction"] = pick("faction", factions)
        else:
            firsts = (self._firsts if verb == self._verb else None) or places(state, verb)
            if verb == "move":
                name = move["from"] = pick("from", firsts)
                _add_march(state, move, state.provinces[name], pick)
            elif verb == "buy":
                name = move["resource"] = pick("resource", firsts)
                most = affordable(state.stocks[state.turn], formulas.price(state, state.turn, name))
                move["count"] = pick("count", range(1, most + 1))
            else:
                name = move["province"] = pick("province", firsts)
                _add_kind(state, move, verb, state.provinces[name], pick)
        return move

    def _possible(self, verb: str) -> bool:
        if verb in ("end", "resign"):
            return True
        firsts = places(self._state, verb)
        if firsts:
            self._verb, self._firsts = verb, firsts
        return bool(firsts)


def places(state: State, verb: str) -> list[str]:
    """The options for the first field of an action, for the seat whose turn it is."""
    seat, every = state.turn, state.places
    if verb == "build":
        full = len(state.tables.top_levels)
        return [
            at.name
            for at in every
            if at.owner == seat and len(at.buildings) < full and buildable(state, at, 1)
        ]
    if verb == "upgrade":
        if not buildings.upgrade_left(state, seat):
            return []
        top = state.tables.top_levels
        return [
            at.name
            for at in every
            if at.owner == seat and at.buildings != top and upgradable(state, at, 1)
        ]
    if verb == "buy":
        stock, goods = state.stocks[seat], state.tables.prices
        return [name for name in goods if can_pay(stock, formulas.price(state, seat, name))]
    if verb == "summon":
        return [at.name for at in every if at.owner == seat and summonable(state, at, 1)]
    if verb == "move":
        alone = not state.tables.teams
        return [
            at.name
            for at in every
            if (army := at.army)
            and army.owner == seat
            and army.ready
            and ((alone and formulas.troops(state, army.ready)) or destinations(state, at, army))
        ]
    assert verb == "settle"
    return [
        at.name for at in every if at.army and not at.owner and units.ready_settler(state, seat, at)
    ]


def buildable(state: State, place: Province, most: int = MAX_KINDS) -> list[str]:
    """The kinds that the Province's owner could begin there, up to `most` of them."""
    kinds: list[str] = []
    if place.owner is None or place.construction or (place.siege and state.cut_off(place)):
        return kinds
    stock, standing = state.stocks[place.owner], place.buildings
    for kind, required in state.tables.requirements:
        if (
            kind not in standing
            and (not required or required in standing)
            and can_pay(stock, formulas.build_cost(state, place, kind))
            and buildings.allowed(state, place, kind)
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
    for kind, top in state.tables.improvable:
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
    for kind in state.tables.unit_kinds:
        cost = formulas.summon_cost(state, place, kind)
        if (
            can_pay(stock, cost)
            and units.allowed(state, place, kind)
            and formulas.room_for(state, place, kind)
        ):
            kinds.append(kind)
            if len(kinds) == most:
                break
    return kinds


def destinations(state: State, province: Province, army: Army) -> list[str]:
    """Where some party of the army may go, nearest first."""
    seat, tables, places = army.owner, state.tables, state.provinces
    armed = _top_speed(state, army, tables.troop_kinds)
    if armed == tables.top_speed == 1 and not tables.teams:
        return list(state.board.neighbours[province.name])
    most = max(armed, _top_speed(state, army, tables.settler_kinds))
    if not most:
        return []
    return [
        name
        for name, via in ways.shortest(state, seat, province.name, most).items()
        if ways.may_enter(state, seat, places[name], armed=len(via) < armed)
    ]


def _top_speed(state: State, army: Army, kinds: tuple[str, ...]) -> int:
    """The speed of the army's fastest ready unit of these kinds, or 0 if it has none."""
    most = 0
    for kind in kinds:
        if kind in army.ready:
            most = max(most, state.tables.speeds[kind])
    return most


def _add_kind(state: State, move: Json, verb: str, place: Province, pick: Pick) -> None:
    if verb == "build":
        move["building"] = pick("building", buildable(state, place))
    elif verb == "upgrade":
        move["building"] = pick("building", upgradable(state, place))
    elif verb == "summon":
        kind = move["unit"] = pick("unit", summonable(state, place))
        move["count"] = pick("count", range(1, units.most_summoned(state, place, kind) + 1))


def _add_march(state: State, move: Json, origin: Province, pick: Pick) -> None:
    seat, fast = state.turn, state.tables.top_speed
    army = origin.army_of(seat)
    target = state.provinces[pick("to", destinations(state, origin, army))]
    borders = 1
    if fast > 1 and target.name not in state.board.neighbours[origin.name]:
        borders += len(ways.shortest(state, seat, origin.name, fast)[target.name])
    party = _pick_party(state, army, target, borders, pick)
    move["to"], move["units"] = target.name, party
    if fast > 1 and (via := _pick_via(state, origin, target, formulas.speed(state, party), pick)):
        move["via"] = via
    fights = target.garrison is not None or (target.army is not None and target.army.owner != seat)
    if fights and not state.allied(seat, target.owner) and pick("withdraw", [False, True]):
        move["withdraw"] = True


def _pick_party(state: State, army: Army, target: Province, borders: int, pick: Pick) -> Counts:
    tables = state.tables
    able = army.ready
    if borders > 1:
        able = {kind: n for kind, n in able.items() if tables.speeds.get(kind, borders) >= borders}
    leaders = [kind for kind in tables.troop_kinds if kind in able]
    if not ways.hostile(army.owner, target):
        leaders += [kind for kind in tables.settler_kinds if kind in able]
    party: Counts = {}
    for kind in leaders:
        _take(party, army, kind, 1 if kind == leaders[-1] and not party else 0, pick)
    if len(leaders) < len(able) and formulas.troops(state, party):
        for kind in sorted([kind for kind in able if kind not in leaders]):
            _take(party, army, kind, 0, pick)
    return party


def _pick_via(
    state: State, origin: Province, target: Province, speed: int, pick: Pick
) -> list[str]:
    """Ask for each next Province as `via.0`, `via.1` and so on. The target itself ends the way."""
    seat, path = state.turn, [origin.name]
    while (left := speed - len(path)) > 0:
        near = ways.shortest(state, seat, target.name, left, tuple(path))
        steps = [
            name
            for name in state.board.neighbours[path[-1]]
            if name == target.name
            or (name in near and ways.passable(state, seat, state.provinces[name]))
        ]
        step = target.name if steps == [target.name] else pick(f"via.{len(path) - 1}", steps)
        if step == target.name:
            break
        path.append(step)
    return path[1:]


def _take(party: Counts, army: Army, kind: str, fewest: int, pick: Pick) -> None:
    if count := pick("units." + kind, range(fewest, min(army.ready[kind], MAX_COUNT) + 1)):
        party[kind] = count
