"""The moves of Colonise (C13.1)."""

from typing import Annotated

from msgspec import UNSET, Meta, UnsetType, field

from crownlands.core.moves import Move

MAX_COUNT = 10**15

Count = Annotated[int, Meta(ge=1, le=MAX_COUNT)]


class Found(Move, tag="found", frozen=True):
    province: str


class Roll(Move, tag="roll", frozen=True):
    faces: list[int]


class Build(Move, tag="build", frozen=True):
    province: str
    building: str


class Upgrade(Move, tag="upgrade", frozen=True):
    province: str
    building: str


class Buy(Move, tag="buy", frozen=True):
    resource: str
    count: Count | UnsetType = UNSET


class Summon(Move, tag="summon", frozen=True):
    province: str
    unit: str
    count: Count | UnsetType = UNSET


class March(Move, tag="move", frozen=True):
    origin: str = field(name="from")
    to: str
    units: dict[str, Count] | UnsetType = UNSET
    withdraw: bool | UnsetType = UNSET


class Settle(Move, tag="settle", frozen=True):
    province: str


class End(Move, tag="end", frozen=True):
    pass


class Resign(Move, tag="resign", frozen=True):
    pass
