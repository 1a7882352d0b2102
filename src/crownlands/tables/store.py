"""The queries about tables, their logs and their tokens. A write is durable once it returns."""

import json
import threading
import time
import zlib
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import NamedTuple

import msgspec
from sqlalchemy import Connection, bindparam, delete, func, insert, select, update
from sqlalchemy.exc import IntegrityError, SQLAlchemyError

from crownlands.core.shapes import Json
from crownlands.tables import database
from crownlands.tables.access import Grant
from crownlands.tables.errors import Clash, NoSuchTable, StoreError
from crownlands.tables.history import Entry
from crownlands.tables.schema import answers, entries, owners, tables, tokens


class TableRow(NamedTuple):
    id: str
    setup: str
    options: str
    secret: bytes
    keeper: str | None
    campaign: str | None
    due: float | None = None


class Written(NamedTuple):
    """An entry, and the game as it then stood."""

    entry: Entry
    snapshot: bytes

    @classmethod
    def of(cls, entry: Entry, snapshot: Json) -> "Written":
        return cls(entry, zlib.compress(msgspec.json.encode(snapshot), 1))


class Change(NamedTuple):
    """All that one request adds to a table."""

    log: Sequence[Written]
    grants: Sequence[Grant]
    setup: str | None
    request: str | None
    answer: Json


_ENTRY = msgspec.json.Decoder(Entry)
_OF_TABLE = entries.c.table_id == bindparam("id")
_ENTRIES_FROM = (
    select(entries.c.entry).where(_OF_TABLE, entries.c.seq >= bindparam("seq")).order_by("seq")
)
_GRANTS = select(*(tokens.c[name] for name in Grant._fields)).where(
    tokens.c.table_id == bindparam("id")
)
_GRANT = _GRANTS.where(tokens.c.digest == bindparam("digest"))
_BROWSER_GRANTS = _GRANTS.where(tokens.c.visitor == bindparam("visitor"))
_ANSWER = select(answers.c.answer).where(
    answers.c.table_id == bindparam("id"), answers.c.request == bindparam("request")
)
_LAST = select(
    tables.c.id,
    select(func.max(entries.c.seq)).where(entries.c.table_id == tables.c.id).scalar_subquery(),
).where(tables.c.id.in_(bindparam("ids", expanding=True)))
_ADD_ENTRIES, _ADD_ANSWERS = insert(entries), insert(answers)
_IDS_IN_A_QUERY = 500


