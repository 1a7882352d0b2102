"""Drawn maps, kept for as long as their tables are in use."""

from functools import lru_cache

from crownlands.atlas.layout import lay_out
from crownlands.atlas.plate import Plate
from crownlands.core.board import Board


@lru_cache(maxsize=16)
def plate_of(board: Board) -> Plate:
    return Plate(lay_out(board))
