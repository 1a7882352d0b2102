"""A table's event streams, and waking them when it changes."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import contextmanager, suppress

from fastapi.concurrency import run_in_threadpool
from fastapi.sse import ServerSentEvent

from crownlands.tables.access import Papers
from crownlands.tables.errors import NoSuchTable, StoreError
from crownlands.tables.hall import Hall, Topic
from crownlands.tables.table import Table

PULSE = 20.0
"""Seconds between signs of life to a page, which reconnects if it misses two."""


class Bell(asyncio.Event):
    company = False
    """Whether it has rung for the talk, or for who is present."""


class Streams:
    def __init__(self, patience: float) -> None:
        """No bell rings for what another process writes, so streams look again after `patience`."""
        self._patience = patience
        self._closed = False
        self._loop = asyncio.get_running_loop()
        self._bells: dict[str, set[Bell]] = {}

    async def events(
        self, hall: Hall, id: str, papers_for: Callable[[Table], Papers], *, page: bool
    ) -> AsyncIterator[ServerSentEvent]:
        """It ends when the papers are no longer good. A page also hears of the company."""
        sent, pulsed = -1, time.monotonic()
        papers, notes = Papers(""), -1
        with self._listening(hall, id) as bell:
            while not self._closed:
                bell.clear()
                try:
                    table = await run_in_threadpool(hall.open, id)
                    now = table.now
                    if notes != len(now.history.notes):  # No place changes hands without a note.
                        papers = await run_in_threadpool(papers_for, table)
                        notes = len(now.history.notes)
                    if (access := now.access(papers)) is None:
                        return
                    hall.presence.hold(bell, id, access.places)
                    version = now.history.version(access.viewer)
                except NoSuchTable:
                    return
                except StoreError:
                    version = sent
                if version != sent:
                    sent = version
                    yield ServerSentEvent(data={"version": version}, id=str(version), retry=1000)
                if page and (bell.company or time.monotonic() - pulsed > PULSE):
                    kind, bell.company = "company" if bell.company else "pulse", False
                    pulsed = time.monotonic()
                    yield ServerSentEvent(data={}, event=kind)
                with suppress(TimeoutError):
                    await asyncio.wait_for(bell.wait(), self._patience)

    def announce(self, table_id: str, topic: Topic) -> None:
        """Safe from any thread."""
        if table_id in self._bells:
            self._loop.call_soon_threadsafe(self._ring, table_id, topic)

    def close(self) -> None:
        """End every stream, which would otherwise hold up the server's shutdown."""
        self._closed = True
        for table_id in list(self._bells):
            self.announce(table_id, "game")

    @contextmanager
    def _listening(self, hall: Hall, table_id: str) -> Iterator[Bell]:
        bell = Bell()
        self._bells.setdefault(table_id, set()).add(bell)
        try:
            yield bell
        finally:
            hall.presence.drop(bell)
            self._bells[table_id].remove(bell)
            if not self._bells[table_id]:
                del self._bells[table_id]

    def _ring(self, table_id: str, topic: Topic) -> None:
        for bell in self._bells.get(table_id, ()):
            bell.company |= topic == "company"
            bell.set()
