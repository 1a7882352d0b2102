"""A table's history at any step. It is kept as it grows, so a page reads only what is new."""

from bisect import bisect_right
from collections.abc import Mapping
from functools import partial
from threading import Lock
from weakref import WeakKeyDictionary

from crownlands.core.events import Event
from crownlands.games.nanoregent.engine import court_of
from crownlands.games.nanoregent.engine.state import State
from crownlands.games.nanoregent.history import carrying
from crownlands.games.nanoregent.history.lands import Lands, Names, Transfer
from crownlands.games.nanoregent.history.months import Annals
from crownlands.web.views.table.scene import Scene


class _Kept:
    """The annals after each step of a table's latest line."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._steps: list[tuple[int, Annals]] = []

    def at(self, scene: Scene) -> Annals:
        with self._lock:
            known, steps = self._steps, scene.steps
            # A log only grows, so lines that share an entry share all before it.
            places = range(min(len(known), len(steps)))
            shared = bisect_right(places, False, key=lambda at: known[at][0] != steps[at].seq)
            if shared > scene.step:
                return known[scene.step][1]
            known = known[:shared]
        # Without the lock, as reading may wait for the database or for an earlier episode.
        known = known or [(steps[0].seq, Annals.begin(_state_at(scene, 0), _handed_on(scene)))]
        for step in range(len(known), scene.step + 1):
            entry, state = steps[step], partial(_state_at, scene, step)
            known.append((entry.seq, known[-1][1].after(entry.move or {}, entry.events, state)))
        with self._lock:
            self._steps = known
        return known[-1][1]


_kept: WeakKeyDictionary[object, _Kept] = WeakKeyDictionary()


def annals_of(scene: Scene) -> Annals:
    """The episode up to the move on show."""
    return _kept.setdefault(scene.timeline.table, _Kept()).at(scene)


def names_of(scene: Scene) -> Names:
    return Names(annals_of(scene).lands, scene.annotations)


def moved(scene: Scene, events: list[Event] | None = None) -> list[Transfer]:
    """What a recent move's edict did to lands and Cities. By default it is the move on show."""
    annals = annals_of(scene)
    lately = (*(annals.past[-1].happenings if annals.past else ()), *annals.happenings)
    own = (each for each in lately if each.among == (events or scene.entry.events))
    return [transfer for each in own if each.event.kind == "settled" for transfer in each.transfers]


def holder(scene: Scene, key: str) -> str | None:
    """The seat that holds the ruler, land or City with this annotation's key."""
    return annals_of(scene).lands.holder(key)


def carried(scene: Scene) -> Mapping[str, str]:
    """The next episode's annotations: this one's, and who holds what."""
    lands = carrying.written(annals_of(scene).lands, scene.annotations)
    return {**scene.annotations, carrying.KEY: lands}


def _state_at(scene: Scene, step: int) -> State:
    return court_of(scene.timeline.engines([step])[0])


def _handed_on(scene: Scene) -> Lands | None:
    if carrying.KEY in scene.annotations:
        return carrying.read(scene.annotations[carrying.KEY])
    # An earlier release's episodes have no such annotation.
    before = scene.campaign.previous()
    return annals_of(before).lands if before else None
