"""A queue that serves first whoever has had least done for them lately."""

from collections import Counter
from time import monotonic
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")

WEIGHT = 10
"""A second of work counts against its asker for this many seconds."""
MEMORY = 60.0
"""The longest that past work counts against anyone, in seconds."""
LOCAL = "local"
"""The address of the server's own computer."""


class Asker(NamedTuple):
    """Who is charged for work."""

    address: str = LOCAL
    table: str = ""


class FairQueue(Generic[T]):
    """Orders work by address, then by table, then by arrival. Its user does the locking.

    A table runs one thing at a time, and an address `each`, so that none can fill the places. The
    server's own computer may run two.
    """

    def __init__(self, places: int, each: int) -> None:
        self._places, self._each = places, each
        self._waiting: list[tuple[Asker, T]] = []
        self._running: list[Asker] = []
        self._clear_at: dict[str | Asker, float] = {}
        """When each address and each table will have no past work counted against it."""

    def add(self, asker: Asker, item: T) -> None:
        self._waiting.append((asker, item))

    def take(self) -> T | None:
        """The next that may start, if any. It holds its place until `finish`."""
        if not self._waiting or len(self._running) >= self._places:
            return None
        now, running = monotonic(), Counter(asker.address for asker in self._running)
        ready = [
            (running[asker.address], self._owed(asker.address, now), self._owed(asker, now), n)
            for n, (asker, _) in enumerate(self._waiting)
            if running[asker.address] < self._share(asker.address) and asker not in self._running
        ]
        if not ready:
            return None
        asker, item = self._waiting.pop(min(ready)[-1])
        self._running.append(asker)
        return item

    def finish(self, asker: Asker, seconds: float) -> None:
        """Give a place back, and charge for the time that it was held."""
        self._running.remove(asker)
        now = monotonic()
        self._clear_at = {key: at for key, at in self._clear_at.items() if at > now}
        for key in (asker.address, asker):
            self._clear_at[key] = now + min(MEMORY, self._owed(key, now) + seconds * WEIGHT)

    def _share(self, address: str) -> int:
        return max(self._each, 2) if address == LOCAL else self._each

    def _owed(self, key: str | Asker, now: float) -> float:
        return max(0.0, self._clear_at.get(key, now) - now)
