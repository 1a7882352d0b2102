"""Opening the tables of one database, with nothing running that could change them."""

from collections.abc import Sequence
from contextlib import suppress

from crownlands.storage.errors import Damaged, NoSuchTable
from crownlands.storage.rows import EntryRow, TableRow
from crownlands.storage.store import Store
from crownlands.tables.access import links
from crownlands.tables.access.grants import Credentials, digest
from crownlands.tables.cache import TableCache
from crownlands.tables.change import Actor
from crownlands.tables.lifecycle.listing import TableSummary, Unreadable, listed_tables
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

    def tables_for(self, visitor: str, skip: int, most: int) -> list[TableSummary | Unreadable]:
        """The tables that a browser may list, newest first."""
        only = None if self.store.tokens.is_owner(visitor) else visitor
        found = listed_tables(self.store, only, skip, most)
        faults = ((each, self._damaged.get(each.row.id)) for each in found)
        return [Unreadable(each.row, each.at, fault) if fault else each for each, fault in faults]

    def under_way(self, visitor: str, scenario: str = "") -> dict[str, str]:
        """By scenario, the id of the latest unfinished game of it in which a browser has a seat."""
        only = None if self.store.tokens.is_owner(visitor) else visitor
        found: dict[str, str] = {}
        for each in listed_tables(self.store, only, 0, RECENT, scenario=scenario):
            if isinstance(each, Unreadable) or each.row.id in self._damaged:
                continue
            if (name := each.options.scenario) and name not in found and each.engine.awaiting:
                credentials = self.browser_credentials(each.row, each.options, visitor)
                access = credentials.access(each.engine, each.setup.seats, each.options)
                if access and access.places:
                    found[name] = each.row.id
        return found

    def token_credentials(self, table: Table | TableRow, token: str) -> Credentials:
        grant = self.store.tokens.grant(table.id, digest(token))
        return Credentials(digest(token), () if grant is None else (grant,))

    def browser_credentials(
        self, table: Table | TableRow, options: Options, visitor: str
    ) -> Credentials:
        """What a browser holds. The server's owner hosts any table, but plays only at their own."""
        grants = tuple(self.store.tokens.grants(table.id, visitor))
        if visitor == table.creator or not self.store.tokens.is_owner(visitor):
            return Credentials(visitor, grants, creator=visitor == table.creator)
        guest = any(grant.role in options.guests for grant in grants)
        own = not guest and links.is_owners_own(self.store, table.creator, options)
        return Credentials(visitor, grants, own, owner=True)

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
