"""Opening the database, and bringing its schema up to date."""

import sqlite3
from pathlib import Path

import platformdirs
from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError, SQLAlchemyError

from crownlands.tables.errors import StoreError


def default_url() -> str:
    path = platformdirs.user_data_path("crownlands", appauthor=False) / "crownlands.db"
    return URL.create("sqlite", database=str(path)).render_as_string()


def connect(address: str) -> Engine:
    """An engine for a database that is writable and current. Raises StoreError."""
    try:
        url = make_url(address)
    except (ArgumentError, ValueError):
        raise StoreError(
            "The database address is not a SQLAlchemy URL, such as sqlite:///games.db."
        ) from None
    is_sqlite = url.get_backend_name() == "sqlite"
    place = url.database if is_sqlite else url.render_as_string(hide_password=True)
    if is_sqlite:
        _make_folder(url.database)
    try:
        engine = create_engine(url, hide_parameters=True)
        if is_sqlite:
            event.listen(engine, "connect", _make_durable)
        with engine.connect() as connection:
            if is_sqlite:
                # Python's driver would commit each change of schema on its own, and a kill
                # between two of them would leave a database that never opens again.
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            _migrate(connection)
            connection.commit()
    except ImportError as error:
        raise StoreError(f"The database {place} needs the package {error.name}.") from None
    except SQLAlchemyError as error:
        raise StoreError(f"Cannot keep games in {place}: {cause(error)}.") from None
    return engine


def cause(error: SQLAlchemyError) -> str:
    """The driver's own words, without the statement."""
    text = str(error.orig if isinstance(error, DBAPIError) else error)
    return text.strip().partition("\n")[0].rstrip(".")


def _make_folder(database: str | None) -> None:
    if not database or database == ":memory:":
        raise StoreError("Games are kept in a file. Name one, as in sqlite:///games.db.")
    folder = Path(database).parent
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise StoreError(
            f"Cannot write to the data folder {folder}: {error.strerror}. Choose another with --db."
        ) from None


def _make_durable(connection: sqlite3.Connection, _: object) -> None:
    for pragma in ("busy_timeout=10000", "journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _migrate(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config
    from alembic.runtime.migration import MigrationContext
    from alembic.script import ScriptDirectory

    config = Config(attributes={"connection": connection})
    folder = str(Path(__file__).with_name("migrations"))
    config.set_main_option("script_location", folder.replace("%", "%%"))
    known = [script.revision for script in ScriptDirectory.from_config(config).walk_revisions()]
    current = MigrationContext.configure(connection).get_current_revision()
    if current is not None and current not in known:
        raise StoreError(
            f"This database has format {current}, but this Crownlands reads only up to "
            f"{known[0]}. Upgrade Crownlands to open it."
        )
    if current != known[0]:
        command.upgrade(config, "head")
