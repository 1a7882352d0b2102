"""The keys of a Colonise ruleset, and the checks that it must pass (C12.3)."""

# Not compiled: msgspec validates by the annotations, which compiling erases.

from functools import cached_property
from typing import Annotated, Any, Final, Literal, TypeVar

import msgspec
from msgspec.structs import asdict

from crownlands.core.errors import InvalidRecord
from crownlands.core.game import Throw
from crownlands.core.maps.board import MAX_PROVINCES, TERRAINS
from crownlands.core.shapes import Json, check_name, fit, only_known, quote, respell
from crownlands.core.support.memo import cached_by_value
from crownlands.games.colonise.engine.references import check_references
from crownlands.games.colonise.engine.tables import RuleTables

T = TypeVar("T")

MAX_KINDS: Final = 100
MAX_FACES = 100
MAX_SPEED: Final = 4
MAX_TEXT = 500
TROOPS: Final = "troops"
KINDS = ("buildings", "units", "problems", "terrain", "bonuses", "factions", "victory")
"""The tables whose entries a designer names, and may remove with `false`."""

Amount = Annotated[int, msgspec.Meta(ge=0, le=10**12)]
Positive = Annotated[int, msgspec.Meta(ge=1, le=10**12)]
Percent = Annotated[int, msgspec.Meta(ge=0, le=100)]
SeatCount = Annotated[int, msgspec.Meta(ge=2, le=8)]
Amounts = dict[str, Amount]
Quotas = Annotated[dict[str, Positive], msgspec.Meta(min_length=1)]
Text = Annotated[str, msgspec.Meta(max_length=MAX_TEXT)]
Condition = dict[str, Any]
"""For each key that it tests, a list of names (C15.1). A file may give one name alone."""


