"""How a player changes their standing orders: by an edit, or by a move of their own.

An edit says how things shall stand, so one that is sent twice does no more than once.
"""

from typing import Final, TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from crownlands.core.errors import IllegalMove, InvalidRecord
from crownlands.core.prose import a, counted, title
from crownlands.core.shapes import Json, fit, quote, suggest
from crownlands.games.colonise.engine import buildings, conditions, formulas, units, ways
from crownlands.games.colonise.engine.moves import Count
from crownlands.games.colonise.engine.state import Counts, Province, State, add
from crownlands.games.colonise.presentation.orders import led
from crownlands.games.colonise.standing import journeys
from crownlands.games.colonise.standing.orders import (
    MAX_JOURNEYS,
    MAX_QUEUE,
    Amount,
    Journey,
    Orders,
    Recruit,
    Work,
)

T = TypeVar("T")
MOVES_OF_UNITS: Final = ("move", "settle", "summon")
"""The moves that can change orders, when a player makes them."""


class _Edit(Struct, frozen=True, forbid_unknown_fields=True, tag_field="do"):
    def apply(self, state: State, seat: str, orders: Orders) -> Orders:
        raise NotImplementedError


class _Send(_Edit, tag="send", frozen=True):
    origin: str = field(name="from")
    to: str
    units: dict[str, Count] | None = None
    settle: bool = False

    def apply(self, state: State, seat: str, orders: Orders) -> Orders:
        origin, goal = state.province(self.origin), state.province(self.to)
        party = self._party(state, seat, origin)
        if self.settle and goal.owner is not None:
            raise IllegalMove(f"{goal.name} is already settled.")
        if self.settle and party.keys().isdisjoint(state.tables.settler_kinds):
            raise IllegalMove("Only a party with a Settler can settle.")
        if goal is origin and not self.settle:
            raise IllegalMove(f"They are already in {goal.name}.")
        others = [
            journey
            for journey in _on_foot(state, seat, orders)
            if (journey.at, journey.to) != (origin.name, goal.name)
        ]
        others = journeys.released(state, others, origin.name, party, leaving=False)
        if len(others) >= MAX_JOURNEYS:
            raise IllegalMove(f"At most {MAX_JOURNEYS} parties can be on their way at once.")
        number = journeys.next_id(orders.journeys, state)
        journey = Journey(number, origin.name, goal.name, party, settle=self.settle)
        return replace(orders, journeys=[*others, _set_out(state, seat, journey)])

    def _party(self, state: State, seat: str, origin: Province) -> Counts:
        if origin.army is None or origin.army.owner != seat:
            raise IllegalMove(f"You have no army in {origin.name}.")
        if self.units == {}:
            raise IllegalMove("A party needs at least one unit.")
        party = self.units or journeys.usual_party(state, seat, origin.name)
        for kind, count in party.items():
            units.check_kind(state, kind)
            if count > (there := origin.army.count(kind)):
                raise IllegalMove(f"{origin.name} has {counted(there, title(kind))}, not {count}.")
        if not party or led(state, party) != party:
            raise IllegalMove("A Hero moves only with at least one troop.")
        return party


class _GoOn(_Edit, tag="go_on", frozen=True):
    journey: int

    def apply(self, state: State, seat: str, orders: Orders) -> Orders:
        found = _on_foot(state, seat, orders)
        if all(each.id != self.journey for each in found):
            raise IllegalMove("That party is no longer on its way.")
        found = [_set_out(state, seat, e) if e.id == self.journey else e for e in found]
        return replace(orders, journeys=found)


class _Halt(_Edit, tag="halt", frozen=True):
    journey: int

    def apply(self, state: State, seat: str, orders: Orders) -> Orders:
        return replace(orders, journeys=[e for e in orders.journeys if e.id != self.journey])


class _Queue(_Edit, tag="queue", frozen=True):
    province: str
    building: str
    level: Count = 1

    def apply(self, state: State, seat: str, orders: Orders) -> Orders:
        place, work = state.own_province(seat, self.province), Work(self.building, self.level)
        queue = pending(place, orders)
        if work in queue:
            return orders
        _check_work(state, place, queue, work)
        return replace(orders, queues=orders.queues | {place.name: [*queue, work]})


class _Unqueue(_Queue, tag="unqueue", frozen=True):
    def apply(self, state: State, seat: str, orders: Orders) -> Orders:
        """What was queued on top of it goes too."""
        place = state.province(self.province)
        queue: list[Work] = []
        for work in pending(place, orders):
            if work != Work(self.building, self.level) and not _lacks(state, place, queue, work):
                queue.append(work)
        return replace(orders, queues=_with(orders.queues, place.name, queue or None))


