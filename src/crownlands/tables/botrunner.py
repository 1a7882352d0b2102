"""Bots at live tables. They think in threads of their own and submit like anyone else."""

import logging
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from crownlands.bots import Bot
from crownlands.tables.automatic import is_quiet, move_once
from crownlands.tables.errors import NoSuchTable, StoreError
from crownlands.tables.table import Table

log = logging.getLogger(__name__)

BURST = 40
"""Moves at one table before the other tables get their turn."""
UNWATCHED = 50
"""Bursts after which bots wait until someone looks at the table, as some games never end."""


class BotRunner:
    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(2, thread_name_prefix="bot")
        self._lock = threading.Lock()
        self._woken: dict[str, bool] = {}
        """The tables being played, and whether each was woken again meanwhile."""
        self._closed = False

    def wake(self, table: Table) -> None:
        if is_quiet(table) or threading.current_thread().name.startswith("bot"):
            return
        with self._lock:
            playing = table.id in self._woken
            self._woken[table.id] = playing
            if not playing and not self._closed:
                self._pool.submit(self._run, table, {}, UNWATCHED)

    def close(self) -> None:
        with self._lock:
            self._closed = True
        self._pool.shutdown(cancel_futures=True)

    def _run(self, table: Table, bots: dict[str, Bot], bursts: int) -> None:
        more = False
        try:
            with suppress(NoSuchTable):
                more = all(not self._closed and move_once(table, bots) for _ in range(BURST))
        except StoreError as error:
            log.error("A bot's move was not saved. %s", error)
        except Exception:
            log.exception("The bots of a table have stopped.")
        with self._lock:
            if self._woken[table.id]:
                more, bursts, self._woken[table.id] = True, UNWATCHED, False
            if more and bursts > 1 and not self._closed:
                self._pool.submit(self._run, table, bots, bursts - 1)
            else:
                del self._woken[table.id]
