"""Notifications of changed tables, between the processes that share a database.

A notification names only a table and a topic. So a duplicate does no harm, and one that is lost
with a killed process costs only a delay.
"""

import selectors
import socket
import sqlite3
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import closing, suppress
from typing import Any, Literal

from sqlalchemy import Engine
from sqlalchemy.exc import SQLAlchemyError

from crownlands.storage import database

Topic = Literal["game", "players", "talk"]
"""What has changed at a table: its log, who is present, or what has been said."""
Listener = Callable[[str, Topic], None]
"""It is told a table's id, and what has changed there."""

RETRY = 0.5
HEARTBEAT = 10.0
QUICK = 0.02
"""Seconds between looks at a SQLite file that other workers write to."""
SLOW = 0.25
"""The same for a lone worker, and for who is present and what was deleted."""

_TOPICS: dict[str, Topic] = {"game": "game", "players": "players", "talk": "talk"}
_PER_NOTICE = 150
"""A notification holds under 8,000 bytes."""


def pubsub_for(address: str, listener: Listener, *, alone: bool = False) -> "PubSub":
    """The kind that suits the database, not yet started. `alone` means no other server worker."""
    engine = database.engine_for(address)
    if engine.dialect.name == "sqlite":
        return _SqlitePubSub(engine, listener, alone)
    return _PostgresPubSub(engine, listener)


class PubSub(ABC):
    """Publishes this process's changes, and listens for the others' on a thread of its own."""

    def __init__(self, engine: Engine, listener: Listener) -> None:
        self._engine, self._listener = engine, listener
        self._closed, self._ready = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._run, name="pubsub", daemon=True)
        self._missed = False

    def start(self) -> None:
        """Begin to listen. Whatever is written after this returns will be heard of."""
        self._thread.start()
        self._ready.wait()

    @abstractmethod
    def publish(self, id: str, topic: Topic) -> None:
        """Tell the others of a commit. It never waits for the database."""

    def close(self) -> None:
        self._closed.set()
        self._thread.join()
        self._engine.dispose()

    @abstractmethod
    def _listen(self, db: Any) -> None:
        """Use the driver's connection until it fails or this is closed."""

    def _run(self) -> None:
        while True:
            # Players are told of a failed database as they move.
            with suppress(SQLAlchemyError, self._engine.dialect.loaded_dbapi.Error):
                pooled = self._engine.raw_connection()
                db: Any = pooled.driver_connection
                pooled.detach()
                with closing(db):
                    self._listen(db)
            self._missed = True
            self._ready.set()
            if self._closed.wait(RETRY):
                return

    def _catch_up(self, db: Any) -> None:
        """After a gap in listening, report every table, as any may have changed."""
        if self._missed:
            for (id,) in db.execute("SELECT id FROM tables").fetchall():
                for topic in _TOPICS.values():
                    self._listener(id, topic)
        self._missed = False
        self._ready.set()


class _PostgresPubSub(PubSub):
    """LISTEN and NOTIFY on one connection. What is published during one notice goes in the next."""

    def __init__(self, engine: Engine, listener: Listener) -> None:
        super().__init__(engine, listener)
        self._lock = threading.Lock()
        self._unsent: set[str] = set()
        self._wake_out, self._wake_in = socket.socketpair()
        self._wake_out.setblocking(False)

    def publish(self, id: str, topic: Topic) -> None:
        with self._lock:
            first = not self._unsent
            self._unsent.add(f"{id}:{topic}")
        if first:
            self._wake()

    def close(self) -> None:
        self._closed.set()
        self._wake()
        super().close()
        self._wake_out.close()
        self._wake_in.close()

    def _wake(self) -> None:
        with suppress(OSError):
            self._wake_out.send(b".")

    def _listen(self, db: Any) -> None:
        db.autocommit = True
        db.execute("LISTEN crownlands")
        self._catch_up(db)
        with selectors.DefaultSelector() as selector:
            selector.register(db.fileno(), selectors.EVENT_READ)
            selector.register(self._wake_in, selectors.EVENT_READ)
            while True:
                last = self._closed.is_set()
                self._send(db)
                if last:
                    return
                self._receive(db)
                ready = selector.select(HEARTBEAT)
                if not ready:
                    db.execute("SELECT 1")
                elif any(key.fileobj is self._wake_in for key, _ in ready):
                    self._wake_in.recv(4096)

    def _send(self, db: Any) -> None:
        with self._lock:
            news, self._unsent = list(self._unsent), set()
        try:
            while news:
                db.execute("SELECT pg_notify('crownlands', %s)", [" ".join(news[-_PER_NOTICE:])])
                del news[-_PER_NOTICE:]
        finally:
            with self._lock:
                self._unsent.update(news)

    def _receive(self, db: Any) -> None:
        # The first round may give only what arrived during a statement.
        while notices := list(db.notifies(timeout=0)):
            for notice in notices:
                if notice.pid != db.info.backend_pid:
                    for id, _, topic in (each.partition(":") for each in notice.payload.split()):
                        self._listener(id, _TOPICS.get(topic, "game"))


