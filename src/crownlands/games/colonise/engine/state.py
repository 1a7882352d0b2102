"""The pieces of a game of Colonise."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Literal, NamedTuple, final

from crownlands.core.errors import IllegalMove
from crownlands.core.events import Event
from crownlands.core.maps.board import Board
from crownlands.core.shapes import quote, suggest
from crownlands.games.colonise.engine.ruleset import Rules

Counts = dict[str, int]
"""How many of each kind. A kind of which there is none is left out."""

Phase = Literal["found", "roll", "act", "over"]


def add(counts: Counts, more: Mapping[str, int], times: int = 1) -> None:
    for kind in more:
        change = more[kind] * times
        if kind not in counts:
            if change:
                counts[kind] = change
        elif total := counts[kind] + change:
            counts[kind] = total
        else:
            del counts[kind]


def scaled(counts: Mapping[str, int], times: int) -> Counts:
    result = {}
    for kind in counts:  # A comprehension is slower, for so few.
        if count := counts[kind] * times:
            result[kind] = count
    return result


class Construction(NamedTuple):
    """A building under way, and the turns that it still needs."""

    building: str
    turns: int


class Siege(NamedTuple):
    """The tests that a siege has passed, and the Province that its army came from."""

    turns: int
    origin: str


@final
class Army:
    """All of a realm's units in one Province (C5.4), by condition (C6.2)."""

    __slots__ = ("owner", "ready", "routed", "spent")

    def __init__(
        self,
        owner: str,
        ready: Counts | None = None,
        spent: Counts | None = None,
        routed: Counts | None = None,
    ) -> None:
        self.owner = owner
        self.ready: Counts = {} if ready is None else ready
        self.spent: Counts = {} if spent is None else spent
        self.routed: Counts = {} if routed is None else routed

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Army)
            and self.owner == other.owner
            and self.ready == other.ready
            and self.spent == other.spent
            and self.routed == other.routed
        )

    def __reduce__(self) -> tuple[object, ...]:
        return Army, (self.owner, self.ready, self.spent, self.routed)

    @property
    def units(self) -> Counts:
        units = self.ready.copy()
        if self.spent:
            add(units, self.spent)
        if self.routed:
            add(units, self.routed)
        return units

    def count(self, kind: str) -> int:
        return self.ready.get(kind, 0) + self.spent.get(kind, 0) + self.routed.get(kind, 0)

    @property
    def empty(self) -> bool:
        return not (self.ready or self.spent or self.routed)

    def rest(self) -> None:
        """End a turn: spent units become ready, and routed ones spent (C6.2)."""
        add(self.ready, self.spent)
        self.spent, self.routed = self.routed, {}

    def copy(self) -> "Army":
        return Army(self.owner, self.ready.copy(), self.spent.copy(), self.routed.copy())


@final
class Province:
    """One Province, and all that stands in it."""

    __slots__ = ("army", "buildings", "construction", "name", "owner", "siege")

    def __init__(
        self,
        name: str,
        owner: str | None = None,
        buildings: Counts | None = None,
        construction: Construction | None = None,
        army: Army | None = None,
        siege: Siege | None = None,
    ) -> None:
        self.name = name
        self.owner = owner
        self.buildings: Counts = {} if buildings is None else buildings
        """The level of each finished building."""
        self.construction = construction
        self.army = army
        self.siege = siege
        """Laid by `army`."""

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Province)
            and self.name == other.name
            and self.owner == other.owner
            and self.buildings == other.buildings
            and self.construction == other.construction
            and self.army == other.army
            and self.siege == other.siege
        )

    def __reduce__(self) -> tuple[object, ...]:
        held = self.buildings, self.construction, self.army, self.siege
        return Province, (self.name, self.owner, *held)

    def army_of(self, seat: str) -> Army:
        """The seat's army here, mustered empty if the Province holds no units."""
        if self.army is None:
            self.army = Army(seat)
        return self.army

    def copy(self) -> "Province":
        army, levels = None if self.army is None else self.army.copy(), self.buildings.copy()
        return Province(self.name, self.owner, levels, self.construction, army, self.siege)


@dataclass
class State:
    """The whole of a game at one moment."""

    rules: Rules
    board: Board
    seats: tuple[str, ...]
    stocks: dict[str, dict[str, int]]
    """Each seat's resources, all of them listed."""
    provinces: dict[str, Province]
    """In name order."""
    turn: str
    phase: Phase = "found"
    round: int = 0
    roll: int | None = None
    upgrades: int = 0
    defeated: frozenset[str] = frozenset()
    winners: tuple[str, ...] = ()
    events: list[Event] = field(default_factory=list)
    """What the move being played has caused so far."""

    def __reduce__(self) -> tuple[object, ...]:
        return State, tuple(getattr(self, each.name) for each in fields(self))

    @classmethod
    def blank(cls, rules: Rules, board: Board, seats: tuple[str, ...]) -> "State":
        stocks = {seat: dict(rules.start) for seat in seats}
        provinces = {name: Province(name) for name in board.provinces}
        return cls(rules, board, seats, stocks, provinces, seats[0])

    @property
    def survivors(self) -> list[str]:
        return [seat for seat in self.seats if seat not in self.defeated]

    def province(self, name: str) -> Province:
        """The Province that a move names."""
        try:
            return self.provinces[name]
        except KeyError:
            advice = suggest(name, self.provinces)
            raise IllegalMove(f"There is no Province {quote(name)}. {advice}") from None

    def own_province(self, seat: str, name: str) -> Province:
        province = self.provinces.get(name) or self.province(name)
        if province.owner != seat:
            raise IllegalMove(f"You do not own {name}.")
        return province

    def realm(self, seat: str) -> list[Province]:
        return [province for province in self.provinces.values() if province.owner == seat]

    def armies(self, seat: str) -> list[tuple[Province, Army]]:
        places = self.provinces.values()
        return [(at, at.army) for at in places if at.army is not None and at.army.owner == seat]

    def cut_off(self, province: Province) -> bool:
        """Whether a siege stops the Province from earning, building and upgrading (C9.7)."""
        return province.siege is not None and self.rules.siege.cuts_off

    def tell(self, kind: str, rule: str, seat: str | None, /, **facts: object) -> None:
        self.events.append(Event(kind, rule, seat, facts))

    def copy(self) -> "State":
        return State(
            self.rules,
            self.board,
            self.seats,
            {seat: stock.copy() for seat, stock in self.stocks.items()},
            {name: province.copy() for name, province in self.provinces.items()},
            self.turn,
            self.phase,
            self.round,
            self.roll,
            self.upgrades,
            self.defeated,
            self.winners,
        )
