"""The moves of Colonise (C13.1)."""

# Not compiled: msgspec validates by the annotations, which compiling erases.

from typing import Annotated, Final

from msgspec import UNSET, Meta, UnsetType, field

from crownlands.core.moves import Move, keys_from

MAX_COUNT: Final = 10**15

Count = Annotated[int, Meta(ge=1, le=MAX_COUNT)]


class Found(Move, tag="found", frozen=True):
    """Found a realm in a Province (C1.2), as a faction if the ruleset has any (C19.1)."""

    province: str
    faction: str | UnsetType = UNSET


class Roll(Move, tag="roll", frozen=True):
    """The die that opens a turn (C2.1)."""

    faces: list[int]


class Build(Move, tag="build", frozen=True):
    """Begin a building (C4.1)."""

    province: str
    building: str


class Upgrade(Move, tag="upgrade", frozen=True):
    """Add a level to a building (C4.6)."""

    province: str
    building: str


class Buy(Move, tag="buy", frozen=True):
    """Buy a resource (C2.4)."""

    resource: str
    count: Count | UnsetType = UNSET


class Summon(Move, tag="summon", frozen=True):
    """Summon units of one kind (C5.1)."""

    province: str
    unit: str
    count: Count | UnsetType = UNSET


class March(Move, tag="move", frozen=True):
    """Move a party across one border (C6.1), or through the Provinces of `via` (C18.3)."""

    origin: str = field(name="from")
    to: str
    units: Annotated[dict[str, Count], keys_from("units")] | UnsetType = UNSET
    withdraw: bool | UnsetType = UNSET
    via: Annotated[list[str], Meta(min_length=1)] | UnsetType = UNSET


class Settle(Move, tag="settle", frozen=True):
    """Use up a Settler to claim unowned land (C5.5)."""

    province: str


class End(Move, tag="end", frozen=True):
    """End the turn (C2.3)."""


class Resign(Move, tag="resign", frozen=True):
    """Give up the game (C11.3)."""
