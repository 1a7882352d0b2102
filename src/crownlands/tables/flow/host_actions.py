"""How a host keeps a game going: skipping, and turn timers."""

import secrets
import time
from contextlib import suppress

from msgspec.structs import replace

from crownlands import catalog
from crownlands.core.errors import IllegalMove
from crownlands.core.match import Match
from crownlands.core.seats import DICE
from crownlands.core.shapes import Json
from crownlands.tables.errors import Stale
from crownlands.tables.flow import sealed_cards
from crownlands.tables.flow.steward import dice_are_held
from crownlands.tables.history import History
from crownlands.tables.notes import Note, duration
from crownlands.tables.options import STAND_IN
from crownlands.tables.pending import PendingEntries
from crownlands.tables.table import Planner, Table, TableState

DESERTED = 10
"""Timeouts in a row for each person, after which the timer stops playing the game alone."""


def skip(table: Table, role: str, asked: str | None) -> Planner:
    """`asked` is the engine's question, so that a skip never lands on a later one."""

    def plan(now: TableState) -> PendingEntries:
        if role not in now.awaited or asked not in (None, now.match.engine.question(role)):
            raise Stale
        return _skipped(table, now, Note("skip", role))

    return plan


def time_out(table: Table) -> Planner:
    """Roll dice that have been held long enough, or skip one person whose time has run out."""

    def plan(now: TableState) -> PendingEntries:
        late = [role for role, due in now.history.due.items() if due <= time.time()]
        if not late:
            return table.draft(now)
        if dice_are_held(now.match, now.history.options):
            return table.played(now, DICE, {"do": "roll"})
        if _timeouts_in_a_row(now.history) < DESERTED * len(now.places):
            return _skipped(table, now, Note("timeout", late[0]))
        draft = table.draft(now)
        draft.note_options(replace(now.history.options, timer=0), note=Note("deserted"))
        return draft

    return plan


def set_timer(table: Table, seconds: int) -> Planner:
    def plan(now: TableState) -> PendingEntries:
        draft = table.draft(now)
        if seconds != now.history.options.timer:
            note = Note("timer", detail=duration(seconds)) if seconds else Note("no timer")
            draft.note_options(replace(now.history.options, timer=seconds), note=note)
        return draft

    return plan


def _skipped(table: Table, now: TableState, note: Note) -> PendingEntries:
    draft, move = table.draft(now), _idle_move(now.match, note.role)
    draft.answer(note.role, move)
    name = now.history.options.name_of(note.role)
    passed = move["do"] in table.setup.game.seals
    stage = "passed" if passed else sealed_cards.stage(now, note.role)
    draft.amend(note=replace(note, name=name, cards=stage), only=None)
    draft.roll_what_is_due(now.history.options)
    return draft


def _idle_move(match: Match, role: str) -> Json:
    if role == DICE:
        return {"do": "roll"}
    for move in match.setup.game.passes:
        with suppress(IllegalMove):
            match.check({**move, "by": role})
            return move
    game = match.setup.game
    bot = catalog.bot_class(game, catalog.bot_in_play(game, STAND_IN))(seed=secrets.randbits(32))
    return dict(bot.choose(match.seen_by(role)))


def _timeouts_in_a_row(history: History) -> int:
    """Since a person last moved, or anything else was done to the table."""
    count = 0
    other = next((e.seq for e in reversed(history.notes) if e.note and e.note.kind != "timeout"), 0)
    for entry in reversed(history.line):
        if entry.seq <= other or not (entry.note or entry.by in (DICE, *history.options.bots)):
            break
        count += entry.note is not None
    return count