class _Govern(_Edit, tag="govern", frozen=True):
    on: bool = True
    province: str | None = None

    def apply(self, state: State, seat: str, orders: Orders) -> Orders:
        if self.province is None:
            return replace(orders, govern_all=self.on, exceptions=[], governed=0)
        exceptions = set(orders.exceptions) - {self.province}
        if self.on != orders.govern_all:
            exceptions.add(state.own_province(seat, self.province).name)
        return replace(orders, exceptions=sorted(exceptions), governed=0)


class _Expand(_Edit, tag="expand", frozen=True):
    on: bool = True

    def apply(self, state: State, seat: str, orders: Orders) -> Orders:
        if self.on and not state.tables.settler_kinds:
            raise IllegalMove("These rules have no Settlers.")
        return replace(orders, expand=self.on, governed=0)


class _Reserve(_Edit, tag="reserve", frozen=True):
    goods: dict[str, Amount]

    def apply(self, state: State, seat: str, orders: Orders) -> Orders:
        known = state.stocks[seat]
        for name in self.goods:
            if name not in known:
                raise IllegalMove(f"There is no resource {quote(name)}. {suggest(name, known)}")
        reserve = {name: amount for name, amount in self.goods.items() if amount}
        return replace(orders, reserve=reserve, governed=0)


class _Rally(_Edit, tag="rally", frozen=True):
    province: str
    to: str | None = None

    def apply(self, state: State, seat: str, orders: Orders) -> Orders:
        to = None if self.to == self.province else self.to
        if to is not None:
            home = _stronghold(state, seat, self.province)
            if state.province(to).name not in rally_points(state, seat, home.name):
                raise IllegalMove(f"No open way leads from {home.name} to {to}.")
        return replace(orders, rallies=_with(orders.rallies, self.province, to))


class _Recruit(_Edit, tag="recruit", frozen=True):
    province: str
    unit: str | None = None
    count: Amount = 0

    def apply(self, state: State, seat: str, orders: Orders) -> Orders:
        order = None
        if self.unit is not None:
            home = _stronghold(state, seat, self.province)
            units.check_kind(state, self.unit)
            conditions.check_only(state, state.tables.summon_only.get(self.unit, {}), home)
            if not self.count and not any(formulas.summon_cost(state, home, self.unit).values()):
                raise IllegalMove("Those cost nothing, so say how many to summon in each turn.")
            earlier = orders.recruits.get(home.name)
            order = Recruit(self.unit, self.count, earlier.done if earlier else 0)
        return replace(orders, recruits=_with(orders.recruits, self.province, order))


class _Clear(_Edit, tag="clear", frozen=True):
    def apply(self, state: State, seat: str, orders: Orders) -> Orders:
        return Orders()


_EDITS: Final[dict[str, type[_Edit]]] = {
    str(kind.__struct_config__.tag): kind
    for kind in (
        *(_Send, _GoOn, _Halt, _Queue, _Unqueue),
        *(_Govern, _Expand, _Reserve, _Rally, _Recruit, _Clear),
    )
}


def edit(state: State, seat: str, orders: Orders, change: Json) -> Orders:
    """The orders after an edit, which is named by its `do`. Raises IllegalMove."""
    verb = change.get("do")
    if not isinstance(verb, str) or verb not in _EDITS:
        raise IllegalMove(f"There is no standing order {quote(verb)}. {suggest(verb, _EDITS)}")
    try:
        typed = fit(change, _EDITS[verb], verb)
    except InvalidRecord as error:
        raise IllegalMove(str(error)) from None
    return typed.apply(state, seat, orders)


def after_move(state: State, orders: Orders, move: Json) -> Orders:
    """The orders after a legal move of their seat's. `state` is the game before that move.

    Units that march or settle leave their journey, and recruits set out for the rally point.
    """
    seat, verb = move["by"], move["do"]
    if verb not in MOVES_OF_UNITS or not (orders.journeys or orders.rallies):
        return orders
    found = _on_foot(state, seat, orders)
    place = state.provinces[move["from" if verb == "move" else "province"]]
    if verb == "move":
        party = move.get("units") or place.army_of(seat).ready
        found = journeys.released(state, found, place.name, party)
    elif verb == "settle":
        settler = units.ready_settler(state, seat, place)
        assert settler is not None
        found = journeys.released(state, found, place.name, {settler: 1})
    elif place.name in orders.rallies and move["unit"] not in state.tables.settler_kinds:
        found = _rallied(state, found, place, orders.rallies[place.name], move)
    return replace(orders, journeys=found)


