"""A table's log in sentences, as one visitor may read it."""

import heapq
from bisect import bisect_right
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from crownlands.core.prose import Sentence
from crownlands.tables.log.history import History, LogEntry

if TYPE_CHECKING:
    from crownlands.web.views.table.scene import Scene


class LogLine(NamedTuple):
    """One sentence of the log, or a heading such as "Round 3"."""

    seat: str | None
    sentence: Sentence | None
    rule: str
    heading: str | None = None


class SceneLog:
    """The moves and the notes up to a scene's step, in words."""

    def __init__(self, scene: "Scene", history: History) -> None:
        self._scene, self._history = scene, history
        self.note_count = len(history.marks)
        """How many notes and undos there have been. A page keeps it, to ask what it missed."""

    def lines_of(self, entry: LogEntry) -> Iterator[LogLine]:
        scene = self._scene
        for event in entry.events:
            if event.shown_to(scene.viewer):
                if heading := scene.words.chapter(event):
                    yield LogLine(None, None, "", heading)
                if sentence := scene.words.tell(scene.options.named(event), scene.reader):
                    yield LogLine(event.seat, sentence, event.rule)

    def last_standing(self, step: int, notes: int) -> int:
        """Of the steps that a page has seen, the last that no later undo or rewind took back."""
        cuts = [e.back_to for e in self._history.marks[notes:] if e.back_to is not None]
        if not cuts or step < 0:
            return step
        return min(step, bisect_right(self._scene.steps, min(cuts), key=lambda e: e.seq) - 1)

    def since(self, step: int = -1, notes: int = 0) -> Iterator[LogLine]:
        """The lines after that step and that many notes, newest first. By default, all.

        A note that the reader was skipped comes with what was done for them, even before that step.
        """
        scene, history = self._scene, self._history
        step = min(self.last_standing(step, notes), scene.last)
        after = scene.steps[step].seq if step >= 0 else -1
        until = history.last if scene.step == scene.last else scene.entry.seq
        # A game with pages of its own shows a player's private moves in its own way.
        entries = scene.steps if scene.setup.game.pages else history.line
        moves = ((e.seq, 1, e) for e in reversed(entries) if after < e.seq <= until)
        noted = ((e.seq, 0, e) for e in reversed(history.marks[notes:]) if e.seq <= until)
        for _, is_move, entry in heapq.merge(moves, noted, reverse=True):
            if is_move:
                yield from reversed(list(self.lines_of(entry)))
            elif entry.note is not None:
                # A note that speaks of cards has said what was done already.
                if entry.note.role in scene.access.roles and not entry.note.cards:
                    made = (e for e in history.made_for(entry) if e.seq <= after)
                    lines = [line for e in made for line in self.lines_of(e)]
                    yield from (line for line in reversed(lines) if line.seat == entry.note.role)
                yield LogLine(entry.note.role, entry.note.tell(), "")

    def latest(self, most: int) -> list[LogLine]:
        """About `most` lines, newest first, with each heading above the lines that it covers."""
        shown: list[LogLine] = []
        chapter: list[LogLine] = []
        for line in self.since():
            if line.heading is None:
                chapter.append(line)
                continue
            shown += [line, *chapter]
            chapter = []
            if len(shown) >= most:
                return shown
        return shown + chapter
