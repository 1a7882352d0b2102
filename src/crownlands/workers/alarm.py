"""A background thread that sleeps until its next chore is due."""

import logging
import math
import threading
import time
from collections.abc import Callable

log = logging.getLogger(__name__)

LONGEST = 60.0
"""The most seconds between calls. A computer may be suspended, and a notification may be lost."""


class Alarm:
    """Calls `chore` at once, and then at the Unix time that it returns or that `wake` asks for."""

    def __init__(self, name: str, chore: Callable[[], float | None]) -> None:
        """Nothing is called before `start`. The chore returns None if nothing is due."""
        self.closed = False
        self._chore = chore
        self._due = 0.0
        self._changed = threading.Condition()
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)

    def start(self) -> None:
        self._thread.start()

    def wake(self, at: float = 0.0) -> None:
        """Have the chore called no later than `at`, even if it is running. This never blocks."""
        with self._changed:
            if at < self._due:
                self._due = at
                self._changed.notify()

    def close(self) -> None:
        self.closed = True
        self.wake()
        self._thread.join()

    def _run(self) -> None:
        while self._sleep():
            try:
                if (at := self._chore()) is not None:
                    self.wake(at)
            except Exception:
                log.exception("The %s thread failed, and will try again.", self._thread.name)

    def _sleep(self) -> bool:
        """Wait until the chore is due, and say whether to go on."""
        latest = time.monotonic() + LONGEST
        with self._changed:
            while not self.closed:
                if (left := min(self._due - time.time(), latest - time.monotonic())) <= 0:
                    self._due = math.inf
                    return True
                self._changed.wait(left)
        return False
