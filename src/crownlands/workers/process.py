"""Starting, calling and ending one worker process."""

import os
import pickle
import subprocess
import sys
import threading
import time
from contextlib import suppress
from typing import Any

from crownlands.workers import child

GRACE = 15.0
"""Seconds beyond a call's own for a process to start, or to end itself, before it is killed."""
IDLE = 300.0
"""Seconds after which an unused process ends."""


class Lost(Exception):
    """The process ran out of time, or died."""


class Closing(Exception):
    """The server is stopping, so the work is not to blame."""


class Worker:
    """One niced process, started when it is first needed and again whenever it has gone."""

    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self._used = time.monotonic()
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = threading.RLock()
        self._closed = False

    def call(self, call: bytes, seconds: float) -> bytes:
        """Run a packed function and arguments, and give the answer for `outcome` to open."""
        try:
            return _exchange(self._running(), call, seconds)
        except (OSError, ValueError, EOFError, pickle.UnpicklingError) as error:
            self.stop()
            raise (Closing if self._closed else Lost) from error
        finally:
            self._used = time.monotonic()

    def stop(self) -> None:
        process, self._process = self._process, None
        if process is not None:
            with suppress(OSError), process:
                process.kill()
            process.wait()

    def stop_if_idle(self) -> None:
        if time.monotonic() - self._used > IDLE:
            self.stop()

    def interrupt(self) -> None:
        """Kill the process and start no other. Safe while another thread waits for an answer."""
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
                self._process = _start(self._niceness)
            return self._process


def outcome(answer: bytes) -> Any:
    """What the function gave. What it raised is raised here."""
    result, error = pickle.loads(answer)
    if error is not None:
        raise error
    return result


def _start(niceness: int) -> subprocess.Popen[bytes]:
    command = [sys.executable, "-Pc", f"from {child.__name__} import serve; serve()"]
    env, pipe = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}, subprocess.PIPE
    if sys.platform == "win32":
        flags = subprocess.BELOW_NORMAL_PRIORITY_CLASS | subprocess.CREATE_NEW_PROCESS_GROUP
        return subprocess.Popen(command, stdin=pipe, stdout=pipe, env=env, creationflags=flags)
    # Its own group keeps Ctrl-C away. Its own session would undo the niceness, as Linux shares
    # the processor evenly among sessions.
    process = subprocess.Popen(command, stdin=pipe, stdout=pipe, env=env, process_group=0)
    with suppress(OSError):
        os.setpriority(os.PRIO_PROCESS, process.pid, os.nice(0) + niceness)
        _leave_a_core_free(process.pid)
    return process


def _leave_a_core_free(pid: int) -> None:
    """Keep a worker off the first core, or each thread that a move wakes would wait for it."""
    if sys.platform == "linux" and (others := sorted(os.sched_getaffinity(0))[1:]):
        os.sched_setaffinity(pid, others)


def _exchange(process: subprocess.Popen[bytes], call: bytes, seconds: float) -> bytes:
    assert process.stdin is not None
    assert process.stdout is not None
    guard = threading.Timer(seconds + GRACE, process.kill)
    guard.daemon = True
    guard.start()
    try:
        pickle.dump((seconds, call), process.stdin)
        process.stdin.flush()
        answer: bytes = pickle.load(process.stdout)
        return answer
    finally:
        guard.cancel()
