"""The keys of a NanoRegent ruleset."""

# Not compiled: msgspec validates by the annotations, which compiling erases.

from typing import Annotated, Final, Literal

import msgspec
from msgspec import UNSET, UnsetType

from crownlands.core.errors import InvalidRecord
from crownlands.core.shapes import Json, check_name, fit, quote, respell
from crownlands.core.support.memo import cached_by_value

HOLDINGS: Final[tuple[str, ...]] = ("territory", "cities", "resources")
_OUTCOMES = (*HOLDINGS, "create", "increase", "story")
CUSTOM: Final = "custom"
"""The outcome of an edict of one's own design (N14.1)."""
MAX_EVENT_CHANGES: Final = 40
MAX_EVENT_AMOUNT: Final = 20
MAX_TIMELINE = 500

NO_LIMIT: Final = 2**61
"""What a question about a limit answers when the ruleset sets none."""

Amount = Annotated[int, msgspec.Meta(ge=0, le=10**6)]
Few = Annotated[int, msgspec.Meta(ge=0, le=100)]
Positive = Annotated[int, msgspec.Meta(ge=1, le=10**6)]
SeatCount = Annotated[int, msgspec.Meta(ge=2, le=8)]
Length = Annotated[int, msgspec.Meta(ge=20, le=20_000)]


class RuleTable(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A table of a ruleset, which refuses keys that it does not know."""


class TableRules(RuleTable, frozen=True):
    """The `table` keys: seats, the game master and the length of text."""

    min_seats: SeatCount
    max_seats: SeatCount
    gm: bool
    name_length: Length
    title_length: Length
    text_length: Length


class SetupRules(RuleTable, frozen=True):
    """The `setup` keys: what a new country begins with."""

    stats: Annotated[list[str], msgspec.Meta(min_length=1, max_length=20)]
    stat_points: Amount
    holding_points: Few
    aspect_points: Few
    aspect_max: Positive


class AspectRules(RuleTable, frozen=True):
    """The `aspects` keys: how Aspects grow, and who may use them."""

    max: Amount
    create: Amount
    increase: Amount
    foreign: Literal["any", "opponent"]
    lock_imposed: bool
    world: bool = False


class EdictRules(RuleTable, frozen=True):
    """The `edicts` keys: how many a seat declares, and what may back them."""

    per_month: Annotated[int, msgspec.Meta(ge=1, le=10)]
    holdings: list[Literal["territory", "cities", "resources"]]
    max_points: Amount
    takes: list[Literal["territory", "resources"]]
    changes: Amount = 0
    pledges: Amount = 0


class PriceRules(RuleTable, frozen=True):
    """The `price` keys: what outcomes, defences and withdrawals burn."""

    stat: Few
    territory: Few
    resources: Few
    cities: Few
    city_resources: Few
    city_separate: bool
    create: Few
    increase: Few
    story: Few
    oppose: Few
    withdraw: Few
    failure: Literal["full", "withdraw"]
    extra_burn: bool


class RollRules(RuleTable, frozen=True):
    """The `roll` keys: the dice, and what their margin means."""

    dice: Annotated[int, msgspec.Meta(ge=0, le=20)]
    defender_rolls: bool
    difficulty: Annotated[int, msgspec.Meta(ge=-(10**6), le=10**6)]
    ties: Literal["declarer", "defender"]
    consolation: Annotated[list[Amount], msgspec.Meta(min_length=2, max_length=2)]
    defence_used: bool


class RenewRules(RuleTable, frozen=True):
    """The `renew` keys: income and shifts between months."""

    interval: Positive
    income: Few
    shifts: Few
    cross: bool
    relief: Amount


class EndRules(RuleTable, frozen=True):
    """The `end` keys: when the game is over, and whether anyone wins."""

    months: Amount
    scored: bool


class ScoreRules(RuleTable, frozen=True):
    """The `score` keys: what one point of each kind is worth."""

    stat: Amount
    territory: Amount
    cities: Amount
    resources: Amount
    aspect: Amount


class EventChange(RuleTable, frozen=True):
    """What an event does to one pool: of one country, of every country or of the world (N17.2)."""

    pool: str
    amount: Annotated[int, msgspec.Meta(ge=-MAX_EVENT_AMOUNT, le=MAX_EVENT_AMOUNT)]
    country: str | UnsetType = UNSET


EventChanges = Annotated[list[EventChange], msgspec.Meta(max_length=MAX_EVENT_CHANGES)]


class PlannedEvent(RuleTable, frozen=True):
    """An event of the timeline, which happens by itself as its month begins (N17.5)."""

    month: Annotated[int, msgspec.Meta(ge=1)]
    title: str
    text: str | UnsetType = UNSET
    changes: EventChanges | UnsetType = UNSET


class Rules(RuleTable, frozen=True):
    """A complete NanoRegent ruleset that has been validated."""

    table: TableRules
    setup: SetupRules
    aspects: AspectRules
    edicts: EdictRules
    price: PriceRules
    roll: RollRules
    renew: RenewRules
    end: EndRules
    score: ScoreRules
    timeline: dict[str, PlannedEvent] = {}


@cached_by_value
def read_rules(complete: Json, where: str = "rules") -> Rules:
    """Validate a merged ruleset. Raises InvalidRecord, naming the key at fault."""
    tables = respell(complete, ["timeline"], where)
    if isinstance(timeline := tables.get("timeline"), dict):
        tables["timeline"] = {name: kept for name, kept in timeline.items() if kept is not False}
    rules = fit(tables, Rules, where)
    if (planned := len(rules.timeline)) > MAX_TIMELINE:
        raise InvalidRecord(f"{where}.timeline has {planned} events; the limit is {MAX_TIMELINE}.")
    if rules.table.min_seats > rules.table.max_seats:
        raise InvalidRecord(f"{where}.table: min_seats is more than max_seats.")
    if rules.roll.consolation[0] > rules.roll.consolation[1]:
        raise InvalidRecord(f"{where}.roll.consolation: give the smaller margin first.")
    stats, outcomes = rules.setup.stats, [*_OUTCOMES, *[CUSTOM] * bool(rules.edicts.changes)]
    for index, stat in enumerate(stats):
        check_name(stat, f"{where}.setup.stats: the Stat")
        if ":" in stat or stat in outcomes + stats[:index]:
            reason = "has a colon" if ":" in stat else "is already the name of a Stat or an outcome"
            raise InvalidRecord(f"{where}.setup.stats: {quote(stat)} {reason}.")
    return rules


def dump_rules(rules: Rules) -> Json:
    """The ruleset as plain data. It has a key of chapters 14 to 17 only if it uses that key."""
    data: Json = msgspec.to_builtins(rules)
    edicts, aspects = data["edicts"], data["aspects"]
    optional = (edicts, "changes"), (edicts, "pledges"), (aspects, "world"), (data, "timeline")
    for table, key in optional:
        if not table[key]:
            del table[key]
    return data
