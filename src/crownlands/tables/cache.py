"""Which tables are in memory. One that has left is read from its log when it is next wanted."""

import threading
import time
from collections import OrderedDict
from weakref import WeakValueDictionary

from crownlands.tables.log.capacity import UNIT
from crownlands.tables.table import Table

IDLE = 120.0
"""Seconds for which an unused table stays."""
ROOM = 80_000
"""Entries of all the tables in memory. Beyond it, those unused for longest leave early."""
BARE = 50
"""What a table weighs apart from its log, in entries."""


class TableCache:
    """The tables in memory, in the order in which they were last used."""

    def __init__(self) -> None:
        self._kept: OrderedDict[str, tuple[Table, float]] = OrderedDict()
        self._alive: WeakValueDictionary[str, Table] = WeakValueDictionary()
        """Also those that bots or requests still hold, so that no table is in memory twice."""
        self._lock = threading.Lock()

    def find(self, id: str) -> Table | None:
        """The table, if it is in memory. This does not count as a use."""
        return self._alive.get(id)

    def keep(self, table: Table) -> Table:
        """Mark a table as used, and give it, or the copy that another thread read first."""
        with self._lock:
            table = self._alive.setdefault(table.id, table)
            self._kept[table.id] = (table, time.monotonic())
            self._kept.move_to_end(table.id)
        return table

    def forget(self, id: str) -> None:
        with self._lock:
            self._kept.pop(id, None)
            self._alive.pop(id, None)

    def tidy(self) -> None:
        room, since = ROOM, time.monotonic() - IDLE
        with self._lock:
            for table, used in reversed(list(self._kept.values())):
                if room <= 0 or used < since:
                    del self._kept[table.id]
                room -= BARE + max(len(table.state.history.line), table.state.used.bytes // UNIT)
