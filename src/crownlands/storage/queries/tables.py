"""Queries that find, add and delete saved games."""

import time
from collections.abc import Collection
from contextlib import suppress

import msgspec
from sqlalchemy import ColumnElement, Connection, delete, func, insert, or_, select, update

from crownlands.storage.database import Queries
from crownlands.storage.errors import NoSuchTable, WriteConflict
from crownlands.storage.queries import hiding
from crownlands.storage.queries.answers import insert_receipt
from crownlands.storage.queries.entries import insert_entries
from crownlands.storage.queries.hiding import SHOWN
from crownlands.storage.queries.progress import count_attempt
from crownlands.storage.queries.tokens import insert_grants
from crownlands.storage.rows import EpisodeRow, NewTable, TableRow
from crownlands.storage.schema import devices, entries, tables, tokens

_ATTENDED = or_(
    *(tables.c.options.contains(f'"{key}":') for key in ("guests", "timer", "schedule"))
)


class TableQueries(Queries):
    """Finds, adds and deletes whole tables."""

    def get(self, id: str) -> TableRow:
        """A table's row. Raises NoSuchTable."""
        query = select(tables).where(tables.c.id == id, SHOWN)
        if not (id.isascii() and id.isalnum() and (rows := self._db.rows(query))):
            raise NoSuchTable
        return TableRow(*rows[0])

    def count(self) -> int:
        return int(self._db.value(select(func.count()).select_from(tables)))

    def latest(
        self,
        visitor: str | None,
        skip: int,
        most: int,
        scenario: str | None = None,
        *,
        attended: bool = False,
    ) -> list[tuple[TableRow, int, float]]:
        """A browser's tables, or all: each with its last public entry and time, newest first.

        With a `scenario`, only those that were started from it, or from any if it is empty.
        If `attended`, only those with guests or a time limit, where a player can be kept waiting.
        """
        log = entries.alias()
        # A secret entry ends with the roles that may know of it.
        public = (log.c.table_id == tables.c.id) & log.c.entry.not_like('%,"only":["%"]}')
        newest = select(log.c.seq).where(public).order_by(log.c.seq.desc())
        last = newest.limit(1).scalar_subquery()
        query = select(tables, entries.c.seq, entries.c.at).join_from(
            tables, entries, (entries.c.table_id == tables.c.id) & (entries.c.seq == last)
        )
        query = query.where(_listed_for(visitor))
        if scenario is not None:
            query = query.where(_started_from(scenario))
        if attended:
            query = query.where(_ATTENDED)
        rows = self._db.rows(query.order_by(entries.c.at.desc()).offset(skip).limit(most))
        return [(TableRow(*row), seq, at) for *row, seq, at in rows]

    def ids_for(self, visitor: str) -> list[str]:
        """The tables that a visitor has made or been let into."""
        return [id for (id,) in self._db.rows(select(tables.c.id).where(_listed_for(visitor)))]

    def deadlines(self, id: str) -> dict[str, float]:
        """When each awaited role's time ends, without reading the whole log."""
        setting = select(entries.c.entry).filter_by(table_id=id).order_by(entries.c.seq.desc())
        entry = self._db.value(setting.where(entries.c.entry.contains(',"due":{')).limit(1))
        with suppress(msgspec.DecodeError):
            return msgspec.json.decode(entry or "{}", type=_Timed).due
        return {}

    def started_from(self, visitor: str, scenario: str) -> list[str]:
        """The ids of a browser's tables of one scenario, in order."""
        query = select(tables.c.id).where(_listed_for(visitor), _started_from(scenario))
        return [id for (id,) in self._db.rows(query.order_by(tables.c.id))]

    def episodes(self, campaign: str) -> list[EpisodeRow]:
        """A campaign's tables, oldest first. One whose options are damaged has the number 0."""
        began = select(func.min(entries.c.at)).where(
            entries.c.table_id == tables.c.id, entries.c.seq == 0
        )
        query = select(tables.c.id, tables.c.options).where(
            (tables.c.campaign == campaign) | (tables.c.id == campaign), SHOWN
        )
        found = self._db.rows(query.order_by(began.scalar_subquery()))
        return [EpisodeRow(id, _episode(options)) for id, options in found]

    def overdue(self, now: float) -> list[str]:
        """The ids of the tables at which a deadline has passed."""
        return [id for (id,) in self._db.rows(select(tables.c.id).where(tables.c.due <= now))]

    def add(self, new: NewTable) -> None:
        """Save a new table. Raises WriteConflict if its request has made one already."""
        id, (*early, last) = new.row.id, hiding.batches(new.log)
        if not early:
            with self._db.writing() as db:
                insert_table(db, new)
            return
        self._db.commit(insert(tables).values(new.row._asdict() | hiding.hidden(time.time())))
        try:
            for batch in early:
                with self._db.writing() as db:
                    insert_entries(db, [(id, batch)])
                time.sleep(hiding.PAUSE)
            with self._db.writing() as db:
                db.execute(update(tables).filter_by(id=id).values(new.row._asdict()))
                _insert_contents(db, new._replace(log=last))
        except WriteConflict:
            self._purge(id)
            raise

    def replace_setup(self, id: str, setup: str) -> None:
        self._db.commit(update(tables).filter_by(id=id).values(setup=setup))

    def delete(self, ids: Collection[str], campaign: str, episodes: Collection[str]) -> None:
        """Delete tables. Raises WriteConflict if their campaign has more than these `episodes`."""
        with self._db.writing() as db:
            # First, so that an episode which is being made has either landed or will fail.
            db.execute(update(tables).where(tables.c.id.in_(ids)).values(hiding.hidden(0)))
            db.execute(delete(tokens).where(tokens.c.table_id.in_(ids)))
            unknown = (tables.c.campaign == campaign) & tables.c.id.not_in(episodes)
            if db.scalar(select(tables.c.id).where(unknown).limit(1)):
                raise WriteConflict
        for id in ids:
            self._purge(id)

    def sweep(self) -> None:
        """Finish deleting what a killed process left half written or half deleted."""
        for id, mark in self._db.rows(select(tables.c.id, tables.c.creator).where(~SHOWN)):
            if hiding.is_abandoned(mark):
                self._purge(id)

    def _purge(self, id: str) -> None:
        """Delete a hidden table from its end, so that a worker with it in memory finds it gone."""
        own = entries.c.table_id == id
        last = self._db.value(select(func.max(entries.c.seq)).where(own)) or 0
        # Counted down, as the table's bots may go on adding entries meanwhile.
        for kept in range(last - hiding.BATCH, -1, -hiding.BATCH):
            self._db.commit(delete(entries).where(own, entries.c.seq > kept))
            time.sleep(hiding.PAUSE)
        self._db.commit(delete(tables).filter_by(id=id))


