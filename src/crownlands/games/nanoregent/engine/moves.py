"""The moves of NanoRegent (section 10)."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType, field

from crownlands.core.moves import Move

MAX_COUNT = 10**15

Count = Annotated[int, Meta(ge=1, le=MAX_COUNT)]
Whole = Annotated[int, Meta(ge=0, le=MAX_COUNT)]


class Edict(Struct, frozen=True, forbid_unknown_fields=True):
    """N3.2"""

    title: str
    points: dict[str, Count]
    outcome: str
    target: str | UnsetType = UNSET
    aspect: str | UnsetType = UNSET
    burn: list[str] | UnsetType = UNSET
    text: str | UnsetType = UNSET
    province: str | UnsetType = UNSET
    building: str | UnsetType = UNSET


PLACES = ("province", "building")
"""An edict's fields that only another game's outcomes take."""


class SetUp(Move, tag="setup", frozen=True):
    stats: dict[str, Whole]
    aspects: dict[str, Count]
    holdings: dict[str, Whole] | UnsetType = UNSET
    name: str | UnsetType = UNSET


class Renew(Move, tag="renew", frozen=True):
    stats: list[str]


class Shift(Move, tag="shift", frozen=True):
    source: str = field(name="from")
    to: str


class Declare(Move, tag="declare", frozen=True):
    edicts: list[Edict]


class Reveal(Move, tag="reveal", frozen=True):
    edict: Whole | UnsetType = UNSET


class Oppose(Move, tag="oppose", frozen=True):
    points: dict[str, Count]
    burn: list[str] | UnsetType = UNSET


class Allow(Move, tag="allow", frozen=True):
    pass


class Press(Move, tag="press", frozen=True):
    pass


class Withdraw(Move, tag="withdraw", frozen=True):
    pass


class Object(Move, tag="object", frozen=True):
    against: str
    aspect: str


class Roll(Move, tag="roll", frozen=True):
    faces: list[int]


class Claim(Move, tag="claim", frozen=True):
    aspect: str
    on: str | UnsetType = UNSET


class Narrate(Move, tag="narrate", frozen=True):
    entry: Whole
    text: str


class Adjust(Move, tag="adjust", frozen=True):
    country: str
    pool: str
    amount: Literal[1, -1]


class Finish(Move, tag="finish", frozen=True):
    agree: bool | UnsetType = UNSET
