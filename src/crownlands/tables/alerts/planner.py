"""Brings one table's outbox into line with the table as it stands.

It looks at the present and not at each move, so it may run late, twice, or in any worker.
"""

from contextlib import suppress

from crownlands.alerts.messages import Message
from crownlands.storage.errors import NoSuchTable
from crownlands.storage.presence import present_at
from crownlands.storage.queries.addresses import AddressRow
from crownlands.storage.queries.outbox import AlertRow
from crownlands.tables.access.grants import Access
from crownlands.tables.alerts import timing, waits, wording
from crownlands.tables.reader import TableReader

BACKLOG = 5
"""Headlines that may wait for one channel. Older ones are dropped."""


class TablePlan:
    """A table's alerts as they should be at one moment."""

    def __init__(
        self, reader: TableReader, id: str, headlines: wording.Headlines, now: float
    ) -> None:
        self._reader, self._store, self._headlines, self._now = reader, reader.store, headlines, now
        # Before the table is read, so that a plan from an older state never replaces a newer one.
        self._cursor, self._before = self._store.outbox.at(id)
        self._table = reader.open(id)
        self._state = self._table.state
        self._here, self._muted = present_at(self._store, id), self._store.addresses.muted(id)
        self._channels: dict[str, dict[str, object]] = {}
        self._waits: dict[str, tuple[Access, waits.Wait]] = {}
        self.rows: list[AlertRow] = []
        # Two devices that have been linked may each have brought the same address.
        found = sorted(self._store.addresses.at(id), key=lambda a: not (a.stopped or a.code))
        addresses = {(a.visitor, a.table_id, a.secret): a for a in found}.values()
        for address in addresses:
            own = [row for row in self._before if row.address_id == address.id]
            plan = self._for_channel if address.table_id else self._for_player
            self.rows += plan(address, own)
        # A channel that has moved on to the next game is still owed the end of this one.
        known = {address.id for address in addresses}
        self.rows += [r for r in self._before if r.kind == "headline" and r.address_id not in known]

    def save(self) -> None:
        """Raises WriteConflict if another worker has changed the outbox meanwhile."""
        cursor = self._cursor._replace(seq=self._state.history.last)
        if cursor != self._cursor or {*self.rows} != {*self._before} or self._channels:
            self._store.outbox.save(self._table.id, cursor, self._before, self.rows, self._channels)

    def message(self, row: AlertRow) -> Message:
        """The words of one of its alerts that is due."""
        if row.kind == "headline":
            return wording.of_headline(row, self._state)
        return wording.of_wait(row, self._state, *self._waits[row.address_id], self._now)

    def _access(self, address: AddressRow) -> Access:
        """What the address's browser holds here, or nothing if the address is out of use."""
        if address.stopped or address.code:
            return Access()
        options = self._state.history.options
        credentials = self._reader.browser_credentials(self._table, options, address.visitor)
        return self._state.access(credentials) or Access()

    def _for_player(self, address: AddressRow, rows: list[AlertRow]) -> list[AlertRow]:
        access = Access() if address.visitor in self._muted else self._access(address)
        if wait := waits.wait_for(self._state, access):
            self._waits[address.id] = access, wait
        chapter, present = waits.chapter_now(self._state), waits.is_present(access, self._here)
        at = timing.Situation(address.id, self._table.id, wait, chapter, present)
        return timing.revised(rows, at, self._now)

    def _for_channel(self, channel: AddressRow, rows: list[AlertRow]) -> list[AlertRow]:
        """Each chapter is posted once, however often a rewind has it played again."""
        over = waits.chapters_over(self._state)
        if len(over) > channel.posted:
            self._channels[channel.id] = {"posted": len(over)}
        if not self._access(channel).host:
            return []
        if sequel := self._state.history.options.sequel:
            with suppress(NoSuchTable):
                self._store.tables.get(sequel)
                self._channels[channel.id] = {"table_id": sequel, "posted": 0}
        rows = sorted((r for r in rows if int(r.subject) < len(over)), key=lambda r: int(r.subject))
        for index in range(channel.posted, len(over))[-BACKLOG:]:
            last = self._state.match.over and index == len(over) - 1
            text = self._headlines(self._table, over[index], last=last)
            # A moment apart, to keep their order.
            due = self._now + timing.SETTLE + len(rows) / 1000
            where = timing.new_id(), channel.id, self._table.id
            rows.append(AlertRow(*where, "headline", due, str(index), over[index], text))
        return rows[-BACKLOG:]
