"""Tables that are half written or half deleted, which nothing lists or opens.

SQLite has one writer at a time. So a long log is saved and deleted in batches, with other tables'
moves between them, and its table is hidden meanwhile.
"""

import time
from collections.abc import Iterator, Sequence

from sqlalchemy import func

from crownlands.storage.schema import tables

BATCH = 250
"""Entries in one transaction."""
BATCH_BYTES = 1_000_000
PAUSE = 0.005
"""Seconds between batches, as a lock that is taken again at once lets nobody in."""
ABANDONED = 600
"""Seconds after which a hidden table's process is taken for dead."""

_MARK = "hidden "

SHOWN = ~func.coalesce(tables.c.keeper, "").startswith(_MARK)


def hidden(since: float) -> dict[str, str | None]:
    """The columns of a hidden table. The mark takes its keeper's place, which is a digest."""
    return {"keeper": f"{_MARK}{since:.0f}", "campaign": None, "due": None}


def is_abandoned(keeper: str) -> bool:
    return int(keeper.removeprefix(_MARK)) < time.time() - ABANDONED


def batches(log: Sequence[tuple[int, str, bytes]]) -> Iterator[Sequence[tuple[int, str, bytes]]]:
    start = size = 0
    for end, (_, entry, snapshot) in enumerate(log):
        if end - start >= BATCH or size >= BATCH_BYTES:
            yield log[start:end]
            start, size = end, 0
        size += len(entry) + len(snapshot)
    yield log[start:]
