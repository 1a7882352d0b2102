"""Saves together the moves that arrive together, so that they share one wait for the disk."""

import asyncio
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain
from queue import SimpleQueue
from typing import NamedTuple

from crownlands.storage.store import Store, TableWrite
from crownlands.tables.errors import WriteConflict


class _Waiting(NamedTuple):
    id: str
    change: TableWrite
    then: Callable[[], None]
    saved: asyncio.Future[bool]


_Outcome = tuple[asyncio.Future[bool], bool | Exception]


class BatchWriter:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._queue: SimpleQueue[list[_Waiting]] = SimpleQueue()
        self._gathered: list[_Waiting] = []
        self._thread = threading.Thread(target=self._run, name="commits", daemon=True)
        self._thread.start()

    def add(self, id: str, change: TableWrite, then: Callable[[], None]) -> asyncio.Future[bool]:
        """True once the change is durable and `then` has run; False if it clashed.

        Call it on the server's event loop. `then` runs even if nobody waits any longer.
        """
        loop = asyncio.get_running_loop()
        if not self._gathered:
            loop.call_soon(self._hand_over)
        self._gathered.append(_Waiting(id, change, then, saved := loop.create_future()))
        return saved

    def _hand_over(self) -> None:
        """Once for each round of the loop, as threads that take turns at every move are slow."""
        gathered, self._gathered = self._gathered, []
        self._queue.put(gathered)

    def close(self) -> None:
        self._queue.put([])
        self._thread.join()

    def _run(self) -> None:
        while self._take_batch():
            pass

    def _take_batch(self) -> bool:
        taken = [self._queue.get()]
        while not self._queue.empty():
            taken.append(self._queue.get())
        batch: dict[str, _Waiting] = {}
        outcomes: list[_Outcome] = []
        for each in chain(*taken):
            if batch.setdefault(each.id, each) is not each:
                outcomes.append((each.saved, False))
        if batch:
            outcomes += self._save(list(batch.values()))
            with suppress(RuntimeError):  # The loop has closed.
                outcomes[0][0].get_loop().call_soon_threadsafe(_settle, outcomes)
        return all(taken)

    def _save(self, batch: list[_Waiting]) -> Iterator[_Outcome]:
        try:
            self._store.append_all({each.id: each.change for each in batch})
        except WriteConflict:
            if len(batch) == 1:
                yield batch[0].saved, False
            else:
                yield from self._save(batch[: len(batch) // 2])
                yield from self._save(batch[len(batch) // 2 :])
        except Exception as error:
            for each in batch:
                yield each.saved, error
        else:
            for each in batch:
                try:
                    each.then()
                except Exception as error:
                    yield each.saved, error
                else:
                    yield each.saved, True


def _settle(outcomes: list[_Outcome]) -> None:
    for saved, outcome in outcomes:
        if saved.cancelled():
            continue
        if isinstance(outcome, Exception):
            saved.set_exception(outcome)
        else:
            saved.set_result(outcome)
