"""The results of slow work, kept so that it is done once."""

import hashlib
import threading
from collections import OrderedDict
from collections.abc import Hashable
from concurrent.futures import Future
from typing import Any

from crownlands.core.support.slow import SlowCall
from crownlands.workers.pickling import pack

KEPT = 500
KEPT_BYTES = 16 * 2**20
"""Of results, as pickled."""


def key_of(job: SlowCall) -> Hashable:
    """What equal jobs have in common, or None if the result is not to be shared."""
    if not job.keep:
        return None
    return job.function, hashlib.sha256(pack(job.args)).digest() if job.key is None else job.key


class Results:
    """The results that are kept or under way. The one unused for longest is forgotten first."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._futures: OrderedDict[Hashable, Future[Any]] = OrderedDict()
        self._sizes: dict[Hashable, int] = {}

    def run_here(self, job: SlowCall) -> Any:
        """Do the job in this thread, unless its result is kept."""
        key = key_of(job)
        if (found := self.find(key)) and found.done():
            return found.result()
        result = job.function(*job.args)
        if key is not None and self.claim(key, future := Future[Any]()) is future:
            future.set_result(result)
            self.keep(key, len(pack(result)))
        return result

    def find(self, key: Hashable) -> Future[Any] | None:
        with self._lock:
            if key in self._futures:
                self._futures.move_to_end(key)
            return self._futures.get(key)

    def claim(self, key: Hashable, future: Future[Any]) -> Future[Any]:
        """Register the future and give it back, or give another if the same work has begun."""
        with self._lock:
            return future if key is None else self._futures.setdefault(key, future)

    def keep(self, key: Hashable, size: int) -> None:
        """Count a finished result against the room that there is."""
        with self._lock:
            if size > KEPT_BYTES:
                self._futures.pop(key, None)
            elif key in self._futures:
                self._sizes[key] = size
            while len(self._sizes) > KEPT or sum(self._sizes.values()) > KEPT_BYTES:
                oldest = next(each for each in self._futures if each in self._sizes)
                del self._futures[oldest], self._sizes[oldest]

    def forget(self, key: Hashable) -> None:
        """Drop work that failed, so that it may be tried again."""
        with self._lock:
            self._futures.pop(key, None)
