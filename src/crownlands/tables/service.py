"""All the tables of one database: making and deleting them, and keeping them going."""

import itertools
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Literal

from crownlands.core.slow import slow
from crownlands.storage.presence import Presence
from crownlands.storage.store import Store, TableRow
from crownlands.storage.writer import BatchWriter
from crownlands.tables import chat
from crownlands.tables.access import officials
from crownlands.tables.access.grants import digest
from crownlands.tables.bots.runner import BotRunner
from crownlands.tables.errors import StoreError, WriteConflict
from crownlands.tables.flow.timers import TimerWatcher
from crownlands.tables.lifecycle import creating, deleting, importing
from crownlands.tables.lifecycle.creating import Opened, Prepared
from crownlands.tables.options import TableOrder
from crownlands.tables.reader import Reader
from crownlands.tables.table import Table

TICK = 1.0
"""Seconds between rounds of tidying up."""
SWEEP = 600
"""Rounds between looks for what a killed process left in the database."""

Topic = Literal["game", "players", "talk"]
"""What has changed at a table: its log, who is present, or what has been said."""


class TableService(Reader):
    """The tables of one database, with the bots and timers that keep them going."""

    def __init__(
        self, store: Store, changed: Callable[[str, Topic], None] = lambda *_: None
    ) -> None:
        """`changed` is told a table's id after each commit, on the thread that made it."""
        super().__init__(store)
        self._announce = changed
        self._bots = BotRunner()
        self.commits = BatchWriter(store)
        self.presence = Presence(store, lambda id: changed(id, "players"))
        self._timers = TimerWatcher(store, self.open)
        self._closed = threading.Event()
        self._tidier = threading.Thread(target=self._tidy, name="tidier", daemon=True)
        self._tidier.start()

    def close(self) -> None:
        self._closed.set()
        self._tidier.join()
        self.commits.close()
        self._timers.close()
        self._bots.close()
        self.presence.close()
        self.store.close()

    def create(self, order: TableOrder, keeper: str | None, request: str | None = None) -> Opened:
        """A new table. A repeat of the `request` gets the same one, and the same tokens."""

        def prepare() -> Prepared:
            return slow(creating.prepare, order, keep=False, small=creating.is_small(order))

        return self._add(prepare, keeper, request)

    def import_record(
        self,
        data: object,
        bots: Mapping[str, str],
        keeper: str | None,
        request: str | None = None,
        *,
        any_size: bool = False,
    ) -> Opened:
        """A table that goes on from a record, or a file's bytes, as `importing.prepare` says."""

        def prepare() -> Prepared:
            small = importing.is_small(data)
            return slow(importing.prepare, data, bots, any_size, keep=False, small=small)

        return self._add(prepare, keeper, request)

    def open(self, id: str) -> Table:
        """The table as it is now. Looking at it wakes its bots, as after a restart."""
        table = super().open(id)
        self._bots.wake(table)
        return table

    def wake(self, id: str) -> None:
        """Keep the bots going at a table that someone is watching."""
        if table := self._memory.find(id):
            self._bots.wake(table)

    def delete(
        self, id: str, may: Callable[[TableRow], bool] = lambda _: True, *, campaign: bool = False
    ) -> None:
        """Delete a table, or its whole `campaign`, as `deleting.delete` says."""
        for gone in deleting.delete(self.store, id, may, campaign=campaign):
            self._memory.forget(gone)
            self._damaged.pop(gone, None)
            self._announce(gone, "game")

    def say(self, table: Table, message: chat.Message, request: str) -> None:
        chat.send(self.store, table.id, message, request)
        self._announce(table.id, "talk")

    def _add(
        self, prepare: Callable[[], Prepared], keeper: str | None, request: str | None
    ) -> Opened:
        while True:
            if request and (first := self.store.made_by(digest(request))):
                return Opened.of(*first, request)
            new, opened = prepare().issue(keeper, request)
            with suppress(WriteConflict):
                self.store.add_table(new)
                break
        self.open(opened.id)
        return opened

    def _load(self, id: str) -> Table:
        table = super()._load(id)
        officials.review(table)
        return table

    def _changed(self, table: Table) -> None:
        super()._changed(table)
        self._announce(table.id, "game")
        self._bots.changed(table)

    def _tidy(self) -> None:
        for tick in itertools.count():
            if self._closed.wait(TICK):
                return
            if tick % SWEEP == 0:
                with suppress(StoreError):
                    self.store.sweep()
            self.tidy()
            self._bots.tidy()
