"""Bots at live tables. They think in threads of their own and submit like anyone else."""

import logging
import secrets
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from crownlands import catalog
from crownlands.bots import Bot
from crownlands.bots.random import RandomBot
from crownlands.tables.errors import NoSuchTable, StoreError
from crownlands.tables.table import Standing, Table

log = logging.getLogger(__name__)

BURST = 40
"""Moves at one table before the other tables get their turn."""
UNWATCHED = 50
"""Bursts after which bots wait until someone looks at the table, as some games never end."""
PATIENCE = 500
"""Moves in a row after which a bot is taken to be going round in circles."""


class BotRunner:
    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(2, thread_name_prefix="bot")
        self._lock = threading.Lock()
        self._woken: dict[str, bool] = {}
        """The tables being played, and whether each was woken again meanwhile."""
        self._closed = False

    def wake(self, table: Table) -> None:
        if _due(table, table.now) is None or threading.current_thread().name.startswith("bot"):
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
                more = all(not self._closed and _move(table, bots) for _ in range(BURST))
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


def _due(table: Table, now: Standing) -> str | None:
    return next((seat for seat in now.match.awaiting if seat in table.options.bots), None)


def _move(table: Table, bots: dict[str, Bot]) -> bool:
    """Make one bot's move, and say whether there may be more."""
    now = table.refresh()
    seat = _due(table, now)
    if seat is None:
        return False
    seen, question = now.match.seen_by(seat), now.question(seat)
    recent = now.history.line[-PATIENCE:]
    try:
        if len(recent) == PATIENCE and all(entry.by == seat for entry in recent):
            raise RuntimeError("It does not end its turn.")
        if seat not in bots:
            level = table.options.bots[seat]
            bots[seat] = catalog.bot_class(table.setup.game, level)(seed=secrets.randbits(32))
        move = bots[seat].choose(seen)
        now.match.check({**move, "by": seat})
    except Exception:
        log.exception("A bot failed, so a legal move is made for it at random.")
        move = RandomBot().choose(seen)
    return table.submit(seat, move, question)["outcome"] != "illegal"
