"""Queries about the outbox: alerts that wait to be sent, and those that lately were.

Two guards keep workers from doubling an alert. A table's plan is saved only over the version that
it was made from, and an alert is sent only by the worker that has claimed it.
"""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from sqlalchemy import Connection, Executable, delete, func, insert, select, update

from crownlands.storage.database import Queries, upsert
from crownlands.storage.errors import WriteConflict
from crownlands.storage.queries.addresses import AddressRow
from crownlands.storage.schema import alert_addresses as addresses
from crownlands.storage.schema import alert_cursors as cursors
from crownlands.storage.schema import alert_outbox as outbox
from crownlands.storage.schema import alert_pauses as pauses

Kind = Literal["turn", "deadline", "headline", "test"]


class AlertRow(NamedTuple):
    """One alert to one address."""

    id: str
    address_id: str
    table_id: str | None
    kind: Kind
    due: float | None
    """When to try it next, or while a worker has claimed it, when that lease ends."""
    subject: str = ""
    """The question or the deadline that it is about."""
    chapter: str = ""
    """The month or the round in which it arose."""
    text: str = ""
    """A headline. Other alerts are worded as they are sent."""
    open: bool = True
    """Whether the wait that it is about still goes on."""
    held: bool = False
    """Whether it is kept back because its player is at the table."""
    tries: int = 0
    tried: float | None = None


class Cursor(NamedTuple):
    """How far a table's alerts have been planned."""

    seq: int = -1
    version: int = 0


class OutboxQueries(Queries):
    """Plans, claims and settles alerts."""

    def at(self, id: str) -> tuple[Cursor, list[AlertRow]]:
        """A table's cursor and then its alerts, so that they are at least as new as it is."""
        found = self._db.rows(select(cursors.c.seq, cursors.c.version).filter_by(table_id=id))
        rows = self._db.rows(select(outbox).filter_by(table_id=id))
        return Cursor(*found[0]) if found else Cursor(), [AlertRow(*row) for row in rows]

    def save(
        self,
        id: str,
        cursor: Cursor,
        before: Sequence[AlertRow],
        after: Sequence[AlertRow],
        channels: Mapping[str, Mapping[str, object]],
    ) -> None:
        """Replace a table's alerts, and change its channels' rows.

        Raises WriteConflict if another plan was saved first, or an alert was claimed meanwhile.
        """
        old, new = ({row.id: row for row in rows} for rows in (before, after))
        moved = {"seq": cursor.seq, "version": cursor.version + 1}
        with self._db.writing() as db:
            moving = upsert(db, cursors).values(table_id=id, **moved)
            still = cursors.c.version == cursor.version
            moving = moving.on_conflict_do_update(
                index_elements=["table_id"], set_=moved, where=still
            )
            _change_one(db, moving)
            for address, values in channels.items():
                db.execute(update(addresses).filter_by(id=address).values(dict(values)))
            for row in before:
                if new.get(row.id) != row:
                    _replace(db, row, new.get(row.id))
            if added := [row._asdict() for row in after if row.id not in old]:
                db.execute(insert(outbox), added)

    def add(self, row: AlertRow) -> None:
        self._db.commit(insert(outbox).values(row._asdict()))

    def testing(self, visitor: str) -> set[str]:
        """The browser's addresses to which a test is on its way."""
        query = select(addresses.c.id).join(outbox).where(addresses.c.visitor == visitor)
        return {id for (id,) in self._db.rows(query.where(outbox.c.kind == "test"))}

    def due(self, now: float) -> list[tuple[AlertRow, AddressRow]]:
        """Those whose time has come, the earliest first, each with its address."""
        query = select(outbox, addresses).join_from(outbox, addresses).where(outbox.c.due <= now)
        found, split = self._db.rows(query.order_by(outbox.c.due)), len(AlertRow._fields)
        return [(AlertRow(*row[:split]), AddressRow(*row[split:])) for row in found]

    def next_due(self, now: float) -> float | None:
        soonest: float | None = self._db.value(
            select(func.min(outbox.c.due)).where(outbox.c.due > now)
        )
        return soonest

    def paused(self, now: float) -> dict[str, float]:
        """The rate keys to which nothing may be sent yet, and until when."""
        return dict(self._db.rows(select(pauses).where(pauses.c.until > now)))

    def claim(self, row: AlertRow, key: str, now: float, until: float) -> AlertRow | None:
        """Lease an alert and its rate key together. None if either is another worker's."""
        claimed = row._replace(due=until, tries=row.tries + 1, tried=now)
        try:
            with self._db.writing() as db:
                _pause(db, key, now, until)
                _replace(db, row, claimed)
        except WriteConflict:
            return None
        return claimed

    def reserve(self, key: str, now: float, until: float) -> bool:
        """Pause a key, unless it is paused already."""
        try:
            with self._db.writing() as db:
                _pause(db, key, now, until)
        except WriteConflict:
            return False
        return True

    def settle(
        self,
        row: AlertRow,
        due: float | None,
        key: str,
        free_at: float,
        address: Mapping[str, object],
    ) -> None:
        """End a claim: say when to try again, if ever, and how the address has fared."""
        mine = outbox.c.id == row.id
        kept = due is not None or row.kind in ("turn", "deadline")
        self._db.commit(
            update(pauses).filter_by(key=key).values(until=free_at),
            update(addresses).filter_by(id=row.address_id).values(dict(address)),
            update(outbox).where(mine, outbox.c.open).values(due=due)
            if kept
            else delete(outbox).where(mine),
        )

    def sweep(self, now: float) -> None:
        """Forget the pauses that are over."""
        if self._db.rows(select(pauses.c.key).where(pauses.c.until <= now).limit(1)):
            self._db.commit(delete(pauses).where(pauses.c.until <= now))


def _pause(db: Connection, key: str, now: float, until: float) -> None:
    taking = upsert(db, pauses).values(key=key, until=until)
    taking = taking.on_conflict_do_update(
        index_elements=["key"], set_={"until": until}, where=pauses.c.until <= now
    )
    _change_one(db, taking)


def _replace(db: Connection, old: AlertRow, new: AlertRow | None) -> None:
    """Change or delete an alert. Raises WriteConflict unless it is as it was read."""
    change = delete(outbox) if new is None else update(outbox).values(new._asdict())
    _change_one(db, change.filter_by(id=old.id, due=old.due, tries=old.tries))


def _change_one(db: Connection, statement: Executable) -> None:
    if not db.execute(statement, execution_options={"preserve_rowcount": True}).rowcount:
        raise WriteConflict
