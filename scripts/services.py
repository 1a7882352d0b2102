"""Finding the programs that the tests need besides browsers, or getting them."""

import os
import shutil
from pathlib import Path

from scripts.console import APT, SetupError, say, succeeds

_PROGRAMS = {
    "postgresql": "initdb",
    "nginx": "nginx",
    "openssl": "openssl",
    "build-essential": "cc",
}
"""Debian's packages, and a program from each."""


def find(program: str) -> str | None:
    """Debian keeps these off an ordinary PATH."""
    versions = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    folders = [*os.get_exec_path(), *map(str, versions), "/usr/sbin"]
    return shutil.which(program, path=os.pathsep.join(folders))


def prepare() -> None:
    root = hasattr(os, "geteuid") and os.geteuid() == 0
    if (missing := _missing()) and root and shutil.which("apt-get"):
        say(f"Installing Debian's {' and '.join(missing)}.")
        succeeds(*APT, "update", shown=True)
        succeeds(*APT, "install", *missing, shown=True)
    if missing := _missing():
        raise SetupError(
            f"The tests need {' and '.join(missing)}. On Debian or Ubuntu, run:\n"
            f"    sudo apt-get install {' '.join(missing)}"
        )


def _missing() -> list[str]:
    return [package for package, program in _PROGRAMS.items() if not find(program)]