def _listed_for(visitor: str | None) -> ColumnElement[bool]:
    if visitor is None:
        return SHOWN
    joined = select(tokens.c.table_id).where(tokens.c.visitor == visitor)
    linked = select(devices.c.cookie).where(devices.c.visitor == visitor)
    return (tables.c.creator == visitor) | tables.c.creator.in_(linked) | tables.c.id.in_(joined)


def _started_from(scenario: str) -> ColumnElement[bool]:
    text = msgspec.json.encode(scenario).decode() if scenario else '"'
    return tables.c.options.contains(f'"scenario":{text}', autoescape=True)


def insert_table(db: Connection, new: NewTable) -> None:
    db.execute(insert(tables), new.row._asdict())
    _insert_contents(db, new)


def _insert_contents(db: Connection, new: NewTable) -> None:
    if new.made_by is not None:
        insert_receipt(db, new.row.id, *new.made_by)
    if new.attempt is not None:
        count_attempt(db, *new.attempt)
    insert_grants(db, new.row.id, new.grants)
    insert_entries(db, [(new.row.id, new.log)])


class _Timed(msgspec.Struct):
    due: dict[str, float] = {}


class _Numbered(msgspec.Struct):
    episode: int = 1


def _episode(options: str) -> int:
    with suppress(msgspec.DecodeError):
        return msgspec.json.decode(options, type=_Numbered).episode
    return 0
