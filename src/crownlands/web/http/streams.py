"""Server-sent events about tables, and waking the streams that follow one when it changes."""

import asyncio
import logging
import time
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Container, Iterable, Iterator
from contextlib import aclosing, contextmanager, suppress
from contextvars import Context
from typing import NamedTuple

import msgspec
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse
from fastapi.sse import KEEPALIVE_COMMENT, format_sse_event

from crownlands.storage.errors import Damaged, NoSuchTable, StoreError
from crownlands.storage.pubsub import Topic
from crownlands.tables.access.grants import HOST, Credentials
from crownlands.tables.chat import heard_by
from crownlands.tables.service import TableService
from crownlands.tables.table import Table

PULSE = 15.0
"""Seconds between signs of life. A page that hears none for long reconnects."""
POLL_GAP = 0.01
"""The fewest seconds between polls of the database, however many notifications come."""
LAZY_POLL = 0.25
"""Seconds until the poll, after a notification that this process's own move explains."""

log = logging.getLogger(__name__)

CredentialsAt = Callable[[Table], Credentials]


class EventStream(StreamingResponse):
    """A response of server-sent events. FastAPI's own costs two more tasks and two queues."""

    media_type = "text/event-stream"

    def __init__(self, events: AsyncIterator[bytes], status_code: int = 200) -> None:
        super().__init__(events, status_code, {"X-Accel-Buffering": "no"})


class _Update(NamedTuple):
    """What a stream tells of one table: a "version", "players", a "pulse", or "ended"."""

    kind: str
    version: int | None = None


_ENDED = _Update("ended")


class _Subscriber(asyncio.Event):
    """One stream's interest in one table, which is set to wake the stream.

    It does not hold the table, so an idle one leaves memory while it is watched.
    """

    def __init__(
        self,
        service: TableService,
        id: str,
        credentials_at: CredentialsAt,
        address: str | None,
        *,
        away: bool = False,
    ) -> None:
        """A tab that is `away` hears of changes, but its player is not counted as present."""
        super().__init__()
        self._away = away
        self.service, self.id, self._address = service, id, address
        self._credentials_at, self._credentials = credentials_at, Credentials("")
        self.changed: set[Topic] = {"game"}
        """The topics that the stream has yet to look at."""
        self.last = -1
        """The last entry that it has taken in."""
        self._notes = -1
        self._messages: int | None = None

    @property
    def linked(self) -> bool:
        return self._credentials.linked

    def open_table(self) -> Table:
        return self.service.open(self.id, self._address)

    async def version(self) -> int | None:
        """The version that the stream may know of, or None if it must end."""
        try:
            table = self.service.in_memory(self.id) or await run_in_threadpool(self.open_table)
        except (NoSuchTable, Damaged):
            return None
        state = table.state
        # No place changes hands without a note, unless a linked device is cut off.
        noted = self._notes != len(state.history.notes)
        if noted or self.linked:
            self._credentials = await run_in_threadpool(self._credentials_at, table)
        if noted:
            self._notes = len(state.history.notes)
            self.changed.add("talk")
        if (access := state.access(self._credentials)) is None:
            return None
        roles = (*access.places, HOST) if access.host else access.places
        self.service.presence.hold(self, self.id, () if self._away else roles)
        self.last = state.history.last
        return state.history.version(access.viewer)

    async def check_talk(self) -> None:
        """Mark the players' panel as changed, but only by a message that this visitor may read."""
        self.changed.remove("talk")
        try:
            count = await run_in_threadpool(self._count_messages)
        except (NoSuchTable, StoreError):
            self.changed.add("talk")
        else:
            if self._messages not in (None, count):
                self.changed.add("players")
            self._messages = count

    def _count_messages(self) -> int:
        state = (self.service.in_memory(self.id) or self.open_table()).state
        access = state.access(self._credentials)
        return len(heard_by(self.service.store, self.id, state.history, access)) if access else 0


