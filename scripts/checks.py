"""Runs the linters, the type checker and the tests: all of them, or the quick ones."""

import os
import subprocess
from pathlib import Path

from scripts import browser, services
from scripts.console import say, stopping_cleanly
from scripts.environment import PROGRAMS, PYTHON, ROOT, prepare

_STATIC: dict[str, list[str | Path]] = {
    "ruff check": [PYTHON, "-m", "ruff", "check", "."],
    "ruff format": [PYTHON, "-m", "ruff", "format", "--check", "."],
    "mypy": [PYTHON, "-m", "mypy", "--strict", "src", "scripts"],
    "import-linter": [PROGRAMS / "lint-imports", "--no-cache"],
}
_QUICK = [
    *(f"--ignore=tests/{folder}" for folder in ("browser", "hosting", "install", "secrets")),
    "-m",
    "not postgres",
]


def run(arguments: list[str]) -> int:
    """Runs the checks and gives the exit status. A check that fails does not stop the others."""
    pytest_arguments = [each for each in arguments if each != "--quick"]
    with stopping_cleanly():
        prepare(dev=True)
        # Tests start hundreds of processes, and each would compile the package again.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        failed = [name for name, command in _STATIC.items() if not _passes(name, command)]
        if "--quick" in arguments:
            pytest_arguments[:0] = _QUICK
        else:
            os.environ[browser.VARIABLE] = browser.chromium()
            os.environ[browser.FIREFOX_VARIABLE] = browser.firefox()
            services.prepare()
        workers = ["-n", "2", "--dist", "loadgroup"]
        if not _passes("pytest", [PYTHON, "-m", "pytest", "-q", *workers, *pytest_arguments]):
            failed.append("pytest")
    say(f"Failed: {', '.join(failed)}." if failed else "Every check passed.")
    return 1 if failed else 0


def _passes(name: str, command: list[str | Path]) -> bool:
    say(f"== {name}")
    return subprocess.run(command, cwd=ROOT).returncode == 0
