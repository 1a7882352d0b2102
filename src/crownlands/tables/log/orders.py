"""How a log keeps each seat's private orders, and what an undo or a rewind does to them."""

from collections.abc import Mapping
from typing import NamedTuple

import msgspec

from crownlands.core.shapes import Json


class OrdersWritten(msgspec.Struct, frozen=True, omit_defaults=True):
    """In a log's entry, all of a seat's orders from there on."""

    seat: str
    orders: Json | None = None
    """None takes back the seat's last writing."""


class Writing(NamedTuple):
    """One writing of a seat's orders that still stands."""

    seq: int
    orders: Json
    joined: bool
    """Whether it came with the move before it, and is only taken back with that."""
    earlier: "Writing | None"


Writings = Mapping[str, Writing | None]
"""The latest writing of each seat."""


def after(writings: Writings, seq: int, written: OrdersWritten, *, joined: bool) -> Writings:
    latest = writings.get(written.seat)
    if written.orders is None:
        return {**writings, written.seat: latest.earlier if latest else None}
    return {**writings, written.seat: Writing(seq, written.orders, joined, latest)}


def before(writings: Writings, seq: int, undoer: str | None) -> Writings:
    """As they were just before an entry. A seat's undo leaves the others' orders as they are."""
    kept = dict(writings)
    for seat, latest in writings.items():
        while undoer in (None, seat) and latest and latest.seq > seq:
            kept[seat] = latest = latest.earlier
    return kept
