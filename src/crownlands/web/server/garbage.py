"""Keeps Python's search for garbage short, as no request is answered while it lasts."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

OLDEST = 2
PAUSE = 0.04
"""Seconds of searching after which what was found alive is left out of later searches."""
THAW = 3600.0
"""Seconds after which it is searched once more, in case some has since died in a cycle."""


class _Freezer:
    """A `gc` callback that freezes the living objects after any long search.

    The logs of long games are a million objects, which take half a second to search. They hold no
    cycles, so they are still freed as soon as their table leaves memory.
    """

    def __init__(self) -> None:
        self._started = 0.0
        self._thaw_at: float | None = None

    def __call__(self, phase: str, search: dict[str, int]) -> None:
        if search["generation"] != OLDEST:
            return
        now = monotonic()
        if phase == "start":
            self._started = now
            if self._thaw_at is not None and now >= self._thaw_at:
                self._thaw_at = None
                gc.unfreeze()
        elif now - self._started >= PAUSE:
            self._thaw_at = self._thaw_at or now + THAW
            gc.freeze()


def collect_seldom() -> None:
    """Leave what has been imported out of every search, and search far less often."""
    gc.freeze()
    gc.set_threshold(25_000, 2, 10)


@contextmanager
def short_pauses() -> Iterator[None]:
    """Search the oldest objects often, so that few are new to each search."""
    thresholds, freezer = gc.get_threshold(), _Freezer()
    gc.set_threshold(thresholds[0], thresholds[1], 1)
    gc.callbacks.append(freezer)
    try:
        yield
    finally:
        gc.callbacks.remove(freezer)
        gc.set_threshold(*thresholds)
