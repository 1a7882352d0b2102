"""NanoRegent as numbered actions and observations: an `envs.encoding.Encoding`."""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache, partial
from typing import Any, ClassVar, Final

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from crownlands.core.moves import Move
from crownlands.core.shapes import Json
from crownlands.envs.encoding import COUNT, NO_YES, Cells, named, numbered, places, relative
from crownlands.games.nanoregent.engine import NanoRegent, ending, outcomes, pledges, renewing
from crownlands.games.nanoregent.engine.moves import Edict, Oppose
from crownlands.games.nanoregent.engine.settling import FACES, dice_needed
from crownlands.games.nanoregent.engine.state import WORLD, Country, Points, State
from crownlands.games.nanoregent.optional_cells import OptionalCells

ASPECTS = 16
"""How many of a country's Aspects have actions and cells, unless it may start with more."""

_VERBS = (
    *("setup", "renew", "shift", "claim", "declare"),
    *("reveal", "oppose", "allow", "press", "withdraw"),
)
_PHASES: Final = ("setup", "declare", "resolve", "recess", "over")
"""NanoRegent is never in "recess", but trained models count on that cell's place."""
_STEPS: Final = ("oppose", "press", "roll")
_COUNTERS = ("founded", "income", "shifts", "free_aspects", "declared", "unrevealed", "marker")
_OF_HOLDINGS = ("territory", "resources", "cities", "cities_due", "cities_wait", "score")
_AMOUNTS: Final = {1: "amount:+1", -1: "amount:-1"}
_FIELD = re.compile(r"((?:edicts|pledges)\.\d+\.)?([^.]*)\.?(.*)", re.DOTALL)

Places = dict[str, int]
"""How far each seat is after the observer, in turn order."""


