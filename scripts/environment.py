"""The project's .venv, made once and kept until it is out of date."""

import hashlib
import json
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

from scripts import OLDEST_PYTHON
from scripts.console import WINDOWS, SetupError, say, succeeds, typed

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if WINDOWS else "bin")
PYTHON = PROGRAMS / ("python.exe" if WINDOWS else "python")
PIP_INSTALL = (PYTHON, "-I", "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
STAMP = VENV / "crownlands-setup.json"


def prepare(*, dev: bool) -> None:
    try:
        stamp, project = _read_stamp(), _project_hash()
        moved = stamp.get("root", str(ROOT)) != str(ROOT)
        sound = not moved and _python_works()
        if sound and _is_current(stamp, project, dev):
            return
        if not (sound and succeeds(PYTHON, "-I", "-m", "pip", "--version")):
            _create()
        _write_stamp()
        _install(dev)
        _write_stamp(project=project, dev=dev, packages=_packages())
    except OSError as error:
        raise SetupError(f"Cannot set up {VENV}: {error}") from None


def _is_current(stamp: dict[str, Any], project: str, dev: bool) -> bool:
    return (
        stamp.get("project") == project
        and (stamp["dev"] or not dev)
        and set(stamp["packages"]) <= set(_packages())
    )


def _project_hash() -> str:
    return hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()


def _python_works() -> bool:
    usable = f"sys.version_info >= {OLDEST_PYTHON} and sys.prefix != sys.base_prefix"
    return succeeds(PYTHON, "-I", "-c", f"import sys; sys.exit(not ({usable}))")


def _packages() -> list[str]:
    folder = "Lib/site-packages" if WINDOWS else "lib/*/site-packages"
    return sorted(path.name for path in VENV.glob(f"{folder}/*.dist-info"))


def _read_stamp() -> dict[str, Any]:
    try:
        stamp: dict[str, Any] = json.loads(STAMP.read_text("utf-8"))
    except (OSError, ValueError):
        return {}
    return stamp


def _write_stamp(**installed: object) -> None:
    STAMP.write_text(json.dumps({"root": str(ROOT), **installed}), "utf-8")


def _create() -> None:
    for module in ("venv", "ensurepip"):
        try:
            import_module(module)
        except ImportError:
            raise SetupError(
                f"This Python lacks its {module} module. On Debian or Ubuntu, run:\n"
                f"    sudo apt-get install python3.{sys.version_info[1]}-venv"
            ) from None
    say(f"Making {VENV}")
    # If this is the Python of the .venv that is about to be cleared, use the one behind it.
    python = getattr(sys, "_base_executable", sys.executable)
    command = (python, "-I", "-m", "venv", "--clear", VENV)
    VENV.mkdir(exist_ok=True)
    # Its output is hidden, as it answers Ctrl-C with a traceback.
    if not succeeds(*command):
        raise SetupError(f"Cannot make {VENV}. To see why, run:\n    {typed(*command)}")


def _install(dev: bool) -> None:
    say(f"Installing Crownlands{' and its checks' if dev else ''}. This may take a minute.")
    project = f"{ROOT}{'[dev]' if dev else ''}"
    # The checks' libraries are large, and Python makes bytecode of the little that is imported.
    options = ["--no-compile", "--editable"] if dev else ["--editable"]
    # An editable install is never compiled, so it need not wait while mypyc is fetched.
    if not succeeds(*PIP_INSTALL, *options, project, shown=True, CROWNLANDS_COMPILE="0"):
        raise SetupError(
            "The install failed; pip's reason is above. Check your connection and run this again. "
            f"If it still fails, delete {VENV} first."
        )
