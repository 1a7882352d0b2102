"""Decoration for the open sea: a compass rose, the lines that radiate from it, and a ship."""

from collections.abc import Iterable
from itertools import product
from math import cos, dist, sin, tau

from crownlands.atlas.grid.cells import Point
from crownlands.core.maps.geometry import Spot

_POINT = '<path d="M0 0V-{0}L-6.4-6.4z"/><path class="atlas-dark" d="M0 0V-{0}L6.4-6.4z"/>'
_ROSE = (
    '<g class="atlas-open"><circle r="34"/><circle r="30.4"/>'
    '<circle r="32.2" stroke-width="3.6" stroke-dasharray="1 3.2"/>'
    '<path stroke-width="1.4" d="M-4-51v-10l8 10v-10"/></g>'
) + "".join(
    f'<g transform="rotate({angle})">{_POINT.format(28 if angle % 90 else 46)}</g>'
    for angle in (45, 135, 225, 315, 0, 90, 180, 270)
)
_SHIP = (
    '<g transform="translate(0 12)"><path class="atlas-open" d="M0 0v-38M-13 0v-24M0-38 26-6'
    'M-28 11q4-4 8 0t8 0 8 0 8 0 8 0 8 0 8 0"/>'
    '<path class="atlas-dark" d="M-22-6h8l2 4h24l10-5-7 14h-32zM0-38l9 2-9 3z"/>'
    '<path d="M-8-30H9q6 11 0 22H-8q5-11 0-22zM-13-22q1 9-1 14h-10z"/></g>'
)
_ROSE_ROOM, _SHIP_ROOM = 90, 68
_SQUARE = 20
_REACH = 66


class Ornaments:
    """Finds room for the compass rose and the ship, and draws them."""

    def __init__(self, width: int, height: int, obstacles: Iterable[Point]) -> None:
        self._reach = 4000 + 3 * max(width, height)
        taken = set(map(_square, obstacles))
        self._rose = _open_spot(width, height, taken, _ROSE_ROOM, (width, height))
        taken.update(_squares_round(self._rose, _ROSE_ROOM))
        self._ship = _open_spot(width, height, taken, _SHIP_ROOM, (width, 0))

    @property
    def corners(self) -> list[Spot]:
        """The corners of a square round each figure. They may lie outside the map."""
        figures = self._rose, self._ship
        return [(x + reach, y + reach) for x, y in figures for reach in (-_REACH, _REACH)]

    def rhumbs(self) -> str:
        x, y = self._rose
        rays = "".join(
            f"M{x} {y}l{self._reach * cos(angle):.0f} {self._reach * sin(angle):.0f}"
            for angle in (k * tau / 32 for k in range(32))
        )
        return f'<path class="atlas-rhumb" d="{rays}"/>'

    def figures(self) -> str:
        return "".join(
            f'<g class="atlas-ornament" transform="translate({x} {y})">{figure}</g>'
            for (x, y), figure in ((self._rose, _ROSE), (self._ship, _SHIP))
        )


def _square(point: Point) -> Spot:
    return round(point[0] / _SQUARE), round(point[1] / _SQUARE)


def _squares_round(point: Point, room: int) -> Iterable[Spot]:
    x, y = _square(point)
    reach = range(-room // _SQUARE, room // _SQUARE + 2)
    for square in ((x + across, y + down) for across, down in product(reach, reach)):
        if dist(point, (square[0] * _SQUARE, square[1] * _SQUARE)) <= room:
            yield square


def _open_spot(width: int, height: int, taken: set[Spot], room: int, liked: Point) -> Spot:
    """Open sea near the edge of the map, as far inside it as the land allows."""
    for inset in range(room - 30, -room - 200, -20):
        across, down = width - 2 * inset, height - 2 * inset
        spots = [
            (inset + across * i // 16, inset + down * j // 12)
            for i in range(17)
            for j in range(13)
            if i in (0, 16) or j in (0, 12)
        ]
        for at in sorted(spots, key=lambda at: dist(at, liked)):
            if taken.isdisjoint(_squares_round(at, room)):
                return at
    return width + 2 * room, round(liked[1])
