"""What a visitor has yet to watch at a table, and at what pace it is played to them."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from crownlands import catalog
from crownlands.core.prose import Words
from crownlands.tables.access.grants import Access
from crownlands.tables.log.history import History, LogEntry
from crownlands.tables.state import TableState
from crownlands.web.game_pages import pages_of

LATEST, EARLIER = 45_000, 15_000
"""The most milliseconds for the latest month or round, and for all before it together."""
SHORTEST = 400
"""Moves that would get fewer milliseconds each are shown together."""

_seq = attrgetter("seq")


class CatchUp(NamedTuple):
    """Where a visitor left off, and the way from there to the present."""

    step: int
    notes: int
    """How many notes and undos they have seen."""
    stops: list[tuple[int, int]]
    """Each step to show, with its milliseconds. It is empty if nothing is worth watching."""


def entry_seen(history: History, step: int, notes: int) -> int:
    """The last entry known to a page that shows that step, and was drawn after that many notes."""
    steps = history.steps()
    cuts = [entry.back_to for entry in history.marks[notes:] if entry.back_to is not None]
    if step >= len(steps) - 1 and notes >= len(history.marks):
        return history.last
    seq = steps[min(step, len(steps) - 1)].seq
    # Notes may follow the step. After an undo, its number may be that of a move that is unseen.
    following = steps[step + 1].seq if step + 1 < len(steps) else history.last + 1
    noted = (entry.seq for entry in history.marks[:notes] if entry.seq < following)
    return min(cuts) if cuts and min(cuts) < seq else max([seq, *noted])


def catch_up(state: TableState, access: Access, seen: int) -> CatchUp:
    """For a visitor who has seen the log up to that entry. Only public steps count."""
    game, steps = state.match.setup.game, state.history.steps()
    start, last = max(0, bisect_right(steps, seen, key=_seq) - 1), len(steps) - 1
    notes = bisect_right(state.history.marks, seen, key=_seq)
    hold, unseen = pages_of(game).hold_for(access.roles), range(start + 1, last + 1)
    # A page does not dwell on its player's own moves, unless they were made in their absence.
    for_them = {e.seq for mark in state.history.marks[notes:] for e in state.history.made_for(mark)}
    own = {n for n in unseen if steps[n].by in access.roles and steps[n].seq not in for_them}
    holds = [(n, hold(steps[n].events, n in own)) for n in unseen]
    if not any(ms for _, ms in holds):
        return CatchUp(last, notes, [])
    earlier = _latest_chapter(catalog.words(game), steps[start + 1 :])
    stops = [*_within(EARLIER, holds[:earlier]), *_within(LATEST, holds[earlier:-1])]
    return CatchUp(start, notes, [(start, SHORTEST), *stops, holds[-1]])


def _latest_chapter(words: Words, unseen: Sequence[LogEntry]) -> int:
    """How many of the steps came before the last whole month or round."""
    turns = [n + 1 for n, entry in enumerate(unseen) if any(map(words.chapter, entry.events))]
    return turns[-2] if turns[1:] else 0


def _within(most: int, holds: Sequence[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    """The steps that are worth showing, hurried so that they take no longer than that."""
    scale, owed = min(1, most / (sum(ms for _, ms in holds) or 1)), 0.0
    for step, ms in holds:
        owed += ms * scale
        if ms and (scale == 1 or owed >= SHORTEST):
            yield step, int(owed)
            owed = 0
