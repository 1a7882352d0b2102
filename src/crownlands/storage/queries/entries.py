"""Queries about tables' logs."""

import time
from collections.abc import Collection, Iterable, Mapping, Sequence

from sqlalchemy import Connection, LargeBinary, bindparam, cast, func, insert, select, update

from crownlands.storage.database import Queries
from crownlands.storage.errors import NoSuchTable
from crownlands.storage.queries.hiding import SHOWN
from crownlands.storage.rows import EntryRow
from crownlands.storage.schema import entries, tables

_OF_TABLE = entries.c.table_id == bindparam("id")
_SINCE = (
    select(entries.c.seq, entries.c.entry, func.length(entries.c.snapshot))
    .where(_OF_TABLE, entries.c.seq >= bindparam("seq"))
    .order_by("seq")
)
_LAST = select(
    tables.c.id,
    select(func.max(entries.c.seq)).where(entries.c.table_id == tables.c.id).scalar_subquery(),
).where(tables.c.id.in_(bindparam("ids", expanding=True)), SHOWN)
_INSERT = insert(entries)
_IDS_IN_A_QUERY = 500


class EntryQueries(Queries):
    """Reads entries and their snapshots. `Writer` adds them."""

    def last(self, ids: Sequence[str]) -> dict[str, int]:
        """The number of each table's last entry. Deleted tables are left out."""
        chunks = (ids[at : at + _IDS_IN_A_QUERY] for at in range(0, len(ids), _IDS_IN_A_QUERY))
        return {id: last for chunk in chunks for id, last in self._db.rows(_LAST, ids=chunk)}

    def since(self, id: str, seq: int) -> Iterable[tuple[int, str, int]]:
        """The number, the JSON and the snapshot's size of each entry from `seq` on."""
        with self._db.reading(id) as db:
            return db.execute(_SINCE, {"id": id, "seq": seq}).all()

    def snapshots(self, id: str, seqs: Collection[int]) -> list[bytes]:
        """Those entries' snapshots, in the log's order. Raises NoSuchTable."""
        # SQLite lets a column hold a value of any type.
        packed = cast(entries.c.snapshot, LargeBinary)
        query = select(packed).where(_OF_TABLE, entries.c.seq.in_(seqs)).order_by(entries.c.seq)
        with self._db.reading(id) as db:
            found = list(db.scalars(query, {"id": id}))
        if len(found) < len(seqs):
            raise NoSuchTable
        return found

    def replace_snapshots(self, id: str, packed: Mapping[int, bytes]) -> None:
        query = update(entries).where(_OF_TABLE, entries.c.seq == bindparam("number"))
        with self._db.writing() as db:
            db.execute(query, [{"id": id, "number": n, "snapshot": s} for n, s in packed.items()])


def insert_entries(db: Connection, logs: Iterable[tuple[str, Sequence[EntryRow]]]) -> None:
    """Add each table's new entries, all in one statement."""
    now = time.time()
    rows = [
        {"table_id": id, "seq": seq, "entry": entry.decode(), "snapshot": snapshot, "at": now}
        for id, log in logs
        for seq, entry, snapshot in log
    ]
    if rows:
        db.execute(_INSERT, rows)
