"""Coasts and borders as lines.

The centres of the cells form a mesh of triangles. A line crosses each mesh edge that joins two
owners, and no other. However far it slides along those edges it stays inside its own triangles,
so smoothing and roughening can neither join Provinces nor part them.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import pairwise
from random import Random

from crownlands.atlas.grid.cells import SEA, STEPS, Land, Point, spot

_Side = tuple[int, int]  # a cell, and which of its six sides

_SLIDE = 0.34  # from the middle of a mesh edge; at 0.5 two lines could meet


class Boundary:
    """A stretch of the edge of the Province `inside`, which lies on its right."""

    def __init__(self, inside: int, outside: int, points: list[Point]) -> None:
        self.inside = inside
        self.outside = outside
        self.points = points
        self.start = f"M{points[0][0]:g} {points[0][1]:g}"
        self.end = f"M{points[-1][0]:g} {points[-1][1]:g}"

    @cached_property
    def strokes(self) -> str:
        steps = (f"{u - x:.1f} {v - y:.1f}" for (x, y), (u, v) in pairwise(self.points))
        return "l" + " ".join(steps).replace(".0", "").replace(" -", "-")


def trace(land: Land) -> list[Boundary]:
    """Every Province's edge. A border is drawn once, and its two Provinces share the points."""
    rng = Random(0)
    lines = []
    for sides, closed in _stretches(land):
        cell, side = sides[0]
        inside, outside = land[cell], land.get(cell + STEPS[side], SEA)
        points = _draw(rng, sides, closed, rough=0.42 if outside == SEA else 0.2)
        lines.append(Boundary(inside, outside, points))
        if outside != SEA:
            lines.append(Boundary(outside, inside, points[::-1]))
    return lines


def rings(lines: Iterable[Boundary]) -> str:
    """SVG path data for lines that join up into closed outlines."""
    left = {line.start: line for line in lines}
    path = []
    while left:
        line = left.pop(next(iter(left)))
        path += [line.start, line.strokes]
        while line.end in left:
            line = left.pop(line.end)
            path.append(line.strokes)
        path.append("z")
    return "".join(path)


def _stretches(land: Land) -> Iterator[tuple[list[_Side], bool]]:
    """The runs of sides between one pair of owners, and whether each closes on itself."""
    sides = [
        (cell, side)
        for cell, owner in land.items()
        for side, step in enumerate(STEPS)
        if land.get(cell + step, SEA) < owner
    ]
    following: dict[_Side, _Side] = {}
    for cell, side in sides:
        turned = (side + 1) % 6
        ahead = land.get(cell + STEPS[turned], SEA)
        if ahead == land[cell]:
            following[cell, side] = cell + STEPS[turned], (side - 1) % 6
        elif ahead == land.get(cell + STEPS[side], SEA):
            following[cell, side] = cell, turned
    followers = set(following.values())
    for first in sides:
        if first not in followers:
            run = [first]
            while run[-1] in following:
                run.append(following.pop(run[-1]))
            yield run, False
    for first in sides:
        if first in following:
            run = [first]
            while (after := following.pop(run[-1])) != first:
                run.append(after)
            yield run, True


def _corner(cell: int, side: int) -> complex:
    """Where that side of the cell begins."""
    return (
        sum(complex(*spot(c)) for c in (cell, cell + STEPS[side - 1], cell + STEPS[side % 6])) / 3
    )


def _draw(rng: Random, sides: list[_Side], closed: bool, rough: float) -> list[Point]:
    edges = [complex(*spot(STEPS[side])) for _, side in sides]
    middles = [complex(*spot(c)) + edge / 2 for (c, _), edge in zip(sides, edges, strict=True)]
    ends = [_corner(*sides[0]), _corner(sides[-1][0], sides[-1][1] + 1)]
    points = middles
    for shake in (0, 0, rough):
        before, after = (points[-1], points[0]) if closed else ends
        padded = [before, *points, after]
        points = []
        for i, (middle, edge) in enumerate(zip(middles, edges, strict=True)):
            smooth = (padded[i] + padded[i + 1] + padded[i + 2]) / 3
            slide = ((smooth - middle) / edge).real + shake * (rng.random() - 0.5)
            points.append(middle + edge * max(-_SLIDE, min(_SLIDE, slide)))
    points = [*points, points[0]] if closed else [ends[0], *points, ends[1]]
    return [(round(point.real, 1), round(point.imag, 1)) for point in points]
