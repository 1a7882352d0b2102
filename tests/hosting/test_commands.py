"""`crownlands backup`, `restore`, `tables` and `recover`."""

import json
import resource
import shutil
import sqlite3
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx
import pytest
from typer.testing import CliRunner

from crownlands.cli import app
from crownlands.storage import backups, database, migrating, schema
from crownlands.tables import chat
from tests.hosting.services import PASSWORD
from tests.saved_games import (
    FREE_WOOD,
    WOOD,
    connection,
    facing,
    make_move,
    sample,
    seated,
    service_at,
    sql,
)


def run(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert (result.exit_code, result.stderr) == (0, "")
    return result.stdout


def refusal(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert (result.exit_code, result.stdout) == (2, "")
    [line] = result.stderr.splitlines()
    return line


def contents(db):
    kept = [table for table in schema.metadata.sorted_tables if table is not schema.presence]
    with connection(db) as opened:
        return {table.name: set(opened.execute(table.select())) for table in kept}


def test_every_row_survives_a_move_to_another_database_and_back(db, tmp_path):
    first, backup, last = sample(tmp_path), tmp_path / "a b?%41.db", tmp_path / "last.db"
    sql(database.file_url(first), "INSERT INTO answers SELECT id, 'key', '{}' FROM tables")
    assert run("restore", first, "--db", db) == "Restored 1 table.\n"
    assert run("backup", backup, "--db", db) == f"Backed up 1 table to {backup}.\n"
    assert backup.stat().st_mode & 0o777 == 0o600
    run("restore", backup, "--db", database.file_url(last))
    database.connect(database.file_url(first)).dispose()
    rows = contents(database.file_url(first))
    assert all(rows[name] for name in ("tables", "entries", "tokens", "answers", "messages"))
    assert rows == contents(db) == contents(database.file_url(last))


def test_a_backup_is_one_instant_and_holds_up_no_move(db, tmp_path, monkeypatch):
    copy = backups._copy
    with service_at(db) as service:
        table = seated(service, **FREE_WOOD)
        make_move(table, "red", WOOD, request="before")
        before = contents(db)

        def copy_while_people_play(source, target):
            assert make_move(table, "red", WOOD, request="during")["outcome"] == "done"
            service.say(facing(service), chat.Message("Hail", 0), "key")
            copy(source, target)

        monkeypatch.setattr(backups, "_copy", copy_while_people_play)
        run("backup", tmp_path / "backup.db", "--db", db)
    assert contents(f"sqlite:///{tmp_path}/backup.db") == before != contents(db)


def test_a_backup_taken_while_serving_restores_to_a_game_that_goes_on(
    own_server, postgres, tmp_path
):
    server = own_server  # The shared one may hold other tests' damaged tables.
    table, stop = server.table(**FREE_WOOD), threading.Event()

    def play():
        while not stop.wait(0.01):
            table.play("red", "buy", resource="wood")

    earlier = table.play("red", "buy", resource="wood")["version"]
    with ThreadPoolExecutor() as pool:
        playing = pool.submit(play)
        try:
            run("backup", tmp_path / "backup.db", "--db", server.db)
        finally:
            stop.set()
        playing.result()
    run("restore", tmp_path / "backup.db", "--db", db := postgres.new_database())
    with service_at(db) as service:
        restored = service.open(table.id)
        credentials = service.token_credentials(restored, table.tokens["red"])
        assert restored.state.access(credentials).roles == ("red",)
        version = make_move(restored, "red", WOOD)["body"]["version"]
        assert earlier < version <= table.read()["version"] + 1
        assert restored.state.match.state()["realms"]["red"]["wood"] == 5 + version


def test_a_later_release_backs_up_a_database_without_upgrading_it(tmp_path, monkeypatch):
    later = shutil.copytree(migrating._MIGRATIONS, tmp_path / "migrations")
    (later / "versions" / "9000_later.py").write_text(
        f"revision, down_revision = '9000', '{migrating._formats()[-1]}'\ndef upgrade(): pass"
    )
    monkeypatch.setattr(migrating, "_MIGRATIONS", later)
    old, backup, new = sample(tmp_path), tmp_path / "backup.db", tmp_path / "new.db"
    run("backup", backup, "--db", database.file_url(old))
    run("restore", backup, "--db", database.file_url(new))
    for path, format in ((old, "0004"), (backup, "0004"), (new, "9000")):
        assert sql(database.file_url(path), "SELECT * FROM alembic_version") == [(format,)]
    assert "regency" in run("tables", "--db", database.file_url(new))


def test_nothing_is_overwritten(db, tmp_path):
    backup = sample(tmp_path)
    with service_at(db) as service:
        facing(service)
    before = contents(db), backup.read_bytes()
    assert "already holds games" in refusal("restore", backup, "--db", db)
    assert "already exists" in refusal("backup", backup, "--db", db)
    assert (contents(db), backup.read_bytes()) == before


def test_a_backup_that_does_not_fit_leaves_no_file(tmp_path):
    db, folder = database.file_url(sample(tmp_path)), tmp_path / "backups"
    folder.mkdir()
    code = f"import resource; resource.setrlimit({resource.RLIMIT_FSIZE}, (40_000, 40_000))"
    result = python(code, "backup", folder / "backup.db", "--db", db)
    assert (result.returncode, "the disk may be full" in result.stderr) == (2, True), result.stderr
    assert list(folder.iterdir()) == []


def python(code, *arguments):
    script = f"{code}\nfrom crownlands.cli import main; main()"
    command = [sys.executable, "-B", "-c", script, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=60)


def other_programs(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute("CREATE TABLE recipes (name)")


def newer(path):
    sample(path.parent).rename(path)
    sql(database.file_url(path), "UPDATE alembic_version SET version_num = '9000'")


def cut_off(path):
    path.write_bytes(sample(path.parent).read_bytes()[:-5000])


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda path: None, "There is no file"),
        (lambda path: path.mkdir(), "it is a folder"),
        (lambda path: path.touch(), "not a Crownlands backup"),
        (lambda path: path.write_text("Notes. " * 100), "not a database"),
        (other_programs, "not a Crownlands backup"),
        (newer, "format 9000"),
        (cut_off, "malformed"),
    ],
)
def test_a_bad_backup_is_refused_before_any_database_is_made(tmp_path, make, reason):
    make(tmp_path / "backup")
    assert reason in refusal("restore", tmp_path / "backup", "--db", f"sqlite:///{tmp_path}/new")
    assert not (tmp_path / "new").exists()


