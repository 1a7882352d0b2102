"""Connecting to SQLite or PostgreSQL, and transactions whose failures are put in plain words."""

import logging
import re
import sqlite3
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

import platformdirs
from sqlalchemy import URL, Connection, Engine, Executable, Table, create_engine, event, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, DBAPIError, IntegrityError, SQLAlchemyError

from crownlands.storage.errors import Damaged, StoreError, WriteConflict
from crownlands.storage.migrating import format_of, migrate
from crownlands.storage.sqlite_files import LOCK_TIMEOUT, FileLock, make_private

_SCHEMA_LOCK = int.from_bytes(b"crownlan")

_TIMEOUTS = {
    "connect_timeout": "5",
    "keepalives_idle": "10",
    "keepalives_interval": "5",
    "keepalives_count": "2",
    "tcp_user_timeout": "10000",
}
"""libpq's settings for a server that has gone silent. A URL may override them."""

_CONNECTING = re.compile(r"^connection failed: (connection to server .*? failed: )?(FATAL: +)?")


def default_url() -> str:
    return file_url(platformdirs.user_data_path("crownlands", appauthor=False) / "crownlands.db")


def file_url(path: Path) -> str:
    return URL.create("sqlite", database=str(path)).render_as_string()


def connect(address: str) -> Engine:
    """An engine for a database that is writable and current. Raises StoreError."""
    engine = engine_for(address)
    if engine.dialect.name == "sqlite":
        _make_file(Path(place(engine)))
    try:
        with explaining(f"Cannot keep games in {place(engine)}"), exclusive(engine) as connection:
            migrate(connection)
    except StoreError:
        engine.dispose()
        raise
    return engine


class Database:
    """An open database, whose schema is up to date."""

    def __init__(self, address: str) -> None:
        self._engine = connect(address)
        self._write_lock = _WriteLock(self._engine)

    def close(self) -> None:
        self._write_lock.close()
        self._engine.dispose()

    @contextmanager
    def reading(self, table: str | None = None) -> Iterator[Connection]:
        """A connection. If it reads only one `table`, corruption is reported as that table's."""
        try:
            with self._engine.connect() as db:
                yield db
        except IntegrityError:
            raise WriteConflict from None
        except SQLAlchemyError as error:
            if table is not None and _is_corruption(error):
                raise Damaged(table, "the database cannot read its log") from error
            raise StoreError(f"The database failed: {_cause(error)}.") from error

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """A transaction. It raises WriteConflict if it would break a unique or foreign key."""
        with self._write_lock.held(), self.reading() as db, db.begin():
            yield db

    def rows(self, query: Executable, **values: object) -> Sequence[Any]:
        with self.reading() as db:
            return db.execute(query, values).all()

    def value(self, query: Executable, **values: object) -> Any:
        """The first column of the first row, or None."""
        with self.reading() as db:
            return db.scalar(query, values)

    def commit(self, *statements: Executable) -> None:
        with self.writing() as db:
            for statement in statements:
                db.execute(statement)


class Queries:
    """The base of a group of queries on one database."""

    def __init__(self, database: Database) -> None:
        self._db = database


def upsert(db: Connection, table: Table) -> postgresql.Insert | sqlite.Insert:
    """An insert that can be told what to do on a conflict, in either kind of database."""
    return (postgresql.insert if db.dialect.name == "postgresql" else sqlite.insert)(table)


class _WriteLock:
    """Lets one writer at a time use a SQLite file, in all processes, until it has checkpointed.

    SQLite's own lock ends at the commit. Before 3.51.3, a write during another connection's
    checkpoint can corrupt the file (sqlite.org/wal.html, "The WAL-Reset Bug"), and Python brings
    whichever SQLite the system has.
    """

    def __init__(self, engine: Engine) -> None:
        self._file: FileLock | None = None
        # SQLite makes those who wait sleep rather than queue, so threads queue here first.
        self._queue = threading.Lock()
        if engine.dialect.name == "sqlite":
            path = Path(f"{Path(place(engine)).resolve()}-lock")
            try:
                self._file = FileLock(path)
            except (OSError, sqlite3.Error) as error:
                raise StoreError(f"Cannot open {path}: {_cause(error)}.") from None

    @contextmanager
    def held(self) -> Iterator[None]:
        """Raises StoreError if another process holds it for too long."""
        with ExitStack() as held:
            if self._file is not None:
                held.enter_context(self._queue)
                with explaining("The database failed"):
                    held.enter_context(self._file.held())
            yield

    def close(self) -> None:
        if self._file is not None:
            with self._queue:
                self._file.close()


@contextmanager
def exclusive(engine: Engine) -> Iterator[Connection]:
    """A transaction that only one process has at a time, and that may change the schema."""
    with closing(_WriteLock(engine)) as writing, writing.held(), engine.connect() as connection:
        lock(connection)
        yield connection
        connection.commit()


