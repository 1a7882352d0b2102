"""Draws a map as SVG for a page, and keeps the latest few."""

from functools import lru_cache

from markupsafe import Markup

from crownlands.atlas.draw import terrain
from crownlands.atlas.draw.svg import MapSvg
from crownlands.atlas.layout.lay_out import lay_out
from crownlands.core.maps.board import Board
from crownlands.core.maps.terrain import Terrains
from crownlands.core.support.slow import slow

SMALL_AREA = 1_750_000
"""In square map units. The built-in islands are smaller, so a first page waits for no worker."""
SMALL_BORDERS = 100


@lru_cache(maxsize=16)
def map_svg_of(board: Board, terrains: Terrains = ()) -> MapSvg:
    """The map's drawing, under a ruleset that has these `catalog.terrains`."""
    drawn = board.geometry
    narrow = drawn is not None and drawn.width * drawn.height <= SMALL_AREA
    return slow(_map_svg, board, terrains, small=narrow and len(board.borders) <= SMALL_BORDERS)


def swatch(name: str, terrains: Terrains) -> Markup:
    """A sample of a terrain as the map shows it, to stand beside its name."""
    return Markup(terrain.swatch(name, terrains))


def _map_svg(board: Board, terrains: Terrains) -> MapSvg:
    return MapSvg(lay_out(board), terrains)
