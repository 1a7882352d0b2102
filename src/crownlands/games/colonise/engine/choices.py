"""The legal options for each field of a move, from which `compose` builds one."""

from collections.abc import Sequence
from typing import Final, final

from mypy_extensions import mypyc_attr

from crownlands.core.ask import LazyOptions, Pick
from crownlands.core.shapes import Json
from crownlands.games.colonise.engine import buildings, formulas, founding, units, view
from crownlands.games.colonise.engine.economy import affordable, can_pay
from crownlands.games.colonise.engine.marching import hostile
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
        return [
            at.name
            for at in every
            if (army := at.army)
            and army.owner == seat
            and army.ready
            and (formulas.troops(state, army.ready) or destinations(state, at, army))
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
        if can_pay(stock, cost) and formulas.room_for(state, place, kind):
            kinds.append(kind)
            if len(kinds) == most:
                break
    return kinds


def destinations(state: State, province: Province, army: Army) -> list[str]:
    """Where some party of the army may go."""
    neighbours = state.board.neighbours[province.name]
    if formulas.troops(state, army.ready):
        return list(neighbours)
    if units.ready_settler(state, army.owner, province):
        return [name for name in neighbours if not hostile(army.owner, state.provinces[name])]
    return []


def _add_kind(state: State, move: Json, verb: str, place: Province, pick: Pick) -> None:
    if verb == "build":
        move["building"] = pick("building", buildable(state, place))
    elif verb == "upgrade":
        move["building"] = pick("building", upgradable(state, place))
    elif verb == "summon":
        kind = move["unit"] = pick("unit", summonable(state, place))
        move["count"] = pick("count", range(1, units.most_summoned(state, place, kind) + 1))


def _add_march(state: State, move: Json, origin: Province, pick: Pick) -> None:
    seat, tables = state.turn, state.tables
    army = origin.army_of(seat)
    target = state.provinces[pick("to", destinations(state, origin, army))]
    leaders = [kind for kind in tables.troop_kinds if kind in army.ready]
    if not hostile(seat, target):
        leaders += [kind for kind in tables.settler_kinds if kind in army.ready]
    party: Counts = {}
    for kind in leaders:
        _take(party, army, kind, 1 if kind == leaders[-1] and not party else 0, pick)
    if len(leaders) < len(army.ready) and formulas.troops(state, party):
        for kind in sorted([kind for kind in army.ready if kind not in leaders]):
            _take(party, army, kind, 0, pick)
    move["to"], move["units"] = target.name, party
    if target.army and target.army.owner != seat and pick("withdraw", [False, True]):
        move["withdraw"] = True


def _take(party: Counts, army: Army, kind: str, fewest: int, pick: Pick) -> None:
    if count := pick("units." + kind, range(fewest, min(army.ready[kind], MAX_COUNT) + 1)):
        party[kind] = count
