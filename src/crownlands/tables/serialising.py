"""Converts a table's setup, options and entries to and from the JSON in which they are stored."""

import time
from collections.abc import Iterable

import msgspec

from crownlands import catalog, setups
from crownlands.core.errors import InvalidRecord
from crownlands.core.game import Setup
from crownlands.core.records.record import read_record, write_setup
from crownlands.storage.errors import Damaged
from crownlands.storage.queries import hiding
from crownlands.storage.rows import TableRow
from crownlands.tables.log.capacity import SizedEntry
from crownlands.tables.log.history import LogEntry
from crownlands.tables.options import Options

_ENTRY = msgspec.json.Decoder(LogEntry)
_LONG_LOG = 4000
"""Entries after which reading a log pauses now and then, to let other requests run."""


def stored_setup(row: TableRow) -> Setup:
    """The table's setup. Raises Damaged, or InvalidRecord if its game is not installed."""
    try:
        record = read_record(msgspec.json.decode(row.setup))
    except (msgspec.DecodeError, InvalidRecord) as error:
        raise Damaged(row.id, "its seats, rules and map are unreadable") from error
    catalog.game(record.game)
    try:
        return setups.recorded(record)
    except InvalidRecord as error:
        raise Damaged(row.id, "its rules or its map are unreadable") from error


def packed_setup(setup: Setup) -> str:
    return msgspec.json.encode(write_setup(setup)).decode()


def stored_options(row: TableRow) -> Options:
    try:
        return msgspec.json.decode(row.options, type=Options)
    except msgspec.DecodeError as error:
        raise Damaged(row.id, "its options are unreadable") from error


def packed_options(options: Options) -> str:
    return msgspec.json.encode(options).decode()


def stored_entries(id: str, first: int, rows: Iterable[tuple[int, str, int]]) -> list[SizedEntry]:
    """Decode what `EntryQueries.since` gave from entry `first` on. Raises Damaged."""
    found = []
    for expected, (seq, text, snapshot_size) in enumerate(rows, first):
        try:
            entry = _ENTRY.decode(text)
        except (msgspec.DecodeError, TypeError):
            raise Damaged(id, f"entry {seq} of its log is unreadable") from None
        if not expected == seq == entry.seq:
            raise Damaged(id, f"entry {expected} of its log is missing")
        found.append((entry, len(text.encode()) + snapshot_size))
        if len(found) > _LONG_LOG and not len(found) % hiding.BATCH:
            time.sleep(hiding.PAUSE)
    return found
