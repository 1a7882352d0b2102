"""Who has a table open. It is kept in the database, so that every worker knows."""

import secrets
import time
from collections.abc import Callable, Collection
from contextlib import suppress

from sqlalchemy import delete, insert, select, tuple_, update

from crownlands.storage.database import Database
from crownlands.storage.errors import StoreError
from crownlands.storage.schema import presence
from crownlands.workers.ticker import Ticker

TICK = 0.25
"""Comings and goings are saved together, this often."""
LEASE = 45.0
"""Seconds for which the visitors of a worker that was killed still count as present."""


def present_at(database: Database, id: str) -> set[str]:
    """The roles that have the table open, in any process."""
    query = select(presence.c.role).where(presence.c.table_id == id, presence.c.until > time.time())
    return {role for (role,) in database.rows(query)}


class Presence:
    """Saves which roles this process's open streams and terminals stand for."""

    def __init__(self, database: Database, changed: Callable[[str], None]) -> None:
        self._database, self._changed = database, changed
        self._worker = secrets.token_hex(8)
        self._here: dict[object, tuple[str, Collection[str]]] = {}
        self._saved: set[tuple[str, str]] = set()
        self._renewed = 0.0
        self._dirty = False
        self._ticker = Ticker("presence", TICK, self._tick)

    def hold(self, stream: object, id: str, roles: Collection[str]) -> None:
        """Count the roles as present at a table until the `stream` is dropped."""
        if self._here.get(stream) != (id, roles):
            self._here[stream] = (id, roles)
            self._dirty = True

    def drop(self, stream: object) -> None:
        self._here.pop(stream, None)
        self._dirty = True

    def at(self, id: str) -> set[str]:
        return present_at(self._database, id)

    def close(self) -> None:
        self._ticker.close()
        with suppress(StoreError):
            self._save(set())

    def _tick(self) -> None:
        if self._dirty or (self._saved and self._is_old()):
            self._dirty = False
            held = list(self._here.values())
            try:
                self._save({(id, role) for id, roles in held for role in roles})
            except StoreError:
                self._dirty = True

    def _is_old(self) -> bool:
        return time.time() - self._renewed > LEASE / 3

    def _save(self, here: set[tuple[str, str]]) -> None:
        changed, now = here ^ self._saved, time.time()
        if not changed and not (here and self._is_old()):
            return
        mine, until = presence.c.worker == self._worker, now + LEASE
        # After a long outage, another worker may have cleared this one's rows as expired.
        afresh = now - self._renewed > LEASE
        pairs = tuple_(presence.c.table_id, presence.c.role)
        rows = [
            {"table_id": id, "role": role, "worker": self._worker, "until": until}
            for id, role in (here if afresh else here & changed)
        ]
        with self._database.writing() as db:
            if afresh:
                db.execute(delete(presence).where(mine | (presence.c.until < now)))
            elif changed:
                db.execute(delete(presence).where(mine, pairs.in_(list(changed))))
            if rows:
                db.execute(insert(presence), rows)
            if renews := self._is_old():
                db.execute(update(presence).where(mine).values(until=until))
        self._saved, self._renewed = here, now if renews else self._renewed
        for id in {id for id, _ in changed}:
            self._changed(id)
