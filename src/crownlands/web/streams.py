"""Waking the event streams of a table when it changes."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager


class Streams:
    def __init__(self) -> None:
        self.closed = False
        self._loop = asyncio.get_running_loop()
        self._bells: dict[str, set[asyncio.Event]] = {}

    @contextmanager
    def listening(self, table_id: str) -> Iterator[asyncio.Event]:
        bell = asyncio.Event()
        self._bells.setdefault(table_id, set()).add(bell)
        try:
            yield bell
        finally:
            self._bells[table_id].remove(bell)
            if not self._bells[table_id]:
                del self._bells[table_id]

    def announce(self, table_id: str) -> None:
        """Safe from any thread."""
        if table_id in self._bells:
            self._loop.call_soon_threadsafe(self._ring, table_id)

    def close(self) -> None:
        """End every stream, which would otherwise hold up the server's shutdown."""
        self.closed = True
        for table_id in list(self._bells):
            self.announce(table_id)

    def _ring(self, table_id: str) -> None:
        for bell in self._bells.get(table_id, ()):
            bell.set()