class _SqlitePubSub(PubSub):
    """Watches the SQLite file itself, so a writer need not publish."""

    def __init__(self, engine: Engine, listener: Listener, alone: bool) -> None:
        super().__init__(engine, listener)
        self._alone = alone
        self._published: dict[tuple[str, Topic], float] = {}

    def publish(self, id: str, topic: Topic) -> None:
        # Nearly all that a lone worker finds is its own, and has been announced.
        if self._alone:
            self._published[id, topic] = time.time()

    def _listen(self, db: sqlite3.Connection) -> None:
        seen = counted = _version(db)
        tails = {_TOPICS["game"]: _Tail(db, "entries"), _TOPICS["talk"]: _Tail(db, "messages")}
        inventory = _Inventory(db)
        self._catch_up(db)
        while not self._closed.wait(SLOW if self._alone else QUICK):
            version = _version(db)
            if version != seen:
                seen = version
                self._follow(tails)
                self._catch_up(db)
            if version != counted and time.monotonic() - inventory.taken >= SLOW:
                counted = version
                for id, topic in inventory.changes():
                    self._listener(id, topic)

    def _follow(self, tails: dict[Topic, "_Tail"]) -> None:
        published, self._published = self._published, {}
        for topic, tail in tails.items():
            added = tail.added()
            self._missed |= added is None
            for id, at in (added or {}).items():
                if at > max(published.get((id, topic), 0), self._published.get((id, topic), 0)):
                    self._listener(id, topic)


def _version(db: sqlite3.Connection) -> object:
    return db.execute("PRAGMA data_version").fetchone()


class _Tail:
    """The end of a SQLite table to which rows are only added, until their game is deleted."""

    def __init__(self, db: sqlite3.Connection, name: str) -> None:
        self._db, self._select = db, f"SELECT rowid, table_id, at FROM {name}"
        self._last = self._end()

    def added(self) -> dict[str, float] | None:
        """When each game last gained a row. None if rows' numbers may have been used again."""
        start = self._last[0][0] if self._last else 0
        query = f"{self._select} WHERE rowid >= ? ORDER BY rowid"
        rows = self._db.execute(query, [start]).fetchall()
        if rows[: len(self._last)] != self._last:
            self._last = self._end()
            return None
        new, self._last = rows[len(self._last) :], rows[-1:]
        return {id: at for _, id, at in new}

    def _end(self) -> list[Any]:
        return self._db.execute(f"{self._select} ORDER BY rowid DESC LIMIT 1").fetchall()


class _Inventory:
    """Which games a SQLite file holds, and who is present at them."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._size: object = None
        self._ids: set[str] = set()
        self._present: set[tuple[str, str]] = set()
        self.changes()

    def changes(self) -> set[tuple[str, Topic]]:
        self.taken = time.monotonic()
        present = set(self._db.execute("SELECT table_id, role FROM presence"))
        found: set[tuple[str, Topic]] = {(id, "players") for id, _ in present ^ self._present}
        self._present = present
        query = "SELECT (SELECT count(*) FROM tables), (SELECT max(rowid) FROM tables)"
        if (size := self._db.execute(query).fetchone()) != self._size:
            ids = {id for (id,) in self._db.execute("SELECT id FROM tables")}
            found.update((id, "game") for id in self._ids - ids)
            self._size, self._ids = size, ids
        return found
