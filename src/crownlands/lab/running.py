"""Sharing a playtest's games among workers. The results come in order, whoever played them."""

import multiprocessing
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager
from typing import NamedTuple

import msgspec

from crownlands.lab.plan import Plan
from crownlands.lab.playing import Result, play_batch

BATCH_SECONDS = 0.3
"""Long enough to make handing out work cheap, and short enough for progress to be seen."""
MAX_BATCH = 50
AHEAD = 6
"""Batches handed out for each worker. It bounds the results that wait in memory."""


class Crew(NamedTuple):
    """With no executor, this process plays."""

    executor: Executor | None = None
    size: int = 1


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def local_crew(jobs: int | None = None) -> Iterator[Crew]:
    jobs = jobs or cores()
    if jobs == 1:
        yield Crew()
        return
    before = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _enlist)
    try:
        yield Crew(pool, jobs)
    finally:
        for worker in set(multiprocessing.active_children()) - before:
            worker.terminate()
        pool.shutdown(cancel_futures=True)


def _enlist() -> None:
    """Ctrl-C is the parent's to handle, and a worker never outlives it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def follow_parent() -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        parent.join()
        os._exit(1)

    threading.Thread(target=follow_parent, daemon=True).start()


def results(
    plans: Sequence[Plan], games: int, crew: Crew, cancelled: Callable[[], bool] = lambda: False
) -> Iterator[list[Result]]:
    """For each game number, that game of every plan. Cancelling keeps what has been finished."""
    packed = tuple(map(msgspec.json.encode, plans))
    if crew.executor is None:
        for number in range(games):
            if cancelled():
                return
            yield from play_batch(packed, range(number, number + 1))
        return
    pending: deque[Future[list[list[Result]]]] = deque()
    handed, done, began = 0, 0, time.monotonic()
    try:
        while (pending or handed < games) and not cancelled():
            while handed < games and len(pending) < AHEAD * crew.size:
                pace = done / crew.size / (time.monotonic() - began + 1e-9)
                most = min(MAX_BATCH, pace * BATCH_SECONDS, (games - handed) / (4 * crew.size))
                numbers = range(handed, handed + max(1, int(most)))
                pending.append(crew.executor.submit(play_batch, packed, numbers))
                handed = numbers.stop
            if wait([pending[0]], timeout=0.1).done:
                batch = pending.popleft().result()
                done += len(batch)
                yield from batch
        for future in [each for each in pending if each.done() and not each.exception()]:
            yield from future.result()
    finally:
        for future in pending:
            future.cancel()
