"""The pieces of a game of NanoRegent."""

# Not compiled: it holds msgspec types.

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple, Self

from msgspec import UNSET, Struct, UnsetType

from crownlands.core.errors import IllegalMove
from crownlands.core.events import Event
from crownlands.core.shapes import quote, suggest
from crownlands.games.nanoregent.engine.moves import Edict
from crownlands.games.nanoregent.engine.ruleset import HOLDINGS, Rules

if TYPE_CHECKING:
    from crownlands.games.nanoregent.engine.outcomes import Outcome

Points = dict[str, int]
"""Points by pool, as moves name pools (N1.4). A pool with none is left out."""

Result = Literal["success", "failure", "withdrawn", "lapsed"]


class Country(Struct):
    """One seat's pools of points, and what it has left to do this month."""

    name: str
    stats: dict[str, int]
    territory: int = 0
    resources: int = 0
    cities: list[int] = []
    """Each City's countdown, in ascending order."""
    aspects: dict[str, int] = {}
    imposed: list[str] = []
    income: int = 0
    shifts: int = 0
    free_aspects: int = 0
    used: Points = {}

    def own_aspects(self) -> dict[str, int]:
        """Its Aspects that no rival has imposed."""
        return {name: points for name, points in self.aspects.items() if name not in self.imposed}

    def copy(self) -> "Country":
        return Country(
            self.name,
            self.stats.copy(),
            self.territory,
            self.resources,
            self.cities.copy(),
            self.aspects.copy(),
            self.imposed.copy(),
            self.income,
            self.shifts,
            self.free_aspects,
            self.used.copy(),
        )


class Defence(Struct, frozen=True):
    """The points with which a defender opposes an edict, and which of them burn first."""

    points: Points
    burn: list[str] | UnsetType = UNSET


class Objection(Struct, frozen=True):
    """One role's challenge to an Aspect that the seat `against` has on the table."""

    by: str
    against: str
    aspect: str


class Current(Struct, frozen=True, omit_defaults=True):
    """The edict on the table. It is replaced, never changed, so copies may share it."""

    by: str
    edict: Edict
    points: Points
    step: Literal["oppose", "press", "roll"]
    defender: str | None = None
    defence: Defence | None = None
    objections: list[Objection] = []


class Entry(Struct, frozen=True, omit_defaults=True):
    """One settled edict in the chronicle."""

    month: int
    by: str
    edict: Edict
    narrator: str
    result: Result
    defender: str | None = None
    margin: int | None = None
    story: str | None = None


class Change(NamedTuple):
    """What an outcome did to one pool."""

    seat: str
    pool: str
    amount: int


@dataclass(slots=True)
class State:
    """Everything about one running game. The rule functions read it and change it in place."""

    rules: Rules
    seats: tuple[str, ...]
    outcomes: Mapping[str, "Outcome"]
    holdings: tuple[str, ...] = HOLDINGS
    """The kinds of Holding that are in play."""
    phase: str = "setup"
    """One of "setup", "declare", "resolve" and "over"."""
    month: int = 1
    last_month: int = 0
    countries: dict[str, Country] = field(default_factory=dict)
    edicts: dict[str, tuple[Edict, ...]] = field(default_factory=dict)
    """The unrevealed edicts of each seat that has declared this month."""
    marker: int = 0
    current: Current | None = None
    finish: frozenset[str] = frozenset()
    winners: tuple[str, ...] = ()
    chronicle: tuple[Entry, ...] = ()
    unannounced: bool = False
    """Whether the game opened in a month, which the first move's events have yet to name."""
    affordable_outcomes: dict[tuple[str, int], list[str]] = field(
        default_factory=dict, compare=False
    )
    """A cache for `guessing`: the outcomes that so many points of a Stat buy. Copies share it."""
    events: list[Event] = field(default_factory=list)
    """What the move being played has caused so far."""

    def country(self, seat: str) -> Country:
        """The country that a move names."""
        if seat not in self.countries:
            raise IllegalMove(f"There is no seat {quote(seat)}. {suggest(seat, self.countries)}")
        return self.countries[seat]

    def names(self) -> dict[str, str]:
        """Each country's name, by its seat."""
        return {seat: country.name for seat, country in self.countries.items()}

    def tell(self, kind: str, rule: str, seat: str | None, /, **facts: object) -> None:
        """Add an event to those of the move being played."""
        facts["names"] = self.names()
        self.events.append(Event(kind, rule, seat, facts))

    def copy(self) -> Self:
        return type(self)(
            self.rules,
            self.seats,
            self.outcomes,
            self.holdings,
            self.phase,
            self.month,
            self.last_month,
            {seat: country.copy() for seat, country in self.countries.items()},
            self.edicts.copy(),
            self.marker,
            self.current,
            self.finish,
            self.winners,
            self.chronicle,
            self.unannounced,
            self.affordable_outcomes,
        )
