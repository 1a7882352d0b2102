"""The queries about tables, their logs and their tokens. A write is durable once it returns."""

import json
import time
import zlib
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import NamedTuple

import msgspec
from sqlalchemy import (
    Connection,
    LargeBinary,
    bindparam,
    cast,
    delete,
    func,
    insert,
    select,
    update,
)
from sqlalchemy.exc import IntegrityError, SQLAlchemyError

from crownlands.core.shapes import Json
from crownlands.storage import database, hiding
from crownlands.storage.hiding import SHOWN
from crownlands.storage.schema import answers, entries, owners, tables, tokens
from crownlands.tables.access.grants import Grant
from crownlands.tables.capacity import Sized
from crownlands.tables.errors import Damaged, NoSuchTable, StoreError, WriteConflict
from crownlands.tables.history import LogEntry
from crownlands.tables.options import Options


class TableRow(NamedTuple):
    id: str
    setup: str
    options: str
    secret: bytes
    keeper: str | None
    campaign: str | None
    due: float | None = None


Packed = tuple[int, str, bytes]
"""An entry as it is stored: its number, its JSON and its snapshot."""


class Written(NamedTuple):
    """An entry, and the game as it then stood."""

    entry: LogEntry
    snapshot: bytes

    @classmethod
    def of(cls, entry: LogEntry, snapshot: Json) -> "Written":
        return cls(entry, cls.pack(snapshot))

    @staticmethod
    def pack(snapshot: Json) -> bytes:
        return zlib.compress(msgspec.json.encode(snapshot), 1)

    def packed(self) -> Packed:
        return self.entry.seq, msgspec.json.encode(self.entry).decode(), self.snapshot


class Receipt(msgspec.Struct, frozen=True):
    """What is kept of the request that made a table, to answer its repeats."""

    salt: str
    roles: list[str]


class NewTable(NamedTuple):
    """All that is stored of a table as it is made."""

    row: TableRow
    grants: Sequence[Grant]
    log: Sequence[Packed]
    made_by: tuple[str, Receipt] | None = None
    """The digest of a request that must make no second table, and its receipt."""


class EpisodeRow(NamedTuple):
    """One table of a campaign."""

    id: str
    number: int


class TableWrite(NamedTuple):
    """All that one request adds to a table."""

    log: Sequence[Written]
    grants: Sequence[Grant]
    setup: str | None
    request: str | None
    answer: Json
    opens: NewTable | None = None


_ENTRY = msgspec.json.Decoder(LogEntry)
_OF_TABLE = entries.c.table_id == bindparam("id")
_ENTRIES_FROM = (
    select(entries.c.seq, entries.c.entry, func.length(entries.c.snapshot))
    .where(_OF_TABLE, entries.c.seq >= bindparam("seq"))
    .order_by("seq")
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
).where(tables.c.id.in_(bindparam("ids", expanding=True)), SHOWN)
_ADD_ENTRIES, _ADD_ANSWERS = insert(entries), insert(answers)
_IDS_IN_A_QUERY = 500
_LONG_LOG = 4000
"""Entries after which reading a log pauses now and then, to let other requests run."""


