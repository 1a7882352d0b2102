"""The map in the editor, with what is selected on it and how fair it is."""

from functools import lru_cache
from math import dist
from typing import Literal, NamedTuple

import msgspec

from crownlands.atlas import editing
from crownlands.atlas.fairness import first_shares, shares
from crownlands.core.board import Board
from crownlands.core.geometry import Spot
from crownlands.web.plates import plate_of

MOST_JUDGED = {2: 60, 3: 30}
"""For each number of realms, the most Provinces that can be judged while the designer waits."""
EVEN, UNEVEN = 0.04, 0.08
"""The farthest that any share lies from an equal one."""


class Selection(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    province: str = ""
    mode: Literal["", "adding", "joining"] = ""


class Division(NamedTuple):
    realms: int
    shares: tuple[float, ...]
    """In founding order. Empty if the map is too large to judge."""

    @property
    def verdict(self) -> str:
        worst = max(abs(share - 1 / self.realms) for share in self.shares)
        return "Even" if worst <= EVEN else "A little uneven" if worst <= UNEVEN else "Uneven"


class Easel:
    most_judged = MOST_JUDGED

    def __init__(self, board: Board, selection: Selection) -> None:
        self.board, self.plate = board, plate_of(board)
        self.chosen = selection.province if selection.province in board.provinces else None
        self.adding = selection.mode == "adding"
        self.joining = selection.mode == "joining" and self.chosen is not None
        self.neighbours = board.neighbours.get(selection.province, ())
        self.borders = sum(map(len, board.neighbours.values())) // 2
        self.divisions, self.starts = _judged(board.borders)

    @property
    def sites(self) -> list[Spot]:
        return editing.sites(self.board) if self.adding else []

    def nearest(self, at: Spot) -> str:
        return min(self.board.provinces, key=lambda name: dist(self.plate.centres[name], at))

    @property
    def strangers(self) -> list[str]:
        """Those to which the chosen Province could open a border."""
        return [p for p in self.board.provinces if p != self.chosen and p not in self.neighbours]


@lru_cache(maxsize=16)
def _judged(borders: tuple[tuple[str, str], ...]) -> tuple[list[Division], dict[str, float]]:
    board = Board(borders)
    size = len(board.provinces)
    divisions = [
        Division(realms, shares(board, realms) if size <= most else ())
        for realms, most in MOST_JUDGED.items()
        if realms <= size
    ]
    return divisions, first_shares(board) if size <= MOST_JUDGED[2] else {}
