"""Watches turn timers and held dice. Deadlines are in the database, so they outlive a restart."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress

from crownlands.core.seats import DICE
from crownlands.storage.errors import NoSuchTable, StoreError
from crownlands.storage.presence import present_at
from crownlands.storage.store import Store
from crownlands.tables.access.grants import TERMINAL
from crownlands.tables.change import SERVER
from crownlands.tables.flow.host_actions import time_out
from crownlands.tables.flow.steward import HELD, dice_are_held
from crownlands.tables.table import Table
from crownlands.workers.ticker import Ticker

log = logging.getLogger(__name__)

TICK = 0.5
RETRY = 60.0
"""Seconds before a table whose player could not be skipped is tried again."""
WATCHED = 60.0
"""Seconds for which held dice are left to an open page, which may be showing earlier moves."""


class TimerWatcher:
    """A thread that looks for deadlines that have passed, at every table of the database."""

    def __init__(self, store: Store, open: Callable[[str], Table]) -> None:
        self._store, self._open = store, open
        self._postponed: dict[str, float] = {}
        self._ticker = Ticker("timers", TICK, self._tick)

    def close(self) -> None:
        self._ticker.close()

    def _tick(self) -> None:
        now = time.time()
        self._postponed = {id: until for id, until in self._postponed.items() if until > now}
        # Players are told of a failed database as they move; a late timer can wait for it.
        with suppress(StoreError):
            for id in self._store.tables.overdue(now):
                if id not in self._postponed and not self._ticker.closed.is_set():
                    self.expire(id)

    def expire(self, id: str) -> None:
        """Act on a table whose deadline has passed."""
        try:
            table = self._open(id)
            if self._is_left_to_players(table):
                self._postponed[id] = time.time() + 4 * TICK
            elif table.write(SERVER, time_out)["outcome"] != "done":
                self._postponed[id] = time.time() + RETRY
        except (NoSuchTable, StoreError):
            pass
        except Exception:
            self._postponed[id] = time.time() + RETRY
            log.exception("A turn timer ran out, but the player could not be skipped.")

    def _is_left_to_players(self, table: Table) -> bool:
        """Whether held dice wait for a terminal, which asks, or for a page, which rolls them."""
        state = table.state
        if not dice_are_held(state.match, state.history.options):
            return False
        here = present_at(self._store, table.id)
        waited = time.time() - state.history.due.get(DICE, 0) + HELD
        return TERMINAL in here or (bool(here) and waited < WATCHED)