class NanoRegentEncoding:
    """Numbers the choices of `compose`, and writes a seat's view into a vector of cells."""

    SECRET: ClassVar[frozenset[str]] = frozenset({"declare", "reveal"})

    def __init__(self, engine: NanoRegent, seats: Sequence[str]) -> None:
        state, rules = engine.court, engine.court.rules
        self.faces = len(FACES)
        self.dice = rules.edicts.per_month * dice_needed(rules, opposed=True)
        self._places, self._seats = places(seats), relative(seats)
        self._slots = max(ASPECTS, rules.setup.aspect_points)
        self._stats = named("pool", rules.setup.stats)
        holders = [*self._seats, *["world"] * rules.aspects.world]
        self._aspects = [f"aspect:{holder}:{n}" for holder in holders for n in range(self._slots)]
        self._has_pledges = rules.edicts.pledges > 0
        self._pools = [*self._stats, *named("pool", state.holdings), *self._aspects]
        self._pool_numbers = numbered([*rules.setup.stats, *state.holdings])
        self._aims = self.aims(state)
        self.aim_cells = numbered(
            [f"{key}.{name}" for key, names in self._aims.items() for name in names]
        )
        """Their places within the block of one edict, which has its points after them."""
        self.fields: dict[str, Sequence[str]] = self._fields(state) | self._optional_fields(state)
        self._optional = OptionalCells(state, seats, self._slots)
        self.features = self._features(state) + self._optional.features
        self._find_cells(state)

    def aims(self, state: State) -> dict[str, Sequence[str]]:
        """An edict's fields, points aside, with all that each may name."""
        return {
            "target": self._seats,
            "outcome": named("outcome", state.outcomes),
            "aspect": self._aspects,
        }

    def _fields(self, state: State) -> dict[str, Sequence[str]]:
        setup = state.rules.setup
        own = [*self._stats, *self._aspects[: self._slots]]
        allocation = {f"points.{pool}": COUNT for pool in self._pools}
        allocation["burn"] = [NO_YES[0], *self._pools]
        fields: dict[str, Sequence[str]] = {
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

    def _optional_fields(self, state: State) -> dict[str, Sequence[str]]:
        """Those of chapters 14 to 16, each only if the ruleset uses it."""
        rules = state.rules
        own = [*self._stats, *named("pool", state.holdings)]
        changeable = [pool for pool in own if pool != "pool:cities"]
        # No edict changes a pool twice, and it reaches only two countries.
        changes = min(rules.edicts.changes, 2 * (len(changeable) + self._slots))
        changeable += self._aspects[: len(self._seats) * self._slots]
        fields: dict[str, Sequence[str]] = {}
        for n in range(rules.edicts.per_month):
            if rules.aspects.world:
                fields[f"edicts.{n}.world"] = NO_YES
            for at in (f"edicts.{n}.changes.{m}" for m in range(changes)):
                fields |= {at: NO_YES, f"{at}.country": self._seats, f"{at}.pool": changeable}
                fields[f"{at}.amount"] = list(_AMOUNTS.values())
        for n in range(min(rules.edicts.pledges, len(self._seats) - 1)):
            fields |= {f"pledges.{n}": NO_YES, f"pledges.{n}.to": self._seats[1:]}
            fields |= {f"pledges.{n}.points.{pool}": COUNT for pool in own}
        if rules.edicts.pledges:
            fields["call"] = [NO_YES[0], *self._seats[1:]]
        return fields

    def _features(self, state: State) -> list[str]:
        allocation = [f"{part}.{pool}" for part in ("points", "burn") for pool in self._pools]
        edict = [*self.aim_cells, *allocation]
        country = [
            *_COUNTERS,
            *(_OF_HOLDINGS if state.holdings else ()),
            *(f"stats.{stat}" for stat in state.rules.setup.stats),
            *(f"{part}.{n}" for part in ("aspects", "imposed") for n in range(self._slots)),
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

    def _find_cells(self, state: State) -> None:
        """Note where each block of cells begins. The `_write` methods fill each in its order."""
        cells, first = numbered(self.features), next(iter(self.aim_cells))
        self._countries = [cells[f"country.{seat}.founded"] for seat in self._seats]
        self._hand = [cells[f"hand.{n}.{first}"] for n in range(state.rules.edicts.per_month)]
        self._step = cells[f"current.step.{_STEPS[0]}"]
        self._current = cells[f"current.{first}"]
        self._defence = cells[f"defence.points.{self._pools[0]}"]

    def _pool_number(self, state: State, place: Places, pool: str) -> int:
        """A pool's index in `_pools`, or -1 for an Aspect that is gone or has no slot.

        An Aspect goes by its holder and its age among theirs.
        """
        if pool in self._pool_numbers:
            return self._pool_numbers[pool]
        holder, _, name = pool.partition(":")
        if holder in state.countries or holder == WORLD:
            for age, held in enumerate(state.aspects_of(holder)):
                if held == name and age < self._slots:
                    block = len(place) if holder == WORLD else place[holder]
                    return len(self._pool_numbers) + block * self._slots + age
        return -1

    def _pool_name(self, state: State, place: Places, pool: str) -> str:
        number = self._pool_number(state, place, pool)
        return self._pools[number] if number >= 0 else ""

    def question(
        self, engine: NanoRegent, seat: str, draft: Json, field: str, options: Sequence[Any]
    ) -> tuple[str, Sequence[str]]:
        state, place = engine.court, self._places[seat]
        at, kind, rest = _parts(field)
        if kind == "points":
            return f"{at}points.{self._pool_name(state, place, rest)}", COUNT
        if kind == "burn":
            names = [self._pool_name(state, place, pool) if pool else NO_YES[0] for pool in options]
            return f"{at}burn", names
        if kind in ("do", "outcome"):
            return field, named(kind, options)
        if kind == "changes":
            kind = rest.partition(".")[2] or "another"
        if kind in ("on", "target", "country") or (at and kind == "to"):
            return field, [self._seats[place[other or seat]] for other in options]
        if kind == "call":
            return kind, [self._seats[place[other]] if other else NO_YES[0] for other in options]
        if kind in ("world", "another"):
            return field, [NO_YES[option] for option in options]
        if kind == "pool":
            return field, [self._pool_name(state, place, pool) for pool in options]
        if kind == "amount":
            return field, [_AMOUNTS[amount] for amount in options]
        if kind in ("from", "to"):
            return f"shift.{kind}", [self._pool_name(state, place, pool) for pool in options]
        if kind == "aspect":
            holder = WORLD if draft.get(f"{at}world") else draft[f"{at}target"] or seat
            return field, [self._pool_name(state, place, f"{holder}:{name}") for name in options]
        if kind == "aspects":
            return f"aspects.{sum(key.startswith('aspects.') for key in draft)}", COUNT
        if kind == "stats" and draft["do"] == "renew":
            return "renew", named("pool", options)
        return field, self.fields[field]

    def public_part(self, move: Move) -> Move | None:
        """A defence without its `call`, which may name a pledge that brought no aid (N18.2)."""
        return replace(move, call=UNSET) if self._has_pledges and isinstance(move, Oppose) else None

    def shown_to(self, engine: NanoRegent, seat: str) -> Json:
        seen = pledges.seen_by(engine.court, (seat,))
        return {"pledges": seen} if seen else {}

    def defeated(self, engine: NanoRegent) -> Collection[str]:
        return ()

    def write(self, engine: NanoRegent, seat: str, cells: Cells, start: int) -> None:
        """All that the seat may see (N11.1)."""
        state, place = engine.court, self._places[seat]
        cells[start + _PHASES.index(state.phase)] = 1
        cells[start + len(_PHASES)] = state.month
        for holder, country in state.countries.items():
            at = _write_counters(state, holder, cells, start + self._countries[place[holder]])
            self._write_pools(state, place, country, cells, at)
        for n, edict in enumerate(state.edicts.get(seat, ())):
            self._write_edict(state, place, seat, edict, edict.points, cells, start + self._hand[n])
        if (current := state.current) is not None:
            cells[start + self._step + _STEPS.index(current.step)] = 1
            at = start + self._step + len(_STEPS)
            cells[at + place[current.by]] = 1
            if current.defender:
                cells[at + len(place) + place[current.defender]] = 1
            at = start + self._current
            self._write_edict(state, place, current.by, current.edict, current.points, cells, at)
            if (defence := current.defence) is not None:
                at = start + self._defence
                self._write_points(state, place, defence.points, defence.burn, cells, at)
        if optional := len(self._optional.features):
            at = start + len(self.features) - optional
            self._optional.write(state, seat, partial(self._pool_name, state, place), cells, at)

    def write_aims(
        self, state: State, place: Places, seat: str, edict: Edict, cells: Cells, at: int
    ) -> None:
        """The `aims` of one of the seat's edicts."""
        holder = outcomes.holder(seat, edict)
        cells[at + place[edict.target or seat]] = 1
        cells[at + self.aim_cells[f"outcome.outcome:{edict.outcome}"]] = 1
        if edict.outcome == "increase" and (
            name := self._pool_name(state, place, f"{holder}:{edict.aspect}")
        ):
            cells[at + self.aim_cells[f"aspect.{name}"]] = 1

    def _write_pools(
        self, state: State, place: Places, country: Country, cells: Cells, at: int
    ) -> None:
        for stat, points in country.stats.items():
            cells[at + self._pool_numbers[stat]] = points
        at += len(self._stats)
        for age, (name, points) in enumerate(country.aspects.items()):
            if age < self._slots:
                cells[at + age] = points
                if name in country.imposed:
                    cells[at + self._slots + age] = 1
        self._write_points(state, place, country.used, UNSET, cells, at + 2 * self._slots)

    def _write_edict(
        self,
        state: State,
        place: Places,
        seat: str,
        edict: Edict,
        points: Points,
        cells: Cells,
        at: int,
    ) -> None:
        self.write_aims(state, place, seat, edict, cells, at)
        self._write_points(state, place, points, edict.burn, cells, at + len(self.aim_cells))

    def _write_points(
        self,
        state: State,
        place: Places,
        points: Points,
        burn: list[str] | UnsetType,
        cells: Cells,
        at: int,
    ) -> None:
        """A cell for each pool's points, and then one for how many of them burn first."""
        for pool, count in points.items():
            if (number := self._pool_number(state, place, pool)) >= 0:
                cells[at + number] = count
        if burn:
            for pool in burn:
                if (number := self._pool_number(state, place, pool)) >= 0:
                    cells[at + len(self._pools) + number] += 1


@lru_cache(maxsize=4096)
def _parts(field: str) -> tuple[str, str, str]:
    """A field's edict, as in `edicts.0.`, its kind, and the rest."""
    parts = _FIELD.fullmatch(field)
    assert parts is not None
    return parts[1] or "", parts[2], parts[3]


def _write_counters(state: State, seat: str, cells: Cells, at: int) -> int:
    """A country's `_COUNTERS`, and any `_OF_HOLDINGS`. Gives the cell that follows them."""
    country, resolving = state.countries[seat], state.phase == "resolve"
    counts = [
        1,
        country.income,
        country.shifts,
        country.free_aspects,
        int(state.phase == "declare" and seat in state.edicts),
        len(state.edicts[seat]) if resolving else 0,
        int(resolving and state.seats[state.marker] == seat),
    ]
    if state.holdings:
        counts += [
            country.territory,
            country.resources,
            len(country.cities),
            renewing.paying_cities(country),
            sum(country.cities),
            ending.score(state.rules, country),
        ]
    for count in counts:
        if count:
            cells[at] = count
        at += 1
    return at
