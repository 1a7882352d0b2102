"""A playtest or a tournament as one HTML page, which needs no other file and runs no script."""

import re
from base64 import b64encode
from collections.abc import Callable
from functools import cache
from hashlib import sha256
from importlib import metadata, resources
from itertools import accumulate
from pathlib import Path

import fontpkg_cinzel
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from crownlands import catalog
from crownlands.core import prose
from crownlands.core.shapes import Json
from crownlands.lab.analysis import lead_changes, notable_games
from crownlands.lab.report import wording

MAX_BARS = 40
_OTHER_KINDS = {"ratings": "tournament.html", "verdict": "difficulty.html"}
"""The template for figures that have each key."""


def render(figures: Json, records: Path, link: Callable[[str], str] | None) -> str:
    def download(name: str) -> str:
        return f"data:application/json;base64,{b64encode((records / name).read_bytes()).decode()}"

    game = catalog.game(figures["game"])
    name = next((name for key, name in _OTHER_KINDS.items() if key in figures), "report.html")
    return (
        _templates()
        .get_template(name)
        .render(
            figures=figures,
            game=game,
            fates=catalog.metrics(game).FATES,
            variants=figures.get("variants", [figures]),
            address=link or download,
            served=link is not None,
            style=_style(),
            version=metadata.version("crownlands"),
        )
    )


def policy(page: str) -> str:
    """The content security policy that a saved report needs: its style sheet and font alone."""
    style = re.search(r"<style>(.*?)</style>", page, re.DOTALL)
    digest = b64encode(sha256(style[1].encode() if style else b"").digest()).decode()
    return (
        f"default-src 'none'; style-src 'sha256-{digest}'; font-src data:; base-uri 'none'; "
        "form-action 'none'; frame-ancestors 'none'"
    )


@cache
def _style() -> Markup:
    font = b64encode((fontpkg_cinzel.ROOT / "files" / "Cinzel[wght].ttf").read_bytes()).decode()
    sheet = (resources.files(__package__) / "templates" / "report.css").read_text("utf-8")
    return Markup(sheet.replace("cinzel.ttf", f"data:font/ttf;base64,{font}"))


@cache
def _templates() -> Environment:
    jinja = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    jinja.globals |= {
        "say": wording,
        "prose": prose,
        "leads": lead_changes,
        "notable": notable_games,
    }
    jinja.filters |= {"at": _at, "bins": _bins, "running": _running, "points": _points}
    return jinja


def _at(part: float) -> str:
    """A position along a chart. It is a percentage, so that text keeps its size on any screen."""
    return f"{min(1, max(0, part)) * 100:.2f}%"


def _bins(counts: dict[str, int]) -> list[tuple[int, int]]:
    """The first value and the count of each bar of a histogram."""
    values = {int(value): count for value, count in counts.items()}
    width = (max(values) - min(values)) // MAX_BARS + 1
    return [
        (first, sum(values.get(first + n, 0) for n in range(width)))
        for first in range(min(values), max(values) + 1, width)
    ]


def _running(counts: list[int]) -> list[float]:
    return [count / sum(counts) for count in accumulate(counts)]


def _points(chances: list[float]) -> str:
    """A line in a box of 100 by 100."""
    step = 100 / max(1, len(chances) - 1)
    return " ".join(f"{n * step:.1f},{100 - chance * 100:.0f}" for n, chance in enumerate(chances))
