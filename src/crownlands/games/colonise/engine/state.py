"""The pieces of a game of Colonise."""

from typing import Any, Final, Literal, final

from mypy_extensions import mypyc_attr

from crownlands.core.errors import IllegalMove
from crownlands.core.events import Event
from crownlands.core.maps.board import PLAINS, Board
from crownlands.core.moves import Move
from crownlands.core.shapes import quote, suggest
from crownlands.games.colonise.engine.ruleset import Rules
from crownlands.games.colonise.engine.tables import RuleTables

Counts = dict[str, int]
"""How many of each kind. A kind of which there is none is left out."""

Phase = Literal["found", "roll", "act", "over"]

_NO_FACTIONS: Final[dict[str, str]] = {}
_NO_CLAIMS: Final[dict[str, Counts]] = {}


def add(counts: Counts, more: Counts, times: int = 1) -> None:
    for kind, count in more.items():
        if total := counts.get(kind, 0) + count * times:
            counts[kind] = total
        elif kind in counts:
            del counts[kind]


def scaled(counts: Counts, times: int) -> Counts:
    result = {}
    for kind, count in counts.items():  # A comprehension is slower, for so few.
        if count and times:
            result[kind] = count * times
    return result


@final
@mypyc_attr(acyclic=True)
class Construction:
    """A building under way, and the turns that it still needs. Copies share it: never change it."""

    __slots__ = ("building", "turns")

    def __init__(self, building: str, turns: int) -> None:
        self.building = building
        self.turns = turns

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Construction)
            and self.building == other.building
            and self.turns == other.turns
        )

    def __reduce__(self) -> tuple[object, ...]:
        return Construction, (self.building, self.turns)


@final
@mypyc_attr(acyclic=True)
class Siege:
    """The tests that a siege has passed, and where its army came from. Never change it either."""

    __slots__ = ("origin", "turns")

    def __init__(self, turns: int, origin: str) -> None:
        self.turns = turns
        self.origin = origin

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Siege) and (self.turns, self.origin) == (other.turns, other.origin)

    def __reduce__(self) -> tuple[object, ...]:
        return Siege, (self.turns, self.origin)


@final
@mypyc_attr(acyclic=True)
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
        return not self.ready and not self.spent and not self.routed

    def rest(self) -> None:
        """End a turn: spent units become ready, and routed ones spent (C6.2)."""
        if self.ready:
            add(self.ready, self.spent)
        else:
            self.ready = self.spent
        self.spent, self.routed = self.routed, {}

    def copy(self) -> "Army":
        return Army(self.owner, self.ready.copy(), self.spent.copy(), self.routed.copy())


@final
@mypyc_attr(acyclic=True)
class Province:
    """One Province, and all that stands in it."""

    __slots__ = (
        "army",
        "buildings",
        "construction",
        "garrison",
        "index",
        "name",
        "owner",
        "siege",
        "terrain",
    )

    def __init__(
        self,
        name: str,
        index: int,
        owner: str | None,
        buildings: Counts,
        construction: Construction | None = None,
        army: Army | None = None,
        siege: Siege | None = None,
        terrain: str = PLAINS,
        garrison: Counts | None = None,
    ) -> None:
        self.name = name
        self.index = index
        """Where it is in `State.places`."""
        self.owner = owner
        self.buildings = buildings
        """The level of each finished building. Copies share this dict, so use `add_level`."""
        self.construction = construction
        self.army = army
        self.siege = siege
        """Laid by `army`."""
        self.terrain = terrain
        self.garrison = garrison
        """The units that guard it for no realm (C16.3). Copies share them: never change them."""

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Province)
            and self.name == other.name
            and self.owner == other.owner
            and (self.buildings is other.buildings or self.buildings == other.buildings)
            and self.construction == other.construction
            and self.army == other.army
            and self.siege == other.siege
            and self.terrain == other.terrain
            and (self.garrison is other.garrison or self.garrison == other.garrison)
        )

    def __reduce__(self) -> tuple[object, ...]:
        held = self.buildings, self.construction, self.army, self.siege, self.terrain, self.garrison
        return Province, (self.name, self.index, self.owner, *held)

    def add_level(self, kind: str) -> int:
        """Finish a building or raise it by one level, and give its level."""
        levels = self.buildings = self.buildings.copy()
        level = levels[kind] = levels.get(kind, 0) + 1
        return level

    def army_of(self, seat: str) -> Army:
        """The seat's army here, mustered empty if the Province holds no units."""
        if self.army is None:
            self.army = Army(seat)
        return self.army

    def copy(self) -> "Province":
        army = None if self.army is None else self.army.copy()
        return Province(
            self.name,
            self.index,
            self.owner,
            self.buildings,
            self.construction,
            army,
            self.siege,
            self.terrain,
            self.garrison,
        )