class Store:
    def __init__(self, address: str) -> None:
        self._engine = database.connect(address)
        self._writers = database.Writers(self._engine)

    def close(self) -> None:
        self._writers.close()
        self._engine.dispose()

    def add_table(self, new: NewTable) -> None:
        """Raises Clash if its request has made a table already."""
        id, (*early, last) = new.row.id, hiding.batches(new.log)
        if not early:
            with self.writing() as db:
                _insert_table(db, new)
            return
        with self.writing() as db:
            db.execute(insert(tables), new.row._asdict() | hiding.hidden(time.time()))
        try:
            for batch in early:
                with self.writing() as db:
                    _insert_entries(db, {id: batch})
                time.sleep(hiding.PAUSE)
            with self.writing() as db:
                db.execute(update(tables).where(tables.c.id == id).values(new.row._asdict()))
                _insert_contents(db, new._replace(log=last))
        except WriteConflict:
            self._purge(id)
            raise

    def made_by(self, request: str) -> tuple[str, Receipt] | None:
        """The id of the table that a request made, given the request's digest."""
        query = (
            select(answers.c.table_id, answers.c.answer)
            .join(tokens, tokens.c.table_id == answers.c.table_id)
            .where(tokens.c.digest == _claim(request), answers.c.request == request)
        )
        with self.reading() as db:
            row = db.execute(query).first()
        return None if row is None else (row[0], msgspec.json.decode(row[1], type=Receipt))

    def append(self, id: str, change: TableWrite) -> None:
        """Raises Clash if a sequence number or the request is already taken."""
        self.append_all({id: change})

    def append_all(self, changes: Mapping[str, TableWrite]) -> None:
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
                if change.opens is not None:
                    # An update, so that this and the table's deletion wait for one another.
                    still = update(tables).where(tables.c.id == id, SHOWN).values(due=tables.c.due)
                    if not db.execute(still).rowcount:
                        raise NoSuchTable
                    _insert_table(db, change.opens)
            if answered:
                db.execute(_ADD_ANSWERS, answered)

    def add_grant(self, id: str, grant: Grant, spent: str | None = None) -> None:
        """Raises Clash if the grant is there already, or the `spent` token is not."""
        with self.writing() as db:
            if spent and not db.execute(delete(tokens).where(tokens.c.digest == spent)).rowcount:
                raise WriteConflict
            _insert_grants(db, id, [grant])

    def replace_setup(self, id: str, setup: str) -> None:
        with self.writing() as db:
            db.execute(update(tables).where(tables.c.id == id).values(setup=setup))

    def replace_snapshots(self, id: str, packed: Mapping[int, bytes]) -> None:
        query = update(entries).where(_OF_TABLE, entries.c.seq == bindparam("number"))
        with self.writing() as db:
            db.execute(query, [{"id": id, "number": n, "snapshot": s} for n, s in packed.items()])

    def delete_tables(self, ids: Collection[str], campaign: str, known: Collection[str]) -> None:
        """Raises Clash, and deletes nothing, if the campaign has tables besides the `known`."""
        with self.writing() as db:
            # First, so that an episode which is being opened has either landed or will fail.
            db.execute(update(tables).where(tables.c.id.in_(ids)).values(hiding.hidden(0)))
            db.execute(delete(tokens).where(tokens.c.table_id.in_(ids)))
            unknown = (tables.c.campaign == campaign) & tables.c.id.not_in(known)
            if db.scalar(select(tables.c.id).where(unknown).limit(1)):
                raise WriteConflict
        for id in ids:
            self._purge(id)

    def sweep(self) -> None:
        """Finish deleting what a killed process left half written or half deleted."""
        with self.reading() as db:
            found = db.execute(select(tables.c.id, tables.c.keeper).where(~SHOWN)).all()
        for id, keeper in found:
            if hiding.is_abandoned(keeper):
                self._purge(id)

    def _purge(self, id: str) -> None:
        """Newest entries first, so that a worker with the table in memory finds it gone."""
        own = entries.c.table_id == id
        while True:
            with self.writing() as db:
                last = db.scalar(select(func.max(entries.c.seq)).where(own)) or 0
                if last < hiding.BATCH:
                    db.execute(delete(tables).where(tables.c.id == id))
                    return
                db.execute(delete(entries).where(own, entries.c.seq > last - hiding.BATCH))
            time.sleep(hiding.PAUSE)

    def add_owner(self, visitor: str) -> None:
        with self.writing() as db:
            db.execute(delete(owners).where(owners.c.visitor == visitor))
            db.execute(insert(owners), {"visitor": visitor})

    def is_owner(self, visitor: str) -> bool:
        with self.reading() as db:
            return db.scalar(select(owners).where(owners.c.visitor == visitor)) is not None

    def table(self, id: str) -> TableRow:
        if not (id.isascii() and id.isalnum()):
            raise NoSuchTable
        with self.reading() as db:
            row = db.execute(select(tables).where(tables.c.id == id, SHOWN)).first()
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
        if keeper is None:
            query = query.where(SHOWN)
        else:
            joined = select(tokens.c.table_id).where(tokens.c.visitor == keeper)
            query = query.where((tables.c.keeper == keeper) | tables.c.id.in_(joined))
        with self.reading() as db:
            rows = db.execute(query.order_by(entries.c.at.desc()).offset(skip).limit(most))
            return [(TableRow(*row), seq, at) for *row, seq, at in rows]

    def episodes(self, campaign: str) -> list[EpisodeRow]:
        """A campaign's tables, oldest first. One whose options are damaged has the number 0."""
        began = select(func.min(entries.c.at)).where(
            entries.c.table_id == tables.c.id, entries.c.seq == 0
        )
        query = select(tables.c.id, tables.c.options).where(
            (tables.c.campaign == campaign) | (tables.c.id == campaign), SHOWN
        )
        with self.reading() as db:
            found = db.execute(query.order_by(began.scalar_subquery())).all()
        return [EpisodeRow(id, _episode(options)) for id, options in found]

    def last_entries(self, ids: Sequence[str]) -> dict[str, int]:
        """The number of each table's last entry. Deleted tables are left out."""
        with self.reading() as db:
            return {
                id: last
                for start in range(0, len(ids), _IDS_IN_A_QUERY)
                for id, last in db.execute(_LAST, {"ids": ids[start : start + _IDS_IN_A_QUERY]})
            }

    def entries_from(self, id: str, seq: int) -> list[LogEntry]:
        return [each.entry for each in self.log_from(id, seq)]

    def log_from(self, id: str, seq: int) -> list[Sized]:
        """Raises Damaged."""
        found = []
        with self.reading(id) as db:
            rows = db.execute(_ENTRIES_FROM, {"id": id, "seq": seq}).all()
        for due, (number, text, packed) in enumerate(rows, seq):
            try:
                entry = _ENTRY.decode(text)
            except (msgspec.DecodeError, TypeError):
                raise Damaged(id, f"entry {number} of its log is unreadable") from None
            if not due == number == entry.seq:
                raise Damaged(id, f"entry {due} of its log is missing")
            found.append(Sized(entry, len(text.encode()) + packed))
            if len(found) > _LONG_LOG and not len(found) % hiding.BATCH:
                time.sleep(hiding.PAUSE)
        return found

    def snapshots(self, id: str, seqs: Collection[int]) -> list[bytes]:
        """As they are stored, in order of their entries."""
        # SQLite lets a column hold a value of any type.
        packed = cast(entries.c.snapshot, LargeBinary)
        query = select(packed).where(_OF_TABLE, entries.c.seq.in_(seqs)).order_by(entries.c.seq)
        with self.reading(id) as db:
            found = list(db.scalars(query, {"id": id}))
        if len(found) < len(seqs):
            raise NoSuchTable
        return found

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

    def forget_answer(self, id: str, request: str, answer: Json) -> None:
        """Unless another has taken its place."""
        same = (answers.c.request == request, answers.c.answer == json.dumps(answer))
        with self.writing() as db:
            db.execute(delete(answers).where(answers.c.table_id == id, *same))

    def count_answers(self, id: str) -> int:
        with self.reading() as db:
            return db.scalar(select(func.count()).where(answers.c.table_id == id)) or 0

    @contextmanager
    def reading(self, table: str | None = None) -> Iterator[Connection]:
        """If only one `table` is read, any corruption that is met is that table's."""
        try:
            with self._engine.connect() as db:
                yield db
        except IntegrityError:
            raise WriteConflict from None
        except SQLAlchemyError as error:
            if table is not None and database.is_corruption(error):
                raise Damaged(table, "the database cannot read its log") from error
            raise StoreError(f"The database failed: {database.cause(error)}.") from error

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        with self._writers.turn(), self.reading() as db, db.begin():
            yield db