class Streams:
    """All the open event streams of one server process. It lives on the event loop."""

    def __init__(self, poll_every: float) -> None:
        """A notification may be lost, so logs are also polled every so many seconds."""
        self._poll_every = poll_every
        self._closed = False
        self._loop = asyncio.get_running_loop()
        self._subscribers: dict[str, set[_Subscriber]] = {}
        self._to_poll: set[str] = set()
        """Tables that may have been written to by another process."""
        self._poll_now = asyncio.Event()
        self._poller: asyncio.Task[None] | None = None

    async def events(
        self,
        service: TableService,
        id: str,
        credentials_at: CredentialsAt,
        page: bool,
        address: str | None = None,
    ) -> AsyncIterator[bytes]:
        """One table's versions, until the credentials fail. A `page` also hears of the players."""
        subscriber = _Subscriber(service, id, credentials_at, address)
        async with aclosing(self._updates(subscriber, page)) as updates:
            async for kind, version in updates:
                if kind == "version":
                    data = f'{{"version": {version}}}'
                    yield format_sse_event(data_str=data, id=str(version), retry=1000)
                else:
                    yield format_sse_event(data_str="{}", event=kind) if page else KEEPALIVE_COMMENT

    async def merged(
        self,
        service: TableService,
        ids: Iterable[str],
        credentials_at: CredentialsAt,
        address: str,
        away: Container[str] = (),
    ) -> AsyncIterator[bytes]:
        """The updates of several tables, for a browser's tabs. Each says when it has "ended"."""
        queue: asyncio.Queue[tuple[str, _Update]] = asyncio.Queue(1)
        opening = asyncio.Lock()

        async def follow(id: str) -> None:
            subscriber = _Subscriber(service, id, credentials_at, address, away=id in away)
            try:
                async with opening:  # One at a time, as each may read a whole log.
                    with suppress(NoSuchTable, StoreError):
                        await run_in_threadpool(subscriber.open_table)
                async with aclosing(self._updates(subscriber, page=True)) as updates:
                    async for update in updates:
                        await queue.put((id, update))
            except Exception:
                log.exception("A watched table could not be read.")
            await queue.put((id, _ENDED))

        followers = {id: self._loop.create_task(follow(id)) for id in ids}
        try:
            while followers:
                id, update = await queue.get()
                if self._closed:
                    return
                if update is _ENDED:
                    del followers[id]
                data = msgspec.json.encode({"table": id, **update._asdict()}).decode()
                yield format_sse_event(data_str=data, retry=1000)
        finally:
            for follower in followers.values():
                follower.cancel()

    def announce(self, id: str, topic: Topic) -> None:
        """Wake a table's streams. Safe from any thread."""
        if id in self._subscribers:
            self._loop.call_soon_threadsafe(self._notified, id, topic)

    def close(self) -> None:
        """End every stream, which would otherwise hold up the server's shutdown."""
        self._closed = True
        for id in list(self._subscribers):
            self.announce(id, "game")

    async def _updates(self, subscriber: _Subscriber, page: bool) -> AsyncGenerator[_Update]:
        sent, pulsed, changed = -1, time.monotonic(), subscriber.changed
        with self._subscribed(subscriber):
            while not self._closed:
                subscriber.clear()
                version: int | None = sent
                if "game" in changed:
                    changed.remove("game")
                    with suppress(StoreError):
                        version = await subscriber.version()
                if version is None:
                    return
                if page and "talk" in changed:
                    await subscriber.check_talk()
                if version != sent:
                    sent = version
                    yield _Update("version", version)
                if page and "players" in changed:
                    changed.remove("players")
                    yield _Update("players")
                if time.monotonic() - pulsed >= PULSE:
                    pulsed = time.monotonic()
                    yield _Update("pulse")
                    if subscriber.linked:  # Another process may have cut it off.
                        changed.add("game")
                        continue
                alarm = self._loop.call_later(pulsed + PULSE - time.monotonic(), subscriber.set)
                await subscriber.wait()
                alarm.cancel()

    @contextmanager
    def _subscribed(self, subscriber: _Subscriber) -> Iterator[None]:
        service, id = subscriber.service, subscriber.id
        self._subscribers.setdefault(id, set()).add(subscriber)
        if self._poller is None or self._poller.done():
            # It works for all streams, so nothing is charged to the one that started it.
            self._poller = self._loop.create_task(self._poll(service), context=Context())
        self._to_poll.add(id)  # The table may have changed since the stream was let in.
        self._poll_now.set()
        try:
            yield
        finally:
            service.presence.drop(subscriber)
            self._subscribers[id].remove(subscriber)
            if not self._subscribers[id]:
                del self._subscribers[id]

    def _notified(self, id: str, topic: Topic) -> None:
        self._wake(id, topic)
        if topic != "game" or not (subscribers := self._subscribers.get(id)):
            return
        table = next(iter(subscribers)).service.in_memory(id)
        if not table or any(each.last >= table.state.history.last for each in subscribers):
            self._poll_now.set()
        elif not self._to_poll:
            self._loop.call_later(LAZY_POLL, self._poll_now.set)
        self._to_poll.add(id)

    def _wake(self, id: str, topic: Topic) -> None:
        for subscriber in self._subscribers.get(id, ()):
            subscriber.changed.add(topic)
            subscriber.set()

    async def _poll(self, service: TableService) -> None:
        """Find what other processes have written, with one query for all the streams."""
        due, watched = self._loop.time() + self._poll_every, self._subscribers
        while watched and not self._closed:
            ids, self._to_poll = self._to_poll, set()
            self._poll_now.clear()
            if self._loop.time() >= due:
                ids, due = set(watched), self._loop.time() + self._poll_every
            seen = {id: min(each.last for each in watched[id]) for id in ids if id in watched}
            with suppress(StoreError):
                for id in await run_in_threadpool(_catch_up, service, seen) if seen else ():
                    self._wake(id, "game")
            await asyncio.sleep(POLL_GAP)
            with suppress(TimeoutError):
                async with asyncio.timeout_at(due):
                    await self._poll_now.wait()


def _catch_up(service: TableService, seen: dict[str, int]) -> list[str]:
    """Bring in the tables whose logs have grown or gone, and give their ids."""
    last = service.store.entries.last(list(seen))
    behind = [id for id in seen if last.get(id) != seen[id]]
    for id in behind:
        table = service.in_memory(id)
        try:
            if table is not None and table.state.history.last != last.get(id):
                service.open(id)
        except (NoSuchTable, StoreError):
            pass
        except Exception:
            log.exception("A watched table could not be read.")
    for id in seen:
        service.wake(id)
    return behind
