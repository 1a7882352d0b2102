"""Queries about where alerts go: browsers' addresses, groups' channels, and silenced tables."""

from collections.abc import Collection
from dataclasses import asdict, dataclass, field
from functools import cache

from sqlalchemy import ColumnElement, delete, func, insert, select, union_all, update
from sqlalchemy.sql import Subquery

from crownlands.storage.database import Queries, upsert
from crownlands.storage.queries.devices import visitor_of
from crownlands.storage.schema import alert_addresses as addresses
from crownlands.storage.schema import (
    alert_cursors,
    alert_mutes,
    devices,
    entries,
    owners,
    tables,
    tokens,
)

_IDS_IN_A_QUERY = 500


@dataclass(frozen=True)
class AddressRow:
    """A browser's address, or with a `table_id` a group's channel. `schema` has the columns."""

    id: str
    visitor: str
    table_id: str | None
    service: str
    secret: str = field(repr=False)
    site: str
    at: float
    code: str | None = field(default=None, repr=False)
    posted: int = 0
    sent: float | None = None
    failures: int = 0
    fault: str = ""
    stopped: bool = False


class AddressQueries(Queries):
    """Reads and changes addresses, and finds the tables to which any applies."""

    def get(self, id: str) -> AddressRow | None:
        return next(iter(self._where(addresses.c.id == id)), None)

    def of(self, visitor: str) -> list[AddressRow]:
        """A browser's addresses, and the channels that it has added, oldest first."""
        return self._where(addresses.c.visitor == visitor)

    def at(self, id: str) -> list[AddressRow]:
        """Those that may apply to a table. Whether their browsers hold places is not known here."""
        listeners = _listeners()
        found = select(listeners.c.address).where(listeners.c.table_id == id)
        return self._where(addresses.c.id.in_(found))

    def count(self) -> int:
        return int(self._db.value(select(func.count()).select_from(addresses)))

    def add(self, row: AddressRow) -> None:
        self._db.commit(insert(addresses).values(asdict(row)))

    def change(self, id: str, **values: object) -> None:
        self._db.commit(update(addresses).filter_by(id=id).values(values))

    def remove(self, id: str) -> None:
        """Delete an address, with all that waits to be sent to it."""
        self._db.commit(delete(addresses).filter_by(id=id))

    def muted(self, id: str) -> set[str]:
        """The browsers that have silenced a table."""
        query = select(alert_mutes.c.visitor).filter_by(table_id=id)
        return {visitor for (visitor,) in self._db.rows(query)}

    def mute(self, id: str, visitor: str, *, muted: bool) -> None:
        row = {"table_id": id, "visitor": visitor}
        with self._db.writing() as db:
            adding = upsert(db, alert_mutes).values(row).on_conflict_do_nothing()
            db.execute(adding if muted else delete(alert_mutes).filter_by(**row))

    def among(self, ids: Collection[str]) -> set[str]:
        """Those of these tables to which some address may apply."""
        listeners, every = _listeners(), list(ids)
        chunks = (every[at : at + _IDS_IN_A_QUERY] for at in range(0, len(every), _IDS_IN_A_QUERY))
        query = select(listeners.c.table_id)
        found = (self._db.rows(query.where(listeners.c.table_id.in_(each))) for each in chunks)
        return {id for rows in found for (id,) in rows}

    def tables_of(self, address: str) -> set[str]:
        """The tables to which an address may apply."""
        listeners = _listeners()
        query = select(listeners.c.table_id).where(listeners.c.address == address)
        return {id for (id,) in self._db.rows(query)}

    def unplanned(self) -> set[str]:
        """The tables with addresses whose logs have grown since their alerts were last planned."""
        id = _listeners().c.table_id
        planned = select(alert_cursors.c.seq).where(alert_cursors.c.table_id == id)
        last = select(func.max(entries.c.seq)).where(entries.c.table_id == id)
        behind = func.coalesce(planned.scalar_subquery(), -1) < last.scalar_subquery()
        return {id for (id,) in self._db.rows(select(id).where(behind))}

    def _where(self, condition: ColumnElement[bool]) -> list[AddressRow]:
        query = select(addresses).where(condition).order_by(addresses.c.at)
        return [AddressRow(*row) for row in self._db.rows(query)]


@cache
def _listeners() -> Subquery:
    """Each table with each address that may apply. A table that one browser has alone has none."""
    address, own = addresses.c.id.label("address"), addresses.c.table_id.is_(None)
    id, shared = tables.c.id.label("table_id"), tables.c.options.contains('"guests":{')
    # The server's owner holds the host's places at these two kinds of table, on any browser.
    taken_up = (tables.c.creator == "terminal") | tables.c.options.contains('"adopted":true')
    return union_all(
        select(addresses.c.table_id, address).where(~own),
        select(tokens.c.table_id, address).where(own, tokens.c.visitor == addresses.c.visitor),
        # The creator's tables, by two plain joins, as no index would serve `visitor_of`.
        select(id, address).where(own, shared, tables.c.creator == addresses.c.visitor),
        select(id, address).where(
            own,
            shared,
            devices.c.visitor == addresses.c.visitor,
            tables.c.creator == devices.c.cookie,
        ),
        select(id, address)
        .join_from(addresses, tables, taken_up)
        .where(own, shared, addresses.c.visitor.in_(select(visitor_of(owners.c.visitor)))),
    ).subquery()
