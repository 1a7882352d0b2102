"""Moves that were begun in a terminal and not finished. They are kept among a table's answers."""

import hashlib

from crownlands.core.shapes import Json
from crownlands.storage.store import Store


def load(store: Store, table: str, role: str) -> Json:
    return store.answers.get(table, _key(role)) or {}


def save(store: Store, table: str, role: str, unfinished: Json) -> None:
    """Replace what is kept for the role."""
    store.answers.replace(table, _key(role), unfinished)


def _key(role: str) -> str:
    # Requests over HTTP are keyed by a bare digest, so none can ask for this row.
    return f"unfinished {hashlib.sha256(role.encode(errors='replace')).hexdigest()[:32]}"
