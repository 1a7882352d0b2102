"""Telling the user what is going on, and stopping cleanly."""

import os
import shlex
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

WINDOWS = sys.platform == "win32"
APT = ("env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "--no-install-recommends")


class SetupError(Exception):
    """The message says what went wrong and what to do about it."""


def say(message: str) -> None:
    # Standard output belongs to `crownlands`, whose JSON must stand alone.
    print(message, file=sys.stderr, flush=True)


def typed(*command: str | Path) -> str:
    words = [str(word) for word in command]
    return subprocess.list2cmdline(words) if WINDOWS else shlex.join(words)


def succeeds(*command: str | Path, shown: bool = False, **variables: str) -> bool:
    output = sys.stderr if shown else subprocess.DEVNULL
    try:
        done = subprocess.run(command, stdout=output, stderr=output, env=os.environ | variables)
    except OSError:
        return False
    return done.returncode == 0


@contextmanager
def stopping_cleanly() -> Iterator[None]:
    # As an exception, the signal also ends the child that is being waited for.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield
    except SetupError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
