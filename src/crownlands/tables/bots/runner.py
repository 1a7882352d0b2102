"""Bots at live tables. Tables take turns at a few processes, those where a person waits first."""

import logging
import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from crownlands.storage.errors import Damaged, NoSuchTable, StoreError
from crownlands.tables.bots.bot_run import BotRun, is_quiet
from crownlands.tables.bots.worker import BotWorker
from crownlands.tables.change import Actor
from crownlands.tables.state import ALONE
from crownlands.tables.table import Table
from crownlands.workers.fair_queue import LOCAL, Asker, FairQueue
from crownlands.workers.process import Closing

log = logging.getLogger(__name__)

QUICK, SLOW, UNAWAITED = 1, 5, 10
"""The niceness of each lane's processes: for quick bots that a person waits for, for slow bots
that a person waits for, and for bots that play on their own. Any nicer, and they would run out of
time whenever the computer is busy with something else."""
AT_ONCE = 3
"""Tables in one lane whose bots may think at the same time."""
EACH = 2 if (os.cpu_count() or 1) > 2 else 1
"""Of those, the most for one visitor's address. On two cores, all processes share one."""
BURST = 0.5
"""Seconds of moves at one table before the other tables get their turn."""
UNWATCHED = 2000
"""Moves after which bots wait until someone looks at the table, as some games never end."""
LONG = 50
"""Moves in a row after which a table's bots give way to people who are moving elsewhere."""
SHARE = 0.15
"""Of a core, for the server's own work on all the moves that give way."""
RECENT = 0.25
"""Seconds after a person's move for which bots give way."""


@dataclass
class _Job:
    """A table whose bots have moves to make."""

    run: BotRun
    asker: Asker
    moves: int = UNWATCHED
    woken: bool = False
    """Whether the table was woken again during its turn."""
    worker: BotWorker | None = None
    """The process that has its bots' plans."""


class _Lane:
    """Processes of one niceness, and the tables that wait for them."""

    def __init__(self, niceness: int) -> None:
        self.workers = [BotWorker(niceness) for _ in range(AT_ONCE)]
        self.free = self.workers.copy()
        self.queue: FairQueue[_Job] = FairQueue(AT_ONCE, EACH)

    def lend(self, wanted: BotWorker | None) -> BotWorker:
        """The wanted one if it is free, or else the first, so that few processes are started."""
        worker = next(t for t in (wanted, *self.workers) if t is not None and t in self.free)
        self.free.remove(worker)
        return worker


class BotRunner:
    """Plays the bots of every table. None is ever interrupted, so each kind has a lane."""

    def __init__(self) -> None:
        self._lanes = {niceness: _Lane(niceness) for niceness in (QUICK, SLOW, UNAWAITED)}
        self._pool = ThreadPoolExecutor(len(self._lanes) * AT_ONCE, thread_name_prefix="bot")
        self._lock = threading.Lock()
        self._jobs: dict[str, _Job] = {}
        self._addresses: WeakKeyDictionary[Table, str] = WeakKeyDictionary()
        """Who first opened each table. A later visitor cannot drag it into their own queue."""
        self._unsaved: list[_Job] = []
        """Those that wait for the database to come back."""
        self._failing = False
        self._closed = False
        self._person_moved = -RECENT

    def changed(self, table: Table, by: Actor) -> None:
        """Take note of a saved change. A bot's own needs no waking, as its job goes on."""
        if by.kind == "person":
            self._person_moved = time.monotonic()
        if by.kind != "bot":
            self.wake(table)

    def wake(self, table: Table, address: str | None = None) -> None:
        """Make any moves that are due. They are charged to the first visitor's `address`."""
        if address is not None:
            self._addresses.setdefault(table, address)
        if is_quiet(table):
            return
        with self._lock:
            if table.id in self._jobs:
                self._jobs[table.id].woken = True
                return
            job = _Job(BotRun(table), Asker(self._addresses.get(table, LOCAL), table.id))
            self._jobs[table.id] = job
            self._enqueue(job)

    def tidy(self) -> None:
        """Try again where a move was not saved, and end processes that nobody needs."""
        with self._lock:
            while self._unsaved:
                self._enqueue(self._unsaved.pop())
            for lane in self._lanes.values():
                for worker in lane.free:
                    worker.stop_if_idle()

    def close(self) -> None:
        with self._lock:
            self._closed = True
        workers = [worker for lane in self._lanes.values() for worker in lane.workers]
        for worker in workers:
            worker.interrupt()
        self._pool.shutdown(cancel_futures=True)
        for worker in workers:
            worker.stop()

    def _lane_of(self, run: BotRun) -> _Lane:
        if run.made > ALONE or not run.has_people:
            return self._lanes[UNAWAITED]
        return self._lanes[SLOW if run.is_slow else QUICK]

    def _enqueue(self, job: _Job) -> None:
        lane = self._lane_of(job.run)
        lane.queue.add(job.asker, job)
        self._start_next(lane)

    def _start_next(self, lane: _Lane) -> None:
        while not self._closed and (job := lane.queue.take()):
            job.worker = lane.lend(job.worker)
            self._pool.submit(self._run, job, lane, job.worker)

    def _run(self, job: _Job, lane: _Lane, worker: BotWorker) -> None:
        start, saved = time.monotonic(), True
        try:
            self._play(job, lane, worker, start + BURST)
            self._failing = False
        except (NoSuchTable, Damaged, Closing):
            job.moves = 0
        except StoreError as error:
            if not self._failing:
                log.error("A bot's move was not saved, and will be tried again. %s", error)
            self._failing, saved = True, False
        except Exception:
            job.moves = 0
            log.exception("The bots of a table have stopped.")
        with self._lock:
            lane.free.append(worker)
            lane.queue.finish(job.asker, time.monotonic() - start)
            if job.woken:
                job.moves, job.woken = UNWATCHED, False
            if not saved:
                self._unsaved.append(job)
            elif job.moves:
                self._enqueue(job)
            else:
                del self._jobs[job.asker.table]
            self._start_next(lane)

    def _play(self, job: _Job, lane: _Lane, worker: BotWorker, until: float) -> None:
        run = job.run
        while job.moves and not self._closed and time.monotonic() < until:
            start = time.thread_time()
            job.moves = job.moves - 1 if run.move_once(worker) else 0
            gives_way = run.made > LONG or lane is self._lanes[UNAWAITED]
            if gives_way and time.monotonic() - self._person_moved < RECENT:
                rivals = sum(AT_ONCE - len(each.free) for each in self._lanes.values())
                time.sleep(min(BURST, (time.thread_time() - start) * rivals / SHARE))
            if self._lane_of(run) is not lane:
                return
