"""The process that plays one of the Workshop's playtests: `python -m … FOLDER ADDRESS`.

It reads JOB in the folder, writes the lab's files there, and prints how many games are done.
It stops early when its input closes, and so when the server ends, however that happens.
"""

import os
import shutil
import signal
import sys
import threading
from contextlib import suppress
from pathlib import Path

from crownlands.workers.pipes import private_pipes

JOB = "job.json"


def main(folder: Path, address: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(19)
    # On Windows, a worker that inherits a pipe on which a thread waits hangs as it starts:
    # https://github.com/python/cpython/issues/78961
    from_server, to_server = private_pipes()
    # Only now, so that even importing gives way to live tables.
    import msgspec

    from crownlands.lab.difficulty import DifficultyJob, run_difficulty
    from crownlands.lab.playtest import PlaytestJob, run_playtest, write_report
    from crownlands.lab.run.executor import local_executor

    given = msgspec.json.decode((folder / JOB).read_bytes())
    job = (
        msgspec.convert(given, PlaytestJob)
        if "variants" in given
        else msgspec.convert(given, DifficultyJob)
    )
    stop = threading.Event()

    def await_end_of_input() -> None:
        os.read(from_server.fileno(), 1)
        stop.set()

    def show(done: int, total: int) -> None:
        _tell(to_server.fileno(), f"{done}\n")

    with local_executor(background=True) as executor:
        threading.Thread(target=await_end_of_input, daemon=True).start()
        if isinstance(job, DifficultyJob):
            figures = run_difficulty(job, folder, executor, progress=show, cancelled=stop.is_set)
        else:
            figures = run_playtest(job, folder, executor, progress=show, cancelled=stop.is_set)
    write_report(figures, folder, link=lambda name: address + name)
    if not _tell(to_server.fileno(), "\n"):
        shutil.rmtree(folder, ignore_errors=True)


def _tell(server: int, line: str) -> bool:
    """Whether the server still listens."""
    with suppress(OSError):
        return bool(os.write(server, line.encode()))
    return False


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
