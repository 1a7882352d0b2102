"""Icons as inline SVG: our own from `icons.toml`, and Lucide's from the installed package."""

import re
import tomllib
from functools import cache
from importlib import resources
from zipfile import ZipFile

from markupsafe import Markup


@cache
def _archive() -> ZipFile:
    # The package's own reader opens this archive anew for each icon, which delays a first page.
    return ZipFile((resources.files("lucide") / "lucide.zip").open("rb"))


@cache
def _own() -> dict[str, str]:
    return tomllib.loads((resources.files("crownlands.web") / "icons.toml").read_text("utf-8"))


def has_icon(name: str) -> bool:
    return name in _own() or f"{name}.svg" in _archive().NameToInfo


@cache
def icon(name: str) -> Markup:
    return Markup(f'<svg class="icon" viewBox="0 0 24 24" aria-hidden="true">{_shapes(name)}')


def _shapes(name: str) -> str:
    if name in _own():
        return f'<path d="{_own()[name]}"/></svg>'
    drawing = _archive().read(f"{name}.svg").decode()
    inside = drawing[drawing.index(">", drawing.index("<svg")) + 1 :]
    return re.sub(r"\s*\n\s*", " ", inside).strip()
