"""Drawing each Province's terrain, and a sample of one for a key.

Looks differ in shape and in how dark they are, and tint no ground, which is left to the realms.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from html import escape
from itertools import cycle
from random import Random
from typing import NamedTuple
from zlib import crc32

from crownlands.atlas.draw.glyphs import GLYPHS, MARKS, STRONGHOLDS
from crownlands.atlas.grid.cells import Land, cell_at, cells_by_province, depths, disc, spot
from crownlands.atlas.grid.to_geometry import distance_from_pieces
from crownlands.core.maps.board import Board
from crownlands.core.maps.geometry import Spot
from crownlands.core.maps.terrain import STANDARD, TerrainKind, Terrains, unknown_terrains
from crownlands.core.prose import title


class _Look(NamedTuple):
    """How one of the five is drawn."""

    glyphs: tuple[str, ...]
    apart: int
    """The map units that each glyph keeps to itself."""
    size: Spot
    """How far its glyphs reach to each side, and upwards."""
    sample: tuple[Spot, ...]
    """Where its glyphs stand in a swatch, farthest first."""


_LOOKS = {
    "plains": _Look(("grass", "furrows", "grass"), 34, (12, 10), ((-8, -8), (5, 3), (-6, 15))),
    "forest": _Look(("broadleaf", "conifer"), 12, (12, 20), ((0, -5), (11, 8), (-10, 9))),
    "hills": _Look(("down", "knoll"), 21, (18, 10), ((-4, -4), (6, 10))),
    "mountains": _Look(("summit", "spur"), 20, (18, 20), ((0, 6),)),
    "marsh": _Look(("reeds", "ripples"), 18, (12, 10), ((-4, -2), (4, 12))),
}
_MOST_GLYPHS = 90
_MARKS_EACH, _MARKS_APART, _MARK_ROOM = 4, 60, 21
_CLEARING = 0.92
_FEWEST_CELLS = 24
_MOST_LETTERS, _LETTER_WIDTH = 16, 7
_LABEL_DROP = 58
_NAME_REACH, _NAME_HEIGHT = 58, 25


class TerrainSvg:
    """The terrain of one map: the glyphs that it needs, where they stand, and its lettering."""

    def __init__(
        self, board: Board, land: Land, centres: Sequence[Spot], terrains: Terrains
    ) -> None:
        kinds = with_unknown(terrains, board)
        marks, looks = _marks(kinds), {kind.name: _LOOKS[kind.look] for kind in kinds}
        depth = depths(land)
        placed: list[tuple[int, int, str]] = []
        labels = []
        for owner, cells in cells_by_province(land).items():
            province = board.provinces[owner]
            kind = board.terrain_of(province)
            plot = _Plot(province, cells, centres[owner], depth)
            if kind in marks:
                labels.append(plot.label(kind))
                placed += plot.marks(marks[kind])
            placed += plot.cover(looks[kind])
        used = sorted({glyph for _, _, glyph in placed})
        self.defs = "".join(f'<g id="terrain-{name}">{GLYPHS[name]}</g>' for name in used)
        uses = (f'<use href="#terrain-{g}" x="{x}" y="{y}"/>' for y, x, g in sorted(placed))
        self.glyphs = "".join(uses)
        self.labels = "".join(labels)


def with_unknown(terrains: Terrains, board: Board) -> Terrains:
    """A ruleset's terrains or else the five, then any others that the map names."""
    known = terrains or STANDARD
    return (*known, *map(TerrainKind, unknown_terrains(board, known)))


def swatch(name: str, terrains: Terrains) -> str:
    """A sample of one terrain, as an SVG element that needs only `atlas.css`."""
    kinds = terrains or STANDARD
    kind = next((each for each in kinds if each.name == name), None)
    if kind is None:
        return swatch(name, (*kinds, TerrainKind(name)))
    look = _LOOKS[kind.look]
    parts = list(zip(cycle(look.glyphs), look.sample))
    if mark := _marks(kinds).get(name):
        parts.append((mark, (4, 9) if mark in STRONGHOLDS else (11, -11)))
    drawn = "".join(f'<g transform="translate({x} {y})">{GLYPHS[g]}</g>' for g, (x, y) in parts)
    return (
        '<svg class="atlas-swatch" viewBox="-23 -23 46 46" aria-hidden="true">'
        '<rect class="atlas-land" x="-23" y="-23" width="46" height="46" rx="6"/>'
        f'<g class="atlas-terrain">{drawn}</g></svg>'
    )


