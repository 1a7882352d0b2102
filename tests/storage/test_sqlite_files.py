"""The files of a SQLite database and of its backups."""

import os
import signal
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest

from crownlands.storage import backups, database
from crownlands.storage.sqlite_files import FileLock, read_only_uri
from tests.saved_games import facing, sample, service_at, sql


@pytest.fixture
def path(tmp_path):
    before = os.umask(0o022)
    (tmp_path / "data").mkdir()
    yield tmp_path / "data" / "games.db"
    os.umask(before)


def modes(path):
    return {each.name: each.stat().st_mode & 0o777 for each in path.parent.iterdir()}


@pytest.mark.parametrize("origin", ["new", "restored", "stored"])
def test_only_its_owner_can_read_a_database(path, tmp_path, origin):
    db = database.file_url(path)
    if origin == "restored":
        backups.restore(sample(tmp_path), db)
        assert {*modes(path).values()} == {0o600}
    elif origin == "stored":
        sample(tmp_path).rename(path)
        assert modes(path) == {"games.db": 0o644}
    with service_at(db) as service:
        facing(service)
        assert modes(path) == {f"games.db{end}": 0o600 for end in ("", "-wal", "-shm", "-lock")}


def test_a_database_shared_with_a_group_stays_so(path):
    path.touch(0o640)
    database.connect(database.file_url(path)).dispose()
    assert modes(path)["games.db"] == 0o640


def test_commits_reach_the_disk_on_macos_too(path):
    assert sql(database.file_url(path), "PRAGMA fullfsync") == [(1,)]


def test_a_new_file_opens_while_another_server_is_writing_it(path):
    """SQLite does not wait for this lock when it is asked to change the journal."""
    with closing(sqlite3.connect(path, isolation_level=None, check_same_thread=False)) as other:
        other.execute("CREATE TABLE earlier (x)")
        other.execute("BEGIN IMMEDIATE")
        release = threading.Timer(0.2, other.rollback)
        release.start()
        try:
            assert sql(database.file_url(path), "PRAGMA journal_mode") == [("wal",)]
        finally:
            release.join()


def test_a_writer_keeps_out_other_processes_until_its_commit_has_returned(path):
    def is_free():
        with closing(FileLock(Path(f"{path}-lock"), timeout=0)) as lock:
            try:
                with lock.held():
                    return True
            except sqlite3.OperationalError:
                return False

    with service_at(database.file_url(path)) as service:
        with service.store.writing() as db:
            db.commit()
            assert not is_free()
        assert is_free()


def test_a_windows_share_is_named_in_a_way_that_sqlite_takes(path):
    share, drive = PureWindowsPath(r"\\nas\games\a b.db"), PureWindowsPath(r"C:\games\50%.db")
    assert read_only_uri(share) == "file:////nas/games/a%20b.db?mode=ro"
    assert read_only_uri(drive) == "file:///C:/games/50%25.db?mode=ro"
    database.connect(database.file_url(path)).dispose()
    with closing(sqlite3.connect(read_only_uri(PurePosixPath(f"/{path}")), uri=True)) as opened:
        assert opened.execute("SELECT count(*) FROM tables").fetchone() == (0,)


STALLED_BACKUP = """
import sys
from pathlib import Path
from crownlands.cli.server import hosting
from crownlands.storage import backups
backups._copy = lambda *_: print(flush=True) or sys.stdin.read()
hosting.back_up(Path(sys.argv[1]), sys.argv[2])
"""


@pytest.mark.parametrize("end", [signal.SIGTERM, signal.SIGKILL])
def test_a_killed_backup_leaves_nothing_once_the_next_has_run(path, tmp_path, end):
    db, shelf = database.file_url(path), tmp_path / "backups"
    database.connect(db).dispose()
    shelf.mkdir()

    def hidden():
        return len(list(shelf.glob(".*")))

    command = [sys.executable, "-c", STALLED_BACKUP, shelf / "killed.db", db]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as stalled:
        stalled.stdout.readline()
        backups.back_up(db, shelf / "beside.db")
        assert hidden() == 1
        stalled.send_signal(end)
        stalled.wait(30)
    assert hidden() == (end == signal.SIGKILL)
    backups.back_up(db, shelf / "next.db")
    assert sorted(each.name for each in shelf.iterdir()) == ["beside.db", "next.db"]