@final
class State:
    """The whole of a game at one moment."""

    def __init__(
        self,
        rules: Rules,
        board: Board,
        seats: tuple[str, ...],
        stocks: dict[str, Counts],
        places: list[Province],
    ) -> None:
        self.rules = rules
        self.tables: RuleTables = rules.tables
        self.board = board
        self.seats = seats
        self.stocks = stocks
        """Each seat's resources, all of them listed."""
        self.places = places
        """The Provinces, in name order."""
        self.provinces = {place.name: place for place in places}
        """The same, by name."""
        self.turn = seats[0]
        self.phase: Phase = "found"
        self.round = 0
        self.roll: int | None = None
        self.upgrades = 0
        self.defeated: frozenset[str] = frozenset()
        self.winners: tuple[str, ...] = ()
        self.factions = _NO_FACTIONS
        """Each seat's faction. Copies share this dict, so replace it to change it."""
        self.claims = _NO_CLAIMS
        """Each seat's claim to each victory (C20.2). It is shared likewise."""
        self.victory: str | None = None
        """The victory that ended the game."""

        self.events: list[Event] = []
        """What the move being played has caused so far."""
        self.silent = False
        """Whether it keeps no events."""
        self.mark: object = []
        """Made anew by each move, and shared by copies. It tells a position at a glance."""
        self.earlier_mark: object = None
        self.last_move: Move | None = None
        """What led from `earlier_mark` to `mark`."""

    def __reduce__(self) -> tuple[object, ...]:
        moment = self.turn, self.phase, self.round, self.roll, self.upgrades
        pieces = self.rules, self.board, self.seats, self.stocks, self.places
        realms = self.defeated, self.winners, self.factions, self.claims, self.victory
        return State, pieces, (*moment, *realms)

    def __setstate__(self, rest: tuple[Any, ...]) -> None:
        self.turn, self.phase, self.round, self.roll, self.upgrades = rest[:5]
        self.defeated, self.winners, self.factions, self.claims, self.victory = rest[5:]

    @staticmethod
    def blank(rules: Rules, board: Board, seats: tuple[str, ...]) -> "State":
        stocks = {seat: dict(rules.start) for seat in seats}
        places = [Province(name, index, None, {}) for index, name in enumerate(board.provinces)]
        terrain: dict[str, str] = board.terrain
        for place in places:
            place.terrain = terrain.get(place.name, PLAINS)
        return State(rules, board, seats, stocks, places)

    @property
    def survivors(self) -> list[str]:
        return [seat for seat in self.seats if seat not in self.defeated]

    def allied(self, seat: str | None, other: str | None) -> bool:
        """Whether they are two seats of one team (C19.2)."""
        teams = self.tables.teams
        if not teams or seat is None or other is None or seat == other:
            return False
        return (self.seats.index(seat) - self.seats.index(other)) % teams == 0

    def team(self, seat: str) -> list[str]:
        """The seat and its allies, defeated or not, in turn order."""
        teams = self.tables.teams
        return list(self.seats[self.seats.index(seat) % teams :: teams]) if teams else [seat]

    def province(self, name: str) -> Province:
        """The Province that a move names."""
        province = self.provinces.get(name)
        if province is None:
            advice = suggest(name, self.provinces)
            raise IllegalMove(f"There is no Province {quote(name)}. {advice}")
        return province

    def own_province(self, seat: str, name: str) -> Province:
        province = self.provinces.get(name) or self.province(name)
        if province.owner != seat:
            raise IllegalMove(f"You do not own {name}.")
        return province

    def realm(self, seat: str) -> list[Province]:
        return [province for province in self.places if province.owner == seat]

    def armies(self, seat: str) -> list[tuple[Province, Army]]:
        return [(at, at.army) for at in self.places if at.army and at.army.owner == seat]

    def cut_off(self, province: Province) -> bool:
        """Whether a siege stops the Province from earning, building and upgrading (C9.7)."""
        return province.siege is not None and self.tables.cuts_off

    def tell(self, kind: str, rule: str, seat: str | None, /, **facts: object) -> None:
        if not self.silent:
            self.events.append(Event(kind, rule, seat, facts))

    def add_fact(self, name: str, value: object) -> None:
        """Give the last event a fact that only some rulesets have, unless it is empty."""
        if not self.silent and value:
            self.events[-1].facts[name] = value

    def same_as(self, other: "State") -> bool:
        """Whether the same seat has the same pieces to move, in the same round of the same game."""
        return (
            (self.turn, self.round, self.upgrades) == (other.turn, other.round, other.upgrades)
            and self.stocks == other.stocks
            and self.places == other.places
            and self.factions == other.factions
            and self.claims == other.claims
            and (self.rules is other.rules or self.rules == other.rules)
            and (self.board is other.board or self.board.borders == other.board.borders)
        )

    def copy(self) -> "State":
        stocks = {seat: stock.copy() for seat, stock in self.stocks.items()}
        return self._with(stocks, [place.copy() for place in self.places])

    def scratch(self) -> "State":
        """A copy to try moves on, which keeps no events."""
        twin = self.copy()
        twin.silent = True
        return twin

    def as_turn_of(self, seat: str) -> "State":
        """The game as if the seat were to move. It shares the pieces, so only read it."""
        twin = self._with(self.stocks, self.places)
        twin.turn = seat
        return twin

    def _with(self, stocks: dict[str, Counts], places: list[Province]) -> "State":
        twin = State(self.rules, self.board, self.seats, stocks, places)
        twin.turn, twin.phase, twin.round = self.turn, self.phase, self.round
        twin.roll, twin.upgrades = self.roll, self.upgrades
        twin.defeated, twin.winners = self.defeated, self.winners
        twin.factions, twin.claims, twin.victory = self.factions, self.claims, self.victory
        twin.mark, twin.earlier_mark, twin.last_move = self.mark, self.earlier_mark, self.last_move
        return twin
