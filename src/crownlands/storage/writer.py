"""Appends changes to tables' logs. Those that arrive together share one wait for the disk."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from queue import SimpleQueue
from typing import NamedTuple

from sqlalchemy import update

from crownlands.storage.database import Database
from crownlands.storage.errors import NoSuchTable, WriteConflict
from crownlands.storage.queries.answers import insert_answers
from crownlands.storage.queries.entries import insert_entries
from crownlands.storage.queries.hiding import SHOWN
from crownlands.storage.queries.progress import insert_results
from crownlands.storage.queries.tables import insert_table
from crownlands.storage.queries.tokens import insert_grants, revoke
from crownlands.storage.rows import TableWrite
from crownlands.storage.schema import tables


class _Waiting(NamedTuple):
    write: TableWrite
    then: Callable[[], None]
    saved: asyncio.Future[bool]


_Outcome = tuple[asyncio.Future[bool], bool | Exception]


class Writer:
    """Saves a `TableWrite`, unless the number of one of its entries or its request is taken."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._gathered: list[_Waiting] = []
        self._queue: SimpleQueue[list[_Waiting]] = SimpleQueue()
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="writer")

    def append(self, write: TableWrite, then: Callable[[], None]) -> bool:
        """Commit the write and call `then`, or give False if it conflicts."""
        try:
            self._commit([write])
        except WriteConflict:
            return False
        then()
        return True

    def append_soon(self, write: TableWrite, then: Callable[[], None]) -> asyncio.Future[bool]:
        """`append` for the event loop, whose writes are committed in batches on another thread.

        `then` is called on that thread, even if the future has been cancelled.
        """
        loop = asyncio.get_running_loop()
        if not self._gathered:
            loop.call_soon(self._hand_over)
        self._gathered.append(_Waiting(write, then, saved := loop.create_future()))
        return saved

    def close(self) -> None:
        self._thread.shutdown()

    def _hand_over(self) -> None:
        # Once for each round of the loop, as threads that take turns at every move are slow.
        gathered, self._gathered = self._gathered, []
        self._queue.put(gathered)
        self._thread.submit(self._save_queued)

    def _save_queued(self) -> None:
        if batch := [each for _ in range(self._queue.qsize()) for each in self._queue.get()]:
            outcomes = list(self._save(batch))
            with suppress(RuntimeError):  # The loop has closed.
                batch[0].saved.get_loop().call_soon_threadsafe(_settle, outcomes)

    def _save(self, batch: list[_Waiting]) -> Iterator[_Outcome]:
        """Commit a batch. After a conflict it is halved, until the write to blame is alone."""
        try:
            self._commit([each.write for each in batch])
        except WriteConflict:
            if len(batch) == 1:
                yield batch[0].saved, False
            else:
                yield from self._save(batch[: len(batch) // 2])
                yield from self._save(batch[len(batch) // 2 :])
        except Exception as error:
            for each in batch:
                yield each.saved, error
        else:
            for each in batch:
                try:
                    each.then()
                except Exception as error:
                    yield each.saved, error
                else:
                    yield each.saved, True

    def _commit(self, writes: Sequence[TableWrite]) -> None:
        # In one order, so that workers never deadlock.
        writes = sorted(writes, key=lambda write: write.id)
        with self._database.writing() as db:
            insert_entries(db, ((write.id, write.log) for write in writes))
            for write in writes:
                if write.columns:
                    db.execute(update(tables).filter_by(id=write.id).values(dict(write.columns)))
                for grant in write.revoked:
                    revoke(db, write.id, grant)
                insert_grants(db, write.id, write.grants)
                if write.next_table is not None:
                    # An update, so that this and the table's deletion wait for one another.
                    shown = update(tables).where(tables.c.id == write.id, SHOWN)
                    if not db.execute(shown.values(due=tables.c.due)).rowcount:
                        raise NoSuchTable
                    insert_table(db, write.next_table)
            insert_answers(db, ((it.id, it.request, it.answer) for it in writes if it.request))
            insert_results(db, ((it.id, result) for it in writes for result in it.results))


def _settle(outcomes: list[_Outcome]) -> None:
    for saved, outcome in outcomes:
        if saved.cancelled():
            continue
        if isinstance(outcome, Exception):
            saved.set_exception(outcome)
        else:
            saved.set_result(outcome)
