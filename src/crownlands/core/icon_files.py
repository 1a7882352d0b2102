"""Finds an icon by name: our own in `icons.toml`, and Lucide's in the installed package."""

import re
import tomllib
from functools import cache
from importlib import resources
from zipfile import ZipFile


@cache
def _archive() -> ZipFile:
    # The package's own reader opens this archive anew for each icon, which delays a first page.
    return ZipFile((resources.files("lucide") / "lucide.zip").open("rb"))


@cache
def _own() -> dict[str, str]:
    return tomllib.loads((resources.files("crownlands.core") / "icons.toml").read_text("utf-8"))


def has_icon(name: str) -> bool:
    return name in _own() or f"{name}.svg" in _archive().NameToInfo


def shapes(name: str) -> str:
    """The SVG elements that draw an icon, in a square of 24."""
    if name in _own():
        return f'<path d="{_own()[name]}"/>'
    drawing = _archive().read(f"{name}.svg").decode()
    inside = drawing[drawing.index(">", drawing.index("<svg")) + 1 : drawing.rindex("</svg>")]
    return re.sub(r"\s*\n\s*", " ", inside).strip()
