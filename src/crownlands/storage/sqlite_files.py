"""What SQLite needs of the file system: private files, their URIs, and a lock between processes."""

import os
import sqlite3
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePath
from urllib.parse import quote

LOCK_TIMEOUT = 10.0
"""Seconds for which a process waits for another's lock."""


def make_private(path: Path) -> None:
    """Create the file for its owner alone. SQLite gives its WAL and shm the same mode."""
    path = path.resolve()
    # Never a plain open: closing any descriptor of a file drops this process's locks on it.
    with suppress(FileExistsError):
        os.close(os.open(path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
    for each in (path, Path(f"{path}-wal"), Path(f"{path}-shm")):
        # A mode that shuts out all but a group was chosen by someone, and stays.
        with suppress(FileNotFoundError, PermissionError):
            if stat.S_ISREG(mode := each.stat().st_mode) and mode & stat.S_IRWXO:
                each.chmod(mode & stat.S_IRWXU)


def read_only_uri(path: PurePath) -> str:
    """The URI of an absolute path. SQLite refuses a host, so a Windows share's joins the path."""
    text = quote(os.fsencode(path.as_posix()), safe="/:")
    return f"file://{'' if text.startswith('/') else '/'}{text}?mode=ro"


class FileLock:
    """A lock that one process holds at a time, and that a killed one gives up.

    It is an empty database, as SQLite already knows how to lock a file on every system.
    """

    def __init__(self, path: Path, timeout: float = LOCK_TIMEOUT) -> None:
        make_private(path)
        self._file = sqlite3.connect(
            path, timeout=timeout, isolation_level=None, check_same_thread=False
        )
        self._ready = False

    @contextmanager
    def held(self) -> Iterator[None]:
        """Hold the lock, from one thread at a time. A timeout raises sqlite3.OperationalError."""
        if not self._ready:
            self._file.execute("PRAGMA journal_mode=MEMORY")
            self._ready = True
        self._file.execute("BEGIN IMMEDIATE")
        try:
            yield
        finally:
            self._file.rollback()

    def close(self) -> None:
        self._file.close()
