"""Lucide's icons, inlined from the installed package."""

import re
from functools import cache
from importlib import resources
from zipfile import ZipFile

from markupsafe import Markup


@cache
def _archive() -> ZipFile:
    # The package's own reader opens this archive anew for each icon, which delays a first page.
    return ZipFile((resources.files("lucide") / "lucide.zip").open("rb"))


def has_icon(name: str) -> bool:
    return f"{name}.svg" in _archive().NameToInfo


@cache
def icon(name: str) -> Markup:
    drawing = _archive().read(f"{name}.svg").decode()
    shapes = re.sub(r"\s*\n\s*", " ", drawing[drawing.index(">", drawing.index("<svg")) + 1 :])
    return Markup(f'<svg class="icon" viewBox="0 0 24 24" aria-hidden="true">{shapes.strip()}')
