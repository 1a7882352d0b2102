"""Acts on tables whose time has come. Deadlines are in the database, so they outlive a restart."""

import logging
import math
import threading
import time
from collections.abc import Callable

from crownlands.core.seats import DICE
from crownlands.storage.errors import Damaged, NoSuchTable, StoreError
from crownlands.storage.presence import present_at
from crownlands.storage.queries.deadlines import first_due
from crownlands.storage.store import Store
from crownlands.tables.access.grants import TERMINAL
from crownlands.tables.change import SERVER
from crownlands.tables.flow.host_actions import time_out
from crownlands.tables.flow.orders import next_due
from crownlands.tables.flow.steward import HELD, dice_are_held
from crownlands.tables.options import going_with
from crownlands.tables.state import TableState
from crownlands.tables.table import Table
from crownlands.workers.alarm import Alarm

log = logging.getLogger(__name__)

GATHER = 0.5
"""Seconds for which news of other processes' changes is gathered, to be met by one query."""
RETRY = 30.0
"""Seconds before a table at which nothing could be done is tried again, unless it changes."""
RECONNECT = 5.0
"""Seconds after a start in which nobody is taken to be away, as pages are still reconnecting."""
WATCHED = 60.0
"""Seconds for which held dice are left to an open page, which may be showing earlier moves."""


class TimerWatcher:
    """A thread that sleeps until any table of the database is due, and then acts on it."""

    def __init__(self, store: Store, open: Callable[[str], Table]) -> None:
        self._store, self._open = store, open
        self._postponed: dict[str, float] = {}
        self._lock = threading.Lock()
        self._settled = time.time() + RECONNECT
        self._alarm = Alarm("timers", self._look)

    def start(self) -> None:
        self._alarm.start()

    def close(self) -> None:
        self._alarm.close()

    def changed(self, table: Table) -> None:
        """Take note of a change that this process has saved."""
        if (due := next_due(table.state)) is not None:
            self._lift(table.id)
            self._alarm.wake(due)

    def heard(self, id: str) -> None:
        """Take note of any other change: in another process, or of who is present."""
        self._lift(id)
        self._alarm.wake(time.time() + GATHER)

    def expire(self, id: str) -> None:
        """Act on a table that is due."""
        now = time.time()
        # Before the table is read, so that any change from here on lifts it.
        self._postponed[id] = now + RETRY
        try:
            table = self._open(id)
            state, here = table.state, present_at(self._store, id)
            if (until := _left_to_players(state, here)) <= now:
                away = _away(state, here) if self._settled <= now else set()
                table.write(SERVER, time_out, away)
            times = (until, self._settled, *state.history.due.values())
            self._bring_forward(id, min((at for at in times if at > now), default=math.inf))
        except (NoSuchTable, Damaged):
            pass
        except StoreError:
            self._bring_forward(id, time.time() + GATHER)
        except Exception:
            log.exception("A table’s time ran out, but it could not go on.")

    def _bring_forward(self, id: str, to: float) -> None:
        with self._lock:
            if id in self._postponed:
                self._postponed[id] = min(self._postponed[id], to)

    def _lift(self, id: str) -> None:
        with self._lock:
            self._postponed.pop(id, None)

    def _look(self) -> float | None:
        """Act on every table that is due, and say when the next one is."""
        now = time.time()
        for id, until in self._postponed.copy().items():
            if until <= now:
                self._lift(id)
        try:
            for id in self._store.tables.overdue(now):
                if id not in self._postponed and not self._alarm.closed:
                    self.expire(id)
            later = first_due(self._store, now)
        except StoreError:
            # Players are told of a failed database as they move; a late timer can wait for it.
            return time.time() + GATHER
        return min(filter(None, [later, *self._postponed.copy().values()]), default=None)


def _left_to_players(state: TableState, here: set[str]) -> float:
    """Until when held dice wait for a terminal, which asks, or for a page, which rolls them."""
    options = state.history.options
    if not (here and dice_are_held(state.match, options)):
        return 0
    # Under a time limit, a terminal that has been left open must not hold up the others.
    if TERMINAL in here and not (options.timer or options.schedule):
        return math.inf
    return state.history.due.get(DICE, 0) - HELD + WATCHED


def _away(state: TableState, here: set[str]) -> set[str]:
    """The roles whose players are not here. A terminal has all those that are not guests'."""
    options = state.history.options
    at_terminal = {*state.places} - {*options.guests, *options.free} if TERMINAL in here else set()
    held = {role for place in here | at_terminal for role in going_with(place, options)}
    return {*state.match.seats, *state.awaited} - held
