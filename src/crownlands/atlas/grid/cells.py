"""The honeycomb that land is made of. A cell is one integer, so a step is one addition."""

from collections.abc import Callable, Collection, Iterable
from functools import cache
from heapq import heappop, heappush
from math import hypot

from crownlands.core.maps.geometry import CELL_WIDTH, ROW_HEIGHT, Geometry, Spot, locate, read_spans

Point = tuple[float, float]
Land = dict[int, int]  # each cell's Province, by number; the sea is left out
Edge = tuple[int, int]  # a border, by the numbers of its Provinces

SEA = -1
CELL_AREA = CELL_WIDTH * ROW_HEIGHT

_ROW = 1 << 14
STEPS = (2, _ROW + 1, _ROW - 1, -2, -_ROW - 1, -_ROW + 1)  # clockwise from the east


def cell_in(row: int, column: int) -> int:
    return row * _ROW + 2 * column + row % 2


def cell_at(point: Point) -> int:
    return cell_in(*locate(round(point[0]), round(point[1])))


def spot(cell: int) -> Spot:
    row, halves = divmod(cell + _ROW // 2, _ROW)
    return (halves - _ROW // 2) * CELL_WIDTH // 2, row * ROW_HEIGHT


@cache
def disc(radius: int) -> tuple[int, ...]:
    """The steps to every cell within `radius` map units."""
    reach = range(-radius // ROW_HEIGHT - 1, radius // ROW_HEIGHT + 2)
    steps = (cell_in(row, column) for row in reach for column in reach)
    return tuple(step for step in steps if hypot(*spot(step)) <= radius)


def read_land(geometry: Geometry, provinces: Iterable[str]) -> Land:
    return {
        cell: number
        for number, province in enumerate(provinces)
        for row, first, last in read_spans(geometry.land[province])
        for cell in range(cell_in(row, first), cell_in(row, last) + 1, 2)
    }


def cells_by_province(land: Land) -> dict[int, list[int]]:
    """Each Province's cells, in reading order."""
    found: dict[int, list[int]] = {}
    for cell in sorted(land):
        found.setdefault(land[cell], []).append(cell)
    return found


def contacts(land: Land) -> dict[tuple[int, int], list[int]]:
    """For each pair that touches, lower number first, a cell for each side that they share."""
    found: dict[tuple[int, int], list[int]] = {}
    for cell, owner in land.items():
        for step in STEPS:
            other = land.get(cell + step, SEA)
            if other > owner:
                found.setdefault((owner, other), []).append(cell)
    return found


def rim(land: Land) -> list[int]:
    """The cells on a coast or a border."""
    return sorted({c for s in STEPS for c, owner in land.items() if land.get(c + s) != owner})


def depths(land: Land) -> dict[int, int]:
    """How many steps each cell lies from the rim of its Province."""
    queue = rim(land)
    depth = dict.fromkeys(queue, 0)
    for cell in queue:
        for step in STEPS:
            if cell + step not in depth and cell + step in land:
                depth[cell + step] = depth[cell] + 1
                queue.append(cell + step)
    return depth


def components(cells: Collection[int]) -> list[list[int]]:
    """The connected parts, largest first."""
    left = set(cells)
    found = []
    for first in cells:
        if first in left:
            left.remove(first)
            piece = [first]
            for cell in piece:
                for step in STEPS:
                    if cell + step in left:
                        left.remove(cell + step)
                        piece.append(cell + step)
            found.append(piece)
    return sorted(found, key=len, reverse=True)


def drop_scraps(land: Land, owners: Iterable[int] | None = None) -> None:
    """Keep only the largest part of each of these Provinces, or of all."""
    cells = cells_by_province(land)
    for owner in cells if owners is None else owners:
        for scrap in components(cells.get(owner, ()))[1:]:
            for cell in scrap:
                del land[cell]


def grow(
    land: Land,
    price: Callable[[int, int], float | None],
    claim: Callable[[int, int], bool] = lambda cell, owner: True,
) -> None:
    """Grow every Province over the sea beside it, cheapest cell first, so each stays whole."""
    offers: list[tuple[float, int, int]] = []
    offered = set()

    def look_round(cell: int, owner: int) -> None:
        for step in STEPS:
            beside = cell + step
            if beside not in land and (beside, owner) not in offered:
                offered.add((beside, owner))
                if (cost := price(beside, owner)) is not None:
                    heappush(offers, (cost, beside, owner))

    for cell, owner in land.items():
        look_round(cell, owner)
    while offers:
        _, cell, owner = heappop(offers)
        if cell not in land and claim(cell, owner):
            land[cell] = owner
            look_round(cell, owner)
