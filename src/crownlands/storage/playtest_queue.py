"""The queue of the Workshop's playtests, and their results. All workers share it."""

import secrets
import time
import zlib
from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Literal, NamedTuple

from sqlalchemy import Connection, delete, func, insert, select, update

from crownlands.storage.errors import WriteConflict
from crownlands.storage.schema import playtest_files as files
from crownlands.storage.schema import playtests
from crownlands.storage.store import Store

MAX_WAITING = 5
MAX_KEPT = 30
"""For each browser. A new playtest needs leave to push out the oldest that has ended."""
LEASE = 30.0
"""Seconds of silence after which a playtest's worker is taken for dead."""
INTERRUPTED = "The server stopped while it ran."

PlaytestState = Literal["waiting", "running", "stopping", "finished", "stopped", "failed"]
_ENDED = ("finished", "stopped", "failed")


class QueueFull(Exception):
    """Too many playtests are waiting for another to be added."""

    def __str__(self) -> str:
        return f"{MAX_WAITING} playtests are already waiting. Let one finish, or cancel it."


class TooManyKept(Exception):
    """A new playtest would push out older ones, and nobody has agreed to that."""

    def __init__(self, oldest: dict[str, str]) -> None:
        self.oldest = oldest
        """Their titles, by id."""


class QueuedPlaytest(NamedTuple):
    """One playtest as the queue lists it, whether it waits, runs or has ended."""

    id: str
    title: str
    summary: str
    state: PlaytestState
    done: int
    total: int
    note: str
    """Its first finding, or why it failed."""
    at: float

    @property
    def ended(self) -> bool:
        return self.state in _ENDED

    @property
    def has_report(self) -> bool:
        return self.state in ("finished", "stopped")


_PLAYTESTS = select(*(playtests.c[name] for name in QueuedPlaytest._fields))


class PlaytestQueue(NamedTuple):
    """One browser's part of the queue: its playtests of one game."""

    store: Store
    keeper: str
    game: str

    def add(
        self, title: str, summary: str, job: str, total: int, expendable: Collection[str] = ()
    ) -> str:
        """Queue a playtest and give its id, or that of the same job if that has yet to end.

        Only `expendable` playtests are deleted to make room. Raises QueueFull or TooManyKept.
        """
        playtest = QueuedPlaytest(
            secrets.token_hex(8), title, summary, "waiting", 0, total, "", time.time()
        )
        ours = select(playtests.c.id, playtests.c.title).where(playtests.c.keeper == self.keeper)
        ended = ours.where(playtests.c.state.in_(_ENDED)).order_by(playtests.c.at.desc())
        same = ours.where(playtests.c.job == job, playtests.c.state.in_(("waiting", "running")))
        with self.store.writing() as db:
            if repeated := db.scalar(same):
                return str(repeated)
            waiting = db.scalar(select(func.count()).where(playtests.c.state == "waiting"))
            if (waiting or 0) >= MAX_WAITING:
                raise QueueFull
            old = {row.id: row.title for row in db.execute(ended.offset(MAX_KEPT - 1))}
            if any(id not in expendable for id in old):
                raise TooManyKept(old)
            db.execute(delete(playtests).where(playtests.c.id.in_(old)))
            row = {**playtest._asdict(), "keeper": self.keeper, "game": self.game, "job": job}
            db.execute(insert(playtests), row)
        return playtest.id

    def all(self) -> list[QueuedPlaytest]:
        """The latest first."""
        query = _PLAYTESTS.where(playtests.c.keeper == self.keeper, playtests.c.game == self.game)
        rows = self.store.rows(query.order_by(playtests.c.at.desc()))
        return [QueuedPlaytest(*row) for row in rows]


def cancel(store: Store, id: str) -> None:
    """Stop a running playtest, which keeps its finished games, or delete one that waits."""
    store.commit(
        delete(playtests).filter_by(id=id, state="waiting"),
        update(playtests).filter_by(id=id, state="running").values(state="stopping"),
    )


def discard(store: Store, id: str) -> None:
    store.commit(delete(playtests).where(playtests.c.id == id, playtests.c.state.in_(_ENDED)))


def file(store: Store, id: str, name: str) -> tuple[bytes, str | None] | None:
    """One of a playtest's files, and the table at which it was last opened."""
    rows = store.rows(select(files.c.content, files.c.opened).filter_by(playtest_id=id, name=name))
    return next(((zlib.decompress(content), opened) for content, opened in rows), None)


def note_opened(store: Store, id: str, name: str, table: str) -> None:
    store.commit(update(files).filter_by(playtest_id=id, name=name).values(opened=table))


def claim(store: Store) -> tuple[str, str] | None:
    """Take the playtest that has waited longest, unless one is running. Give its id and job."""
    now = time.time()
    first = select(playtests.c.id, playtests.c.job).where(playtests.c.state == "waiting")
    with store.reading() as db:
        running = db.execute(select(playtests.c.until).where(playtests.c.slot == 1)).first()
        if running.until > now if running else not db.execute(first.limit(1)).first():
            return None
    with suppress(WriteConflict), store.writing() as db:
        lost = update(playtests).where(playtests.c.slot == 1, playtests.c.until <= now)
        db.execute(lost.values(state="failed", note=INTERRUPTED, slot=None))
        if row := db.execute(first.order_by(playtests.c.at).limit(1)).first():
            taken = update(playtests).filter_by(id=row.id, state="waiting")
            if db.execute(taken.values(state="running", slot=1, until=now + LEASE)).rowcount:
                return row.id, row.job
    return None


def report_progress(store: Store, id: str, done: int) -> bool:
    """Store the count of games done and renew the lease. Give whether to go on."""
    with store.writing() as db:
        _update(db, id, done=done, until=time.time() + LEASE)
        return bool(db.scalar(select(playtests.c.state).filter_by(id=id)) == "running")


def finish(
    store: Store, id: str, state: PlaytestState, done: int, note: str, results: Mapping[str, bytes]
) -> None:
    rows = [
        {"playtest_id": id, "name": name, "content": zlib.compress(content)}
        for name, content in results.items()
    ]
    with store.writing() as db:
        if _update(db, id, state=state, done=done, note=note, slot=None) and rows:
            db.execute(insert(files), rows)


def _update(db: Connection, id: str, **values: object) -> bool:
    ours = update(playtests).where(playtests.c.id == id, playtests.c.slot == 1)
    return bool(db.execute(ours.values(values)).rowcount)
