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

from crownlands.tables.access.grants import HOST, Papers
from crownlands.tables.chat import heard_by
from crownlands.tables.errors import Damaged, NoSuchTable, StoreError
from crownlands.tables.service import Hall, Topic
from crownlands.tables.table import Table

PULSE = 15.0
"""Seconds between signs of life. A page that hears none for long reconnects."""
BREATH = 0.01
"""Seconds between looks at the database, however many bells ring."""
LEISURE = 0.25
"""Seconds until the look, after a bell that this process's own move explains."""

log = logging.getLogger(__name__)


class News(NamedTuple):
    """What a stream tells of one table: a "version", "company", a "pulse", or "ended"."""

    kind: str
    version: int | None = None


_ENDED = News("ended")


class Bell(asyncio.Event):
    """One stream's place. It holds no table, so an idle table leaves memory while it is watched."""

    game = True
    """Whether it has rung for the log."""
    company = False
    """Whether it has rung for who is present, or for talk that the stream may hear."""
    talk = False
    """Whether it has rung for any talk."""
    heard: int | None = None
    """The number of messages that the stream may hear."""
    last = -1
    """The last entry that the stream has taken in."""
    notes = -1
    papers = Papers("")


class Streams:
    def __init__(self, patience: float) -> None:
        """A bell from another process may be lost, so logs are also checked every `patience`."""
        self._patience = patience
        self._closed = False
        self._loop = asyncio.get_running_loop()
        self._bells: dict[str, set[Bell]] = {}
        self._rung: set[str] = set()
        """Tables that may have been written to by another process."""
        self._stirred = asyncio.Event()
        self._hall: Hall | None = None
        self._lookout: asyncio.Task[None] | None = None

    async def events(
        self, hall: Hall, id: str, papers_for: Callable[[Table], Papers], *, page: bool
    ) -> AsyncIterator[bytes]:
        """It ends when the papers are no longer good. A page also hears of the company."""
        async with aclosing(self._news(hall, id, papers_for, page=page)) as news:
            async for kind, version in news:
                if kind == "version":
                    data = f'{{"version": {version}}}'
                    yield format_sse_event(data_str=data, id=str(version), retry=1000)
                else:
                    yield format_sse_event(data_str="{}", event=kind) if page else KEEPALIVE_COMMENT

    async def merged(
        self, hall: Hall, ids: Iterable[str], papers_for: Callable[[Table], Papers]
    ) -> AsyncIterator[bytes]:
        """The news of several tables, for a browser's tabs. Each says when it has "ended"."""
        told: asyncio.Queue[tuple[str, News]] = asyncio.Queue(1)
        opening = asyncio.Lock()

        async def follow(id: str) -> None:
            try:
                async with opening:  # One at a time, as each may read a whole log.
                    with suppress(NoSuchTable, StoreError):
                        await run_in_threadpool(hall.open, id)
                async with aclosing(self._news(hall, id, papers_for, page=True)) as news:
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
        self, hall: Hall, id: str, papers_for: Callable[[Table], Papers], *, page: bool
    ) -> AsyncGenerator[News]:
        sent, pulsed = -1, time.monotonic()
        with self._listening(hall, id) as bell:
            while not self._closed:
                bell.clear()
                version: int | None = sent
                if bell.game:
                    bell.game = False
                    with suppress(StoreError):
                        version = await _look(hall, id, bell, papers_for)
                if version is None:
                    return
                if page and bell.talk:
                    await _overhear(hall, id, bell)
                if version != sent:
                    sent = version
                    yield News("version", version)
                if page and bell.company:
                    bell.company = False
                    yield News("company")
                if time.monotonic() - pulsed >= PULSE:
                    pulsed = time.monotonic()
                    yield News("pulse")
                alarm = self._loop.call_later(pulsed + PULSE - time.monotonic(), bell.set)
                await bell.wait()
                alarm.cancel()

    def announce(self, table_id: str, topic: Topic) -> None:
        """Safe from any thread."""
        if table_id in self._bells:
            self._loop.call_soon_threadsafe(self._hear, table_id, topic)

    def close(self) -> None:
        """End every stream, which would otherwise hold up the server's shutdown."""
        self._closed = True
        for table_id in list(self._bells):
            self.announce(table_id, "game")

    @contextmanager
    def _listening(self, hall: Hall, table_id: str) -> Iterator[Bell]:
        bell, self._hall = Bell(), hall
        self._bells.setdefault(table_id, set()).add(bell)
        if self._lookout is None or self._lookout.done():
            # It works for all streams, so nothing is charged to the one that started it.
            self._lookout = self._loop.create_task(self._look_out(hall), context=Context())
        self._suspect(table_id)  # A bell may have rung since the stream was let in.
        try:
            yield bell
        finally:
            hall.presence.drop(bell)
            self._bells[table_id].remove(bell)
            if not self._bells[table_id]:
                del self._bells[table_id]

    def _hear(self, table_id: str, topic: Topic) -> None:
        self._ring(table_id, topic)
        if topic != "game" or table_id not in self._bells:
            return
        table = self._hall and self._hall.at_hand(table_id)
        if not table or any(b.last >= table.now.history.last for b in self._bells[table_id]):
            self._suspect(table_id)
            return
        if not self._rung:
            self._loop.call_later(LEISURE, self._stirred.set)
        self._rung.add(table_id)

    def _suspect(self, table_id: str) -> None:
        self._rung.add(table_id)
        self._stirred.set()

    def _ring(self, table_id: str, topic: Topic) -> None:
        for bell in self._bells.get(table_id, ()):
            bell.company |= topic == "company"
            bell.game |= topic == "game"
            bell.talk |= topic == "talk"
            bell.set()

    async def _look_out(self, hall: Hall) -> None:
        """Finds what other processes have written, with one query for all the streams."""
        due = self._loop.time() + self._patience
        while self._bells and not self._closed:
            ids, self._rung = self._rung, set()
            self._stirred.clear()
            if self._loop.time() >= due:
                ids, due = set(self._bells), self._loop.time() + self._patience
            seen = {id: min(b.last for b in self._bells[id]) for id in ids if id in self._bells}
            with suppress(StoreError):
                for id in await run_in_threadpool(_catch_up, hall, seen) if seen else ():
                    self._ring(id, "game")
            await asyncio.sleep(BREATH)
            with suppress(TimeoutError):
                async with asyncio.timeout_at(due):
                    await self._stirred.wait()


