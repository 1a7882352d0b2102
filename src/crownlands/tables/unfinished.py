"""Moves that were begun in a terminal and not finished, kept with their table."""

import json

from sqlalchemy import delete, insert

from crownlands.core.shapes import Json
from crownlands.storage.schema import answers
from crownlands.storage.store import Store
from crownlands.tables.access.grants import digest


def load(store: Store, table: str, role: str) -> Json:
    return store.answer(table, _key(role)) or {}


def save(store: Store, table: str, role: str, unfinished: Json) -> None:
    """Replace what is kept for the role."""
    row = {"table_id": table, "request": _key(role)}
    with store.writing() as db:
        db.execute(delete(answers).filter_by(**row))
        if unfinished:
            db.execute(insert(answers), row | {"answer": json.dumps(unfinished)})


def _key(role: str) -> str:
    # Requests over HTTP are keyed by a bare digest, so none can ask for this row.
    return f"unfinished {digest(role)[:32]}"
