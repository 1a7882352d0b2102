"""Draws a map as SVG for a page, and keeps the latest few."""

from functools import lru_cache

from crownlands.atlas.draw.svg import MapSvg
from crownlands.atlas.layout.lay_out import lay_out
from crownlands.core.maps.board import Board
from crownlands.core.support.slow import slow

SMALL_AREA = 1_500_000
"""In square map units. The built-in islands are smaller, so a first page waits for no worker."""
SMALL_BORDERS = 100


@lru_cache(maxsize=16)
def map_svg_of(board: Board) -> MapSvg:
    drawn = board.geometry
    narrow = drawn is not None and drawn.width * drawn.height <= SMALL_AREA
    return slow(_map_svg, board, small=narrow and len(board.borders) <= SMALL_BORDERS)


def _map_svg(board: Board) -> MapSvg:
    return MapSvg(lay_out(board))
