"""Real servers on one port, which a test kills and starts again."""

import json
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil

from crownlands.storage.store import Store


class Nursery:
    """Drives nursery.py. No server of it may write anything to its log."""

    def __init__(self, db, folder, *alert_origins):
        Store(db).close()
        self._log, self._workers = folder / "server.log", []
        command = [sys.executable, Path(__file__).with_name("nursery.py"), db, *alert_origins]
        with self._log.open("w") as errors:
            self._process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=errors, text=True
            )
        self.url = f"http://127.0.0.1:{int(self._process.stdout.readline())}"

    def restart(self, **wanted):
        self.kill()
        print(json.dumps(wanted), file=self._process.stdin, flush=True)
        self._workers = [psutil.Process(int(id)) for id in self._process.stdout.readline().split()]

    def kill(self):
        """Each worker, and then the processes in which its bots think."""
        while self._workers:
            worker = self._workers.pop()
            for process in (worker, *worker.children()):
                with suppress(psutil.NoSuchProcess):
                    process.kill()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with self._process:
            self.kill()
        assert not (logged := self._log.read_text()), logged
