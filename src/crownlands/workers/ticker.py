"""A background thread that repeats a chore."""

import threading
from collections.abc import Callable


class Ticker:
    """Calls `chore` every so many seconds, on a thread of its own, until it is closed."""

    def __init__(self, name: str, seconds: float, chore: Callable[[], None]) -> None:
        self.closed = threading.Event()

        def run() -> None:
            while not self.closed.wait(seconds):
                chore()

        self._thread = threading.Thread(target=run, name=name, daemon=True)
        self._thread.start()

    def close(self) -> None:
        self.closed.set()
        self._thread.join()
