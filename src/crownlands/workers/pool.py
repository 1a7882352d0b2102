"""Doing slow work once, in a worker process, and keeping the result."""

import threading
import time
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any

from crownlands.core.support.slow import SlowCall, TooSlow
from crownlands.workers.fair_queue import Asker, FairQueue
from crownlands.workers.pickling import pack
from crownlands.workers.process import Closing, Lost, Worker, outcome
from crownlands.workers.results import Results, key_of
from crownlands.workers.ticker import Ticker

PROCESSES = 3
EACH = 2
"""Of the processes, the most that one address may have."""
NICENESS = 5
CROWD = 400
"""With this many waiting, an address that is among them may add no more."""
TICK = 10.0
"""Seconds between looks for idle processes."""


class WorkerPool:
    """Runs `slow` jobs. The asker's own thread waits its turn, and then talks to a worker."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._workers = [Worker(NICENESS) for _ in range(PROCESSES)]
        self._free = self._workers.copy()
        self._queue: FairQueue[Future[Worker]] = FairQueue(PROCESSES, EACH)
        self._waiting: Counter[str] = Counter()
        self._results = Results()
        self._ticker: Ticker | None = None
        """Started with the first job, so that making an app starts nothing."""

    def run(
        self,
        job: SlowCall,
        asker: Asker,
        waiting: Callable[[], AbstractContextManager[object]] = nullcontext,
    ) -> Any:
        """Give the job's result, or raise its error. Any wait is spent inside `waiting()`."""
        if job.small:
            return self._results.run_here(job)
        key = key_of(job)
        if (found := self._results.find(key)) and found.done():
            return found.result()
        with self._counted(asker), waiting():
            if found is None:
                # It is claimed only as it starts, lest others wait on the back of this one's queue.
                with self._worker(asker) as worker:
                    if (found := self._results.claim(key, future := Future[Any]())) is future:
                        self._work(worker, job, key, future)
            return found.result()

    def interrupt(self) -> None:
        """Refuse all work, even what is under way, so that none holds up the server's shutdown."""
        for worker in self._workers:
            worker.interrupt()

    def close(self) -> None:
        if self._ticker is not None:
            self._ticker.close()
        self.interrupt()
        for worker in self._workers:
            worker.stop()

    def _tidy(self) -> None:
        with self._lock:
            for worker in self._free:
                worker.stop_if_idle()

    def _work(self, worker: Worker, job: SlowCall, key: Hashable, future: Future[Any]) -> None:
        try:
            answer = _answer(worker, job)
            future.set_result(outcome(answer))
        except Exception as error:
            self._results.forget(key)
            future.set_exception(error)
        else:
            self._results.keep(key, len(answer))

    @contextmanager
    def _counted(self, asker: Asker) -> Iterator[None]:
        with self._lock:
            if self._waiting[asker.address] and self._waiting.total() >= CROWD:
                raise TooSlow("The server is too busy for that. Try again in a moment.")
            self._waiting[asker.address] += 1
        try:
            yield
        finally:
            with self._lock:
                self._waiting -= Counter([asker.address])

    @contextmanager
    def _worker(self, asker: Asker) -> Iterator[Worker]:
        with self._lock:
            self._ticker = self._ticker or Ticker("pool", TICK, self._tidy)
            self._queue.add(asker, turn := Future[Worker]())
            self._hand_out()
        worker, start = turn.result(), time.monotonic()
        try:
            yield worker
        finally:
            with self._lock:
                self._free.append(worker)
                self._queue.finish(asker, time.monotonic() - start)
                self._hand_out()

    def _hand_out(self) -> None:
        """Give each job that may start the first free worker, so that few processes are started."""
        while turn := self._queue.take():
            worker = min(self._free, key=self._workers.index)
            self._free.remove(worker)
            turn.set_result(worker)


def _answer(worker: Worker, job: SlowCall) -> bytes:
    try:
        return worker.call(pack((job.function, job.args)), job.seconds)
    except Lost:
        reason = f"The server gave up on that after at most {job.seconds:g} seconds."
        raise TooSlow(f"{reason} Try again, or with something smaller.") from None
    except Closing:
        raise TooSlow("The server is stopping.") from None
