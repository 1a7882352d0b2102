"""Making the schema, and knowing a database's format."""

import json
import subprocess
import sys

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from crownlands.storage import backups, database, schema
from crownlands.storage.errors import StoreError
from tests.saved_games import SAMPLES, connection, sample, service_at, sql


def test_the_migrations_build_the_schema(db):
    database.connect(db).dispose()
    with connection(db) as opened:
        assert compare_metadata(MigrationContext.configure(opened), schema.metadata) == []


def test_commits_to_sqlite_are_durable(tmp_path):
    db = f"sqlite:///{tmp_path}/games.db"
    assert sql(db, "PRAGMA journal_mode") + sql(db, "PRAGMA synchronous") == [("wal",), (2,)]


@pytest.mark.slow
def test_servers_that_start_together_make_the_schema_once(db):
    script = f"""
import os, alembic.command
from crownlands.storage import database
database.engine_for({db!r})
children = [os.fork() or database.connect({db!r}) and os._exit(0) for _ in range(4)]
print([os.waitpid(child, 0)[1] for child in children])
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (result.stdout, result.stderr) == ("[0, 0, 0, 0]\n", "")


def layout(db):
    """Each table's columns in order, its foreign keys and its indexes."""
    of_tables = "FROM sqlite_master m, pragma_{}(m.name) p WHERE m.type = 'table'"
    columns, keys, indexes = map(of_tables.format, ("table_info", "foreign_key_list", "index_list"))
    found = [f"m.name, p.* {columns}", f"m.name, p.* {keys}", f'p.name, p."unique" {indexes}']
    return [set(sql(db, f"SELECT {query}")) for query in found]


def test_a_new_database_is_laid_out_like_a_released_one(tmp_path):
    new, released = map(database.file_url, (tmp_path / "new.db", sample(tmp_path)))
    for db in (new, released):
        database.connect(db).dispose()
    assert layout(new) == layout(released)


def test_a_released_database_opens_on_either_kind(db, tmp_path):
    then = json.loads((SAMPLES / "regency" / "database.json").read_bytes())
    backups.restore(sample(tmp_path), db)
    with service_at(db) as service:
        assert service.open(then["table"]).state.match.state() == then["state"]


@pytest.mark.parametrize(
    ("format", "reason"),
    [("9000", r"but .* up to 000\d"), ("0003", "from before the first release, .* 0004 and later")],
)
def test_a_database_of_an_unknown_format_is_refused_and_left_alone(db, format, reason):
    database.connect(db).dispose()
    sql(db, f"UPDATE alembic_version SET version_num = '{format}'")
    with pytest.raises(StoreError, match=f"format {format}, {reason}"):
        database.connect(db)
    assert sql(db, "SELECT * FROM alembic_version") == [(format,)]