class Store:
    def __init__(self, address: str) -> None:
        self._engine = database.connect(address)
        # SQLite has one writer at a time, and makes the others sleep rather than queue.
        self._queue: AbstractContextManager[object] = (
            threading.Lock() if self._engine.dialect.name == "sqlite" else nullcontext()
        )

    def close(self) -> None:
        self._engine.dispose()

    def add_table(self, row: TableRow, grants: Sequence[Grant], log: Sequence[Written]) -> None:
        with self.writing() as db:
            db.execute(insert(tables), row._asdict())
            _insert_grants(db, row.id, grants)
            _insert_logs(db, {row.id: log})

    def append(self, id: str, change: Change) -> None:
        """Raises Clash if a sequence number or the request is already taken."""
        self.append_all({id: change})

    def append_all(self, changes: Mapping[str, Change]) -> None:
        """A change for each of several tables: all are saved, or none."""
        changes = dict(sorted(changes.items()))  # In one order, so that workers never deadlock.
        answered = [
            {"table_id": id, "request": change.request, "answer": json.dumps(change.answer)}
            for id, change in changes.items()
            if change.request is not None
        ]
        with self.writing() as db:
            _insert_logs(db, {id: change.log for id, change in changes.items()})
            for id, change in changes.items():
                if change.setup is not None:
                    db.execute(update(tables).where(tables.c.id == id).values(setup=change.setup))
                _insert_grants(db, id, change.grants)
            if answered:
                db.execute(_ADD_ANSWERS, answered)

    def add_grant(self, id: str, grant: Grant, spent: str | None = None) -> None:
        """Raises Clash if the grant is there already, or the `spent` token is not."""
        with self.writing() as db:
            if spent and not db.execute(delete(tokens).where(tokens.c.digest == spent)).rowcount:
                raise Clash
            _insert_grants(db, id, [grant])

    def replace_setup(self, id: str, setup: str) -> None:
        with self.writing() as db:
            db.execute(update(tables).where(tables.c.id == id).values(setup=setup))

    def delete_table(self, id: str) -> None:
        with self.writing() as db:
            db.execute(delete(tables).where(tables.c.id == id))

    def add_owner(self, visitor: str) -> None:
        with self.writing() as db:
            db.execute(delete(owners).where(owners.c.visitor == visitor))
            db.execute(insert(owners), {"visitor": visitor})

    def is_owner(self, visitor: str) -> bool:
        with self.reading() as db:
            return db.scalar(select(owners).where(owners.c.visitor == visitor)) is not None

    def table(self, id: str) -> TableRow:
        with self.reading() as db:
            row = db.execute(select(tables).where(tables.c.id == id)).first()
        if row is None:
            raise NoSuchTable
        return TableRow(*row)

    def latest(self, keeper: str | None, skip: int, most: int) -> list[tuple[TableRow, int, float]]:
        """A browser's tables, or all: each with its last public entry and time, newest first."""
        log = entries.alias()
        # A secret entry ends with the roles that may know of it.
        public = (log.c.table_id == tables.c.id) & log.c.entry.not_like('%,"only":["%"]}')
        newest = select(log.c.seq).where(public).order_by(log.c.seq.desc())
        last = newest.limit(1).scalar_subquery()
        query = select(tables, entries.c.seq, entries.c.at).join_from(
            tables, entries, (entries.c.table_id == tables.c.id) & (entries.c.seq == last)
        )
        if keeper is not None:
            joined = select(tokens.c.table_id).where(tokens.c.visitor == keeper)
            query = query.where((tables.c.keeper == keeper) | tables.c.id.in_(joined))
        with self.reading() as db:
            rows = db.execute(query.order_by(entries.c.at.desc()).offset(skip).limit(most))
            return [(TableRow(*row), seq, at) for *row, seq, at in rows]

    def episodes(self, campaign: str) -> list[str]:
        """The ids of a campaign's tables, oldest first."""
        query = (
            select(tables.c.id)
            .join(entries, (entries.c.table_id == tables.c.id) & (entries.c.seq == 0))
            .where((tables.c.campaign == campaign) | (tables.c.id == campaign))
        )
        with self.reading() as db:
            return list(db.scalars(query.order_by(entries.c.at)))

    def last_entries(self, ids: Sequence[str]) -> dict[str, int]:
        """The number of each table's last entry. Deleted tables are left out."""
        with self.reading() as db:
            return {
                id: last
                for start in range(0, len(ids), _IDS_IN_A_QUERY)
                for id, last in db.execute(_LAST, {"ids": ids[start : start + _IDS_IN_A_QUERY]})
            }

    def entries_from(self, id: str, seq: int) -> list[Entry]:
        with self.reading() as db:
            return [_ENTRY.decode(row) for row in db.scalars(_ENTRIES_FROM, {"id": id, "seq": seq})]

    def snapshots(self, id: str, seqs: Collection[int]) -> list[Json]:
        """In order of their entries."""
        query = select(entries.c.snapshot).where(_OF_TABLE, entries.c.seq.in_(seqs)).order_by("seq")
        with self.reading() as db:
            found = db.scalars(query, {"id": id}).all()
        if len(found) < len(seqs):
            raise NoSuchTable
        return [msgspec.json.decode(zlib.decompress(packed)) for packed in found]

    def grant(self, id: str, digest: str) -> Grant | None:
        with self.reading() as db:
            row = db.execute(_GRANT, {"id": id, "digest": digest}).first()
        return None if row is None else Grant(*row)

    def grants(self, id: str, visitor: str | None = None) -> list[Grant]:
        """A table's grants, or one browser's."""
        query = _GRANTS if visitor is None else _BROWSER_GRANTS
        with self.reading() as db:
            return [Grant(*row) for row in db.execute(query, {"id": id, "visitor": visitor})]

    def overdue(self, now: float) -> list[str]:
        with self.reading() as db:
            return list(db.scalars(select(tables.c.id).where(tables.c.due <= now)))

    def answer(self, id: str, request: str) -> Json | None:
        with self.reading() as db:
            text = db.scalar(_ANSWER, {"id": id, "request": request})
        return None if text is None else dict(json.loads(text))

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        try:
            with self._engine.connect() as db:
                yield db
        except IntegrityError:
            raise Clash from None
        except SQLAlchemyError as error:
            raise StoreError(f"The database failed: {database.cause(error)}.") from error

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        with self._queue, self.reading() as db, db.begin():
            yield db


def _insert_logs(db: Connection, logs: Mapping[str, Sequence[Written]]) -> None:
    now = time.time()
    rows = [
        {
            "table_id": id,
            "seq": entry.seq,
            "entry": msgspec.json.encode(entry).decode(),
            "snapshot": snapshot,
            "at": now,
        }
        for id, log in logs.items()
        for entry, snapshot in log
    ]
    if rows:
        db.execute(_ADD_ENTRIES, rows)
    for id, log in logs.items():
        for entry, _ in log:
            _follow(db, id, entry)


def _follow(db: Connection, id: str, entry: Entry) -> None:
    """Keep up what is looked for without reading a log."""
    if entry.options is not None:
        options = msgspec.json.encode(entry.options).decode()
        db.execute(update(tables).where(tables.c.id == id).values(options=options))
    if entry.due is not None:
        due = min(entry.due.values(), default=None)
        db.execute(update(tables).where(tables.c.id == id).values(due=due))
    for grant in map(Grant.of_right, entry.revokes):
        same = [tokens.c[name] == getattr(grant, name) for name in ("role", "host", "invited")]
        db.execute(delete(tokens).where(tokens.c.table_id == id, tokens.c.seq < entry.seq, *same))


def _insert_grants(db: Connection, id: str, grants: Sequence[Grant]) -> None:
    if grants:
        db.execute(insert(tokens), [{"table_id": id, **grant._asdict()} for grant in grants])