def _catch_up(hall: Hall, seen: dict[str, int]) -> list[str]:
    """Bring in the tables whose logs have grown or gone, and give their ids."""
    last = hall.store.last_entries(list(seen))
    behind = [id for id in seen if last.get(id) != seen[id]]
    for id in behind:
        table = hall.at_hand(id)
        try:
            if table is not None and table.now.history.last != last.get(id):
                hall.open(id)
        except (NoSuchTable, StoreError):
            pass
        except Exception:
            log.exception("A watched table could not be read.")
    for id in seen:
        hall.wake(id)
    return behind


async def _look(
    hall: Hall, id: str, bell: Bell, papers_for: Callable[[Table], Papers]
) -> int | None:
    """The version that the stream may know of, or None if it must end."""
    try:
        table = hall.at_hand(id) or await run_in_threadpool(hall.open, id)
    except (NoSuchTable, Damaged):
        return None
    now = table.now
    if bell.notes != len(now.history.notes):  # No place changes hands without a note.
        bell.papers = await run_in_threadpool(papers_for, table)
        bell.notes, bell.talk = len(now.history.notes), True
    if (access := now.access(bell.papers)) is None:
        return None
    hall.presence.hold(bell, id, (*access.places, HOST) if access.host else access.places)
    bell.last = now.history.last
    return now.history.version(access.viewer)


async def _overhear(hall: Hall, id: str, bell: Bell) -> None:
    """Only those who may read a message learn that one was sent, or when."""

    def count() -> int:
        now = (hall.at_hand(id) or hall.open(id)).now
        access = now.access(bell.papers)
        return len(heard_by(hall.store, id, now.history, access)) if access else 0

    bell.talk = False
    try:
        heard = await run_in_threadpool(count)
    except (NoSuchTable, StoreError):
        bell.talk = True
    else:
        bell.company |= bell.heard not in (None, heard)
        bell.heard = heard
