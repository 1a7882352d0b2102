"""Backing up and restoring. A backup of either kind of database is one SQLite file."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

from sqlalchemy import Connection, MetaData, delete, func, insert, select

from crownlands.storage import database
from crownlands.storage.errors import StoreError
from crownlands.storage.migrating import format_of, migrate
from crownlands.storage.queries.hiding import SHOWN
from crownlands.storage.queries.progress import progress_kept
from crownlands.storage.schema import alert_addresses, devices, owners, tables
from crownlands.storage.sqlite_files import FileLock, make_private, read_only_uri
from crownlands.storage.store import Store

_NOT_KEPT = ("alembic_version", "presence", "alert_outbox", "alert_cursors", "alert_pauses")
"""Waiting alerts would be stale. A restored server plans them afresh, for the waits still open."""
_BATCH = 1000
_SCRATCH = ".crownlands-"
_DRAFT = "backup"


def back_up(address: str, path: Path) -> int:
    """Copy a database to a new file, and give the number of tables.

    Neither is upgraded, as the database's server may be of an earlier release.
    """
    with _explaining(f"Cannot back up to {path}"):
        if os.path.lexists(path):
            raise StoreError(f"{path} already exists. Choose another name.")
        with _scratch(path.parent) as draft:
            with database.existing(address) as source, _changing(draft) as target:
                migrate(target, format_of(source))
                _copy(source, target)
                count = _count(target)
            draft.rename(path)
    return count


@contextmanager
def trial(path: Path) -> Iterator[Store]:
    """A store on a scratch copy of a backup, since opening its tables may upgrade and mend them."""
    with _explaining(f"Cannot check the backup {path}"), _scratch(path.parent) as copy:
        shutil.copyfile(path, copy)
        with closing(Store(database.file_url(copy))) as store:
            yield store


def restore(path: Path, address: str) -> int:
    """Copy a backup into an empty database, all or nothing, and give the number of tables."""
    with _explaining(f"Cannot restore {path}"), _scratch(Path(gettempdir())) as copy:
        # An older backup is brought up to date in a copy.
        _duplicate(path, copy)
        with _changing(copy) as source:
            if format_of(source) is None:
                raise StoreError(f"{path} is not a Crownlands backup.")
            migrate(source)
            engine = database.connect(address)
            try:
                with database.exclusive(engine) as target:
                    if _count(target):
                        raise StoreError(
                            f"{database.place(engine)} already holds games. "
                            "Restore to a new database, named with --db."
                        )
                    target.execute(delete(owners))
                    target.execute(delete(devices))
                    target.execute(delete(alert_addresses))
                    with progress_kept(target):
                        _copy(source, target)
            finally:
                engine.dispose()
            return _count(source)


@contextmanager
def _scratch(parent: Path) -> Iterator[Path]:
    """A private file in a hidden folder. A killed process's folder is cleared by the next."""
    for folder in parent.glob(f"{_SCRATCH}*"):
        with suppress(OSError, sqlite3.Error):
            _clear_if_abandoned(folder)
    with (
        TemporaryDirectory(prefix=_SCRATCH, dir=parent) as made,
        closing(FileLock(Path(made, "lock"))) as lock,
        lock.held(),
    ):
        make_private(draft := Path(made, _DRAFT))
        yield draft


def _clear_if_abandoned(folder: Path) -> None:
    # The draft is made under the lock, so a folder with a draft and a free lock has no owner.
    if not folder.is_symlink() and (folder / _DRAFT).is_file():
        with closing(FileLock(folder / "lock", timeout=0)) as lock, lock.held():
            pass
        shutil.rmtree(folder)


def _duplicate(path: Path, copy: Path) -> None:
    """Copy a file through SQLite, so that a database file in use comes whole, with its journal."""
    if path.is_dir():
        raise StoreError(f"Cannot restore {path}: it is a folder, not a file.")
    if not path.is_file():
        raise StoreError(f"There is no file {path}.")
    with (
        closing(sqlite3.connect(read_only_uri(path.resolve()), uri=True)) as original,
        closing(sqlite3.connect(copy)) as duplicate,
    ):
        original.backup(duplicate)
        if duplicate.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
            raise StoreError(f"{path} is damaged, so nothing was restored.")


def _copy(source: Connection, target: Connection) -> None:
    theirs, ours = MetaData(), MetaData()
    ours.reflect(target)
    theirs.reflect(source, only=list(ours.tables))
    for table in ours.sorted_tables:
        if table.name not in _NOT_KEPT:
            query = select(theirs.tables[table.name]).execution_options(yield_per=_BATCH)
            with source.execute(query) as found:
                for rows in found.partitions():
                    target.execute(insert(table), [row._asdict() for row in rows])


def _count(db: Connection) -> int:
    return db.scalar(select(func.count()).select_from(tables).where(SHOWN)) or 0


@contextmanager
def _changing(path: Path) -> Iterator[Connection]:
    """A transaction on a scratch file, which is left whole in itself, with no WAL."""
    engine = database.engine_for(database.file_url(path))
    try:
        with engine.connect() as db:
            db.exec_driver_sql("PRAGMA journal_mode=DELETE")
            database.lock(db)
            yield db
            db.commit()
    finally:
        engine.dispose()


@contextmanager
def _explaining(failure: str) -> Iterator[None]:
    try:
        with database.explaining(failure):
            yield
    except OSError as error:
        raise StoreError(f"{failure}: {error.strerror}.") from None
