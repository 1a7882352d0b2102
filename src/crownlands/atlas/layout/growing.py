"""Growing land round sites: a home for each Province, necks between neighbours, then the rest."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from math import dist, hypot
from random import Random

from crownlands.atlas.grid.cells import (
    STEPS,
    Edge,
    Land,
    Point,
    cell_at,
    components,
    disc,
    grow,
    spot,
)
from crownlands.atlas.grid.noise import jitter, wave_noise
from crownlands.atlas.grid.to_geometry import distance_from_pieces
from crownlands.core.maps.geometry import CELL_WIDTH

_STRAIT = 37  # the least distance between cells of Provinces that are not joined
_REACH = 112  # of land from its site
_NECK_HANDICAP = 52  # so a neck is that much narrower than a home, on each side
_LONGEST_NECK = 120  # cells
_NECK_CELLS = 9000  # in all, which keeps the land within the limits of the stored format
_SEARCH_CELLS = 120_000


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


class LandBuilder:
    """Grows land round the sites, so that Provinces touch only where an edge joins them.

    `unjoined` counts the edges that found no way through. Sets of Provinces are bits of an integer,
    as they are tested for every cell.
    """

    def __init__(self, sites: list[Point], edges: list[Edge]) -> None:
        self._land: Land = {}
        self._near: dict[int, int] = {}
        self._joined = [1 << owner for owner in range(len(sites))]
        self._homes = [cell_at(site) for site in sites]
        self._necks: list[list[int]] = [[] for _ in sites]
        self._neck_cells = self._searched = 0
        home = [step for step in disc(70) if distance_from_pieces((0, 0), spot(step)) <= 1]
        surroundings = {step + beyond for step in home for beyond in disc(_STRAIT)}
        for owner, middle in enumerate(self._homes):
            self._land.update((middle + step, owner) for step in home)
            self._mark(middle, owner, surroundings)
        self.unjoined = self._lay_necks(sites, edges)

    def _lay_necks(self, sites: list[Point], edges: list[Edge]) -> int:
        degree = Counter(vertex for edge in edges for vertex in edge)
        blocked = []
        for edge in sorted(edges, key=lambda edge: dist(sites[edge[0]], sites[edge[1]])):
            a, b = sorted(edge, key=lambda vertex: -degree[vertex])
            # A hub goes all the way to its neighbour, whose land would bar its other necks.
            share = 1 if degree[a] >= max(7, 2 * degree[b]) else 0.5
            if dist(sites[a], sites[b]) > _LONGEST_NECK * CELL_WIDTH or not self._join(
                a, b, _straight(sites[a], sites[b]), share
            ):
                blocked.append((a, b))
        return sum(not self._go_round(a, b, b) and not self._go_round(b, a, b) for a, b in blocked)

    def _join(self, a: int, b: int, way: list[int], share: float) -> bool:
        """Lay a neck along cells that lead from `a` to `b`, of which `a` takes about `share`."""
        start = max(i for i, cell in enumerate(way) if self._land.get(cell) == a) + 1
        end = next((i for i in range(start, len(way)) if self._land.get(way[i]) == b), start)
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
                self._land[cell] = owner
                self._mark(cell, owner)
        return True

    def _go_round(self, a: int, b: int, origin: int) -> bool:
        """Extend `a` to `b` by the shortest wide way, which is sought from the less crowded end."""
        goal = a + b - origin
        front = [self._homes[origin], *self._necks[origin]]
        came_from: dict[int, int | None] = dict.fromkeys(front)
        for _ in range(_LONGEST_NECK):
            self._searched += len(front)
            if self._searched > _SEARCH_CELLS:
                break
            ahead = []
            for cell, beside in ((cell, cell + step) for cell in front for step in STEPS):
                if beside in came_from:
                    continue
                came_from[beside] = cell
                if self._land.get(beside) == goal:
                    way = [beside]
                    while (back := came_from[way[-1]]) is not None:
                        way.append(back)
                    return self._join(a, b, way if goal == a else way[::-1], 1)
                if self._land.get(beside) == origin or self._is_wide(beside, a, b):
                    ahead.append(beside)
            front = ahead
        return False

    def fill(self) -> Land:
        """Grow homes and necks out to a natural coast."""
        rng = Random(len(self._land))
        jittered, relief = jitter(rng), wave_noise(rng, 260, 30, 0.42)
        shifted = cache(lambda cell: cell_at(jittered(cell)))
        heights = [self._heights(owner) for owner in range(len(self._homes))]

        def price(cell: int, owner: int) -> float | None:
            height = heights[owner].get(shifted(cell))
            if height is None or (height > 80 and height + relief(cell) > _REACH):
                return None
            return height

        for owner, neck in enumerate(self._necks):
            for cell in (c + step for c in neck for step in STEPS):
                if self._claim(cell, owner):
                    self._land[cell] = owner
        grow(self._land, price, self._claim)
        ponds = self._puddles()
        grow(self._land, lambda cell, _: 0 if cell in ponds else None, self._claim)
        return self._land

    def _puddles(self) -> set[int]:
        """Small waters that part no Provinces: three round one puddle must all be joined."""
        shores = components(
            {cell + step for cell in self._land for step in STEPS}.difference(self._land)
        )
        return {
            cell + step
            for shore in shores
            if len(shore) < 24
            and len({self._land.get(cell + step) for cell in shore for step in STEPS} - {None}) <= 3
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
        return cell not in self._land and not self._near.get(cell, 0) & strangers

    def _is_wide(self, cell: int, owner: int, meeting: int) -> bool:
        strangers = ~(self._joined[owner] | 1 << meeting)
        if cell in self._land:
            return False
        for step in STEPS:
            if self._near.get(cell + step, 0) & strangers:
                return False
            if self._land.get(cell + step, owner) not in (owner, meeting):
                return False
        return True

    def _claim(self, cell: int, owner: int) -> bool:
        if granted := self._is_open(cell, owner, owner):
            self._mark(cell, owner)
        return granted

    def _mark(self, cell: int, owner: int, steps: Iterable[int] = disc(_STRAIT)) -> None:
        near, bit = self._near, 1 << owner
        for step in steps:
            near[cell + step] = near.get(cell + step, 0) | bit