def _marks(kinds: Terrains) -> dict[str, str]:
    """The glyph that sets apart each terrain that is drawn like another."""
    guarded, plain = cycle(STRONGHOLDS), cycle(MARKS)
    return {k.name: next(guarded if k.guarded else plain) for k in kinds if k.name != k.look}


@cache
def _room(size: Spot) -> list[int]:
    """The steps to the cells that must be a Province's own for a glyph to stay inside it."""
    side, up = size
    return [cell_at(at) for at in ((-side, 0), (side, 0), (-side, 10), (side, 10), (0, -up))]


class _Plot:
    """The ground of one Province around its pieces, which is used up as things are put on it."""

    def __init__(self, name: str, cells: list[int], centre: Spot, depth: dict[int, int]) -> None:
        self._rng = Random(crc32(name.encode(errors="replace")))
        self._own, self._centre, self._depth = set(cells), centre, depth
        inner = [cell for cell in cells if depth[cell]] or cells
        out = {cell: distance_from_pieces(centre, spot(cell)) for cell in inner}
        # A cramped Province gives up some of its clearing, so that its terrain still shows.
        clearing = min(_CLEARING, sorted(out.values())[-_FEWEST_CELLS:][0])
        self._free = [cell for cell in inner if out[cell] >= clearing]
        self._rng.shuffle(self._free)
        self._taken: set[int] = set()

    def label(self, terrain: str) -> str:
        text = title(terrain)
        text = text if len(text) <= _MOST_LETTERS else text[: _MOST_LETTERS - 1] + "…"
        half = len(text) * _LETTER_WIDTH // 2
        u, v = self._centre

        def under(x: int, y: int) -> list[int]:
            return [cell_at((x + dx, y)) for dx in range(-half - 6, half + 12, 12)]

        def awkwardness(at: Spot) -> int:
            outside = sum(cell not in self._own for cell in under(*at))
            return 60 * outside + 2 * abs(at[0] - u) + abs(abs(at[1] - v - 5) - _LABEL_DROP)

        x, y = min(map(spot, self._free), key=awkwardness)
        self._taken.update(cell + step for cell in under(x, y) for step in disc(12))
        return f'<text class="atlas-label" font-size="15" x="{x}" y="{y + 5}">{escape(text)}</text>'

    def marks(self, glyph: str) -> Iterator[tuple[int, int, str]]:
        roomy_first = sorted(self._free, key=lambda cell: self._depth[cell] < 2)
        for cell in self._spaced(roomy_first, _MARKS_APART)[:_MARKS_EACH] or roomy_first[:1]:
            self._taken.update(cell + step for step in disc(_MARK_ROOM))
            x, y = spot(cell)
            yield y, x, glyph

    def cover(self, look: _Look) -> Iterator[tuple[int, int, str]]:
        inside = [cell for cell in self._free if self._fits(cell, look.size)]
        cells = self._spaced(
            inside if len(inside) >= _FEWEST_CELLS // 2 else self._free, look.apart
        )
        for cell, glyph in zip(cells[:_MOST_GLYPHS], cycle(look.glyphs)):
            x, y = spot(cell)
            yield y + self._rng.randint(0, 4), x + self._rng.randint(-3, 3), glyph

    def _fits(self, cell: int, size: Spot) -> bool:
        """Whether a glyph would keep inside the Province, and off the line of its name."""
        (x, y), (u, v) = spot(cell), self._centre
        on_name = abs(x - u) < _NAME_REACH + size[0] and -_NAME_HEIGHT < y - v < size[1] + 10
        return not on_name and self._own.issuperset(cell + step for step in _room(size))

    def _spaced(self, cells: list[int], apart: int) -> list[int]:
        taken, found = set(self._taken), []
        for cell in cells:
            if cell not in taken:
                found.append(cell)
                taken.update(cell + step for step in disc(apart))
        return found
