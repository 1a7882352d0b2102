"""A table's earlier steps, for charts and the replay: its chapters, positions and rolls."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple
from weakref import WeakKeyDictionary

from crownlands.core.events import Event
from crownlands.core.game import Engine
from crownlands.core.seats import DICE
from crownlands.core.shapes import Json
from crownlands.tables.table import Table

if TYPE_CHECKING:
    from crownlands.web.views.table.scene import Scene

CHART_POINTS = 120

_chapter_steps: WeakKeyDictionary[Table, tuple[int, list[int]]] = WeakKeyDictionary()
"""Kept for each table's latest line, as a replay asks again at every step."""


class FaceCounts(NamedTuple):
    """How often each face fell, against what fair dice would show."""

    fell: dict[int, int]
    expected: float
    unverified: int


class Timeline:
    """Looks back over a scene's steps. A chapter is a round, a month or the like."""

    def __init__(self, scene: "Scene", table: Table) -> None:
        self._scene = scene
        self.table = table
        """The key under which to keep whatever is worked out from the steps."""

    def chapter_steps(self) -> list[int]:
        """The steps at which a chapter began."""
        scene = self._scene
        # The last entry names the whole line before it, since a log only grows.
        last, found = _chapter_steps.get(self.table, (None, []))
        if last != scene.steps[-1].seq:
            chapter, steps = scene.words.chapter, enumerate(scene.steps)
            found = [step for step, entry in steps if any(map(chapter, entry.events))]
            _chapter_steps[self.table] = scene.steps[-1].seq, found
        return found

    def chapter_at(self, step: int) -> str:
        """The heading of the chapter that is open after that step, if any is."""
        scene = self._scene
        events = (e for entry in reversed(scene.steps[: step + 1]) for e in reversed(entry.events))
        headings = (scene.words.chapter(e) for e in events if e.shown_to(scene.viewer))
        return next(filter(None, headings), "")

    def chart_steps(self) -> list[int]:
        """The steps that a chart plots: the starts of chapters, thinned out, and the scene's."""
        starts = self.chapter_steps()
        return sorted({*(starts[:: len(starts) // CHART_POINTS + 1] or [0]), self._scene.step})

    def chart_views(self) -> list[Json]:
        """The viewer's views at those steps, without what only the events can tell."""
        return [engine.view(self._scene.viewer) for engine in self.engines(self.chart_steps())]

    def engines(self, steps: Sequence[int]) -> list[Engine[Any]]:
        """The game at these steps, secrets and all, so never for a template."""
        setup = self._scene.setup
        snapshots = self.table.snapshots([self._scene.steps[step] for step in steps])
        return [setup.game.restore(setup, each, ()) for each in snapshots]

    def face_counts(
        self, faces: Sequence[int], counts: Callable[[list[Event]], bool] = bool
    ) -> FaceCounts:
        """How the dice fell. A game with two kinds of dice says which rolls it `counts`."""
        rolls = [entry for entry in self._scene.steps if entry.by == DICE and counts(entry.events)]
        fell = Counter(face for entry in rolls if entry.move for face in entry.move["faces"])
        unverified = sum(not entry.verified for entry in rolls)
        return FaceCounts({f: fell[f] for f in faces}, fell.total() / len(faces), unverified)
