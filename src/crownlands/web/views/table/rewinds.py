"""The moves to which a host may rewind, each in plain words."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from crownlands import catalog
from crownlands.core.events import Event
from crownlands.core.game import Game
from crownlands.core.seats import DICE, SPECTATOR
from crownlands.tables.flow.rewinding import reveals, tells
from crownlands.tables.flow.sealed_cards import is_seal
from crownlands.tables.log.history import History, LogEntry
from crownlands.tables.options import Options
from crownlands.tables.table import Table
from crownlands.web.game_pages import pages_of

MOST_TARGETS = 40


class RewindTarget(NamedTuple):
    """A move, and what a rewind to just before it would pass."""

    step: int
    words: str
    needs_agreement: bool
    """Whether it goes back past a roll or a reveal."""
    reveals: bool
    unseals: bool


def targets(table: Table, history: History) -> list[RewindTarget]:
    """The latest moves that a rewind may take back, newest first."""
    game, steps = table.setup.game, history.steps()
    typed = history.options.dice == "watcher"
    offered = (
        step
        for step in range(len(steps) - 1, 0, -1)
        if not steps[step].joined
        and steps[step].seq > history.options.opening
        and (steps[step].by != DICE or (typed and not steps[step].verified))
    )
    found = []
    for step, words in _captions(table, history, list(islice(offered, MOST_TARGETS))[::-1]):
        passed = [any(test(game, e) for e in steps[step:]) for test in (tells, reveals, is_seal)]
        found.append(RewindTarget(step, words, *passed))
    return found[::-1]


def caption(table: Table, history: History, step: int) -> str:
    """One step in words, such as "Round 3 · Ann: end of turn"."""
    return next(_captions(table, history, [step]))[1]


def _captions(table: Table, history: History, wanted: list[int]) -> Iterator[tuple[int, str]]:
    """Each of the `wanted` steps, which are in rising order, with its caption."""
    game, steps = table.setup.game, history.steps()
    chapter, read = None, 0
    for step in wanted:
        entry = steps[step]
        own = _own_event(game, entry)
        opening = entry.events[:own]
        events = [event for each in steps[read:step] for event in each.events] + opening
        chapter, read = _latest_chapter(game, events) or chapter, step
        if chapter is None:
            chapter = pages_of(game).moment(table.match_at(history, steps[0].seq).view(SPECTATOR))
        yield step, f"{chapter} · {_words(game, history.options, entry, own)}"


def _latest_chapter(game: Game, events: Sequence[Event]) -> str | None:
    return next(filter(None, map(catalog.words(game).chapter, reversed(events))), None)


def _own_event(game: Game, entry: LogEntry) -> int:
    """The index of the event that tells of the move itself, or 0 if none does."""
    assert entry.move is not None
    # What follows an end of turn, even for the same seat, belongs to the next turn.
    if {"do": entry.move["do"]} in game.passes:
        return 0
    return next((n for n, event in enumerate(entry.events) if event.seat == entry.by), 0)


def _words(game: Game, options: Options, entry: LogEntry, own: int) -> str:
    assert entry.by is not None
    assert entry.move is not None
    words = catalog.words(game)
    for event in entry.events[own : own + 1]:
        is_about_move = event.only is None and entry.by in (event.seat, DICE)
        if is_about_move and (sentence := words.tell(options.named(event), SPECTATOR)):
            return "".join(span.text for span in sentence)
    what = "roll" if entry.by == DICE else words.describe(entry.move)
    return f"{options.heading_of(entry.by)}: {what}"
