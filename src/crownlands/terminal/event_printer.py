"""Printing what has happened at a table."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from crownlands.core.prose import Words
from crownlands.core.seats import DICE
from crownlands.tables.log.history import History, LogEntry
from crownlands.tables.options import Options
from crownlands.terminal.io.screen import Part, TextScreen, emphasised

RECENT = 15
"""Lines that are told on coming back to a table."""
LOG = 60


class _LogLine(NamedTuple):
    parts: list[Part]
    heading: str = ""
    apart: bool = False


class EventPrinter:
    """Prints a table's events and notes in words, and remembers how far it has got."""

    def __init__(self, screen: TextScreen, words: Words, paragraphs: Collection[str]) -> None:
        self._screen, self._words, self._paragraphs = screen, words, paragraphs
        self._printed: History | None = None

    def print_new(self, history: History, viewer: str) -> None:
        """Print what the viewer may know of and has not yet been shown, undone moves included."""
        printed, self._printed = self._printed, history
        if printed is None:
            self.print_log(history, viewer, most=RECENT)
        elif printed.last != history.last:
            standing = {entry.seq for entry in history.line}
            for entry in reversed(printed.line):
                chosen = entry.move if entry.by != DICE and entry.shown_to(viewer) else None
                if chosen and entry.seq not in standing:
                    undone = self._words.describe(chosen)
                    self._screen.say(f"Taken back: the {undone}.", indent=2)
            self.print_log(history, viewer, after=printed.last)

    def print_log(self, history: History, viewer: str, *, after: int = -1, most: int = 0) -> None:
        """Print the entries `after` one, or as many of the latest as fill about `most` lines."""
        entries = {e.seq: e for e in (*history.line, *history.notes) if e.seq > after}
        lines: list[_LogLine] = []
        for seq in sorted(entries, reverse=True):
            lines += reversed(list(self._lines(entries[seq], viewer, history.options)))
            if 0 < most <= len(lines):
                if most < LOG and seq != min(entries):
                    lines.append(_LogLine([("Type log for what came before.", "dim")]))
                break
        for line in reversed(lines):
            if line.apart:
                self._screen.gap()
            if line.heading:
                self._screen.heading(line.heading)
            else:
                self._screen.say(*line.parts, indent=2)

    def _lines(self, entry: LogEntry, viewer: str, options: Options) -> Iterator[_LogLine]:
        if entry.note is not None:
            yield _LogLine(emphasised(entry.note.tell()))
        for event in entry.events:
            if event.shown_to(viewer):
                if heading := self._words.chapter(event):
                    yield _LogLine([], heading)
                if told := self._words.tell(options.named(event), viewer):
                    yield _LogLine(emphasised(told), apart=event.kind in self._paragraphs)
