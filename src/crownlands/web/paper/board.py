"""Prints the board, on one sheet or tiled over several. Lengths are in millimetres."""

from collections.abc import Mapping, Sequence
from math import dist
from statistics import median
from textwrap import wrap
from typing import NamedTuple

from markupsafe import Markup

from crownlands import catalog
from crownlands.atlas.draw.svg import MapSvg
from crownlands.core.prose import title
from crownlands.web.paper.kit import FOOT, Kit, Part, Size
from crownlands.web.views.maps import map_svg_of
from crownlands.web.views.rendering import macros_of

PROVINCE = 60
"""The least distance from a typical Province's middle to the next: four counters."""
MOST_SHEETS = 48
FLAP = 7
"""The strip at a sheet's right and foot, over which its neighbours are glued."""
RIM = 1
"""Room for the cutting line at a sheet's left and top."""
BORDER, TITLE = 4, 14
_LINE = 12
"""The letters in a line of a Province's name."""


class Tiling(NamedTuple):
    """How the board is divided among sheets of paper."""

    columns: int
    rows: int
    turned: bool
    """Whether the sheets lie on their sides."""
    across: int
    down: int
    """With `across`, the share of the board that one sheet has."""

    @property
    def sheets(self) -> int:
        return self.columns * self.rows

    @property
    def width(self) -> int:
        return self.columns * self.across

    @property
    def height(self) -> int:
        return self.rows * self.down

    def scale(self, map_svg: MapSvg) -> float:
        left, top, right, bottom = map_svg.bounds
        return min(
            (self.width - 2 * BORDER) / (right - left),
            (self.height - 2 * BORDER - TITLE) / (bottom - top),
        )

    def label(self, column: int, row: int) -> int:
        return row * self.columns + column + 1


def _tiling(size: Size, columns: int, rows: int, turned: bool) -> Tiling:
    width, height = (size.height, size.width) if turned else (size.width, size.height)
    across = width - 2 * RIM - FLAP * (columns > 1)
    down = height - FOOT - 2 * RIM - FLAP * (rows > 1)
    return Tiling(columns, rows, turned, across, down)


def spacing(map_svg: MapSvg) -> float:
    """From a typical Province's middle to the nearest other, in the map's own units."""
    centres = map_svg.centres
    return median(min(dist(centres[a], centres[b]) for b in centres if b != a) for a in centres)


def best_tiling(map_svg: MapSvg, size: Size, most: int) -> Tiling:
    """The fewest sheets on which counters fit, or else the largest board on `most`."""
    choices = [
        _tiling(size, columns, rows, turned)
        for columns in range(1, most + 1)
        for rows in range(1, most // columns + 1)
        for turned in (False, True)
    ]
    wanted = min(PROVINCE / spacing(map_svg), max(each.scale(map_svg) for each in choices))
    roomy = (each for each in choices if each.scale(map_svg) >= wanted)
    return min(roomy, key=lambda each: (each.sheets, -each.scale(map_svg)))


class ProvinceLabel(NamedTuple):
    """A Province's name, wrapped and sized to fit its place on the map."""

    at: tuple[int, int]
    lines: list[str]
    size: int
    notes: list[str]
    """Smaller lines beneath it."""


def _label(text: str, at: tuple[int, int], notes: Sequence[str]) -> ProvinceLabel:
    size = 16 if max(map(len, text.split())) <= _LINE and len(text) <= 2 * _LINE else 11
    lines = [line for note in notes for line in wrap(note, 2 * _LINE, max_lines=3, placeholder="…")]
    return ProvinceLabel(at, wrap(text, _LINE * 16 // size), size, lines)


def board(kit: Kit, notes: Mapping[str, Sequence[str]] | None = None) -> Part:
    """The board. Under a Province's name stand its terrain, if that counts, and its `notes`."""
    return Part("board", "Board", lambda: _sheets(kit, notes or {}))


def _sheets(kit: Kit, notes: Mapping[str, Sequence[str]]) -> Markup:
    assert kit.board is not None
    terrains = catalog.terrains(kit.game, kit.engine.rules)
    map_svg = map_svg_of(kit.board, terrains)
    tiling = best_tiling(map_svg, kit.size, MOST_SHEETS if kit.tiled else 1)
    names = []
    for name, at in map_svg.centres.items():
        terrain = [title(kit.board.terrain_of(name))] if terrains else []
        names.append(_label(name, at, [*terrain, *notes.get(name, ())]))
    lengths = {"FLAP": FLAP, "RIM": RIM, "BORDER": BORDER, "TITLE": TITLE, "FOOT": FOOT}
    drawing = macros_of(
        "paper/board.html", kit=kit, map_svg=map_svg, tiling=tiling, names=names, **lengths
    )
    return Markup(drawing.sheets())
