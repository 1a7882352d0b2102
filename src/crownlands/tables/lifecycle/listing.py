"""Listing and checking saved tables. One that cannot be read never keeps the others from a list."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

import msgspec

from crownlands.core.errors import InvalidRecord
from crownlands.core.events import Event
from crownlands.core.game import Engine, Setup
from crownlands.core.support.slow import slow
from crownlands.storage.errors import Damaged, NoSuchTable
from crownlands.storage.rows import TableRow
from crownlands.storage.store import Store
from crownlands.tables.log.history import RewindRequest
from crownlands.tables.log.snapshots import restored
from crownlands.tables.options import Options
from crownlands.tables.serialising import stored_entries, stored_options, stored_setup
from crownlands.tables.table import Table

ALL = 2**31 - 1
_AT_ONCE = 100
_SMALL = 60_000
"""Stored bytes that are read sooner than a worker process could be asked."""


class TableSummary(NamedTuple):
    """Enough of a table to list it, without reading its whole log."""

    row: TableRow
    at: float
    setup: Setup
    options: Options
    engine: Engine[Any]
    news: list[Event]
    request: RewindRequest | None
    rebuilt: bool = False
    """Whether snapshots were found damaged, and mended."""


class Unreadable(NamedTuple):
    """A table that is damaged, or whose game is not installed."""

    row: TableRow
    at: float
    fault: Damaged | InvalidRecord

    @property
    def damaged(self) -> bool:
        return isinstance(self.fault, Damaged)


class Heading(msgspec.Struct):
    """The game and the seats of a table, as far as they can be read."""

    game: str = "unknown"
    seats: list[str] = []

    @classmethod
    def of(cls, row: TableRow) -> "Heading":
        try:
            return msgspec.json.decode(row.setup, type=cls)
        except msgspec.DecodeError:
            return cls()


def listed_tables(
    store: Store,
    visitor: str | None = None,
    skip: int = 0,
    most: int = ALL,
    *,
    whole: bool = False,
    scenario: str | None = None,
) -> Iterator[TableSummary | Unreadable]:
    """A browser's tables, or all, newest first. Read `whole`, they show and mend any damage."""
    for row, seq, at in store.tables.latest(visitor, skip, most, scenario):
        if found := summary_of(store, row, seq, at, whole=whole):
            yield found


def summary_of(
    store: Store, row: TableRow, seq: int, at: float, *, whole: bool = False
) -> TableSummary | Unreadable | None:
    """A table whose last public entry and time are these. None if it has just been deleted."""
    try:
        return _examined(store, row, at) if whole else _summary(store, row, seq, at)
    except (Damaged, InvalidRecord) as fault:
        return Unreadable(row, at, fault)
    except NoSuchTable:
        return None


def moved_since(store: Store, id: str, seen: int) -> bool:
    """Whether more than notes follow that entry of a table's log."""
    with suppress(Damaged, NoSuchTable):
        unseen = stored_entries(id, seen + 1, store.entries.since(id, seen + 1))
        return any(entry.move for entry, _ in unseen)
    return False


def _examined(store: Store, row: TableRow, at: float) -> TableSummary:
    table = Table(store, row)
    line = iter(table.state.history.line)
    while batch := list(islice(line, _AT_ONCE)):
        table.snapshots(batch)
    return _of_table(table, row, at)


def _summary(store: Store, row: TableRow, seq: int, at: float) -> TableSummary:
    """From the last public entry alone, unless its snapshot is damaged."""
    [packed] = store.entries.snapshots(row.id, [seq])
    [(last, _), *_] = stored_entries(row.id, seq, store.entries.since(row.id, seq))
    small = len(row.setup) + len(packed) < _SMALL
    setup, engine = slow(_restored, row, packed, key=(row.id, seq), keep=not small, small=small)
    if engine is None:
        return _of_table(Table(store, row), row, at)
    return TableSummary(
        row, at, setup, stored_options(row), engine, _public(last.events), last.request
    )


def _restored(row: TableRow, packed: bytes) -> tuple[Setup, Engine[Any] | None]:
    """The setup and the game, which is None if the snapshot is damaged."""
    setup = stored_setup(row)
    return setup, restored(setup, packed, ())


def _of_table(table: Table, row: TableRow, at: float) -> TableSummary:
    history, engine = table.state.history, table.state.match.engine
    news = _public(history.steps()[-1].events)
    return TableSummary(
        row, at, table.setup, table.options, engine, news, history.request, table.rebuilt
    )


def _public(events: list[Event]) -> list[Event]:
    return [event for event in events if event.only is None]
