"""Land around given sites: a home for each Province, necks between neighbours, then the rest."""

from functools import cache
from math import dist, hypot
from random import Random

from crownlands.atlas.cells import (
    STEPS,
    Land,
    Point,
    cell_at,
    disc,
    pieces,
    spot,
    spread,
)
from crownlands.atlas.noise import crooked, swell
from crownlands.atlas.planar import Edge, graph_of
from crownlands.atlas.survey import from_pieces

_STRAIT = 32  # the least distance between cells of Provinces that are not joined
_REACH = 112  # of land from its site
_NECK_HANDICAP = 52  # so a neck is that much narrower than a home, on each side
_LONGEST_NECK = 90  # cells
_NECK_CELLS = 7000  # in all, which keeps the land within the limits of the stored format
_SEARCH_CELLS = 300_000


def settle(sites: list[Point], edges: list[Edge]) -> Land:
    """Land on which only the two ends of an edge touch. An edge with no way through is left out."""
    ground = _Ground(sites)
    graph = graph_of(len(sites), edges)
    ordered = sorted(edges, key=lambda edge: dist(sites[edge[0]], sites[edge[1]]))
    blocked = []
    for edge in ordered:
        a, b = sorted(edge, key=lambda vertex: -len(graph[vertex]))
        # A hub goes all the way to its neighbour, whose land would otherwise bar its other necks.
        share = 1 if len(graph[a]) >= max(7, 2 * len(graph[b])) else 0.5
        if not ground.join(a, b, _straight(sites[a], sites[b]), share):
            blocked.append((a, b))
    for a, b in blocked:
        for one, other in ((a, b), (b, a)):
            if (way := ground.way(one, other)) and ground.join(one, other, way, 1):
                break
    ground.fill()
    return ground.land


def _straight(start: Point, end: Point) -> list[int]:
    way, last = [cell_at(start)], cell_at(end)
    along = complex(*end) - complex(*start)

    def drift(cell: int) -> float:
        return abs(((complex(*spot(cell)) - complex(*start)) / along).imag)

    while way[-1] != last:
        left = dist(spot(way[-1]), spot(last))
        nearer = (way[-1] + s for s in STEPS if dist(spot(way[-1] + s), spot(last)) < left)
        way.append(min(nearer, key=drift))
    return way


@cache
def _slope(handicap: int) -> list[tuple[int, float]]:
    return [(step, hypot(*spot(step)) + handicap) for step in disc(_REACH + 24 - handicap)]


class _Ground:
    """Sets of Provinces are bits of an integer, as they are tested for every cell."""

    def __init__(self, sites: list[Point]) -> None:
        self.land: Land = {}
        self._near: dict[int, int] = {}
        self._joined = [1 << owner for owner in range(len(sites))]
        self._homes = [cell_at(site) for site in sites]
        self._necks: list[list[int]] = [[] for _ in sites]
        self._neck_cells = self._searched = 0
        home = [step for step in disc(70) if from_pieces((0, 0), spot(step)) <= 1]
        for owner, middle in enumerate(self._homes):
            for step in home:
                self.land[middle + step] = owner
                self._mark(middle + step, owner)

    def join(self, a: int, b: int, way: list[int], share: float) -> bool:
        """Lay a neck along cells that lead from `a` to `b`, of which `a` takes about `share`."""
        start = max(i for i, cell in enumerate(way) if self.land.get(cell) == a) + 1
        end = next((i for i in range(start, len(way)) if self.land.get(way[i]) == b), start)
        neck = way[start:end]
        if len(neck) > _LONGEST_NECK or self._neck_cells + len(neck) > _NECK_CELLS:
            return False
        most = next((i for i, c in enumerate(neck) if not self._is_open(c, a, b)), len(neck))
        least = max((i + 1 for i, c in enumerate(neck) if not self._is_open(c, b, a)), default=0)
        if least > most:
            return False
        cut = max(least, min(most, round(len(neck) * share)))
        self._joined[a] |= 1 << b
        self._joined[b] |= 1 << a
        self._neck_cells += len(neck)
        for owner, cells in ((a, neck[:cut]), (b, neck[cut:])):
            self._necks[owner] += cells
            for cell in cells:
                self.land[cell] = owner
                self._mark(cell, owner)
        return True

    def way(self, a: int, b: int) -> list[int] | None:
        """The shortest way from `a` to `b` that is wide enough for `a` to fill out."""
        ways = {self._homes[a] + step: None for step in disc(46)} | dict.fromkeys(self._necks[a])
        came_from: dict[int, int | None] = dict(ways)
        front = list(came_from)
        for _ in range(_LONGEST_NECK):
            self._searched += len(front)
            if self._searched > _SEARCH_CELLS:
                break
            ahead = []
            for cell in front:
                for beside in (cell + step for step in STEPS):
                    if beside in came_from:
                        continue
                    came_from[beside] = cell
                    if self.land.get(beside) == b:
                        way = [beside]
                        while (back := came_from[way[-1]]) is not None:
                            way.append(back)
                        return way[::-1]
                    if self.land.get(beside) == a or self._is_wide(beside, a, b):
                        ahead.append(beside)
            front = ahead
        return None

    def fill(self) -> None:
        rng = Random(len(self.land))
        astray, relief = crooked(rng), swell(rng, 260, 30, 0.42)
        shifted = cache(lambda cell: cell_at(astray(cell)))
        heights = [self._heights(owner) for owner in range(len(self._homes))]

        def price(cell: int, owner: int) -> float | None:
            height = heights[owner].get(shifted(cell))
            if height is None or (height > 80 and height + relief(cell) > _REACH):
                return None
            return height

        for owner, neck in enumerate(self._necks):
            for cell in (c + step for c in neck for step in STEPS):
                if self._claim(cell, owner):
                    self.land[cell] = owner
        spread(self.land, price, self._claim)
        ponds = self._puddles()
        spread(self.land, lambda cell, _: 0 if cell in ponds else None, self._claim)

    def _puddles(self) -> set[int]:
        """Small waters that part no Provinces: three round one puddle must all be joined."""
        shores = pieces({cell + step for cell in self.land for step in STEPS}.difference(self.land))
        return {
            cell + step
            for shore in shores
            if len(shore) < 24
            and len({self.land.get(cell + step) for cell in shore for step in STEPS} - {None}) <= 3
            for cell in shore
            for step in disc(24)
        }

    def _heights(self, owner: int) -> dict[int, float]:
        heights = {self._homes[owner] + step: height for step, height in _slope(0)}
        for cell in self._necks[owner][::3]:
            for step, height in _slope(_NECK_HANDICAP):
                if height < heights.get(cell + step, 999):
                    heights[cell + step] = height
        return heights

    def _is_open(self, cell: int, owner: int, meeting: int) -> bool:
        strangers = ~(self._joined[owner] | 1 << meeting)
        return cell not in self.land and not self._near.get(cell, 0) & strangers

    def _is_wide(self, cell: int, owner: int, meeting: int) -> bool:
        return self._is_open(cell, owner, meeting) and all(
            self.land.get(cell + step) in (owner, meeting)
            or self._is_open(cell + step, owner, meeting)
            for step in STEPS
        )

    def _claim(self, cell: int, owner: int) -> bool:
        if granted := self._is_open(cell, owner, owner):
            self._mark(cell, owner)
        return granted

    def _mark(self, cell: int, owner: int) -> None:
        near, bit = self._near, 1 << owner
        for step in disc(_STRAIT):
            near[cell + step] = near.get(cell + step, 0) | bit
