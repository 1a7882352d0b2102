"""The build hook that compiles the engines and bots with mypyc, where a C compiler exists.

An editable install is never compiled, so that no compiled module can hide an edit.
CROWNLANDS_COMPILE=0 makes any install plain Python.
"""

import os
import shutil
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

COMPILED = (
    "bots/random.py",
    "core/ask.py",
    "core/match.py",
    "core/records/dice.py",
    "core/records/replay.py",
    "core/support/lots.py",
    "core/support/nesting.py",
    "envs/draft.py",
    "envs/encoding.py",
    "envs/layout.py",
    "lab/run/recorder.py",
    "games/nanoregent/presentation/allocator.py",
    "games/*/encoding.py",
    "games/*/optional_cells.py",
    "games/*/engine/**/*.py",
    "games/*/bots/**/*.py",
)
EXCUSE = "\n# Not compiled: "
"""A module leaves itself out with this comment, which gives the reason."""
WANTED = os.environ.get("CROWNLANDS_COMPILE") != "0" and sys.implementation.name == "cpython"


class CompileHook(BuildHookInterface[Any]):
    """Adds extension modules to a wheel, each beside its source, which it takes the place of."""

    def dependencies(self) -> list[str]:
        return ["msgspec>=0.19", "mypy>=2.5,<2.6", "setuptools>=77"] if WANTED else []

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._work = Path(tempfile.mkdtemp())
        if version == "editable" or not WANTED:
            return
        from setuptools.errors import BaseError, CCompilerError

        source, built = Path(self.root, "src"), self._work / "built"
        try:
            compile_modules(source, modules_to_compile(source), self._work, built)
        except (BaseError, CCompilerError, SystemExit) as error:  # mypyc exits when it fails.
            self.app.display_warning(f"Crownlands is plain Python, as compiling failed: {error}")
            return
        files = (path for path in built.rglob("*") if path.is_file())
        build_data["force_include"] |= {str(f): f.relative_to(built).as_posix() for f in files}
        build_data |= {"pure_python": False, "infer_tag": True}

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        shutil.rmtree(self._work)


def modules_to_compile(source: Path) -> list[Path]:
    found = {path for pattern in COMPILED for path in (source / "crownlands").glob(pattern)}
    return sorted(
        path.relative_to(source)
        for path in found
        if path.name != "__init__.py" and EXCUSE not in path.read_text("utf-8")
    )


def compile_modules(source: Path, modules: list[Path], work: Path, built: Path) -> None:
    from mypyc.build import mypycify

    # The checks see to types. Here, a library that only other modules import may be missing.
    options = ["--follow-imports=silent", "--ignore-missing-imports", "--config-file="]
    with chdir(source):
        extensions = mypycify(
            [*options, f"--cache-dir={work / 'mypy'}", *map(str, modules)],
            opt_level="2",
            debug_level="0",
            multi_file=True,
            target_dir=str(work / "c"),
            group_name="crownlands",
        )
    if os.name != "nt":
        for extension in extensions:
            # Fusing a multiplication with an addition would round otherwise than Python does.
            extension.extra_compile_args = [*extension.extra_compile_args, "-ffp-contract=off"]
    _build(extensions, work, built)


def _build(extensions: list[Any], work: Path, built: Path) -> None:
    """Run the C compiler on every core. By itself, setuptools takes a library's files in turn."""
    from setuptools import Distribution
    from setuptools.command.build_ext import build_ext

    class Parallel(build_ext):  # type: ignore[misc]
        def build_extensions(self) -> None:
            one = self.compiler.compile
            with ThreadPoolExecutor(os.cpu_count()) as pool:
                self.compiler.compile = lambda files, **options: [
                    made for [made] in pool.map(lambda file: one([file], **options), files)
                ]
                super().build_extensions()

    command = Parallel(Distribution({"ext_modules": extensions}))
    command.build_lib, command.build_temp, command.parallel = str(built), str(work / "o"), True
    command.ensure_finalized()
    command.run()
