"""One seat's standing orders, as they are stored with a table."""

from typing import Annotated, Final

import msgspec
from msgspec import Meta, Struct

from crownlands.core.shapes import Json, fit
from crownlands.games.colonise.engine.moves import MAX_COUNT, Count

MAX_JOURNEYS: Final = 40
MAX_QUEUE: Final = 12
"""In one Province."""

Amount = Annotated[int, Meta(ge=0, le=MAX_COUNT)]


class _Stored(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Its fields are stored under their names. Copies share its lists and dicts."""


class Journey(_Stored, frozen=True):
    """A party on its way to a distant Province, with what its player knew on sending it."""

    id: int
    at: str
    to: str
    units: dict[str, Count]
    way: list[str] = []
    """The Provinces still to be entered, the goal last."""
    settle: bool = False
    rests: int = 0
    """The round in which it last moved or was summoned. It does not move again in that one."""
    owner: str | None = None
    """The goal's."""
    odds: int = 0
    """What awaited it at the goal: a `journeys.Odds`."""
    dared: list[str] = []
    """The halts at which the player has accepted that an enemy could destroy it."""
    asked: str = ""
    """Why it last stopped, so that one cause holds up the end of a turn only once."""


class Work(_Stored, frozen=True):
    """A place in a queue: level 1 of a building is its construction, and any other an upgrade."""

    building: str
    level: Count = 1


class Recruit(_Stored, frozen=True):
    """An order to summon one kind of unit in each turn."""

    unit: str
    count: Amount = 0
    """0 is as many as can be paid for and fed."""
    done: int = 0
    """The round in which it last summoned."""


class Orders(_Stored, frozen=True):
    """All of a seat's standing orders. Each dict but `reserve` goes by Province."""

    journeys: list[Journey] = []
    queues: dict[str, list[Work]] = {}
    govern_all: bool = False
    """Whether the governor has every Province, and each that is gained, but for `exceptions`."""
    exceptions: list[str] = []
    """The Provinces for which the opposite of `govern_all` holds."""
    expand: bool = False
    """Whether the governor summons Settlers, and leads to new land all that have no journey."""
    governed: int = 0
    """The round in which the governor last had a turn."""
    reserve: dict[str, Count] = {}
    """The goods that the governor and recruiting never spend."""
    rallies: dict[str, str] = {}
    recruits: dict[str, Recruit] = {}

    @property
    def has_governor(self) -> bool:
        return self.govern_all or self.expand or bool(self.exceptions)

    def governs(self, province: str) -> bool:
        return self.govern_all != (province in self.exceptions)


def read(stored: Json | None) -> Orders:
    """Raises InvalidRecord."""
    return fit(stored or {}, Orders, "orders")


def dump(orders: Orders) -> Json:
    """It is empty if there are no orders."""
    stored: Json = msgspec.to_builtins(orders)
    return stored
