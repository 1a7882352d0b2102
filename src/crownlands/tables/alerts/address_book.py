"""What a browser can do with its alert addresses, and the limits on that."""

import hmac
import secrets
import time
from collections.abc import Callable
from contextlib import suppress

from crownlands.alerts.addresses import SERVICES, Address
from crownlands.core.errors import IllegalMove
from crownlands.storage.errors import WriteConflict
from crownlands.storage.queries.addresses import AddressRow
from crownlands.storage.queries.outbox import AlertRow
from crownlands.storage.store import Store
from crownlands.tables.access.grants import digest
from crownlands.tables.alerts.timing import new_id
from crownlands.tables.alerts.waits import chapters_over
from crownlands.tables.alerts.wording import is_local
from crownlands.tables.table import Table

MAX_ADDRESSES = 5
"""Of one browser, apart from channels."""
MAX_IN_ALL = 20_000
CODE_GAP = 600
"""Seconds between the codes that one mailbox is sent, whoever asks."""


class AddressBook:
    """One browser's addresses, and the channels that it has added. Refusals are IllegalMove."""

    def __init__(self, store: Store, visitor: str, clock: Callable[[], float] = time.time) -> None:
        self._store, self._visitor, self._clock = store, visitor, clock

    def add(self, address: Address, site: str, channel_of: Table | None = None) -> AddressRow:
        """Keep an address, for links that begin with `site`. A channel replaces any other."""
        table = channel_of.id if channel_of else None
        alike = [row for row in self._store.addresses.of(self._visitor) if row.table_id == table]
        if same := next((row for row in alike if row.secret == address.secret), None):
            return same
        if len(alike) >= MAX_ADDRESSES:
            raise IllegalMove(f"You have the limit of {MAX_ADDRESSES} addresses. Remove one first.")
        if self._store.addresses.count() >= MAX_IN_ALL:
            raise IllegalMove(f"This server has reached its limit of {MAX_IN_ALL:,} addresses.")
        code = (
            f"{secrets.randbelow(10**8):08}" if SERVICES[address.service].needs_confirming else None
        )
        posted = len(chapters_over(channel_of.state)) if channel_of else 0
        # Named by its content, so that two presses at once make one row.
        id = digest(f"{self._visitor} {table} {address.secret}")[:32]
        where = id, self._visitor, table, address.service, address.secret
        row = AddressRow(*where, site, self._clock(), code, posted)
        for earlier in self._store.addresses.at(table) if table else ():
            if earlier.table_id and earlier.id != id:
                self._store.addresses.remove(earlier.id)
        with suppress(WriteConflict):
            self._store.addresses.add(row)
        return row

    def seen_at(self, site: str) -> None:
        """Follow the server to a new address, but never back to one that no phone can reach."""
        for row in self._store.addresses.of(self._visitor):
            if row.site != site and (is_local(row.site) or not is_local(site)):
                self._store.addresses.change(row.id, site=site)

    def test(self, id: str) -> None:
        """Queue a test, or the code of an address that is not yet confirmed."""
        row, now = self._own(id), self._clock()
        if id in self._store.outbox.testing(self._visitor):
            return
        mailbox = digest(row.secret.lower())
        if row.code and not self._store.outbox.reserve(mailbox, now, now + CODE_GAP):
            raise IllegalMove(f"That address was sent a code in the last {CODE_GAP // 60} minutes.")
        with suppress(WriteConflict):  # It has just been removed.
            self._store.outbox.add(AlertRow(new_id(), id, None, "test", now))

    def confirm(self, id: str, code: str) -> None:
        wanted, given = self._own(id).code, "".join(code.split()).encode(errors="replace")
        if wanted and not hmac.compare_digest(wanted.encode(), given):
            raise IllegalMove("That is not the code that was sent.")
        self._store.addresses.change(id, code=None)

    def remove(self, id: str) -> None:
        if any(row.id == id for row in self._store.addresses.of(self._visitor)):
            self._store.addresses.remove(id)

    def _own(self, id: str) -> AddressRow:
        if row := next((r for r in self._store.addresses.of(self._visitor) if r.id == id), None):
            return row
        raise IllegalMove("That address has been removed.")
