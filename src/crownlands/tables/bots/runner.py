"""Bots at live tables. Tables take turns at a few processes, those where a person waits first."""

import logging
import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from crownlands.tables.bots.bot_run import BotRun, is_quiet
from crownlands.tables.bots.pool import BotWorker
from crownlands.tables.errors import Damaged, NoSuchTable, StoreError
from crownlands.tables.table import Table
from crownlands.workers.fair_queue import LOCAL, Asker, FairQueue, asking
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
ALONE = 500
"""Moves in a row after which the people at a table are taken to be out of the game."""
SHARE = 0.15
"""Of a core, for the server's own work on all the moves that give way."""
RECENT = 0.25


@dataclass
class _Job:
    """A table whose bots have moves to make."""

    run: BotRun
    asker: Asker
    moves: int = UNWATCHED
    woken: bool = False
    """Whether the table was woken again during its turn."""
    thinker: BotWorker | None = None
    """The process that has its bots' plans."""


class _Lane:
    """Processes of one niceness, and the tables that wait for them."""

    def __init__(self, niceness: int) -> None:
        self.thinkers = [BotWorker(niceness) for _ in range(AT_ONCE)]
        self.free = self.thinkers.copy()
        self.queue: FairQueue[_Job] = FairQueue(AT_ONCE, EACH)

    def lend(self, wanted: BotWorker | None) -> BotWorker:
        """The wanted one if it is free, or else the first, so that few processes are started."""
        thinker = next(t for t in (wanted, *self.thinkers) if t is not None and t in self.free)
        self.free.remove(thinker)
        return thinker


class BotRunner:
    """Plays the bots of every table. A thought is never interrupted, so each kind has a lane."""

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

    def changed(self, table: Table) -> None:
        if not threading.current_thread().name.startswith("bot"):
            self._person_moved = time.monotonic()
        self.wake(table)

    def wake(self, table: Table) -> None:
        if asker := asking.get():
            self._addresses.setdefault(table, asker.address)
        if is_quiet(table) or threading.current_thread().name.startswith("bot"):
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
                for thinker in lane.free:
                    thinker.stop_if_idle()

    def close(self) -> None:
        with self._lock:
            self._closed = True
        thinkers = [thinker for lane in self._lanes.values() for thinker in lane.thinkers]
        for thinker in thinkers:
            thinker.interrupt()
        self._pool.shutdown(cancel_futures=True)
        for thinker in thinkers:
            thinker.stop()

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
            job.thinker = lane.lend(job.thinker)
            self._pool.submit(self._run, job, lane, job.thinker)

    def _run(self, job: _Job, lane: _Lane, thinker: BotWorker) -> None:
        start, saved = time.monotonic(), True
        try:
            self._play(job, lane, thinker, start + BURST)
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
            lane.free.append(thinker)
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

    def _play(self, job: _Job, lane: _Lane, thinker: BotWorker, until: float) -> None:
        run = job.run
        while job.moves and not self._closed and time.monotonic() < until:
            start = time.thread_time()
            job.moves = job.moves - 1 if run.move_once(thinker) else 0
            gives_way = run.made > LONG or lane is self._lanes[UNAWAITED]
            if gives_way and time.monotonic() - self._person_moved < RECENT:
                rivals = sum(AT_ONCE - len(each.free) for each in self._lanes.values())
                time.sleep(min(BURST, (time.thread_time() - start) * rivals / SHARE))
            if self._lane_of(run) is not lane:
                return
