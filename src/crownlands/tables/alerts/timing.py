"""Which alerts a wait calls for, and when each is due. It reads no clock and no database."""

import secrets
from collections.abc import Sequence
from typing import NamedTuple

from crownlands.storage.queries.outbox import AlertRow, Kind
from crownlands.tables.alerts.waits import Wait

DAY = 86400.0
SETTLE = 2.0
"""Seconds before a new wait is told of, since an undo or a forced move may end it at once."""
AWAY = 60.0
"""Seconds for which a player who was at the table must be gone, so that a reload rings nothing."""
AT_ONCE = 3
"""Waits in one month or round that are told of as they begin."""
GAPS = (900.0, 3600.0, 4 * 3600.0, DAY)
"""The growing silence before each further one, or the same again. None is dropped altogether,
as a table with no deadline would then stall unheard."""
REMINDERS = 2
"""Of deadlines, in one month or round."""
SHORTEST = 45.0
"""Seconds to a deadline below which a reminder would come too late to help."""
REMEMBERED = 20
"""Past alerts of one address at one table."""


class Situation(NamedTuple):
    """How one address's player stands at one table."""

    address: str
    table: str
    wait: Wait | None
    chapter: str
    present: bool


def new_id() -> str:
    return secrets.token_hex(16)


def revised(rows: Sequence[AlertRow], at: Situation, now: float) -> list[AlertRow]:
    """An address's alerts at a table, as they should be now."""
    wanted = _subjects(at.wait, now)
    live = {row.kind: row for row in rows if row.open and wanted.get(row.kind) == row.subject}
    over = (row for row in rows if row not in live.values() and _tried(row) > now - DAY)
    past = [row._replace(open=False, due=None) for row in sorted(over, key=_tried)[-REMEMBERED:]]
    for kind, subject in wanted.items():
        if kind not in live:
            chapter = at.chapter or wanted["turn"]
            new = AlertRow(new_id(), at.address, at.table, kind, None, subject, chapter)
            earlier = [row for row in past if row.kind == kind and row.chapter == chapter]
            when = _turn_due if kind == "turn" else _reminder_due
            live[kind] = new._replace(due=when(subject, earlier, now))
    live = {kind: _minding_presence(row, at.present, now) for kind, row in live.items()}
    if "deadline" in live and _says_it_all(live["deadline"], live["turn"], now):
        live["turn"] = live["turn"]._replace(due=None)
    return [*past, *live.values()]


def _subjects(wait: Wait | None, now: float) -> dict[Kind, str]:
    # After an outage, a wait whose time has run out may still stand for a moment.
    if wait is None or (wait.deadline is not None and wait.deadline <= now):
        return {}
    if wait.deadline is None:
        return {"turn": wait.subject}
    return {"turn": wait.subject, "deadline": repr(wait.deadline)}


def _tried(row: AlertRow) -> float:
    return row.tried or 0.0


def _turn_due(question: str, earlier: Sequence[AlertRow], now: float) -> float:
    repeats = sum(row.subject == question for row in earlier)
    if (surplus := max(repeats, len(earlier) + 1 - AT_ONCE)) <= 0:
        return now + SETTLE
    return max(now + SETTLE, _tried(earlier[-1]) + GAPS[min(surplus, len(GAPS)) - 1])


def _reminder_due(subject: str, earlier: Sequence[AlertRow], now: float) -> float | None:
    """With a third of the time left, and at most a day."""
    deadline, told = float(subject), any(row.subject == subject for row in earlier)
    if told or len(earlier) >= REMINDERS or deadline - now < SHORTEST:
        return None
    return deadline - min((deadline - now) / 3, DAY)


def _minding_presence(row: AlertRow, present: bool, now: float) -> AlertRow:
    """Keep an alert back while its player is at the table, and for a while after they leave."""
    if row.due is None or row.due > now + AWAY or not (present or row.held):
        return row
    if present and row.held and row.due > now:
        return row
    return row._replace(due=now + AWAY, held=present)


def _says_it_all(reminder: AlertRow, turn: AlertRow, now: float) -> bool:
    """Whether the reminder goes out no later than the wait's own alert, which is then needless."""
    return reminder.due is not None and reminder.due <= max(turn.due or 0.0, now)
