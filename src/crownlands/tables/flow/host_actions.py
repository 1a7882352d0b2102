"""The changes by which a host keeps a game going: skips, turn timers and forced moves."""

import secrets
import time
from contextlib import suppress

from msgspec.structs import replace

from crownlands import catalog
from crownlands.core.errors import IllegalMove
from crownlands.core.match import Match
from crownlands.core.seats import DICE
from crownlands.core.shapes import Json
from crownlands.tables.change import Change
from crownlands.tables.errors import Stale
from crownlands.tables.flow import game_master, sealed_cards
from crownlands.tables.flow.steward import dice_are_held
from crownlands.tables.log.history import History
from crownlands.tables.log.notes import Note, duration
from crownlands.tables.options import STAND_IN, Assist

DESERTED = 10
"""Timeouts in a row for each person, after which the timer stops playing the game alone."""


def skip(change: Change, role: str, asked: str | None) -> None:
    """Pass for an awaited role, unless the engine has gone on from the question `asked`."""
    if role not in change.before.awaited or asked not in (None, change.match.engine.question(role)):
        raise Stale
    if point := change.before.held:
        game_master.lift(change, point, "overrule")
    else:
        _skip(change, Note("skip", role))


def time_out(change: Change) -> None:
    """Roll dice that have been held long enough, or skip one person whose time has run out."""
    history = change.before.history
    late = [role for role, due in history.due.items() if due <= time.time()]
    if not late:
        return
    if point := change.before.held:
        game_master.lift(change, point, "overrule")
    elif dice_are_held(change.match, change.options):
        change.play(DICE, {"do": "roll"})
        change.roll_what_is_due()
    elif _timeouts_in_a_row(history) < DESERTED * len(change.before.places):
        _skip(change, Note("timeout", late[0]))
    else:
        change.note(Note("deserted"), replace(change.options, timer=0))


def set_timer(change: Change, seconds: int) -> None:
    if seconds != change.options.timer:
        note = Note("timer", detail=duration(seconds)) if seconds else Note("no timer")
        change.note(note, replace(change.options, timer=seconds))


def set_assist(change: Change, assist: Assist) -> None:
    change.note(options=replace(change.options, assist=assist))


def _skip(change: Change, note: Note) -> None:
    move = _idle_move(change.before.match, note.role)
    change.play(note.role, move)
    passed = move["do"] in change.table.setup.game.seals
    stage = "passed" if passed else sealed_cards.stage(change.before, note.role)
    name = change.options.name_of(note.role)
    change.amend(note=replace(note, name=name, cards=stage), only=None)
    change.roll_what_is_due()


def _idle_move(match: Match, role: str) -> Json:
    """The move made for a role that is skipped: a pass if there is one, or else a bot's."""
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
    """How many there have been since a person moved, or anything else was done to the table."""
    count = 0
    other = next((e.seq for e in reversed(history.notes) if e.note and e.note.kind != "timeout"), 0)
    for entry in reversed(history.line):
        if entry.seq <= other or not (entry.note or entry.by in (DICE, *history.options.bots)):
            break
        count += entry.note is not None
    return count
