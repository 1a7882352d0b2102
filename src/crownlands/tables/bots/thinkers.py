"""Starting, lending and ending the processes in which bots think."""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import msgspec

from crownlands.core.match import Match
from crownlands.tables.bots import thinking
from crownlands.tables.bots.thinking import Mind, Thought

SECONDS = 15.0
"""By the clock, for one move."""
GRACE = 15.0
"""Further seconds for a process to start, or to end itself, before it is killed."""
IDLE = 300.0
"""Seconds after which an unused process ends."""


class Lost(Exception):
    """The process ran out of time, or died."""


class Closing(Exception):
    """The server is stopping, so the bot is not to blame."""


class Thinker:
    """One process, started when it is first needed and again whenever it has gone."""

    def __init__(self) -> None:
        self.used = time.monotonic()
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()
        self._closed = False

    def think(self, mind: Mind, match: Match, *, awaited: bool) -> Thought:
        puzzle = thinking.pose(mind, match, SECONDS, awaited=awaited)
        try:
            return msgspec.json.decode(_ask(self._running(), puzzle), type=Thought)
        except (OSError, ValueError, msgspec.DecodeError) as error:
            self.stop()
            raise (Closing if self._closed else Lost) from error
        finally:
            self.used = time.monotonic()

    def stop(self) -> None:
        process, self._process = self._process, None
        if process is not None:
            with suppress(OSError), process:
                process.kill()
            process.wait()

    def interrupt(self) -> None:
        """For good. Safe while another thread waits for a thought."""
        with self._lock:
            self._closed = True
            if process := self._process:
                process.kill()

    def _running(self) -> subprocess.Popen[bytes]:
        with self._lock:
            if self._closed:
                raise Closing
            if self._process is None or self._process.poll() is not None:
                self.stop()
                self._process = subprocess.Popen(
                    [sys.executable, "-Pc", f"from {thinking.__name__} import serve; serve()"],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
                    start_new_session=True,
                )
                _leave_a_core_free(self._process.pid)
            return self._process


def _leave_a_core_free(pid: int) -> None:
    """A move wakes several threads in turn, and each would wait for a thinker's time slice."""
    if sys.platform == "linux":
        with suppress(OSError):
            if others := sorted(os.sched_getaffinity(0))[1:]:
                os.sched_setaffinity(pid, others)


def _ask(process: subprocess.Popen[bytes], puzzle: bytes) -> bytes:
    assert process.stdin is not None
    assert process.stdout is not None
    guard = threading.Timer(SECONDS + GRACE, process.kill)
    guard.daemon = True
    guard.start()
    try:
        process.stdin.write(puzzle)
        process.stdin.flush()
        return process.stdout.readline()
    finally:
        guard.cancel()


class Thinkers:
    def __init__(self, count: int) -> None:
        self._all = [Thinker() for _ in range(count)]
        self._free = self._all.copy()
        self._lock = threading.Lock()

    @contextmanager
    def lend(self, wanted: Thinker | None) -> Iterator[Thinker]:
        """The wanted one if it is free, or else the first, so that few processes are started."""
        with self._lock:
            thinker = next(t for t in (wanted, *self._all) if t is not None and t in self._free)
            self._free.remove(thinker)
        try:
            yield thinker
        finally:
            with self._lock:
                self._free.append(thinker)

    def stop_idle(self) -> None:
        with self._lock:
            for thinker in self._free:
                if time.monotonic() - thinker.used > IDLE:
                    thinker.stop()

    def interrupt(self) -> None:
        for thinker in self._all:
            thinker.interrupt()

    def stop(self) -> None:
        for thinker in self._all:
            thinker.stop()
