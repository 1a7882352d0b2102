"""Queries about tables' chat."""

import time
from contextlib import suppress

from sqlalchemy import bindparam, func, insert, select

from crownlands.storage.database import Queries
from crownlands.storage.errors import WriteConflict
from crownlands.storage.schema import messages, tables

_COUNT = select(func.count()).where(messages.c.table_id == bindparam("id"))


class MessageQueries(Queries):
    """Reads and adds messages, as JSON."""

    def at(self, id: str) -> list[str]:
        """A table's messages, oldest first."""
        query = select(messages.c.message).where(messages.c.table_id == id).order_by(messages.c.at)
        return [text for (text,) in self._db.rows(query)]

    def count(self, id: str) -> int:
        return int(self._db.value(_COUNT, id=id))

    def add(self, id: str, request: str, message: str, count: int) -> bool:
        """Add a message, unless the same request has added one.

        Gives False, and adds nothing, unless the table still has `count` messages.
        """
        row = {"table_id": id, "request": request, "message": message, "at": time.time()}
        with suppress(WriteConflict), self._db.writing() as db:
            # On PostgreSQL, this makes a table's senders take turns.
            db.execute(select(tables.c.id).filter_by(id=id).with_for_update(key_share=True))
            if db.scalar(_COUNT, {"id": id}) != count:
                return False
            db.execute(insert(messages), row)
        return True
