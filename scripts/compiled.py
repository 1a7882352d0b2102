"""A compiled copy of the package in .venv, named by a digest of the source that it was made from.

So an edit is never hidden: it changes the name, and plain Python runs until the new copy is ready.
"""

import hashlib
import os
import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from scripts.console import WINDOWS, stopping_cleanly, succeeds
from scripts.environment import PIP_INSTALL, PYTHON, ROOT, VENV

COPIES = VENV / "compiled"
LOG = COPIES / "build.log"
"""It exists while a build runs in the background, and stays if that fails."""
RETRY = 1800
"""Seconds before a build that failed or was interrupted is begun again."""


def folder() -> Path:
    """Where the copy of the source as it stands belongs."""
    paths = [f"{ROOT}/hatch_build.py", f"{ROOT}/pyproject.toml"]
    for parent, _, names in os.walk(ROOT / "src"):
        if not parent.endswith("__pycache__"):
            paths += [f"{parent}/{name}" for name in names if not name.startswith(".")]
    digest = hashlib.sha256()
    for path in sorted(paths):
        digest.update(b"%s\0%s\0" % (os.fsencode(path), Path(path).read_bytes()))
    return COPIES / digest.hexdigest()[:16]


def search_path(copy: Path) -> str:
    """A PYTHONPATH under which Python, and the processes that it starts, import that copy."""
    return os.pathsep.join(filter(None, [str(copy), os.environ.get("PYTHONPATH")]))


def use_or_begin() -> None:
    """Have later processes import the copy. If there is none, begin one in the background."""
    if os.environ.get("CROWNLANDS_COMPILE") == "0":
        return
    copy = folder()
    if copy.is_dir():
        os.environ["PYTHONPATH"] = search_path(copy)
    elif not LOG.exists() or LOG.stat().st_mtime < time.time() - RETRY:
        COPIES.mkdir(exist_ok=True)
        with LOG.open("w") as output:
            subprocess.Popen(
                [PYTHON, "-m", __name__],
                cwd=ROOT,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
                creationflags=0x48 if WINDOWS else 0,  # Detached, and at idle priority.
            )


@contextmanager
def building() -> Iterator[None]:
    """Make the copy meanwhile, in whatever time the cores have to spare, and then wait for it.

    It says nothing. If it fails, `build` tries again and shows why.
    """
    quiet = subprocess.DEVNULL
    with subprocess.Popen([PYTHON, "-m", __name__], cwd=ROOT, stdout=quiet, stderr=quiet) as child:
        try:
            yield
        except BaseException:
            child.terminate()
            raise


def build() -> Path | None:
    """Make the copy, unless it exists. None if that fails, or the source changes meanwhile."""
    copy = folder()
    if not copy.is_dir():
        partial = copy.with_suffix(f".{os.getpid()}")
        made = succeeds(*PIP_INSTALL, "--no-deps", "--target", partial, ROOT, shown=True)
        if made and folder() == copy and not copy.is_dir():
            partial.rename(copy)
        shutil.rmtree(partial, ignore_errors=True)
        # A server may still be running from the one before.
        for old in sorted(COPIES.glob("?" * 16), key=os.path.getmtime)[:-2]:
            shutil.rmtree(old, ignore_errors=True)
    return copy if copy.is_dir() else None


if __name__ == "__main__":
    if not WINDOWS:
        os.nice(19)
    wanted = folder()
    with stopping_cleanly():
        built = build()
    if built or folder() != wanted:
        LOG.unlink(missing_ok=True)
    print(built or "")
