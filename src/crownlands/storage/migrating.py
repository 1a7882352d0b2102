"""Reads a database's format, and brings its schema up to date with Alembic."""

from pathlib import Path

from sqlalchemy import Connection, inspect

from crownlands.storage.errors import StoreError

_MIGRATIONS = Path(__file__).with_name("migrations")


def format_of(connection: Connection) -> str | None:
    """The database's revision, or None if it is new. Raises StoreError if that is unknown."""
    if not inspect(connection).has_table("alembic_version"):
        return None
    current: str | None = connection.exec_driver_sql(
        "SELECT version_num FROM alembic_version"
    ).scalar()
    if current is None or current in (formats := _formats()):
        return current
    if current < formats[0]:
        raise StoreError(
            f"This database has format {current}, from before the first release, but this "
            f"Crownlands reads only {formats[0]} and later. Name another with --db."
        )
    raise StoreError(
        f"This database has format {current}, but this Crownlands reads only up to "
        f"{formats[-1]}. Upgrade Crownlands to open it."
    )


def migrate(connection: Connection, to: str | None = None) -> None:
    """Upgrade the schema to a format, by default the latest."""
    to = to or _formats()[-1]
    if format_of(connection) != to:
        from alembic import command
        from alembic.config import Config

        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
        command.upgrade(config, to)


def _formats() -> list[str]:
    """The revisions in order, read from the files' names, as Alembic is slow to import."""
    return sorted(path.name[:4] for path in _MIGRATIONS.glob("versions/[0-9]*.py"))