def test_a_mistyped_database_is_named_and_not_made(db, tmp_path):
    for command in (["tables"], ["recover", "0"], ["backup", tmp_path / "backup.db"]):
        assert "There is no Crownlands database at" in refusal(*command, "--db", db)
    assert list(tmp_path.iterdir()) == []


def test_tables_are_listed_with_their_names_as_text(db):
    with service_at(db) as service:
        assert run("tables", "--db", db) == "There are no tables.\n"
        over = facing(service)
        make_move(over, "red", {"do": "resign"})
        live = seated(service, "[bold]Zoë", "Bram", map="gull-rock")
    # As a database edited by hand might have it.
    sql(db, r"UPDATE tables SET setup = replace(setup, 'Bram', '\u001b[2J')")
    first, second = run("tables", "--db", db).splitlines()
    assert first.startswith(live.id)
    assert first.endswith(r"[bold]Zoë and \x1b[2J")
    assert second.split()[2:] == ["colonise", "finished", "red", "and", "blue"]
    found = json.loads(run("tables", "--json", "--db", db))
    assert [table["id"] for table in found] == [live.id, over.id]
    assert found[0]["seats"] == ["[bold]Zoë", "\x1b[2J"]
    assert set(found[0]) == {"id", "game", "seats", "status", "changed"}


def test_a_recovered_link_makes_a_host_and_ends_the_earlier_ones(server):
    table = server.table()
    assert table.get("host").status_code == 200
    link = run("recover", table.id.upper(), "--db", server.db, "--public-url", server.url).strip()
    door, token = link.split("#")
    with httpx.Client(trust_env=False, timeout=30) as browser:
        browser.get(door)
        assert browser.post(door, json={"token": token}).json() == {"id": table.id}
        hosts_only = f"{server.url}/tables/{table.id}/links"
        assert browser.post(hosts_only, json={"kind": "invitation"}).status_code == 200
    assert (table.get("host").status_code, table.get("red").status_code) == (401, 200)
    assert "no such table" in refusal("recover", "0000", "--db", server.db)


@pytest.mark.parametrize(
    ("address", "reason"),
    [
        ("postgresql://games:not-{word}@{place}/postgres", "password authentication failed"),
        ("postgres://games:{word}@{place}/absent", '"absent" does not exist'),
        ("postgresql://games@{place}/absent?password={word}", '"absent" does not exist'),
        ("postgresql://games:x@{word}@{place}/postgres", "as %40"),
        ("postgresql://games:{word}@{place}/postgres?colour=red", "colour"),
        ("postgresql://games:{word}@{place}/postgres?connect_timeout=soon", "connect_timeout"),
        ("postgresql://games:{word}", "not a SQLAlchemy URL"),
        ("mysql://games:{word}@{place}/games", "sqlite or postgresql, not in mysql"),
    ],
)
def test_a_bad_address_gets_its_cause_and_never_its_password(postgres, address, reason):
    db = address.format(word=PASSWORD, place=f"127.0.0.1:{postgres.port}")
    for command in (["serve", "--port", "0"], ["tables"]):
        said = refusal(*command, "--db", db)
        assert reason in said
        assert PASSWORD not in said


def test_without_the_extra_the_install_command_is_given(postgres, monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    said = refusal("tables", "--db", postgres.address("postgres"))
    assert "pip install 'crownlands[postgres]'" in said
