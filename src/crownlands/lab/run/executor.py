"""Shares a playtest's games among workers. The results come in order, whoever played them."""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager
from itertools import islice
from multiprocessing.context import SpawnContext, SpawnProcess
from typing import Any, NamedTuple

import msgspec

from crownlands.lab.run.plan import PlaytestPlan
from crownlands.lab.run.playing import GameResult, Task, play_batch

BATCH_SECONDS = 0.3
"""Long enough to make handing out work cheap, and short enough for progress to be seen."""
MAX_BATCH = 50
AHEAD = 6
"""Batches handed out for each worker. It bounds the results that wait in memory."""
MAX_JOBS = 61 if sys.platform == "win32" else 256


class WorkerFailed(Exception):
    """The workers could not go on. The message says why."""


class GameExecutor(NamedTuple):
    """Where games are played: a pool of `size` workers, or this process if there is no pool."""

    pool: Executor | None = None
    size: int = 1


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def local_executor(jobs: int | None = None, *, background: bool = False) -> Iterator[GameExecutor]:
    """Start `jobs` worker processes, or none if that is 1.

    In the `background`, games are always played by other processes, at a low priority.
    """
    jobs = min(jobs or cores(), MAX_JOBS)
    if jobs == 1 and not background:
        yield GameExecutor()
        return
    context = _TrackingContext()
    pool = ProcessPoolExecutor(jobs, context, _init_worker, (background,))
    try:
        with _ctrl_c_held():
            for _ in range(jobs):
                pool.submit(int)
        yield GameExecutor(pool, jobs)
    finally:
        for worker in context.workers:
            if worker.is_alive():
                worker.terminate()
        pool.shutdown(cancel_futures=True)


class _TrackingContext(SpawnContext):
    """Notes a pool's workers, which the pool itself cannot stop before Python 3.14."""

    def __init__(self) -> None:
        self.workers: list[SpawnProcess] = []

    def Process(self, *args: Any, **options: Any) -> SpawnProcess:  # type: ignore[override]
        self.workers.append(SpawnProcess(*args, **options))
        return self.workers[-1]


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """Block Ctrl-C for a while. Workers inherit the mask, and so are safe while they start."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _init_worker(background: bool) -> None:
    """Make a new worker leave Ctrl-C to its parent, and end when its parent does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if background and hasattr(os, "nice"):
        os.nice(19)

    def follow_parent() -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        parent.join()
        os._exit(1)

    threading.Thread(target=follow_parent, daemon=True).start()


def results(
    plans: Sequence[PlaytestPlan],
    games: int,
    executor: GameExecutor,
    cancelled: Callable[[], bool] = lambda: False,
) -> Iterator[list[GameResult]]:
    """For each game number, that game of every plan. Cancelling keeps what has been finished."""
    packed = tuple(map(msgspec.json.encode, plans))
    return results_of(((packed, number) for number in range(games)), games, executor, cancelled)


def results_of(
    tasks: Iterator[Task], count: int, executor: GameExecutor, cancelled: Callable[[], bool]
) -> Iterator[list[GameResult]]:
    """The games of each of `count` tasks. After cancelling, some tasks may be left out."""
    if executor.pool is None:
        for task in tasks:
            if cancelled():
                return
            yield from play_batch([task])
        return
    pending: deque[Future[list[list[GameResult]]]] = deque()
    handed, done, began = 0, 0, time.monotonic()
    with _reporting_failure(executor.pool, pending):
        while (pending or handed < count) and not cancelled():
            while handed < count and len(pending) < AHEAD * executor.size:
                pace = done / executor.size / (time.monotonic() - began + 1e-9)
                most = min(MAX_BATCH, pace * BATCH_SECONDS, (count - handed) / (4 * executor.size))
                size = max(1, int(most))
                pending.append(executor.pool.submit(play_batch, [*islice(tasks, size)]))
                handed += size
            if wait([pending[0]], timeout=0.1).done:
                batch = pending.popleft().result()
                done += len(batch)
                yield from batch
        for future in pending:
            if future.done() and not (future.cancelled() or future.exception()):
                yield from future.result()


def results_by_plan(
    plans: Sequence[PlaytestPlan], games: int, executor: GameExecutor
) -> list[list[GameResult]]:
    """For each plan, its games. Workers take whole plans, which suits many plans of few games."""
    packed = map(msgspec.json.encode, plans)
    jobs: list[list[Task]] = [[((plan,), number) for number in range(games)] for plan in packed]
    if executor.pool is None:
        batches = list(map(play_batch, jobs))
    else:
        pending = [executor.pool.submit(play_batch, job) for job in jobs]
        with _reporting_failure(executor.pool, pending):
            batches = [future.result() for future in pending]
    return [[game for (game,) in batch] for batch in batches]


def uncrashed_results(
    plan: PlaytestPlan, games: int, executor: GameExecutor
) -> Iterator[GameResult]:
    """One plan's games, for a measurement that a crash would spoil. Raises GameCrashed."""
    return (game.uncrashed() for (game,) in results([plan], games, executor))


@contextmanager
def _reporting_failure(pool: Executor, pending: Iterable[Future[Any]]) -> Iterator[None]:
    """Turn a worker's error into WorkerFailed, and cancel what is still pending at the end."""
    try:
        yield
    except BrokenExecutor:
        raise WorkerFailed(
            "A worker process died: it was killed, ran out of memory, or a bot ended it."
        ) from None
    except Exception as error:
        raise WorkerFailed(f"A worker failed: {type(error).__name__}: {error}"[:500]) from error
    finally:
        # A local pool cancels its own as it closes. Python 3.11's would print a traceback if its
        # workers were stopped while it held a future that someone else had cancelled.
        if not isinstance(pool, ProcessPoolExecutor):
            for future in pending:
                future.cancel()
