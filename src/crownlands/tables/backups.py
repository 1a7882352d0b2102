"""Backing up and restoring. A backup of either kind of database is one SQLite file."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Connection, MetaData, delete, func, insert, select

from crownlands.tables import database
from crownlands.tables.errors import StoreError
from crownlands.tables.schema import owners, tables

_NOT_KEPT = ("alembic_version", "presence")
_BATCH = 1000


def back_up(address: str, path: Path) -> int:
    """Gives the number of tables. The database keeps its format, as its server may be older."""
    failure = f"Cannot back up to {path}"
    with _naming_os_errors(failure):
        if os.path.lexists(path):
            raise StoreError(f"{path} already exists. Choose another name.")
        with (
            database.existing(address) as source,
            TemporaryDirectory(prefix=".crownlands-", dir=path.parent) as folder,
            database.explaining(failure),
        ):
            draft = Path(folder, "backup")
            draft.touch(mode=0o600)
            with _changing(database.file_url(draft), journal="DELETE") as target:
                database.migrate(target, database.format_of(source))
                _copy(source, target)
                count = _count(target)
            draft.rename(path)
    return count


def restore(path: Path, address: str) -> int:
    """Gives the number of tables. All of them arrive, or none."""
    failure = f"Cannot restore {path}"
    with _naming_os_errors(failure), database.explaining(failure), TemporaryDirectory() as folder:
        # An older backup is brought up to date in a copy.
        copy = Path(folder, "backup")
        _duplicate(path, copy)
        with _changing(database.file_url(copy)) as source:
            if database.format_of(source) is None:
                raise StoreError(f"{path} is not a Crownlands backup.")
            database.migrate(source)
            database.connect(address).dispose()
            with _changing(address) as target:
                if _count(target):
                    raise StoreError(
                        f"{database.place(target.engine)} already holds games. "
                        "Restore to a new database, named with --db."
                    )
                target.execute(delete(owners))
                _copy(source, target)
            return _count(source)


def _duplicate(path: Path, copy: Path) -> None:
    """Through SQLite, so that a database file in use comes whole, with its journal."""
    if not path.is_file():
        raise StoreError(f"There is no file {path}.")
    with (
        closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as original,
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
    return db.scalar(select(func.count()).select_from(tables)) or 0


@contextmanager
def _changing(address: str, journal: str | None = None) -> Iterator[Connection]:
    engine = database.engine_for(address)
    try:
        with engine.connect() as db:
            if journal:
                db.exec_driver_sql(f"PRAGMA journal_mode={journal}")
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
