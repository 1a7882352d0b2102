"""Importing the optional packages that only some uses need."""

from importlib import import_module
from typing import Any


class MissingExtra(ImportError):
    """An optional package is not installed. The message gives the command that installs it."""


def need(module: str, extra: str, purpose: str) -> Any:
    """Import a module that comes with an extra. `purpose` begins the error: "Tuning"."""
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        raise MissingExtra(
            f"{purpose} needs the package {(error.name or module).split('.')[0]}. "
            f"Run: pip install 'crownlands[{extra}]', "
            f"or in a clone: .venv/bin/pip install -e '.[{extra}]'"
        ) from None
