"""The query by which a server knows how long it may sleep."""

from sqlalchemy import func, select

from crownlands.storage.database import Database
from crownlands.storage.schema import tables


def first_due(database: Database, after: float) -> float | None:
    """The earliest time after that one at which any table must be looked at."""
    due: float | None = database.value(select(func.min(tables.c.due)).where(tables.c.due > after))
    return due
