"""What is chosen when a table is made."""

from typing import Literal

import msgspec

from crownlands.core.shapes import Json


class SeatOrder(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    bot: str | None = None


class TableOrder(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The body of `POST /api/tables`."""

    game: str
    seats: list[SeatOrder]
    rules: Json | str | None = None
    map: Json | str | None = None
    position: Json | None = None
    dice: Literal["auto", "watcher"] = "auto"
    watcher: str | None = None


class Options(msgspec.Struct, frozen=True):
    """How a table is run, as it is stored."""

    bots: dict[str, str] = {}
    dice: Literal["auto", "watcher"] = "auto"
    watcher: str | None = None
    """The name of whoever handles the dice: a seat's, or another person's."""
