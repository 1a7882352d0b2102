"""Runs the linters, the type checker and the tests: all of them, or the quick ones."""

import os
import subprocess
from collections.abc import Iterable
from pathlib import Path

from scripts import browser, compiled, services
from scripts.console import say, stopping_cleanly
from scripts.environment import PROGRAMS, PYTHON, ROOT, prepare

_STATIC: dict[str, list[str | Path]] = {
    "ruff check": [PYTHON, "-m", "ruff", "check", "."],
    "ruff format": [PYTHON, "-m", "ruff", "format", "--check", "."],
    "mypy": [PYTHON, "-m", "mypy", "--strict", "src", "scripts", "hatch_build.py"],
    "import-linter": [PROGRAMS / "lint-imports", "--no-cache"],
}
_SERVED = ("browser", "hosting", "secrets")
"""The slow folders of tests, which drive a server as users get it: compiled."""
_ON_BOTH_BUILDS = ("bots", "conformance", "core", "envs", "games")
_QUICKER_COMPILED = (
    *("cli", "lab", "scenarios", "studies", "terminal", "web", "workshop"),
    *(f"games/{name}/pages" for name in ("colonise", "nanoregent", "regency")),
    *("games/colonise/puzzles", "games/nanoregent/history"),
)
"""These test code that is never compiled, so one build is enough, and they play many bot games."""
_WORKERS = "3"
"""One more than there are cores in CI, as tests spend much of their time waiting for a server."""
_NO_TESTS = 5


def run(arguments: list[str]) -> int:
    """Runs the checks and gives the exit status. A check that fails does not stop the others."""
    quick = "--quick" in arguments
    arguments = [each for each in arguments if each != "--quick"]
    with stopping_cleanly():
        prepare(dev=True)
        # Tests start hundreds of processes, and each would compile the package again.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        if quick:
            statuses = _check_source()
            slow = (*_SERVED, "compiled", "install")
            command = _pytest(slow, "not (postgres or slow)", arguments)
            statuses["pytest"] = _status("pytest", command)
        else:
            statuses = _check_both_builds(arguments)
    failed = [name for name, status in statuses.items() if status]
    say(f"Failed: {', '.join(failed)}." if failed else "Every check passed.")
    return 1 if failed else 0


def _check_source() -> dict[str, int]:
    return {name: _status(name, command) for name, command in _STATIC.items()}


def _check_both_builds(arguments: list[str]) -> dict[str, int]:
    only_compiled = (*_SERVED, *_QUICKER_COMPILED, "compiled")
    with compiled.building():
        source = _check_source()
        os.environ[browser.VARIABLE] = browser.chromium()
        os.environ[browser.FIREFOX_VARIABLE] = browser.firefox()
        services.prepare()
        plain = _status("pytest", _pytest(only_compiled, "", arguments))
        say("== compiling")
    if (copy := compiled.build()) is None:
        return source | {"pytest": plain, "compiling": 1}
    wanted = (*only_compiled, *_ON_BOTH_BUILDS)
    others = [path.name for path in (ROOT / "tests").iterdir() if path.name not in wanted]
    command = _pytest(others, "not plain", arguments)
    fast = _status("pytest, compiled", command, PYTHONPATH=compiled.search_path(copy))
    # The arguments may pick tests that only one of the builds runs.
    if arguments and (plain == _NO_TESTS) != (fast == _NO_TESTS):
        plain, fast = (0 if status == _NO_TESTS else status for status in (plain, fast))
    return source | {"pytest": plain, "pytest, compiled": fast}


def _pytest(ignored: Iterable[str], marks: str, arguments: list[str]) -> list[str | Path]:
    chosen = [*(f"--ignore=tests/{name}" for name in ignored), "-m", marks]
    spread = ["-n", _WORKERS, "--dist", "loadgroup"]
    return [PYTHON, "-m", "pytest", "-q", *spread, *chosen, *arguments]


def _status(name: str, command: list[str | Path], **variables: str) -> int:
    say(f"== {name}")
    return subprocess.run(command, cwd=ROOT, env=os.environ | variables).returncode