def _rallied(
    state: State, found: list[Journey], home: Province, goal: str, summons: Json
) -> list[Journey]:
    seat, kind, number = summons["by"], summons["unit"], journeys.next_id(found, state)
    party = {kind: formulas.recruits(state, home, kind, summons.get("count", 1))}
    others = []
    for each in found:
        if (each.at, each.to) == (home.name, goal) and not led(state, each.units):
            add(party, each.units)  # Heroes who were waiting for a troop.
        else:
            others.append(each)
    ready = formulas.drills(state, home) and kind in state.tables.troops
    journey = Journey(number, home.name, goal, party, rests=0 if ready else state.round)
    joined = journeys.merged(state, [*others, journeys.planned(state, seat, journey)])
    return joined if len(joined) <= MAX_JOURNEYS else found


def rally_points(state: State, seat: str, home: str) -> dict[str, int]:
    """Where a stronghold's recruits can be sent, and the turns that the slowest troop takes."""
    kinds = dict.fromkeys(state.rules.troop_kinds, 1)
    return journeys.destinations(state, seat, home, kinds) if kinds else {}


def pending(place: Province, orders: Orders) -> list[Work]:
    """The Province's queue, less what has been built or begun, and upgrades of what has gone."""
    queue: list[Work] = []
    for work in orders.queues.get(place.name, ()):
        if work.level == _level(place, queue, work.building) + 1:
            queue.append(work)
    return queue


def queueable(state: State, seat: str, orders: Orders, province: str) -> list[Work]:
    """What may be added to a Province's queue: the next level of each kind that has one."""
    place = state.own_province(seat, province)
    queue, found = pending(place, orders), []
    for kind in state.rules.buildings:
        work = Work(kind, _level(place, queue, kind) + 1)
        try:
            _check_work(state, place, queue, work)
        except IllegalMove:
            continue
        found.append(work)
    return found


def _level(place: Province, queue: list[Work], kind: str) -> int:
    """The level that a kind will have once the construction and the queue are done."""
    begun = place.construction is not None and place.construction.building == kind
    queued = (work.level for work in queue if work.building == kind)
    return max([place.buildings.get(kind, int(begun)), *queued])


def _lacks(state: State, place: Province, queue: list[Work], work: Work) -> str | None:
    """What must be built or queued before the work, if anything."""
    kind = work.building
    if work.level > _level(place, queue, kind) + 1:
        return f"level {work.level - 1} of the {title(kind)}"
    required = state.rules.buildings[kind].requires
    missing = work.level == 1 and required and not _level(place, queue, required)
    return a(title(required)) if missing else None


def _check_work(state: State, place: Province, queue: list[Work], work: Work) -> None:
    kind, tops = work.building, state.tables.top_levels
    if kind not in tops:
        raise IllegalMove(f"There is no building {quote(kind)}. {suggest(kind, tops)}")
    if work.level > tops[kind]:
        raise IllegalMove(f"Level {tops[kind]} is the top level.")
    if work.level <= _level(place, queue, kind):
        raise IllegalMove(f"{place.name} already has that, finished or under way.")
    if first := _lacks(state, place, queue, work):
        raise IllegalMove(f"Build or queue {first} in {place.name} first.")
    if work.level == 1 and buildings.at_limit(state, place.owner, kind):
        raise IllegalMove(f"Your realm has as many as it may of the {title(kind)}.")
    # Of a condition, only the ground and the faction can never come to hold.
    only = state.tables.build_only.get(kind, {}) if work.level == 1 else {}
    conditions.check_only(state, {k: only[k] for k in ("terrain", "faction") if k in only}, place)
    if len(queue) >= MAX_QUEUE:
        raise IllegalMove(f"A queue holds at most {MAX_QUEUE} works.")


def _on_foot(state: State, seat: str, orders: Orders) -> list[Journey]:
    return [each for each in journeys.mustered(state, seat, orders.journeys) if each.units]


def _set_out(state: State, seat: str, journey: Journey) -> Journey:
    journey = journeys.planned(state, seat, journey)
    if journey.way or journey.at == journey.to:
        return journeys.daring(state, seat, journey)
    goal = state.provinces[journey.to]
    if ways.hostile(seat, goal) and not formulas.troops(state, journey.units):
        raise IllegalMove(
            f"{ways.holder(goal).capitalize()} {goal.name}: only troops may enter it."
        )
    raise IllegalMove(f"No open way leads from {journey.at} to {goal.name}.")


def _stronghold(state: State, seat: str, name: str) -> Province:
    home = state.own_province(seat, name)
    if not formulas.can_summon(state, home):
        raise IllegalMove(f"Nothing can be summoned in {home.name}.")
    return home


def _with(table: dict[str, T], key: str, value: T | None) -> dict[str, T]:
    """A copy with the key set, or without it if the value is None."""
    return {k: v for k, v in (table | {key: value}).items() if v is not None}