class _Table(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    pass


class GameRules(_Table, frozen=True):
    """The `game` table: seats, the die, the round limit, teams and desertion."""

    min_seats: SeatCount
    max_seats: SeatCount
    die: Annotated[int, msgspec.Meta(ge=1, le=MAX_FACES)]
    round_limit: Amount
    teams: Amount = 0
    desertion_percent: Percent = 25


class SetupRules(_Table, frozen=True):
    """The `setup` table: how realms are founded."""

    building: str
    spacing: Amount
    reverse: bool
    late_bonus: Amounts


class BattleRules(_Table, frozen=True):
    """The `battle` table: what is compared, and what each side loses."""

    compare: Literal["troops", "attack"]
    loss_percent: Percent
    winner_loss_percent: Percent = 0


class SiegeRules(_Table, frozen=True):
    """The `siege` table: how long sieges take, and what they cost."""

    fortified_turns: Amount
    open_turns: Amount
    loss_percent: Percent
    cuts_off: bool


class Building(_Table, frozen=True):
    """One kind of building.

    An effect is a key here, a rule in `formulas.py`, a wording in `presentation/effects.py` and a
    valuation in `bots/evaluate/effects.py`. A test fails if one is missing.
    """

    cost: Amounts
    turns: Positive
    max_level: Positive = 1
    icon: str = ""
    only: Condition = {}
    limit: Amount = 0
    requires: str = ""
    # Each key from here on is an effect, and its default is to have none.
    summons: bool = False
    drill: bool = False
    produces: Amounts = {}
    defence: Amount = 0
    upgrades: Amount = 0


EFFECTS = Building.__struct_fields__[Building.__struct_fields__.index("requires") + 1 :]
"""The keys of a building that say what it does."""


class Unit(_Table, frozen=True):
    """One kind of troop, Settler or Hero."""

    role: Literal["troop", "settler", "hero"]
    cost: Amounts
    attack: Amount = 0
    defence: Amount = 0
    limit: Amount = 0
    icon: str = ""
    only: Condition = {}
    speed: Annotated[int, msgspec.Meta(ge=1, le=MAX_SPEED)] = 1
    upkeep: Amounts = {}


class Problem(_Table, frozen=True):
    """One misfortune, or piece of good fortune, that the die may bring."""

    faces: Annotated[list[Positive], msgspec.Meta(max_length=MAX_FACES)]
    lose_one_in: Amounts = {}
    gain: Amounts = {}


class Terrain(_Table, frozen=True, omit_defaults=True):
    """One kind of land (C16.2)."""

    rough: bool = False
    garrison: Quotas = {}
    look: Literal["plains", "forest", "hills", "mountains", "marsh"] = ""  # type: ignore[assignment]


class Bonus(_Table, frozen=True, omit_defaults=True):
    """A number added to an income, a defence, a siege attack or a strength (C17.1)."""

    to: Literal["income", "defence", "siege", "strength"]
    add: Annotated[int, msgspec.Meta(ge=-(10**12), le=10**12)]
    when: Condition = {}
    per: Literal["unit", "level"] = ""  # type: ignore[assignment]
    resource: Annotated[str, msgspec.Meta(min_length=1)] = ""


class Faction(_Table, frozen=True, omit_defaults=True):
    """One people that a realm may be (C19.1)."""

    start: Amounts = {}
    text: Text = ""
    icon: str = ""


class Victory(_Table, frozen=True, omit_defaults=True):
    """One more way to win (C20.1). A test that is left out is 0 or empty."""

    share: Annotated[int, msgspec.Meta(ge=1, le=100)] = 0
    holds: Annotated[list[str], msgspec.Meta(min_length=1, max_length=MAX_PROVINCES)] = []
    buildings: Quotas = {}
    stock: Quotas = {}
    round: Positive = 0
    seats: Annotated[list[Positive], msgspec.Meta(min_length=1, max_length=MAX_KINDS)] = []
    turns: Positive = 1
    text: Text = ""


class Rules(_Table, frozen=True, dict=True):
    """A whole valid ruleset, with tables worked out from it for quick look-up."""

    game: GameRules
    setup: SetupRules
    start: Amounts
    tax: Amounts
    prices: dict[str, Amounts]
    battle: BattleRules
    siege: SiegeRules
    buildings: dict[str, Building]
    units: dict[str, Unit]
    problems: dict[str, Problem]
    terrain: dict[str, Terrain] = {}
    bonuses: dict[str, Bonus] = {}
    factions: dict[str, Faction] = {}
    victory: dict[str, Victory] = {}

    @cached_property
    def terrains(self) -> tuple[str, ...]:
        """The five that are always known, then the ruleset's own (C16.2)."""
        return tuple(dict.fromkeys([*TERRAINS, *self.terrain]))

    @cached_property
    def troop_kinds(self) -> tuple[str, ...]:
        """In the order in which they are lost (C7.2)."""
        kinds = (kind for kind, unit in self.units.items() if unit.role == "troop")
        return tuple(sorted(kinds, key=lambda kind: (self.units[kind].attack, kind)))

    @cached_property
    def settler_kinds(self) -> tuple[str, ...]:
        return tuple(sorted(kind for kind, unit in self.units.items() if unit.role == "settler"))

    @cached_property
    def tables(self) -> RuleTables:
        return RuleTables(self)

    @cached_property
    def top_levels(self) -> dict[str, int]:
        return {kind: each.max_level for kind, each in self.buildings.items()}

    @cached_property
    def givers(self) -> dict[str, dict[str, Any]]:
        """For each effect, the kinds of building that have it, with their values."""
        keys = {kind: asdict(building) for kind, building in self.buildings.items()}
        return {
            effect: {kind: each[effect] for kind, each in keys.items() if each[effect]}
            for effect in EFFECTS
        }

    @cached_property
    def throw(self) -> Throw:
        return Throw(1, range(1, self.game.die + 1))

    @cached_property
    def problems_by_face(self) -> dict[int, list[str]]:
        return {
            face: sorted(name for name, problem in self.problems.items() if face in problem.faces)
            for face in self.throw.faces
        }


@cached_by_value
def read_rules(complete: Json, where: str = "rules") -> Rules:
    """Validate a merged ruleset. Raises InvalidRecord, naming the key at fault."""
    tables = respell(complete, KINDS, where)
    for name in (*KINDS, "prices"):
        if isinstance(tables.get(name), dict):
            tables[name] = {key: kept for key, kept in tables[name].items() if kept is not False}
    rules = fit(_sharing_names(tables, {}), Rules, where)
    _check_names(rules, where)
    _check_numbers(rules, where)
    check_references(rules, where)
    _check_resources(rules, where)
    return rules


def dump_rules(rules: Rules) -> Json:
    """The ruleset as plain data. It has a key of chapters 15 to 20 only if it uses that key."""
    data: Json = msgspec.to_builtins(rules)
    optional: list[tuple[list[Json], Json]] = [
        ([data], {"terrain": {}, "bonuses": {}, "factions": {}, "victory": {}}),
        ([data["game"]], {"teams": 0, "desertion_percent": 25}),
        ([data["battle"]], {"winner_loss_percent": 0}),
        (data["buildings"].values(), {"icon": "", "only": {}, "limit": 0}),
        (data["units"].values(), {"icon": "", "only": {}, "speed": 1, "upkeep": {}}),
        (data["problems"].values(), {"gain": {}}),
    ]
    for tables, unused in optional:
        for table in tables:
            for key in unused:
                if table[key] == unused[key]:
                    del table[key]
    return data


def _sharing_names(data: Any, names: dict[str, str]) -> Any:
    """The data with one string for each name, which dicts then find without comparing letters."""
    if type(data) is dict:
        return {_sharing_names(k, names): _sharing_names(v, names) for k, v in data.items()}
    if type(data) is list:
        return [_sharing_names(item, names) for item in data]
    return names.setdefault(data, data) if type(data) is str else data


def _check_names(rules: Rules, where: str) -> None:
    for table in ("start", *KINDS):
        names = getattr(rules, table)
        if len(names) > MAX_KINDS:
            raise InvalidRecord(
                f"{where}.{table} has {len(names)} entries; the limit is {MAX_KINDS}."
            )
        for name, entry in names.items():
            check_name(name, f"{where}.{table}: the entry")
            if icon := getattr(entry, "icon", ""):
                check_name(icon, f"{where}.{table}.{name}: the icon")
    for name in (TROOPS, "defeated"):
        if name in rules.start:
            raise InvalidRecord(f"{where}.start: a resource cannot be called {quote(name)}.")


def _check_numbers(rules: Rules, where: str) -> None:
    if rules.game.min_seats > rules.game.max_seats:
        raise InvalidRecord(f"{where}.game: min_seats is more than max_seats.")
    if rules.game.teams == 1:
        raise InvalidRecord(f"{where}.game.teams: give 2 or more, or 0 for no teams.")
    for name, victory in rules.victory.items():
        if not any((victory.share, victory.holds, victory.buildings, victory.stock, victory.round)):
            raise InvalidRecord(
                f"{where}.victory.{name}: it needs one of share, holds, buildings, stock and round."
            )
    for name, problem in rules.problems.items():
        for face in problem.faces:
            if face > rules.game.die:
                raise InvalidRecord(
                    f"{where}.problems.{name}.faces: the die has {rules.game.die} faces, "
                    f"so it never shows {face}."
                )


def _check_resources(rules: Rules, where: str) -> None:
    """Refuse an unknown resource in any table of amounts, and mend the letter case of the rest."""

    def check(amounts: dict[str, T], place: str, *also: str) -> None:
        known = only_known(amounts, (*rules.start, *also), "resource", f"{where}.{place}")
        amounts.clear()
        amounts.update(known)

    check(rules.setup.late_bonus, "setup.late_bonus")
    check(rules.tax, "tax")
    check(rules.prices, "prices")
    for name, price in rules.prices.items():
        check(price, f"prices.{name}")
    for name, building in rules.buildings.items():
        for key, value in asdict(building).items():
            if isinstance(value, dict) and key != "only":
                check(value, f"buildings.{name}.{key}")
    for name, unit in rules.units.items():
        check(unit.cost, f"units.{name}.cost")
        check(unit.upkeep, f"units.{name}.upkeep")
    for name, problem in rules.problems.items():
        check(problem.lose_one_in, f"problems.{name}.lose_one_in", TROOPS)
        check(problem.gain, f"problems.{name}.gain")
    for name, faction in rules.factions.items():
        check(faction.start, f"factions.{name}.start")
    for name, victory in rules.victory.items():
        check(victory.stock, f"victory.{name}.stock")
