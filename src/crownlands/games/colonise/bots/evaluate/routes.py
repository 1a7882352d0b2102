"""Neighbours and distances on a map, in lists by `Province.index`."""

from functools import lru_cache
from typing import Final, final

from crownlands.core.maps.board import Board
from crownlands.games.colonise.engine.state import Province

UNREACHABLE: Final = 10**6
"""The distance to a Province that no way leads to."""
_MOST_REMEMBERED: Final = 50_000
"""The distances that `to_nearest` keeps for one map, and that `around` may come to keep."""


@final
class Routes:
    """What `Board` says by name, which is too slow for a bot. Change none of its answers."""

    def __init__(self, neighbours: list[list[int]], shut: tuple[int, ...] = ()) -> None:
        self.neighbours = neighbours
        self._shut = [False] * len(neighbours)
        for index in shut:
            self._shut[index] = True
        self._to_one: list[list[int] | None] = [None] * len(neighbours)
        self._to_several: dict[tuple[int, ...], list[int]] = {}
        self._detours: dict[tuple[int, ...], Routes] = {}

    def around(self, shut: list[int]) -> "Routes":
        """The same map, where a way may begin or end in these Provinces but not cross them."""
        if not shut:
            return self
        key = tuple(shut)
        known = self._detours.get(key)
        if known is None:
            if len(self._detours) * len(self.neighbours) ** 2 > _MOST_REMEMBERED:
                self._detours.clear()
            known = self._detours[key] = Routes(self.neighbours, key)
        return known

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
        far = [UNREACHABLE] * len(self.neighbours)
        for index in reached:
            far[index] = 0
        for index in reached:
            if len(reached) == len(far):
                break
            steps = far[index]
            if not (steps and self._shut[index]):
                for near in self.neighbours[index]:
                    if far[near] == UNREACHABLE:
                        far[near] = steps + 1
                        reached.append(near)
        return far


@lru_cache(maxsize=8)
def routes_of(board: Board) -> Routes:
    indexes = {name: index for index, name in enumerate(board.provinces)}
    return Routes([[indexes[near] for near in board.neighbours[name]] for name in indexes])
