"""Python's search for garbage leaves out what made it slow, but not for ever."""

import gc
import weakref

from crownlands.web.server import garbage


class Cycle:
    def __init__(self):
        self.itself = self


def test_what_outlives_a_long_search_is_left_out_until_it_is_thawed(monkeypatch):
    clock = [0.0]
    monkeypatch.setattr(garbage, "monotonic", lambda: clock[0])
    monkeypatch.setattr(garbage, "PAUSE", 0)
    cycle = Cycle()
    alive = weakref.ref(cycle)
    try:
        with garbage.short_pauses():
            gc.collect()
            del cycle
            gc.collect()
            assert alive()
            clock[0] += garbage.THAW
            gc.collect()
            assert not alive()
    finally:
        gc.unfreeze()
