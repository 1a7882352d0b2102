"""Starting the `crownlands` command from the project's .venv."""

import os
import signal
import subprocess
import sys
from typing import NoReturn

from scripts import compiled
from scripts.console import WINDOWS, stopping_cleanly
from scripts.environment import PYTHON, prepare


def launch(arguments: list[str]) -> NoReturn:
    """Become `crownlands`, so that signals and the exit status are its own."""
    with stopping_cleanly():
        prepare(dev=False)
        compiled.use_or_begin()
    command = [str(PYTHON), "-P", "-m", "crownlands", *arguments]
    if not WINDOWS:
        os.execv(PYTHON, command)
    # Windows has no true exec. Its console sends Ctrl-C to the child too, so only wait.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))
