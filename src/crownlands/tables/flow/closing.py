"""Keeps a month open until its deadline, at a table that does not go on early.

The engine begins the reveals at the last seal. So that one waits among its seat's private orders,
where `TableState.ready` finds it, and everyone can change their cards meanwhile.
"""

import time

from crownlands.core.moves import as_dict
from crownlands.core.shapes import Json
from crownlands.tables.change import Change
from crownlands.tables.log import capacity
from crownlands.tables.log.history import NOBODY, LogEntry
from crownlands.tables.log.notes import Note
from crownlands.tables.log.orders import OrdersWritten
from crownlands.tables.state import MONTH, SEAL


def keep_back(change: Change, move: Json) -> bool:
    """Keep the move if it would close the month early, and say whether. Raises IllegalMove."""
    seat, match, schedule = move["by"], change.match, change.options.schedule
    if schedule is None or schedule.early or match.awaiting != [seat]:
        return False
    state = change.preview()
    if (
        move.get("do") not in match.setup.game.seals
        or state.history.due.get(MONTH, 0) <= time.time()
    ):
        return False
    match.check(move)
    kept = {"question": match.engine.question(seat), "move": as_dict(match.engine.read(move))}
    if seat not in state.ready:
        change.note(Note("ready", seat, change.options.name_of(seat)))
    elif state.ready[seat] == kept["move"]:
        return True
    else:
        capacity.check_ordering(change.before.used, seat)
    written = OrdersWritten(seat, state.history.orders_of(seat) | {SEAL: kept})
    # Joined, so that no Undo takes it back without everyone being told.
    change.add(LogEntry(change.seq, joined=True, orders=written, only=[NOBODY]))
    return True


def release(change: Change) -> None:
    """Make the seal that has been kept back, if there is one."""
    for seat, move in change.before.ready.items():
        change.play(seat, move)
        change.roll_what_is_due()
