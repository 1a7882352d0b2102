"""How a log keeps each seat's private orders, and what an undo or a rewind does to them."""

from bisect import bisect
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


class OrdersLog(NamedTuple):
    """What a log holds of orders, by seat and whoever held it then. It never changes."""

    standing: Mapping[str, tuple[Writing, ...]] = {}
    """The writings that have not been taken back, oldest first."""
    entries: Mapping[str, tuple[int, ...]] = {}
    """Every entry that wrote orders or took them back."""

    def latest(self, seat: str, since: int) -> Writing | None:
        """The seat's last writing, if it came after that entry."""
        own = self.standing.get(seat)
        return own[-1] if own and own[-1].seq > since else None

    def changes(self, seat: str, since: int) -> int:
        """How many of the seat's entries came after that one."""
        own = self.entries.get(seat, ())
        return len(own) - bisect(own, since)


class OrdersReader:
    """Follows a log's later entries, from what its earlier ones hold."""

    def __init__(self, earlier: OrdersLog) -> None:
        self._standing = {seat: list(own) for seat, own in earlier.standing.items()}
        self._entries = {seat: list(own) for seat, own in earlier.entries.items()}

    def add(self, seq: int, written: OrdersWritten, *, joined: bool) -> None:
        self._entries.setdefault(written.seat, []).append(seq)
        own = self._standing.setdefault(written.seat, [])
        if written.orders is None:
            own.pop()
        else:
            own.append(Writing(seq, written.orders, joined))

    def go_back(self, seq: int, undoer: str | None) -> None:
        """Drop what was written after an entry. A seat's undo leaves the others' orders alone."""
        for seat, own in self._standing.items():
            while undoer in (None, seat) and own and own[-1].seq > seq:
                own.pop()

    def result(self) -> OrdersLog:
        return OrdersLog(
            {seat: tuple(own) for seat, own in self._standing.items()},
            {seat: tuple(own) for seat, own in self._entries.items()},
        )
