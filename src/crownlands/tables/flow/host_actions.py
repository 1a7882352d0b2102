"""The changes by which a host keeps a game going: skips, time limits and forced moves."""

import secrets
import time
from collections.abc import Collection

from msgspec.structs import replace

from crownlands import catalog
from crownlands.bots.idle import legal_pass
from crownlands.core.match import Match
from crownlands.core.schedule import Schedule
from crownlands.core.seats import DICE
from crownlands.core.shapes import Json
from crownlands.tables.change import Change
from crownlands.tables.errors import Stale
from crownlands.tables.flow import closing, game_master, orders, sealed_cards
from crownlands.tables.flow.steward import dice_are_held
from crownlands.tables.log.history import History
from crownlands.tables.log.notes import Note, duration
from crownlands.tables.options import STAND_IN, Assist
from crownlands.tables.state import MONTH, TableState

DESERTED = 10
"""Timeouts in a row for each person, after which the table stops playing the game alone."""


def skip(change: Change, role: str, asked: str | None) -> None:
    """Pass for an awaited role, unless the engine has gone on from the question `asked`."""
    if role not in change.before.awaited or asked not in (None, change.match.engine.question(role)):
        raise Stale
    if point := change.before.held:
        game_master.lift(change, point, "overrule")
    else:
        _skip(change, Note("skip", role))


def time_out(change: Change, away: Collection[str] = ()) -> None:
    """Do what is due: answer for the roles that are `away`, or else act on a deadline."""
    state, options = change.before, change.options
    late = [role for role, due in state.history.due.items() if due <= time.time()]
    if point := state.held:
        if late:
            game_master.lift(change, point, "overrule")
    elif dice_are_held(change.match, options):
        if late or (options.schedule and {*change.match.seats} <= {*away}):
            _roll(change)
    elif prompted := state.prompted:
        if DICE in prompted and DICE in (*away, *late):
            _roll(change)
        else:
            orders.answer_for_absent(change, {*away, *late, *_idle_seats(state)})
    else:
        orders.answer_for_absent(change, away)
        if late and not change.entries:
            _close(change, [role for role in late if role in state.awaited])


def set_timer(change: Change, seconds: int) -> None:
    """Give the table a turn timer in place of any schedule, or with 0, no time limit at all."""
    options = change.options
    if seconds != options.timer or options.schedule:
        off = Note("no schedule" if options.schedule else "no timer")
        note = Note("timer", detail=duration(seconds)) if seconds else off
        change.note(note, replace(options, timer=seconds, schedule=None))
        closing.release(change)


def set_schedule(change: Change, schedule: Schedule | None) -> None:
    """Give the table fixed deadlines in place of any timer."""
    if schedule is None:
        set_timer(change, 0)
    elif schedule != change.options.schedule:
        stays = change.table.setup.game.seals and not schedule.early
        note = Note("open schedule" if stays else "schedule", detail=schedule.words)
        change.note(note, replace(change.options, timer=0, schedule=schedule))
        if schedule.early:
            closing.release(change)


def set_assist(change: Change, assist: Assist) -> None:
    change.note(options=replace(change.options, assist=assist))


def _roll(change: Change) -> None:
    change.play(DICE, {"do": "roll"})
    change.roll_what_is_due()


def _close(change: Change, late: list[str]) -> None:
    """Skip the first role that is late. A month's deadline skips them all."""
    state, options = change.before, change.options
    if late and _timeouts_in_a_row(state.history) >= DESERTED * len(state.places):
        note = Note("deserted schedule" if options.schedule else "deserted")
        change.note(note, replace(options, timer=0, schedule=None))
        late = []
    closing.release(change)
    for role in late if MONTH in state.history.due else late[:1]:
        _skip(change, Note("timeout", role))


def _skip(change: Change, note: Note) -> None:
    role, first = note.role, len(change.entries)
    note = replace(note, name=change.options.name_of(role))
    if not orders.skip(change, role):
        if role not in change.match.awaiting:
            # Its orders have ended the game, or wait for a Watcher's dice.
            change.note(note)
            return
        change.play(role, _idle_move(change.match, role))
    passed = sealed_cards.is_seal(change.table.setup.game, change.entries[-1])
    stage = "passed" if passed else sealed_cards.stage(change.before, role)
    change.amend(note=replace(note, cards=stage), only=None)
    # Joined, so that what its orders did is not taken for a sign of the player.
    change.entries[first + 1 :] = [replace(e, joined=True) for e in change.entries[first + 1 :]]
    change.roll_what_is_due()


def _idle_move(match: Match, role: str) -> Json:
    """The move made for a role that is skipped: a pass if there is one, or else a bot's."""
    if role == DICE:
        return {"do": "roll"}
    game = match.setup.game
    if move := legal_pass(game, match.engine, role):
        return move
    bot = catalog.bot_class(game, catalog.bot_in_play(game, STAND_IN))(seed=secrets.randbits(32))
    return dict(bot.choose(match.seen_by(role)))


def _idle_seats(state: TableState) -> set[str]:
    """The seats that have been skipped or answered for this month, even with a page open.

    A later move is no sign of the player, as the steward makes forced moves in their name.
    """
    idle, unsealed = set[str](), set(state.match.seats)
    for entry in reversed(state.history.line):
        if not unsealed:
            break
        if entry.by in unsealed and (entry.note or entry.answered):
            idle.add(entry.by)
        if sealed_cards.is_seal(state.match.setup.game, entry):
            unsealed -= {entry.by}
    return idle


def _timeouts_in_a_row(history: History) -> int:
    """How many there have been since a person moved, or anything else was done to the table."""
    count, joined = 0, False
    other = next((e.seq for e in reversed(history.notes) if e.note and e.note.kind != "timeout"), 0)
    for entry in reversed(history.line):
        for_them = bool(entry.note or joined)
        automatic = for_them or entry.answered or entry.by in (DICE, *history.options.bots)
        if entry.seq <= other or not automatic:
            break
        count += entry.note is not None
        joined = for_them and entry.joined
    return count
