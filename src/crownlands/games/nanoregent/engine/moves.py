"""The moves of NanoRegent (section 10, and chapters 14 to 17)."""

# Not compiled: msgspec validates by the annotations, which compiling erases.

from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType, field

from crownlands.core.moves import Move, keys_from
from crownlands.games.nanoregent.engine.ruleset import HOLDINGS, EventChanges

MAX_COUNT = 10**15

Count = Annotated[int, Meta(ge=1, le=MAX_COUNT)]
Whole = Annotated[int, Meta(ge=0, le=MAX_COUNT)]
_POOLS = keys_from("setup.stats", also=HOLDINGS)


class EdictChange(Struct, frozen=True, forbid_unknown_fields=True):
    """One point that an edict of one's own design adds to a pool, or takes from it (N14.2)."""

    country: str
    pool: str
    amount: Literal[1, -1]


class Pledge(Struct, frozen=True, forbid_unknown_fields=True):
    """Points that a seat sets aside in secret for another's defence (N15.1)."""

    to: str
    points: Annotated[dict[str, Count], _POOLS]


class Edict(Struct, frozen=True, forbid_unknown_fields=True):
    """One card: an intended outcome, and the points that back it (N3.2)."""

    title: str
    points: Annotated[dict[str, Count], _POOLS]
    outcome: str
    target: str | UnsetType = UNSET
    aspect: str | UnsetType = UNSET
    burn: list[str] | UnsetType = UNSET
    text: str | UnsetType = UNSET
    changes: list[EdictChange] | UnsetType = UNSET
    world: bool | UnsetType = UNSET


class SetUp(Move, tag="setup", frozen=True):
    """The move that founds a seat's country (N2.1)."""

    stats: Annotated[dict[str, Whole], _POOLS]
    aspects: dict[str, Count]
    holdings: Annotated[dict[str, Whole], _POOLS] | UnsetType = UNSET
    name: str | UnsetType = UNSET


class Renew(Move, tag="renew", frozen=True):
    """The move that places income, naming a Stat for each point (N8.2)."""

    stats: list[str]


class Shift(Move, tag="shift", frozen=True):
    """The move that takes a point from one of the seat's pools to another (N8.3)."""

    source: str = field(name="from")
    to: str


class Declare(Move, tag="declare", frozen=True):
    """The move that seals a seat's edicts for the month, or with none, passes (N3.1)."""

    edicts: list[Edict]
    pledges: list[Pledge] | UnsetType = UNSET


class Reveal(Move, tag="reveal", frozen=True):
    """The move that puts one of the seat's sealed edicts on the table (N4.1)."""

    edict: Whole | UnsetType = UNSET


class Oppose(Move, tag="oppose", frozen=True):
    """The move that puts points into a defence against the edict on the table (N4.5)."""

    points: Annotated[dict[str, Count], _POOLS]
    burn: list[str] | UnsetType = UNSET
    call: Annotated[list[str], Meta(min_length=1)] | UnsetType = UNSET


class Allow(Move, tag="allow", frozen=True):
    """The move that lets the edict on the table go to the roll unopposed (N4.5)."""


class Press(Move, tag="press", frozen=True):
    """The move that takes an opposed edict on to the roll (N4.6)."""


class Withdraw(Move, tag="withdraw", frozen=True):
    """The move that gives up the edict on the table before the roll (N4.6)."""


class Object(Move, tag="object", frozen=True):
    """The move that challenges an Aspect on the table as irrelevant (N4.7)."""

    against: str
    aspect: str


class Roll(Move, tag="roll", frozen=True):
    """The Fate dice for the edict on the table, the declarer's first (N5.1)."""

    faces: list[int]


class Claim(Move, tag="claim", frozen=True):
    """The move that spends a free Aspect (N5.6)."""

    aspect: str
    on: str | UnsetType = UNSET


class Narrate(Move, tag="narrate", frozen=True):
    """The move that tells the story of a chronicle entry (N5.7)."""

    entry: Whole
    text: str


class Adjust(Move, tag="adjust", frozen=True):
    """The game master's move that changes one pool by one point (N7.5)."""

    country: str
    pool: str
    amount: Literal[1, -1]


class Announce(Move, tag="announce", frozen=True):
    """The game master's move that makes an event happen (N17.4)."""

    title: str
    text: str | UnsetType = UNSET
    changes: EventChanges | UnsetType = UNSET


class Finish(Move, tag="finish", frozen=True):
    """The move that casts or clears a vote to end the game (N9.1)."""

    agree: bool | UnsetType = UNSET
