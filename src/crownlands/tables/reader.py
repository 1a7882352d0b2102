"""Opening the tables of one database, with nothing running that could change them."""

from collections.abc import Sequence
from contextlib import suppress

from crownlands.storage.errors import Damaged, NoSuchTable
from crownlands.storage.queries.devices import Browser
from crownlands.storage.rows import EntryRow, Grant, TableRow
from crownlands.storage.store import Store
from crownlands.tables.access import links
from crownlands.tables.access.grants import Credentials, digest
from crownlands.tables.cache import TableCache
from crownlands.tables.change import Actor
from crownlands.tables.lifecycle.listing import TableSummary, Unreadable, summary_of
from crownlands.tables.options import Options
from crownlands.tables.table import Table

RECENT = 16
"""How many of the latest tables of scenarios are looked through for those under way."""


class TableReader:
    """Finds tables and their visitors' credentials, and keeps the tables in memory until `tidy`."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._memory = TableCache()
        self._damaged: dict[str, Damaged] = {}
        """Tables that failed to open, for faults that a listing does not read far enough to see."""

    def open(self, id: str) -> Table:
        """The table as it is now. Raises NoSuchTable or Damaged."""
        return self._current(id)

    def in_memory(self, id: str) -> Table | None:
        """The table if it is in memory. It may lack what another process has written."""
        return self._memory.find(id)

    def episodes(self, table: Table) -> list[Table]:
        """The tables of its campaign, oldest first, apart from any that cannot be read."""
        found = []
        for episode in self.store.tables.episodes(table.campaign):
            with suppress(Damaged, NoSuchTable):
                found.append(self._current(episode.id))
        return found

    def tables_for(
        self, cookie: str, skip: int, most: int, scenario: str | None = None
    ) -> list[TableSummary | Unreadable]:
        """The tables that a browser may list, newest first."""
        browser = self.store.devices.browser(cookie)
        rows = self.store.tables.latest(browser.lists, skip, most, scenario)
        return [found for row in rows if (found := self.summary(*row))]

    def summary(self, row: TableRow, seq: int, at: float) -> TableSummary | Unreadable | None:
        """A table as of its last public entry, or None if it has just been deleted."""
        if fault := self._damaged.get(row.id):
            return Unreadable(row, at, fault)
        return summary_of(self.store, row, seq, at)

    def is_damaged(self, id: str) -> bool:
        return id in self._damaged

    def under_way(self, cookie: str, scenario: str = "") -> dict[str, str]:
        """By scenario, the id of the latest unfinished game of it in which a browser has a seat."""
        found: dict[str, str] = {}
        for each in self.tables_for(cookie, 0, RECENT, scenario):
            if isinstance(each, Unreadable):
                continue
            if (name := each.options.scenario) and name not in found and each.engine.awaiting:
                credentials = self.browser_credentials(each.row, each.options, cookie)
                access = credentials.access(each.engine, each.setup.seats, each.options)
                if access and access.places:
                    found[name] = each.row.id
        return found

    def token_credentials(self, table: Table | TableRow, token: str) -> Credentials:
        grant = self.store.tokens.grant(table.id, digest(token))
        return Credentials(digest(token), () if grant is None else (grant,))

    def browser_credentials(
        self, table: Table | TableRow, options: Options, cookie: str
    ) -> Credentials:
        """What the browser with that cookie's digest holds at a table."""
        browser = self.store.devices.browser(cookie)
        grants = self.store.tokens.grants(table.id, browser.visitor)
        return self.credentials_with(table, options, browser, grants)

    def credentials_with(
        self, table: Table | TableRow, options: Options, browser: Browser, grants: Sequence[Grant]
    ) -> Credentials:
        """The server's owner hosts any table, but plays only at their own."""
        made = table.creator in browser.cookies
        held = Credentials(browser.visitor, tuple(grants), made, linked=browser.linked)
        if made or not browser.owner:
            return held
        guest = any(grant.role in options.guests for grant in grants)
        own = not guest and links.is_owners_own(self.store, table.creator, options)
        return held._replace(creator=own, owner=True)

    def tidy(self) -> None:
        """Let go of tables that are idle, or that there is no room for."""
        self._memory.tidy()

    def _current(self, id: str) -> Table:
        if table := self._memory.find(id):
            try:
                table.refresh()
            except NoSuchTable:
                self._memory.forget(id)
                raise
        else:
            try:
                table = self._load(self.store.tables.get(id))
            except Damaged as fault:
                self._damaged[id] = Damaged(id, fault.cause)
                raise
            self._damaged.pop(id, None)
            if self._memory.keep(table) is not table:
                return self._current(id)
        return self._memory.keep(table)

    def _load(self, row: TableRow, log: Sequence[EntryRow] = ()) -> Table:
        return Table(self.store, row, self._changed, log)

    def _changed(self, table: Table, by: Actor) -> None:
        self._memory.keep(table)
