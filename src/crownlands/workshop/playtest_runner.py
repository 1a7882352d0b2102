"""Runs queued playtests, one at a time among all workers, each in a process of its own."""

import json
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from crownlands.storage import playtest_queue
from crownlands.storage.errors import StoreError
from crownlands.storage.playtest_queue import PlaytestState
from crownlands.storage.store import Store
from crownlands.workshop import playtest_process

MAX_MINUTES = 30
POLL_SECONDS = 0.4
STOPPING_SECONDS = 20.0
"""Seconds that a stopped playtest has to write its report."""
CLOSING_SECONDS = 3.0

_LOG = "errors.txt"
_LOW_PRIORITY = getattr(subprocess, "IDLE_PRIORITY_CLASS", 0)


def address(id: str) -> str:
    return f"/workshop/playtests/{id}"


class PlaytestRunner:
    """A server's thread that takes playtests from the queue, runs them and stores the results."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._wanted = threading.Event()
        self._closed = False
        self._thread = threading.Thread(target=self._work, name="playtests", daemon=True)
        self._thread.start()

    def wake(self) -> None:
        """Look at the queue. Viewing a playtest calls this too, so it moves after a restart."""
        self._wanted.set()

    def close(self) -> None:
        self._closed = True
        self._wanted.set()
        self._thread.join()

    def _work(self) -> None:
        while not self._closed and self._wanted.wait():
            self._wanted.clear()
            # The lease of a playtest that could not be saved runs out, and frees the queue.
            with suppress(StoreError):
                while not self._closed and (claimed := playtest_queue.claim(self._store)):
                    self._run(*claimed)

    def _run(self, id: str, job: str) -> None:
        try:
            with TemporaryDirectory(prefix="crownlands-", ignore_cleanup_errors=True) as name:
                folder = Path(name)
                (folder / playtest_process.JOB).write_text(job, "utf-8")
                self._keep(id, folder, *self._play(id, folder))
        except OSError as error:
            playtest_queue.finish(self._store, id, "failed", 0, f"It could not run: {error}", {})

    def _play(self, id: str, folder: Path) -> tuple[int, int, str | None]:
        """Run the process. Give its exit code, the games done, and why the server stopped it."""
        command = [
            sys.executable,
            "-P",
            "-m",
            playtest_process.__name__,
            folder,
            f"{address(id)}/games/",
        ]
        with (folder / _LOG).open("wb") as log:
            process = subprocess.Popen(
                list(map(str, command)),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                creationflags=_LOW_PRIORITY,
            )
        assert process.stdin is not None
        assert process.stdout is not None
        done, why, deadline = 0, None, time.monotonic() + 60 * MAX_MINUTES

        def listen(output: IO[bytes]) -> None:
            nonlocal done
            with output:
                for line in output:
                    done = int(line) if line.strip().isdigit() else done

        listener = threading.Thread(target=listen, args=(process.stdout,), daemon=True)
        listener.start()
        while process.poll() is None:
            now, wanted = time.monotonic(), True
            with suppress(StoreError):
                wanted = playtest_queue.report_progress(self._store, id, done)
            if process.stdin.closed and now > deadline:
                process.kill()
            elif not process.stdin.closed and (self._closed or not wanted or now > deadline):
                why = f"It reached the limit of {MAX_MINUTES} minutes." if wanted else None
                process.stdin.close()
                deadline = now + STOPPING_SECONDS
            if self._closed:
                why, deadline = playtest_queue.INTERRUPTED, min(deadline, now + CLOSING_SECONDS)
            with suppress(subprocess.TimeoutExpired):
                process.wait(POLL_SECONDS)
        process.stdin.close()
        listener.join(POLL_SECONDS)
        return process.returncode, done, why

    def _keep(self, id: str, folder: Path, code: int, done: int, why: str | None) -> None:
        from crownlands.lab.playtest import FIGURES, GAMES, RECORDS, REPORT

        if code:
            errors = (folder / _LOG).read_text("utf-8", "replace").strip().splitlines()
            cause = errors[-1][:300] if errors and code > 0 else "its process was killed."
            playtest_queue.finish(self._store, id, "failed", done, why or f"It failed: {cause}", {})
            return
        paths = [folder / REPORT, folder / FIGURES, folder / GAMES, *(folder / RECORDS).iterdir()]
        results = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
        figures = json.loads(results[FIGURES])
        state: PlaytestState = "stopped" if figures["stopped"] else "finished"
        headlines = (
            finding["headline"] for finding in figures["findings"] if finding["tone"] != "context"
        )
        note = (why or figures["stopped"]) if figures["stopped"] else next(headlines, "")
        playtest_queue.finish(self._store, id, state, done, note, results)