def engine_for(address: str) -> Engine:
    """An engine that has touched nothing yet. Raises StoreError."""
    url = _parse(address)
    if url.drivername == "sqlite":
        engine = create_engine(url, hide_parameters=True)
        event.listen(engine, "connect", _make_durable)
        return engine
    logging.getLogger("psycopg").addFilter(_is_news)
    try:
        return create_engine(
            url,
            hide_parameters=True,
            client_encoding="utf8",
            pool_pre_ping=True,
            pool_size=10,
            max_overflow=4,
            pool_timeout=10,
        )
    except ImportError:
        raise StoreError(
            "PostgreSQL needs the package psycopg. Run: pip install 'crownlands[postgres]', "
            "or in a clone: .venv/bin/pip install -e '.[postgres]'"
        ) from None


def _is_news(record: logging.LogRecord) -> bool:
    """psycopg also warns of a failed batch that it raises, as when two workers meet a deadline."""
    return not str(record.msg).startswith("error ignored terminating")


@contextmanager
def existing(address: str) -> Iterator[Connection]:
    """A consistent read of a database that must exist already. It is not upgraded."""
    engine = engine_for(address)
    absent = StoreError(f"There is no Crownlands database at {place(engine)}. Name one with --db.")
    is_sqlite = engine.dialect.name == "sqlite"
    if is_sqlite and not Path(place(engine)).is_file():
        raise absent
    try:
        with explaining(f"Cannot read {place(engine)}"), engine.connect() as connection:
            connection.exec_driver_sql(
                "BEGIN" if is_sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
            )
            if format_of(connection) is None:
                raise absent
            yield connection
    finally:
        engine.dispose()


def must_exist(address: str) -> str:
    """Give the address, or raise StoreError: a mistyped one must not make a new database."""
    with existing(address):
        return address


def place(engine: Engine) -> str:
    """Where the database is, with no password. A query may hold one too."""
    url = engine.url
    if engine.dialect.name == "sqlite":
        return url.database or ""
    return str(URL.create("postgresql", url.username, None, url.host, url.port, url.database))


def _cause(error: BaseException) -> str:
    """The driver's own words, without the statement or the server's address."""
    fault = error.orig if isinstance(error, DBAPIError) else error
    text = _CONNECTING.sub("", str(fault).strip().partition("\n")[0].rstrip("."))
    if getattr(fault, "sqlite_errorname", "").startswith("SQLITE_IOERR"):
        return f"{text}; the disk may be full"
    return text


def _is_corruption(error: SQLAlchemyError) -> bool:
    """Whether stored bytes are at fault, so that trying again will not help."""
    fault = error.orig if isinstance(error, DBAPIError) else error
    return (
        getattr(fault, "sqlite_errorname", "").startswith("SQLITE_CORRUPT")
        or str(fault).startswith("Could not decode to UTF-8")
        or getattr(fault, "sqlstate", None) in ("XX001", "XX002")
    )


@contextmanager
def explaining(failure: str) -> Iterator[None]:
    """Turn a driver's error into a StoreError that begins with `failure`."""
    try:
        yield
    except (SQLAlchemyError, sqlite3.Error) as error:
        raise StoreError(f"{failure}: {_cause(error)}.") from None


def lock(connection: Connection) -> None:
    """Begin a transaction that only one process has at a time."""
    if connection.dialect.name == "sqlite":
        # Python's driver would commit each change of schema on its own, and a kill
        # between two of them would leave a database that never opens again.
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_SCHEMA_LOCK})")


def _parse(address: str) -> URL:
    try:
        url = make_url(address)
    except (ArgumentError, ValueError):
        raise StoreError(
            "The database address is not a SQLAlchemy URL, such as sqlite:///games.db."
        ) from None
    kind = url.get_backend_name().lower()
    if kind == "sqlite":
        if url.database in (None, "", ":memory:") or url.host or url.username:
            raise StoreError("Games are kept in a file. Name one, as in sqlite:///games.db.")
        return url.set(drivername="sqlite")
    if kind not in ("postgresql", "postgres"):
        raise StoreError(f"Games are kept in sqlite or postgresql, not in {kind}.")
    # The rest of such a password would be taken for the host, and shown in messages.
    if url.password is not None and address.split(":", 2)[2].count("@") > 1:
        raise StoreError("In the database address, write an @ in the password as %40.")
    return url.set(drivername="postgresql+psycopg", query={**_TIMEOUTS, **url.query})


def _make_file(path: Path) -> None:
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        make_private(path)
    except OSError as error:
        raise StoreError(
            f"Cannot write to the data folder {path.parent}: {error.strerror}. "
            "Choose another with --db."
        ) from None


def _make_durable(connection: sqlite3.Connection, _: object) -> None:
    connection.execute(f"PRAGMA busy_timeout={LOCK_TIMEOUT * 1000:.0f}")
    # Without `fullfsync`, macOS leaves a commit in the drive's cache.
    for pragma in ("fullfsync=ON", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")
    _use_wal(connection)


def _use_wal(connection: sqlite3.Connection) -> None:
    """Of two that switch a new file at once, SQLite refuses one unwaited, to avoid a deadlock."""
    deadline = time.monotonic() + LOCK_TIMEOUT
    while True:
        try:
            connection.execute("PRAGMA journal_mode=WAL")
            return
        except sqlite3.OperationalError as error:
            if not error.sqlite_errorname.startswith("SQLITE_BUSY") or time.monotonic() > deadline:
                raise
        time.sleep(0.01)
