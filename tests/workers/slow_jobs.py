"""Work for worker processes, which tells where and how often it was done."""

import os
import time

from crownlands.core.errors import InvalidRecord


def noted(log, name, gate=None):
    """Adds the name to the log, and then waits until the file `gate` exists."""
    with log.open("a") as file:
        print(name, file=file)
    while gate and not gate.exists():
        time.sleep(0.01)
    return {"name": name, "pid": os.getpid(), "niceness": os.nice(0), "session": os.getsid(0)}


def refuse():
    raise InvalidRecord("That will not do.")
