"""What a game master does besides moving: holding play, and preparing moves in private."""

import math
import secrets
import time

from msgspec.structs import replace

from crownlands.core.errors import IllegalMove, InvalidRecord
from crownlands.core.prose import counted
from crownlands.core.seats import GM
from crownlands.core.shapes import Json, plain_copy, quote, suggest
from crownlands.tables.access.grants import Access
from crownlands.tables.change import Change
from crownlands.tables.errors import Forbidden
from crownlands.tables.flow import holds, moves
from crownlands.tables.log import capacity
from crownlands.tables.log.history import NOBODY, LogEntry, PreparedMove
from crownlands.tables.log.notes import Note
from crownlands.tables.state import TableState

MAX_PREPARED = 50
MAX_PREPARED_BYTES = 32_000
"""Of one prepared move, with its entry in the log."""


def hold(change: Change, point: str) -> None:
    """Have the table wait, the next time that it comes to a point, until it is released."""
    _check_is_gm(change)
    game, options = change.table.setup.game, change.options
    rules, points = holds.holds_of(game), holds.points_of(game)
    if rules is None or point not in points:
        raise IllegalMove(f"Play cannot be held at {quote(point)}. {suggest(point, points)}")
    if change.match.over:
        raise IllegalMove("The game is over.")
    if point not in options.holds:
        stops = options.holds | {point: rules.next_stop(change.match.engine, point)}
        change.note(Note("hold", detail=points[point].words), replace(options, holds=stops))
        change.amend(writer=GM)
        capacity.check_writing(change.before.used, change.entries[-1])


def release(change: Change, point: str) -> None:
    """Lift one of the game master's holds, whether or not play has come to it."""
    _check_is_gm(change)
    if point in change.options.holds:
        lift(change, point, "release")


def go_on(change: Change, point: str) -> None:
    """End the wait at a point. The game master and the host may, and after a while any player."""
    if change.before.held != point:
        return
    if GM in change.access.roles:
        lift(change, point, "release")
    elif overrule_in(change.before, change.access) == 0:
        lift(change, point, "overrule")
    else:
        wait = counted(holds.PATIENCE // 60, "minute")
        raise Forbidden(f"Players may go on without the game master only after {wait} of waiting.")


def lift(change: Change, point: str, kind: str) -> None:
    """Lift a hold, with a note of that kind."""
    left = {each: stop for each, stop in change.options.holds.items() if each != point}
    words = holds.points_of(change.table.setup.game)[point].words
    change.note(Note(kind, detail=words), replace(change.options, holds=left))


def overrule_in(state: TableState, access: Access) -> int | None:
    """At a table that is waiting, the seconds until this visitor may end the wait, if ever."""
    if access.host or not access.places:
        return 0 if access.host else None
    began = state.history.due[GM] - holds.longest_wait(state.history.options)
    return max(0, math.ceil(began + holds.PATIENCE - time.time()))


def prepared(state: TableState, access: Access | None = None) -> dict[str, Json]:
    """The unplayed moves that the present game master has prepared, by id, oldest first.

    One that was played and then taken back is among them again. The caller guards them.
    """
    history = state.history
    if not history.prepared:
        return {}
    # The server's owner is one more holder of the places that they take up.
    adopted = (history.adopted_at or 0) if access and access.owner else 0
    since, played = max(history.held_since(GM), adopted), {entry.plays for entry in history.line}
    return {
        id: entry.prepared.move
        for id, entry in history.prepared.items()
        if entry.prepared and entry.prepared.move and entry.seq > since and id not in played
    }


def prepare(change: Change, move: Json, id: str | None = None) -> None:
    """Keep a move for later, or with an `id`, rewrite one. The rules judge it when it is played."""
    _check_is_gm(change)
    kept = prepared(change.before, change.access)
    move = {**move, "by": GM}
    change.match.engine.read(move)
    try:
        plain_copy(move, "move")
    except InvalidRecord as error:
        raise IllegalMove(str(error)) from None
    if id is not None:
        if _found(kept, id) == move:
            return
    elif move in kept.values():
        return
    elif len(kept) >= MAX_PREPARED:
        raise IllegalMove(f"You have {MAX_PREPARED} prepared, which is the limit. Drop one first.")
    _write(change, PreparedMove(id or secrets.token_hex(8), move))
    if change.last_entry_size() > MAX_PREPARED_BYTES:
        raise IllegalMove(f"That is too long to keep: the limit is {MAX_PREPARED_BYTES:,} bytes.")
    capacity.check_writing(change.before.used, change.entries[-1])


def drop(change: Change, id: str) -> None:
    _check_is_gm(change)
    if id in prepared(change.before, change.access):
        _write(change, PreparedMove(id))


def play_prepared(change: Change, id: str, move: Json | None = None) -> None:
    """Make a prepared move, or a last rewriting of it, unless it has been made already."""
    _check_is_gm(change)
    kept = _found(prepared(change.before, change.access), id)
    moves.play(change, move or kept)
    change.entries[0] = replace(change.entries[0], plays=id)


def _found(kept: dict[str, Json], id: str) -> Json:
    if id not in kept:
        raise IllegalMove("That has already been played, or dropped.")
    return kept[id]


def _write(change: Change, move: PreparedMove) -> None:
    # Not even the game master's version counts it, as a later holder of the place would see that.
    change.add(LogEntry(change.seq, prepared=move, writer=GM, only=[NOBODY]))


def _check_is_gm(change: Change) -> None:
    if change.by.role != GM or GM not in change.before.places:
        raise Forbidden("Only the game master may do that.")
