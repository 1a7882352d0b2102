"""Neighbours and distances on a map, in lists by `Province.index`."""

from functools import lru_cache
from typing import Final, final

from crownlands.core.maps.board import Board
from crownlands.games.colonise.engine.state import Province

_MOST_REMEMBERED: Final = 50_000
"""The distances that `to_nearest` keeps for one map."""


@final
class Routes:
    """What `Board` says by name, which is too slow for a bot. Change none of its answers."""

    def __init__(self, board: Board) -> None:
        indexes = {name: index for index, name in enumerate(board.provinces)}
        self.neighbours = [[indexes[near] for near in board.neighbours[name]] for name in indexes]
        self._to_one: list[list[int] | None] = [None] * len(indexes)
        self._to_several: dict[tuple[int, ...], list[int]] = {}

    def to(self, index: int) -> list[int]:
        """Borders from each Province to this one."""
        known = self._to_one[index]
        if known is None:
            known = self._to_one[index] = self.spread([index])
        return known

    def to_nearest(self, places: list[Province]) -> list[int]:
        """Borders from each Province to the nearest of these."""
        indexes = [place.index for place in places]
        key = tuple(indexes)
        known = self._to_several.get(key)
        if known is None:
            if len(self._to_several) * len(self.neighbours) > _MOST_REMEMBERED:
                self._to_several.clear()
            known = self._to_several[key] = self.spread(indexes)
        return known

    def spread(self, reached: list[int]) -> list[int]:
        """The same, worked out afresh. The other Provinces are appended, the nearest first."""
        far = [-1] * len(self.neighbours)
        for index in reached:
            far[index] = 0
        for index in reached:
            if len(reached) == len(far):
                break
            for near in self.neighbours[index]:
                if far[near] < 0:
                    far[near] = far[index] + 1
                    reached.append(near)
        return far


@lru_cache(maxsize=8)
def routes_of(board: Board) -> Routes:
    return Routes(board)
