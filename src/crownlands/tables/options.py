"""What is chosen when a table is made."""

from typing import Literal

import msgspec

from crownlands import catalog
from crownlands.core.errors import InvalidRecord
from crownlands.core.game import Setup
from crownlands.core.shapes import Json, check_name

Assist = Literal["off", "forced", "full"]


class SeatOrder(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    bot: str | None = None
    gm: bool = False


class TableOrder(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The body of `POST /api/tables`."""

    game: str
    seats: list[SeatOrder]
    rules: Json | str | None = None
    map: Json | str | None = None
    position: Json | None = None
    dice: Literal["auto", "watcher"] = "auto"
    watcher: str | None = None
    assist: Assist = "off"


class Options(msgspec.Struct, frozen=True, omit_defaults=True):
    """How a table is run, as it is stored."""

    bots: dict[str, str] = {}
    dice: Literal["auto", "watcher"] = "auto"
    watcher: str | None = None
    """The name of whoever handles the dice: a seat's, or another person's."""
    assist: Assist = "off"
    """Whether the table makes people's forced moves; with "full", their routine ones too."""
    gm_runs: list[str] = []
    arms: dict[str, int] = {}
    """The seats that do not bear the arms of their place in turn order."""
    episode: int = 1


def options_for(order: TableOrder, setup: Setup) -> Options:
    bots = {seat.name: seat.bot for seat in order.seats if seat.bot is not None}
    for level in bots.values():
        catalog.bot_class(setup.game, level)
    if order.watcher is not None:
        check_name(order.watcher, "The Watcher")
        if order.dice != "watcher":
            raise InvalidRecord('A table with a Watcher needs "dice": "watcher".')
        if order.watcher in bots:
            raise InvalidRecord("The Watcher must be a person, not a bot.")
    gm_runs = [seat.name for seat in order.seats if seat.gm]
    if gm_runs and (bots.keys() & gm_runs or not setup.game.start(setup).officials):
        raise InvalidRecord("The game master runs a seat only if there is one, and it has no bot.")
    return Options(bots, order.dice, order.watcher, order.assist, gm_runs)


def arms_of(seats: tuple[str, ...], options: Options) -> dict[str, int]:
    """Which arms each seat bears. No two bear the same."""
    chosen = {seat: options.arms[seat] for seat in seats if seat in options.arms}
    for place, seat in enumerate(seats):
        free = (arms for arms in (place, *range(len(seats))) if arms not in chosen.values())
        if seat not in chosen:
            chosen[seat] = next(free)
    return {seat: chosen[seat] for seat in seats}
