"""NanoRegent as numbered actions and observations: an `envs.encoding.Encoding`."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar

from crownlands.core.shapes import Json
from crownlands.envs.encoding import COUNT, NO_YES, Cells, named, places, relative
from crownlands.games.nanoregent.engine import NanoRegent, ending, outcomes, renewing
from crownlands.games.nanoregent.engine.moves import Edict
from crownlands.games.nanoregent.engine.settling import FACES, dice_needed
from crownlands.games.nanoregent.engine.state import State

ASPECTS = 16
"""How many of a country's Aspects have actions and cells, unless it may start with more."""

_VERBS = (
    *("setup", "renew", "shift", "claim", "declare"),
    *("reveal", "oppose", "allow", "press", "withdraw"),
)
_PHASES = ("setup", "declare", "resolve", "recess", "over")
"""NanoRegent is never in "recess", but trained models count on that cell's place."""
_STEPS = ("oppose", "press", "roll")
_COUNTERS = ("founded", "income", "shifts", "free_aspects", "declared", "unrevealed", "marker")
_OF_HOLDINGS = ("territory", "resources", "cities", "cities_due", "cities_wait", "score")
_FIELD = re.compile(r"(edicts\.\d+\.)?([^.]*)\.?(.*)", re.DOTALL)

Facts = Iterator[tuple[str, float]]


class Labels:
    """The names of seats and pools in actions and cells, relative to one seat."""

    def __init__(self, state: State, place: Mapping[str, int]) -> None:
        self.state, self.place = state, place

    def seat(self, seat: str) -> str:
        return f"seat+{self.place[seat]}"

    def pool(self, pool: str) -> str:
        """An Aspect goes by its holder and its age among theirs. One that is gone has no name."""
        holder, colon, name = pool.partition(":")
        if not colon:
            return f"pool:{pool}"
        country = self.state.countries.get(holder)
        if country is None or name not in country.aspects:
            return ""
        return f"aspect:{self.seat(holder)}:{list(country.aspects).index(name)}"