def _episode(options: str) -> int:
    with suppress(msgspec.DecodeError):
        return msgspec.json.decode(options, type=Options).episode
    return 0


def _claim(request: str) -> str:
    """Only the tokens' key is unique across tables, so a request claims one that no token has."""
    return f"={request[1:]}"


def _insert_table(db: Connection, new: NewTable) -> None:
    db.execute(insert(tables), new.row._asdict())
    _insert_contents(db, new)


def _insert_contents(db: Connection, new: NewTable) -> None:
    id = new.row.id
    if new.made_by is not None:
        request, receipt = new.made_by
        _insert_grants(db, id, [Grant(_claim(request), role="")])
        answer = msgspec.json.encode(receipt).decode()
        db.execute(_ADD_ANSWERS, {"table_id": id, "request": request, "answer": answer})
    _insert_grants(db, id, new.grants)
    _insert_entries(db, {id: new.log})


def _insert_entries(db: Connection, logs: Mapping[str, Sequence[Packed]]) -> None:
    now = time.time()
    rows = [
        {"table_id": id, "seq": seq, "entry": entry, "snapshot": snapshot, "at": now}
        for id, log in logs.items()
        for seq, entry, snapshot in log
    ]
    if rows:
        db.execute(_ADD_ENTRIES, rows)


def _insert_logs(db: Connection, logs: Mapping[str, Sequence[Written]]) -> None:
    _insert_entries(db, {id: [each.packed() for each in log] for id, log in logs.items()})
    for id, log in logs.items():
        for entry, _ in log:
            _follow(db, id, entry)


def _follow(db: Connection, id: str, entry: LogEntry) -> None:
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
