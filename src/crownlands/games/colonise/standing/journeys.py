"""A party's way to a distant Province: finding it, and seeing whether it is still as it was."""

from collections.abc import Iterator
from enum import IntEnum

from msgspec import UNSET
from msgspec.structs import replace

from crownlands.games.colonise.engine import formulas, marching, ways
from crownlands.games.colonise.engine.moves import March
from crownlands.games.colonise.engine.state import Army, Counts, State, add
from crownlands.games.colonise.presentation import dangers
from crownlands.games.colonise.presentation.orders import led
from crownlands.games.colonise.standing.orders import Journey


class Odds(IntEnum):
    """What a party would meet on entering its goal, from best to worst. The numbers are stored."""

    PEACE = 0
    UNDEFENDED = 1
    """A siege that would hold, with no battle."""
    VICTORY = 2
    FAILURE = 3


def usual_party(state: State, seat: str, origin: str) -> Counts:
    """Who is sent if the player does not say: those who are ready, or else everyone."""
    army = state.provinces[origin].army
    if army is None or army.owner != seat:
        return {}
    return led(state, army.ready) or led(state, army.units)


def destinations(
    state: State, seat: str, origin: str, units: Counts | None = None
) -> dict[str, int]:
    """Each Province to which a party can be sent, and the turns that it takes, nearest first."""
    party = units or usual_party(state, seat, origin)
    return {name: turns for name, turns, _ in _explore(state, seat, origin, party)} if party else {}


def find_way(state: State, seat: str, origin: str, goal: str, party: Counts) -> list[str]:
    """A quickest way through land that is not hostile. It is empty if there is none."""
    found = (way for name, _, way in _explore(state, seat, origin, party) if name == goal)
    return list(next(found, ()))


def _explore(
    state: State, seat: str, origin: str, party: Counts
) -> Iterator[tuple[str, int, ways.Via]]:
    speed, armed = formulas.speed(state, party), formulas.troops(state, party) > 0
    seen = {origin}
    halts: list[tuple[str, int, ways.Via]] = [(origin, 0, ())]
    for halt, turns, way in halts:
        for name, via in ways.shortest(state, seat, halt, speed).items():
            if name not in seen:
                seen.add(name)
                place, reached = state.provinces[name], (name, turns + 1, (*way, *via, name))
                if ways.may_enter(state, seat, place, armed=armed):
                    yield reached
                if not ways.hostile(seat, place):
                    halts.append(reached)


def legs(state: State, seat: str, journey: Journey) -> list[list[str]]:
    """The way, as the Provinces that are entered in each turn."""
    speed = formulas.speed(state, journey.units)
    found: list[list[str]] = []
    for name in journey.way:
        leg = found[-1] if found else []
        if 0 < len(leg) < speed and ways.passable(state, seat, state.provinces[leg[-1]]):
            leg.append(name)
        else:
            found.append([name])
    return found


def march(seat: str, journey: Journey, leg: list[str]) -> March:
    return March(seat, journey.at, leg[-1], journey.units, via=leg[:-1] or UNSET)


def obstacle(state: State, seat: str, journey: Journey) -> str | None:
    """The first Province of the way that the party can no longer enter as was planned."""
    for name in journey.way[:-1]:
        if ways.hostile(seat, state.provinces[name]):
            return name
    armed = formulas.troops(state, journey.units) > 0
    open_ = journey.way and ways.may_enter(state, seat, state.provinces[journey.to], armed=armed)
    return None if open_ else journey.to


def odds(state: State, seat: str, journey: Journey) -> Odds:
    outcome = marching.foresee(state, march(seat, journey, [journey.to]))
    if outcome.battle is None and outcome.test is None:
        return Odds.PEACE
    if any(clash and clash.result != "won" for clash in (outcome.battle, outcome.test)):
        return Odds.FAILURE
    return Odds.UNDEFENDED if outcome.battle is None else Odds.VICTORY


def threat(
    state: State, seat: str, journey: Journey, halt: str, name: dangers.Namer = str
) -> str | None:
    """A warning, if an enemy could destroy the party at a halt, with any units that it joins."""
    place = state.provinces[halt].copy()
    if ways.hostile(seat, place):
        return None
    place.army = place.army or Army(seat)
    add(place.army.spent, journey.units)
    return dangers.threat(state, place, name)


def planned(state: State, seat: str, journey: Journey) -> Journey:
    """The journey by the quickest way, with the goal as it stands and no danger accepted."""
    goal = state.provinces[journey.to]
    way = find_way(state, seat, journey.at, goal.name, journey.units)
    journey = replace(journey, way=way, owner=goal.owner, settle=journey.settle and not goal.owner)
    return replace(journey, odds=int(odds(state, seat, journey)), dared=[], asked="")


def daring(state: State, seat: str, journey: Journey) -> Journey:
    """The journey with the dangers of its halts accepted, as they stand."""
    halts = [leg[-1] for leg in legs(state, seat, journey)][: -1 if journey.odds else None]
    return replace(journey, dared=[halt for halt in halts if threat(state, seat, journey, halt)])


def mustered(state: State, seat: str, journeys: list[Journey]) -> list[Journey]:
    """The journeys less the units that have been lost. One may be left with none."""
    unclaimed: dict[str, Counts] = {}
    found = []
    for journey in journeys:
        if journey.at not in unclaimed:
            army = state.provinces[journey.at].army
            unclaimed[journey.at] = army.units if army and army.owner == seat else {}
        units = _take(unclaimed[journey.at], journey.units)
        found.append(journey if units == journey.units else replace(journey, units=units))
    return found


def released(
    state: State, journeys: list[Journey], origin: str, units: Counts, *, leaving: bool = True
) -> list[Journey]:
    """The journeys once some units in a Province are put to another use.

    Those on no journey are taken first, and then those who have rested longest. If the units are
    `leaving` at once, only ready ones will do.
    """
    army = state.provinces[origin].army
    assert army is not None
    spare, ready = army.units, army.ready.copy()
    for journey in journeys:
        if journey.at == origin:
            _take(spare, journey.units)
            if journey.rests != state.round:
                _take(ready, journey.units)
    wanted = dict(units)
    _take(wanted, _take(spare, ready) if leaving else spare)
    left = {journey.id: dict(journey.units) for journey in journeys}
    for journey in sorted(journeys, key=lambda each: each.rests):
        if journey.at == origin:
            add(left[journey.id], _take(wanted, journey.units), -1)
    return [replace(each, units=left[each.id]) for each in journeys if left[each.id]]


def merged(state: State, journeys: list[Journey]) -> list[Journey]:
    """The journeys, with those that stand together and go on together made one."""
    found: dict[tuple[object, ...], Journey] = {}
    for journey in journeys:
        key = journey.at, journey.to, journey.settle, journey.rests == state.round
        if first := found.get(key):
            units = dict(first.units)
            add(units, journey.units)
            found[key] = replace(first, units=units)
        else:
            found[key] = journey
    return list(found.values())


def next_id(journeys: list[Journey], state: State) -> int:
    """A number that no journey of an earlier round has had, so that a stale answer finds none."""
    return max([state.round * 1000, *(journey.id for journey in journeys)]) + 1


def _take(pool: Counts, wanted: Counts) -> Counts:
    """Remove as many of the wanted units as the pool has, and give them."""
    taken = {kind: min(count, pool[kind]) for kind, count in wanted.items() if kind in pool}
    add(pool, taken, -1)
    return taken