class NanoRegentEncoding:
    """Numbers the choices of `compose`, and writes a seat's view into a vector of cells."""

    SECRET: ClassVar[frozenset[str]] = frozenset({"declare", "reveal"})

    def __init__(self, engine: NanoRegent, seats: Sequence[str]) -> None:
        state, rules = engine.court, engine.court.rules
        self.faces = len(FACES)
        self.dice = rules.edicts.per_month * dice_needed(rules, opposed=True)
        self._places, self._seats = places(seats), relative(seats)
        self._slots = range(max(ASPECTS, rules.setup.aspect_points))
        self._stats = named("pool", rules.setup.stats)
        self._aspects = [f"aspect:{seat}:{n}" for seat in self._seats for n in self._slots]
        self._pools = [*self._stats, *named("pool", state.holdings), *self._aspects]
        self._aims = self.aims(state)
        self.fields = self._fields(state)
        self.features = self._features(state)
        self._cells = {name: cell for cell, name in enumerate(self.features)}

    def aims(self, state: State) -> dict[str, Sequence[str]]:
        """An edict's fields, points aside, with all that each may name."""
        return {
            "target": self._seats,
            "outcome": named("outcome", state.outcomes),
            "aspect": self._aspects,
        }

    def aimed(self, names: Labels, seat: str, edict: Edict) -> Facts:
        """The cells for those fields of one edict."""
        holder = outcomes.holder(seat, edict)
        yield f"target.{names.seat(holder)}", 1
        yield f"outcome.outcome:{edict.outcome}", 1
        if edict.outcome == "increase":
            yield f"aspect.{names.pool(f'{holder}:{edict.aspect}')}", 1

    def _fields(self, state: State) -> dict[str, Sequence[str]]:
        setup = state.rules.setup
        own = [*self._stats, *self._aspects[: len(self._slots)]]
        allocation = {f"points.{pool}": COUNT for pool in self._pools}
        allocation["burn"] = [NO_YES[0], *self._pools]
        fields = {
            "do": named("do", _VERBS),
            **{f"stats.{stat}": COUNT for stat in setup.stats},
            **{f"holdings.{name}": COUNT for name in state.holdings if name != "resources"},
            **{f"aspects.{n}": COUNT for n in range(setup.aspect_points)},
            "renew": self._stats,
            "shift.from": own,
            "shift.to": own,
            "on": self._seats,
            "edict": COUNT,
            **allocation,
        }
        for n in range(state.rules.edicts.per_month):
            fields[f"edicts.{n}"] = NO_YES
            fields |= {f"edicts.{n}.{key}": each for key, each in (self._aims | allocation).items()}
        return fields

    def _features(self, state: State) -> list[str]:
        allocation = [f"{part}.{pool}" for part in ("points", "burn") for pool in self._pools]
        edict = [f"{key}.{name}" for key, names in self._aims.items() for name in names]
        edict += allocation
        country = [
            *_COUNTERS,
            *(_OF_HOLDINGS if state.holdings else ()),
            *(f"stats.{stat}" for stat in state.rules.setup.stats),
            *(f"{part}.{n}" for part in ("aspects", "imposed") for n in self._slots),
            *(f"used.{pool}" for pool in self._pools),
        ]
        return [
            *(f"court.phase.{phase}" for phase in _PHASES),
            "court.month",
            *(f"country.{seat}.{name}" for seat in self._seats for name in country),
            *(f"hand.{n}.{name}" for n in range(state.rules.edicts.per_month) for name in edict),
            *(f"current.step.{step}" for step in _STEPS),
            *(f"current.{part}.{seat}" for part in ("by", "defender") for seat in self._seats),
            *(f"current.{name}" for name in edict),
            *(f"defence.{name}" for name in allocation),
        ]

    def question(
        self, engine: NanoRegent, seat: str, draft: Json, field: str, options: Sequence[Any]
    ) -> tuple[str, Sequence[str]]:
        names = Labels(engine.court, self._places[seat])
        parts = _FIELD.fullmatch(field)
        assert parts is not None
        at, kind, rest = parts.groups("")
        match kind:
            case "do" | "outcome":
                return field, named(kind, options)
            case "stats" if draft["do"] == "renew":
                return "renew", named("pool", options)
            case "aspects":
                return f"aspects.{sum(key.startswith('aspects.') for key in draft)}", COUNT
            case "from" | "to":
                return f"shift.{kind}", [names.pool(pool) for pool in options]
            case "on" | "target":
                return field, [names.seat(other or seat) for other in options]
            case "aspect":
                holder = draft[f"{at}target"] or seat
                return field, [names.pool(f"{holder}:{name}") for name in options]
            case "points":
                return f"{at}points.{names.pool(rest)}", COUNT
            case "burn":
                return f"{at}burn", [names.pool(pool) if pool else NO_YES[0] for pool in options]
        return field, self.fields[field]

    def defeated(self, engine: NanoRegent) -> Collection[str]:
        return ()

    def write(self, engine: NanoRegent, seat: str, cells: Cells, start: int) -> None:
        for name, amount in self._seen(Labels(engine.court, self._places[seat]), seat):
            if (cell := self._cells.get(name)) is not None:
                cells[start + cell] += amount

    def _seen(self, names: Labels, seat: str) -> Facts:
        """All that the seat may see (N11.1)."""
        state = names.state
        yield f"court.phase.{state.phase}", 1
        yield "court.month", state.month
        for holder in state.countries:
            yield from _under(f"country.{names.seat(holder)}", _country(names, holder))
        for n, edict in enumerate(state.edicts.get(seat, ())):
            yield from _under(f"hand.{n}", self.aimed(names, seat, edict))
            yield from _under(f"hand.{n}", _allocation(names, edict.points, edict.burn or ()))
        if current := state.current:
            edict = current.edict
            yield f"current.step.{current.step}", 1
            yield f"current.by.{names.seat(current.by)}", 1
            yield from _under("current", self.aimed(names, current.by, edict))
            yield from _under("current", _allocation(names, current.points, edict.burn or ()))
            if current.defender:
                yield f"current.defender.{names.seat(current.defender)}", 1
            if defence := current.defence:
                yield from _under("defence", _allocation(names, defence.points, defence.burn or ()))


def _under(prefix: str, facts: Facts) -> Facts:
    return ((f"{prefix}.{name}", amount) for name, amount in facts)


def _country(names: Labels, seat: str) -> Facts:
    state, country = names.state, names.state.countries[seat]
    yield "founded", 1
    yield "income", country.income
    yield "shifts", country.shifts
    yield "free_aspects", country.free_aspects
    yield "declared", state.phase == "declare" and seat in state.edicts
    if state.phase == "resolve":
        yield "unrevealed", len(state.edicts[seat])
        yield "marker", state.seats[state.marker] == seat
    if state.holdings:
        yield "territory", country.territory
        yield "resources", country.resources
        yield "cities", len(country.cities)
        yield "cities_due", renewing.paying_cities(country)
        yield "cities_wait", sum(country.cities)
        yield "score", ending.score(state.rules, country)
    for stat, points in country.stats.items():
        yield f"stats.{stat}", points
    for n, (name, points) in enumerate(country.aspects.items()):
        yield f"aspects.{n}", points
        yield f"imposed.{n}", name in country.imposed
    for pool, points in country.used.items():
        yield f"used.{names.pool(pool)}", points


def _allocation(names: Labels, points: Mapping[str, int], burn: Iterable[str]) -> Facts:
    for pool, count in points.items():
        yield f"points.{names.pool(pool)}", count
    for pool in burn:
        yield f"burn.{names.pool(pool)}", 1
