"""The keys of a Colonise ruleset, and the checks that it must pass (C12.3)."""

# Not compiled: msgspec validates by the annotations, which compiling erases.

from functools import cached_property
from typing import Annotated, Any, Final, Literal, TypeVar

import msgspec
from msgspec.structs import asdict

from crownlands.core.errors import InvalidRecord
from crownlands.core.game import Throw
from crownlands.core.shapes import Json, check_name, fit, only_known, quote, suggest
from crownlands.core.support.memo import cached_by_value
from crownlands.games.colonise.engine.tables import RuleTables

T = TypeVar("T")

MAX_KINDS: Final = 100
MAX_FACES = 100
TROOPS: Final = "troops"

Amount = Annotated[int, msgspec.Meta(ge=0, le=10**12)]
Positive = Annotated[int, msgspec.Meta(ge=1, le=10**12)]
Percent = Annotated[int, msgspec.Meta(ge=0, le=100)]
SeatCount = Annotated[int, msgspec.Meta(ge=2, le=8)]
Amounts = dict[str, Amount]


class _Table(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    pass


class GameRules(_Table, frozen=True):
    """The `game` table: seats, the die and the round limit."""

    min_seats: SeatCount
    max_seats: SeatCount
    die: Annotated[int, msgspec.Meta(ge=1, le=MAX_FACES)]
    round_limit: Amount


class SetupRules(_Table, frozen=True):
    """The `setup` table: how realms are founded."""

    building: str
    spacing: Amount
    reverse: bool
    late_bonus: Amounts


class BattleRules(_Table, frozen=True):
    """The `battle` table: what is compared, and what a beaten invader loses."""

    compare: Literal["troops", "attack"]
    loss_percent: Percent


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


class Problem(_Table, frozen=True):
    """One misfortune that the die may bring."""

    faces: Annotated[list[Positive], msgspec.Meta(max_length=MAX_FACES)]
    lose_one_in: Amounts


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
    tables = dict(complete)
    for name in ("buildings", "units", "problems", "prices"):
        if isinstance(tables.get(name), dict):
            tables[name] = {key: kept for key, kept in tables[name].items() if kept is not False}
    rules = fit(_sharing_names(tables, {}), Rules, where)
    _check_names(rules, where)
    _check_numbers(rules, where)
    _check_requirements(rules, where)
    _check_resources(rules, where)
    return rules


def _sharing_names(data: Any, names: dict[str, str]) -> Any:
    """The data with one string for each name, which dicts then find without comparing letters."""
    if type(data) is dict:
        return {_sharing_names(k, names): _sharing_names(v, names) for k, v in data.items()}
    return names.setdefault(data, data) if type(data) is str else data


def _check_names(rules: Rules, where: str) -> None:
    for table in ("start", "buildings", "units", "problems"):
        names = getattr(rules, table)
        if len(names) > MAX_KINDS:
            raise InvalidRecord(
                f"{where}.{table} has {len(names)} entries; the limit is {MAX_KINDS}."
            )
        for name in names:
            check_name(name, f"{where}.{table}: the entry")
    for name in (TROOPS, "defeated"):
        if name in rules.start:
            raise InvalidRecord(f"{where}.start: a resource cannot be called {quote(name)}.")


def _check_numbers(rules: Rules, where: str) -> None:
    if rules.game.min_seats > rules.game.max_seats:
        raise InvalidRecord(f"{where}.game: min_seats is more than max_seats.")
    for name, problem in rules.problems.items():
        for face in problem.faces:
            if face > rules.game.die:
                raise InvalidRecord(
                    f"{where}.problems.{name}.faces: the die has {rules.game.die} faces, "
                    f"so it never shows {face}."
                )


def _check_requirements(rules: Rules, where: str) -> None:
    needs = {
        f"buildings.{n}.requires": b.requires for n, b in rules.buildings.items() if b.requires
    }
    for place, name in {"setup.building": rules.setup.building, **needs}.items():
        if name not in rules.buildings:
            raise InvalidRecord(
                f"{where}.{place}: there is no building {quote(name)}. "
                + suggest(name, rules.buildings)
            )
    for name in rules.buildings:
        chain = [name]
        while (required := rules.buildings[chain[-1]].requires) not in ("", rules.setup.building):
            if required in chain:
                raise InvalidRecord(
                    f"{where}.buildings.{name}.requires: it can never be built, as "
                    f"{' requires '.join([*chain, required])}."
                )
            chain.append(required)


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
            if isinstance(value, dict):
                check(value, f"buildings.{name}.{key}")
    for name, unit in rules.units.items():
        check(unit.cost, f"units.{name}.cost")
    for name, problem in rules.problems.items():
        check(problem.lose_one_in, f"problems.{name}.lose_one_in", TROOPS)
