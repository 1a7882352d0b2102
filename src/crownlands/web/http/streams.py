"""A table's event streams, and waking them when it changes."""

import asyncio
import logging
import time
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Iterable, Iterator
from contextlib import aclosing, contextmanager, suppress
from contextvars import Context
from typing import NamedTuple

import msgspec
from fastapi.concurrency import run_in_threadpool
from fastapi.sse import KEEPALIVE_COMMENT, format_sse_event

from crownlands.tables.access.grants import HOST, Credentials
from crownlands.tables.chat import heard_by
from crownlands.tables.errors import Damaged, NoSuchTable, StoreError
from crownlands.tables.service import TableService, Topic
from crownlands.tables.table import Table

PULSE = 15.0
"""Seconds between signs of life. A page that hears none for long reconnects."""
BREATH = 0.01
"""Seconds between looks at the database, however many pubsub ring."""
LEISURE = 0.25
"""Seconds until the look, after a bell that this process's own move explains."""

log = logging.getLogger(__name__)


class StreamUpdate(NamedTuple):
    """What a stream tells of one table: a "version", "players", a "pulse", or "ended"."""

    kind: str
    version: int | None = None


_ENDED = StreamUpdate("ended")


class Waker(asyncio.Event):
    """One stream's place. It holds no table, so an idle table leaves memory while it is watched."""

    game = True
    """Whether it has rung for the log."""
    players = False
    """Whether it has rung for who is present, or for talk that the stream may hear."""
    talk = False
    """Whether it has rung for any talk."""
    heard: int | None = None
    """The number of messages that the stream may hear."""
    last = -1
    """The last entry that the stream has taken in."""
    notes = -1
    credentials = Credentials("")


class Streams:
    def __init__(self, patience: float) -> None:
        """A bell from another process may be lost, so logs are also checked every `patience`."""
        self._patience = patience
        self._closed = False
        self._loop = asyncio.get_running_loop()
        self._pubsub: dict[str, set[Waker]] = {}
        self._rung: set[str] = set()
        """Tables that may have been written to by another process."""
        self._stirred = asyncio.Event()
        self._service: TableService | None = None
        self._lookout: asyncio.Task[None] | None = None

    async def events(
        self,
        service: TableService,
        id: str,
        credentials_for: Callable[[Table], Credentials],
        *,
        page: bool,
    ) -> AsyncIterator[bytes]:
        """It ends when the credentials are no longer good. A page also hears of the players."""
        async with aclosing(self._news(service, id, credentials_for, page=page)) as news:
            async for kind, version in news:
                if kind == "version":
                    data = f'{{"version": {version}}}'
                    yield format_sse_event(data_str=data, id=str(version), retry=1000)
                else:
                    yield format_sse_event(data_str="{}", event=kind) if page else KEEPALIVE_COMMENT

    async def merged(
        self,
        service: TableService,
        ids: Iterable[str],
        credentials_for: Callable[[Table], Credentials],
    ) -> AsyncIterator[bytes]:
        """The news of several tables, for a browser's tabs. Each says when it has "ended"."""
        told: asyncio.Queue[tuple[str, StreamUpdate]] = asyncio.Queue(1)
        opening = asyncio.Lock()

        async def follow(id: str) -> None:
            try:
                async with opening:  # One at a time, as each may read a whole log.
                    with suppress(NoSuchTable, StoreError):
                        await run_in_threadpool(service.open, id)
                async with aclosing(self._news(service, id, credentials_for, page=True)) as news:
                    async for each in news:
                        await told.put((id, each))
            except Exception:
                log.exception("A watched table could not be read.")
            await told.put((id, _ENDED))

        followers = {id: self._loop.create_task(follow(id)) for id in ids}
        try:
            while followers:
                id, news = await told.get()
                if self._closed:
                    return
                if news is _ENDED:
                    del followers[id]
                data = msgspec.json.encode({"table": id, **news._asdict()}).decode()
                yield format_sse_event(data_str=data, retry=1000)
        finally:
            for follower in followers.values():
                follower.cancel()

    async def _news(
        self,
        service: TableService,
        id: str,
        credentials_for: Callable[[Table], Credentials],
        *,
        page: bool,
    ) -> AsyncGenerator[StreamUpdate]:
        sent, pulsed = -1, time.monotonic()
        with self._listening(service, id) as bell:
            while not self._closed:
                bell.clear()
                version: int | None = sent
                if bell.game:
                    bell.game = False
                    with suppress(StoreError):
                        version = await _look(service, id, bell, credentials_for)
                if version is None:
                    return
                if page and bell.talk:
                    await _overhear(service, id, bell)
                if version != sent:
                    sent = version
                    yield StreamUpdate("version", version)
                if page and bell.players:
                    bell.players = False
                    yield StreamUpdate("players")
                if time.monotonic() - pulsed >= PULSE:
                    pulsed = time.monotonic()
                    yield StreamUpdate("pulse")
                alarm = self._loop.call_later(pulsed + PULSE - time.monotonic(), bell.set)
                await bell.wait()
                alarm.cancel()

    def announce(self, table_id: str, topic: Topic) -> None:
        """Safe from any thread."""
        if table_id in self._pubsub:
            self._loop.call_soon_threadsafe(self._hear, table_id, topic)

    def close(self) -> None:
        """End every stream, which would otherwise hold up the server's shutdown."""
        self._closed = True
        for table_id in list(self._pubsub):
            self.announce(table_id, "game")

    @contextmanager
    def _listening(self, service: TableService, table_id: str) -> Iterator[Waker]:
        bell, self._service = Waker(), service
        self._pubsub.setdefault(table_id, set()).add(bell)
        if self._lookout is None or self._lookout.done():
            # It works for all streams, so nothing is charged to the one that started it.
            self._lookout = self._loop.create_task(self._look_out(service), context=Context())
        self._suspect(table_id)  # A bell may have rung since the stream was let in.
        try:
            yield bell
        finally:
            service.presence.drop(bell)
            self._pubsub[table_id].remove(bell)
            if not self._pubsub[table_id]:
                del self._pubsub[table_id]

    def _hear(self, table_id: str, topic: Topic) -> None:
        self._ring(table_id, topic)
        if topic != "game" or table_id not in self._pubsub:
            return
        table = self._service and self._service.at_hand(table_id)
        if not table or any(b.last >= table.now.history.last for b in self._pubsub[table_id]):
            self._suspect(table_id)
            return
        if not self._rung:
            self._loop.call_later(LEISURE, self._stirred.set)
        self._rung.add(table_id)

    def _suspect(self, table_id: str) -> None:
        self._rung.add(table_id)
        self._stirred.set()

    def _ring(self, table_id: str, topic: Topic) -> None:
        for bell in self._pubsub.get(table_id, ()):
            bell.players |= topic == "players"
            bell.game |= topic == "game"
            bell.talk |= topic == "talk"
            bell.set()

    async def _look_out(self, service: TableService) -> None:
        """Finds what other processes have written, with one query for all the streams."""
        due = self._loop.time() + self._patience
        while self._pubsub and not self._closed:
            ids, self._rung = self._rung, set()
            self._stirred.clear()
            if self._loop.time() >= due:
                ids, due = set(self._pubsub), self._loop.time() + self._patience
            seen = {id: min(b.last for b in self._pubsub[id]) for id in ids if id in self._pubsub}
            with suppress(StoreError):
                for id in await run_in_threadpool(_catch_up, service, seen) if seen else ():
                    self._ring(id, "game")
            await asyncio.sleep(BREATH)
            with suppress(TimeoutError):
                async with asyncio.timeout_at(due):
                    await self._stirred.wait()


