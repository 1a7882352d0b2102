"""A table's history at any step. It is kept as it grows, so a page reads only what is new."""

from bisect import bisect_right
from collections.abc import Callable, Mapping
from functools import partial
from weakref import WeakKeyDictionary

from crownlands.core.events import Event
from crownlands.core.records.annotations import seat_of
from crownlands.games.nanoregent.engine import court_of
from crownlands.games.nanoregent.engine.state import State
from crownlands.games.nanoregent.history import carrying
from crownlands.games.nanoregent.history.lands import Lands, Names, Transfer
from crownlands.games.nanoregent.history.months import Annals, Month
from crownlands.games.nanoregent.history.telling import Historian, Memory
from crownlands.web.views.table.scene import Scene

# Each list is for a table's latest line. It is replaced and never changed, as threads share it.
_annals: WeakKeyDictionary[object, list[tuple[int, Annals]]] = WeakKeyDictionary()
_memories: WeakKeyDictionary[object, list[tuple[Month, Memory]]] = WeakKeyDictionary()


def annals_of(scene: Scene) -> Annals:
    """The episode up to the move on show."""
    known, steps = _annals.get(scene.timeline.table, []), scene.steps
    # A log only grows, so lines that share an entry share all before it.
    shared = _shared(min(len(known), scene.step + 1), lambda at: known[at][0] == steps[at].seq)
    if shared > scene.step:
        return known[scene.step][1]
    known = known[:shared] or [(steps[0].seq, Annals.begin(_state_at(scene, 0), _handed_on(scene)))]
    for step in range(len(known), scene.step + 1):
        entry, state = steps[step], partial(_state_at, scene, step)
        known.append((entry.seq, known[-1][1].after(entry.move or {}, entry.events, state)))
    _annals[scene.timeline.table] = known
    return known[-1][1]


def memories_of(scene: Scene, historian: Historian) -> list[Memory]:
    """What the historian remembered as each of those months began."""
    known, past = _memories.get(scene.timeline.table, []), annals_of(scene).past
    shared = _shared(min(len(known), len(past)), lambda at: known[at][0] is past[at])
    memories = [Memory(), *(memory for _, memory in known[:shared])]
    if shared < len(past):
        for month in past[shared:]:
            memories.append(historian.remember(memories[-1], month))
        _memories[scene.timeline.table] = list(zip(past, memories[1:], strict=True))
    return memories


def _shared(length: int, is_same: Callable[[int], bool]) -> int:
    """For how long two sequences agree, if once they differ they always do."""
    return bisect_right(range(length), False, key=lambda at: not is_same(at))


def names_of(scene: Scene) -> Names:
    return Names(annals_of(scene).lands, scene.annotations)


def moved(scene: Scene, events: list[Event] | None = None) -> list[Transfer]:
    """What a recent move's edict did to lands and Cities. By default it is the move on show."""
    annals = annals_of(scene)
    lately = (*(annals.past[-1].happenings if annals.past else ()), *annals.happenings)
    own = (each for each in lately if each.among == (events or scene.entry.events))
    return [transfer for each in own if each.event.kind == "settled" for transfer in each.transfers]


def holder(scene: Scene, key: str) -> str | None:
    """Whose annotation this is. A land's name goes with the land, whoever first gave it."""
    return annals_of(scene).lands.holder(key) or seat_of(key)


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
    if before := scene.campaign.previous():
        return carrying.read(carried(before)[carrying.KEY])
    scenario = scene.setup.scenario
    return Lands(reserved=tuple(scenario.annotations.values())) if scenario else None
