"""Backing up and restoring. A backup of either kind of database is one SQLite file."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir
from typing import NamedTuple

from sqlalchemy import Connection, MetaData, delete, func, insert, select

from crownlands.storage import database
from crownlands.storage.hiding import SHOWN
from crownlands.storage.schema import owners, tables
from crownlands.storage.sqlite_files import FileLock, make_private, read_only_uri
from crownlands.storage.store import Store
from crownlands.tables.errors import StoreError
from crownlands.tables.lifecycle.listing import TableSummary, Unreadable, examined

_NOT_KEPT = ("alembic_version", "presence")
_BATCH = 1000
_SCRATCH = ".crownlands-"
_DRAFT = "backup"


class Backup(NamedTuple):
    """What a backup holds."""

    tables: int
    rebuilt: list[str]
    """Tables with damaged snapshots, which their moves restore."""
    damaged: list[Unreadable]
    """Tables that were copied as they are, and will not open."""


def back_up(address: str, path: Path) -> Backup:
    """The database keeps its format, as its server may be older."""
    failure = f"Cannot back up to {path}"
    with _naming_os_errors(failure):
        if os.path.lexists(path):
            raise StoreError(f"{path} already exists. Choose another name.")
        with database.explaining(failure), _scratch(path.parent) as draft:
            with database.existing(address) as source, _changing(draft) as target:
                database.migrate(target, database.format_of(source))
                _copy(source, target)
                count = _count(target)
            backup = Backup(count, *_faults(draft))
            draft.rename(path)
    return backup


def restore(path: Path, address: str) -> int:
    """Gives the number of tables. All of them arrive, or none."""
    failure = f"Cannot restore {path}"
    with (
        _naming_os_errors(failure),
        database.explaining(failure),
        _scratch(Path(gettempdir())) as copy,
    ):
        # An older backup is brought up to date in a copy.
        _duplicate(path, copy)
        with _changing(copy) as source:
            if database.format_of(source) is None:
                raise StoreError(f"{path} is not a Crownlands backup.")
            database.migrate(source)
            engine = database.connect(address)
            try:
                with database.alone(engine) as target:
                    if _count(target):
                        raise StoreError(
                            f"{database.place(engine)} already holds games. "
                            "Restore to a new database, named with --db."
                        )
                    target.execute(delete(owners))
                    _copy(source, target)
            finally:
                engine.dispose()
            return _count(source)


def _faults(draft: Path) -> tuple[list[str], list[Unreadable]]:
    """Open every table of the backup, in a copy, as opening upgrades and mends."""
    trial = draft.with_name("trial")
    make_private(trial)
    shutil.copyfile(draft, trial)
    rebuilt, damaged = [], []
    with closing(Store(database.file_url(trial))) as store:
        for table in examined(store):
            if isinstance(table, TableSummary) and table.rebuilt:
                rebuilt.append(table.row.id)
            elif isinstance(table, Unreadable) and table.damaged:
                damaged.append(table)
    return rebuilt, damaged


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
    """The draft is made under the lock, so a folder with a draft and a free lock has no owner."""
    if not folder.is_symlink() and (folder / _DRAFT).is_file():
        with closing(FileLock(folder / "lock", patience=0)) as lock, lock.held():
            pass
        shutil.rmtree(folder)


def _duplicate(path: Path, copy: Path) -> None:
    """Through SQLite, so that a database file in use comes whole, with its journal."""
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
def _naming_os_errors(failure: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StoreError(f"{failure}: {error.strerror}.") from None