def _catch_up(service: TableService, seen: dict[str, int]) -> list[str]:
    """Bring in the tables whose logs have grown or gone, and give their ids."""
    last = service.store.last_entries(list(seen))
    behind = [id for id in seen if last.get(id) != seen[id]]
    for id in behind:
        table = service.at_hand(id)
        try:
            if table is not None and table.now.history.last != last.get(id):
                service.open(id)
        except (NoSuchTable, StoreError):
            pass
        except Exception:
            log.exception("A watched table could not be read.")
    for id in seen:
        service.wake(id)
    return behind


async def _look(
    service: TableService, id: str, bell: Waker, credentials_for: Callable[[Table], Credentials]
) -> int | None:
    """The version that the stream may know of, or None if it must end."""
    try:
        table = service.at_hand(id) or await run_in_threadpool(service.open, id)
    except (NoSuchTable, Damaged):
        return None
    now = table.now
    if bell.notes != len(now.history.notes):  # No place changes hands without a note.
        bell.credentials = await run_in_threadpool(credentials_for, table)
        bell.notes, bell.talk = len(now.history.notes), True
    if (access := now.access(bell.credentials)) is None:
        return None
    service.presence.hold(bell, id, (*access.places, HOST) if access.host else access.places)
    bell.last = now.history.last
    return now.history.version(access.viewer)


async def _overhear(service: TableService, id: str, bell: Waker) -> None:
    """Only those who may read a message learn that one was sent, or when."""

    def count() -> int:
        now = (service.at_hand(id) or service.open(id)).now
        access = now.access(bell.credentials)
        return len(heard_by(service.store, id, now.history, access)) if access else 0

    bell.talk = False
    try:
        heard = await run_in_threadpool(count)
    except (NoSuchTable, StoreError):
        bell.talk = True
    else:
        bell.players |= bell.heard not in (None, heard)
        bell.heard = heard
