"""Queries about tables' chat."""

import time
from contextlib import suppress

from sqlalchemy import func, insert, select

from crownlands.storage.database import Queries
from crownlands.storage.errors import WriteConflict
from crownlands.storage.schema import messages


class MessageQueries(Queries):
    """Reads and adds messages, as JSON."""

    def at(self, id: str) -> list[str]:
        """A table's messages, oldest first."""
        query = select(messages.c.message).where(messages.c.table_id == id).order_by(messages.c.at)
        return [text for (text,) in self._rows(query)]

    def count(self, id: str) -> int:
        return int(self._value(select(func.count()).where(messages.c.table_id == id)))

    def add(self, id: str, request: str, message: str) -> None:
        """Add a message, unless the same request has added one."""
        row = {"table_id": id, "request": request, "message": message, "at": time.time()}
        with suppress(WriteConflict), self._database.writing() as db:
            db.execute(insert(messages), row)
