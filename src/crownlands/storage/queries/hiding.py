"""Hides tables that are half written or half deleted, so that nothing lists or opens them.

SQLite has one writer at a time. So a long log is saved and deleted in batches, with other tables'
moves between them, and its table is hidden meanwhile.
"""

import time
from collections.abc import Iterator, Sequence

from sqlalchemy import func

from crownlands.storage.rows import EntryRow
from crownlands.storage.schema import tables

BATCH = 250
"""Entries in one transaction."""
BATCH_BYTES = 1_000_000
PAUSE = 0.005
"""Seconds between batches, as a lock that is taken again at once lets nobody in."""
ABANDONED = 600
"""Seconds after which a hidden table's process is taken for dead."""

_MARK = "hidden "

SHOWN = ~func.coalesce(tables.c.creator, "").startswith(_MARK)


def hidden(since: float) -> dict[str, str | None]:
    """The columns of a hidden table. The mark stands where a cookie's digest would."""
    return {"creator": f"{_MARK}{since:.0f}", "campaign": None, "due": None}


def is_abandoned(mark: str) -> bool:
    return int(mark.removeprefix(_MARK)) < time.time() - ABANDONED


def batches(log: Sequence[EntryRow]) -> Iterator[Sequence[EntryRow]]:
    start = size = 0
    for end, row in enumerate(log):
        if end - start >= BATCH or size >= BATCH_BYTES:
            yield log[start:end]
            start, size = end, 0
        size += row.size
    yield log[start:]
