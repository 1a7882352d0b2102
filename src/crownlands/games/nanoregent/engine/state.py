"""The pieces of a game of NanoRegent."""

from typing import TYPE_CHECKING, Any, Final, NamedTuple, Self, final

from mypy_extensions import mypyc_attr

from crownlands.core.errors import IllegalMove
from crownlands.core.events import Event
from crownlands.core.shapes import quote, suggest
from crownlands.games.nanoregent.engine.entries import Current, Entry, PastEvent
from crownlands.games.nanoregent.engine.entries import Result as Result
from crownlands.games.nanoregent.engine.moves import Edict, Pledge
from crownlands.games.nanoregent.engine.ruleset import HOLDINGS, Rules

if TYPE_CHECKING:
    from crownlands.games.nanoregent.engine.outcomes import Outcome

Points = dict[str, int]
"""Points by pool, as moves name pools (N1.4). A pool with none is left out."""

WORLD: Final = ""
"""The holder of the world's Aspects, whose pools are written `:Name` (N16.1)."""

_NO_VOTES: Final = frozenset[str]()
_NO_PLEDGES: Final[dict[str, tuple[Pledge, ...]]] = {}
_NO_POINTS: Final[Points] = {}
_NO_AIDERS: Final[dict[int, tuple[str, ...]]] = {}


@final
class Country:
    """One seat's pools of points, and what it has left to do this month."""

    def __init__(
        self,
        name: str,
        stats: dict[str, int],
        territory: int = 0,
        resources: int = 0,
        cities: list[int] | None = None,
        aspects: dict[str, int] | None = None,
        imposed: list[str] | None = None,
        income: int = 0,
        shifts: int = 0,
        free_aspects: int = 0,
        used: Points | None = None,
    ) -> None:
        self.name = name
        self.stats = stats
        self.territory = territory
        self.resources = resources
        self.cities = [] if cities is None else cities
        """Each City's countdown, in ascending order."""
        self.aspects = {} if aspects is None else aspects
        self.imposed = [] if imposed is None else imposed
        self.income = income
        self.shifts = shifts
        self.free_aspects = free_aspects
        self.used = {} if used is None else used

    def own_aspects(self) -> dict[str, int]:
        """Its Aspects that no rival has imposed."""
        own = self.aspects.copy()
        for name in self.imposed:
            own.pop(name, None)
        return own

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

    def values(self) -> tuple[Any, ...]:
        """All that it holds, in the order of the constructor's arguments."""
        pools = self.stats, self.territory, self.resources, self.cities, self.aspects, self.imposed
        return self.name, *pools, self.income, self.shifts, self.free_aspects, self.used

    def __reduce__(self) -> tuple[Any, ...]:
        return Country, self.values()


class Change(NamedTuple):
    """What an outcome or an event did to one pool. Its seat may be `WORLD`."""

    seat: str
    pool: str
    amount: int


@final
@mypyc_attr(serializable=True)
class _Use:
    """Whether a chronicle has been copied. Every state that holds it reads this one answer."""

    def __init__(self) -> None:
        self.shared = False


@mypyc_attr(allow_interpreted_subclasses=True)
class State:
    """Everything about one running game. The rule functions read it and change it in place."""

    def __init__(
        self,
        rules: Rules,
        seats: tuple[str, ...],
        outcomes: dict[str, "Outcome"],
        holdings: tuple[str, ...] = HOLDINGS,
    ) -> None:
        self.rules = rules
        self.seats = seats
        self.outcomes = outcomes
        self.holdings = holdings
        """The kinds of Holding that are in play."""
        self.phase = "setup"
        """One of "setup", "declare", "resolve" and "over"."""
        self.month = 1
        self.last_month = 0
        self.countries: dict[str, Country] = {}
        self.edicts: dict[str, tuple[Edict, ...]] = {}
        """The unrevealed edicts of each seat that has declared this month."""
        self.pledges = _NO_PLEDGES
        """Each seat's uncalled pledges. Copies share this dict, so replace it to change it."""
        self.world = _NO_POINTS
        """The world's Aspects, by name. It is shared likewise."""
        self.aiders = _NO_AIDERS
        """Who aided the defence, by the index of a chronicle entry. It is shared likewise."""
        self.past_events: tuple[PastEvent, ...] = ()
        """The rulebook's events (N17.3), oldest first."""
        self.marker = 0
        self.current: Current | None = None
        self.finish: frozenset[str] = _NO_VOTES
        self.winners: tuple[str, ...] = ()
        self.chronicle: list[Entry] = []
        """Copies share it, so change it only through `own_chronicle`."""
        self._chronicle_use = _Use()
        self.unannounced = False
        """Whether the game opened in a month, which the first move's events have yet to name."""
        self.events: list[Event] = []
        """What the move being played has caused so far."""

    def country(self, seat: str) -> Country:
        """The country that a move names."""
        if seat not in self.countries:
            raise IllegalMove(f"There is no seat {quote(seat)}. {suggest(seat, self.countries)}")
        return self.countries[seat]

    def aspects_of(self, holder: str) -> dict[str, int]:
        """A seat's Aspects, or the world's. Change them only through `pools.add`."""
        return self.countries[holder].aspects if holder else self.world

    def rivals(self, seat: str) -> list[str]:
        """The other seats, in order."""
        return [rival for rival in self.seats if rival != seat]

    def names(self) -> dict[str, str]:
        """Each country's name, by its seat."""
        return {seat: country.name for seat, country in self.countries.items()}

    def tell(self, kind: str, rule: str, seat: str | None, /, **facts: object) -> None:
        """Add an event to those of the move being played."""
        facts["names"] = self.names()
        self.events.append(Event(kind, rule, seat, facts))

    def add_fact(self, name: str, value: object) -> None:
        """Give the last event a fact that only some rulesets have, unless it is empty."""
        if value:
            self.events[-1].facts[name] = value

    def own_chronicle(self) -> list[Entry]:
        """The chronicle, to change. It grows long, so it is copied only if another state has it."""
        if self._chronicle_use.shared:
            self.chronicle, self._chronicle_use = self.chronicle.copy(), _Use()
        return self.chronicle

    def shallow_copy(self) -> Self:
        """A state that shares this one's parts, and so is good only until this one changes."""
        twin = type(self)(self.rules, self.seats, self.outcomes, self.holdings)
        twin.phase, twin.month, twin.last_month = self.phase, self.month, self.last_month
        twin.countries, twin.edicts = self.countries, self.edicts
        twin.marker, twin.current, twin.chronicle = self.marker, self.current, self.chronicle
        twin.finish, twin.winners, twin.unannounced = self.finish, self.winners, self.unannounced
        twin.pledges, twin.world = self.pledges, self.world
        twin.aiders, twin.past_events = self.aiders, self.past_events
        twin._chronicle_use = self._chronicle_use
        return twin

    def copy(self) -> Self:
        twin = self.shallow_copy()
        twin.countries = {seat: country.copy() for seat, country in self.countries.items()}
        twin.edicts = self.edicts.copy()
        self._chronicle_use.shared = True
        return twin
