"""Saves together the moves that arrive together, so that they share one wait for the disk."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from queue import SimpleQueue
from typing import NamedTuple

from crownlands.tables.errors import Clash
from crownlands.tables.store import Change, Store

MOST = 200
"""Changes in one transaction."""


class _Waiting(NamedTuple):
    id: str
    change: Change
    then: Callable[[], None]
    saved: Future[bool]


class Commits:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._queue: SimpleQueue[_Waiting | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="commits", daemon=True)
        self._thread.start()

    def add(self, id: str, change: Change, then: Callable[[], None]) -> Future[bool]:
        """True once the change is durable and `then` has run; False if it clashed."""
        saved: Future[bool] = Future()
        saved.set_running_or_notify_cancel()
        self._queue.put(_Waiting(id, change, then, saved))
        return saved

    def close(self) -> None:
        self._queue.put(None)
        self._thread.join()

    def _run(self) -> None:
        while True:
            taken = [self._queue.get()]
            while len(taken) < MOST and not self._queue.empty():
                taken.append(self._queue.get())
            batch: dict[str, _Waiting] = {}
            for each in filter(None, taken):
                if batch.setdefault(each.id, each) is not each:
                    each.saved.set_result(False)
            if batch:
                self._save(list(batch.values()))
            if None in taken:
                return

    def _save(self, batch: list[_Waiting]) -> None:
        try:
            self._store.append_all({each.id: each.change for each in batch})
        except Clash:
            if len(batch) == 1:
                batch[0].saved.set_result(False)
            else:
                self._save(batch[: len(batch) // 2])
                self._save(batch[len(batch) // 2 :])
        except Exception as error:
            for each in batch:
                each.saved.set_exception(error)
        else:
            for each in batch:
                try:
                    each.then()
                except Exception as error:
                    each.saved.set_exception(error)
                else:
                    each.saved.set_result(True)
