"""All the tables of one database: making and deleting them, and keeping them going."""

import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from functools import partial

from crownlands.core.support.slow import slow
from crownlands.storage.errors import StoreError, WriteConflict
from crownlands.storage.presence import Presence
from crownlands.storage.pubsub import Listener, Topic, pubsub_for
from crownlands.storage.rows import EntryRow, TableRow
from crownlands.storage.store import Store
from crownlands.tables import chat, progress
from crownlands.tables.access import officials
from crownlands.tables.access.grants import digest
from crownlands.tables.bots.runner import BotRunner
from crownlands.tables.change import Actor
from crownlands.tables.flow.timers import TimerWatcher
from crownlands.tables.lifecycle import by_name, creating, deleting, importing
from crownlands.tables.lifecycle.creating import CreatedTable, PreparedTable
from crownlands.tables.options import TableOrder
from crownlands.tables.reader import TableReader
from crownlands.tables.table import Table
from crownlands.workers.ticker import Ticker

TICK = 1.0
"""Seconds between rounds of tidying up."""
SWEEP = 600
"""Rounds between looks for what a killed process left in the database."""


class TableService(TableReader):
    """The tables of one database, with the bots and timers that keep them going."""

    def __init__(self, store: Store, changed: Listener = lambda *_: None) -> None:
        """`changed` is told a table's id after each commit, on the thread that made it."""
        super().__init__(store)
        self._announce = changed
        self._bots = BotRunner()
        self._timers = TimerWatcher(store, self.open)
        self.presence = Presence(store, self._presence_changed)
        self._ticks = itertools.count()
        self._ticker = Ticker("tidier", TICK, self._tick)
        self._timers.start()

    def close(self) -> None:
        self._ticker.close()
        self._timers.close()
        self._bots.close()
        self.presence.close()
        self.store.close()

    def create(
        self,
        order: TableOrder,
        creator: str | None,
        request: str | None = None,
        address: str | None = None,
    ) -> CreatedTable:
        """Make a table. A repeat of the `request` gets the same one, and the same tokens."""
        prepare = partial(slow, creating.prepare, order, keep=False, small=creating.is_small(order))
        return self._add(prepare, creator, request, address)

    def import_record(
        self,
        data: object,
        bots: Mapping[str, str],
        creator: str | None,
        request: str | None = None,
        address: str | None = None,
        *,
        any_size: bool = False,
    ) -> CreatedTable:
        """Make a table from a record, or from a file's bytes, as `importing.prepare` says."""
        small = importing.is_small(data)
        prepare = partial(slow, importing.prepare, data, bots, any_size, keep=False, small=small)
        return self._add(prepare, creator, request, address)

    def start_scenario(
        self,
        name: str,
        creator: str,
        request: str | None = None,
        address: str | None = None,
        group: TableOrder | None = None,
    ) -> CreatedTable:
        """Make a table from a shipped scenario, as `by_name.prepare` says."""
        attempt = progress.next_attempt(self.store, creator, name)
        record = by_name.record_of(name)
        prepare = partial(slow, by_name.prepare, name, record, attempt, group, keep=False)
        return self._add(prepare, creator, request, address)

    def open(self, id: str, address: str | None = None) -> Table:
        """The table as it is now. This wakes its bots, at the cost of a visitor's `address`."""
        table = self._current(id)
        self._bots.wake(table, address)
        return table

    def wake(self, id: str) -> None:
        """Keep the bots going at a table that someone is watching."""
        if table := self._memory.find(id):
            self._bots.wake(table)

    def heard(self, id: str, topic: Topic) -> None:
        """Take note of a change that another process has made."""
        if topic != "talk":
            self._timers.heard(id)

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
        self,
        prepare: Callable[[], PreparedTable],
        creator: str | None,
        request: str | None,
        address: str | None,
    ) -> CreatedTable:
        while True:
            if request and (first := self.store.answers.receipt(digest(request))):
                return CreatedTable.of(*first, request)
            new, created = prepare().issue(creator, request)
            with suppress(WriteConflict):
                self.store.tables.add(new)
                break
        table = self._memory.keep(self._load(new.row, new.log))
        self._bots.wake(table, address)
        self._timers.changed(table)
        return created

    def _load(self, row: TableRow, log: Sequence[EntryRow] = ()) -> Table:
        table = super()._load(row, log)
        officials.review(table)
        return table

    def _changed(self, table: Table, by: Actor) -> None:
        super()._changed(table, by)
        self._announce(table.id, "game")
        self._bots.changed(table, by)
        self._timers.changed(table)
        if table.options.sequel:
            self._timers.heard(table.options.sequel)

    def _presence_changed(self, id: str) -> None:
        self._announce(id, "players")
        self._timers.heard(id)

    def _tick(self) -> None:
        if next(self._ticks) % SWEEP == 0:
            with suppress(StoreError):
                self.store.tables.sweep()
                self.store.progress.trim()
        self.tidy()
        self._bots.tidy()


@contextmanager
def connected_service(
    db: str, listener: Listener = lambda *_: None, *, alone: bool = True
) -> Iterator[TableService]:
    """A service that publishes its changes to other processes. `listener` hears theirs and its own.

    It is not `alone` if it is one of a server's several workers.
    """

    def heard(id: str, topic: Topic) -> None:
        listener(id, topic)
        for service in started:
            service.heard(id, topic)

    def changed(id: str, topic: Topic) -> None:
        listener(id, topic)
        pubsub.publish(id, topic)

    started: list[TableService] = []
    store, pubsub = Store(db), pubsub_for(db, heard, alone=alone)
    pubsub.start()
    with closing(pubsub), closing(TableService(store, changed)) as service:
        started.append(service)
        yield service
