"""Generating an island: raise land, share it into Provinces, then flood unclear borders."""

from collections import Counter
from heapq import heappop, heappush
from itertools import count, repeat
from math import dist, hypot, pi, sqrt
from operator import add
from random import Random
from statistics import fmean

from crownlands.atlas.generate.names import island_name, province_names
from crownlands.atlas.grid.cells import (
    CELL_AREA,
    STEPS,
    Land,
    Point,
    cell_at,
    components,
    contacts,
    disc,
    grow,
    spot,
)
from crownlands.atlas.grid.flooding import flood_unclear_borders
from crownlands.atlas.grid.noise import jitter, wave_noise
from crownlands.atlas.grid.to_geometry import geometry_of, moved_to_corner, roomiest
from crownlands.atlas.terrain.scatter import scattered
from crownlands.core.errors import InvalidRecord
from crownlands.core.maps.board import Board
from crownlands.core.maps.terrain import Terrains

FEWEST, MOST = 7, 60

_PROVINCE_AREA = 29_500
_STRETCH = 1.17  # screens and pieces are both wider than they are tall
_HOME_RADIUS = 56
_SHORTEST_BORDER = 6  # in sides of cells


def generate(provinces: int, seed: int, terrains: Terrains = ()) -> Board:
    """An island with a title, a drawing, and terrain if a ruleset has `terrains`.

    The same size and seed give the same land, whatever the terrain.
    """
    if not FEWEST <= provinces <= MOST:
        raise InvalidRecord(f"A generated map has {FEWEST} to {MOST} Provinces, not {provinces}.")
    rng = Random(f"{provinces}:{seed:x}")
    for attempt in count():
        land = _share(rng, _raise_land(rng, provinces), provinces)
        flood_unclear_borders(land, _SHORTEST_BORDER)
        # The demand for room eases, so that no seed searches for long.
        if _is_playable(land, provinces, room=0.8 - 0.1 * attempt):
            break
    coastal = {owner for cell, owner in land.items() if any(cell + s not in land for s in STEPS)}
    names = province_names(rng, [owner in coastal for owner in range(provinces)])
    borders = sorted((min(names[a], names[b]), max(names[a], names[b])) for a, b in contacts(land))
    board = Board(borders, island_name(rng), geometry_of(moved_to_corner(land), names))
    return scattered(board, seed, terrains) if terrains else board


def _raise_land(rng: Random, provinces: int) -> list[int]:
    """The highest ground of a rough dome, in one piece and of just the area needed."""
    radius = sqrt(provinces * _PROVINCE_AREA / pi)
    bays, coves = wave_noise(rng, radius * 1.5, 190, 0.46), wave_noise(rng, 190, 28, 0.66)
    ground: list[int] = []
    shore, seen = [(0.0, 0)], {0}
    while len(ground) < provinces * _PROVINCE_AREA // CELL_AREA:
        ground.append(heappop(shore)[1])
        for step in STEPS:
            if (cell := ground[-1] + step) not in seen:
                seen.add(cell)
                x, y = spot(cell)
                out = hypot(x / _STRETCH, y * _STRETCH) + bays(cell)
                heappush(shore, (out + coves(cell) if out > radius - 90 else out, cell))
    _, *ponds = components({cell + step for cell in ground for step in STEPS}.difference(ground))
    return ground + [cell for pond in ponds if len(pond) < 8 for cell in pond]


def _share(rng: Random, ground: list[int], provinces: int) -> Land:
    soil = [_squeezed(spot(cell)) for cell in sorted(ground)[::5]]
    sites = rng.sample(soil, 1)
    gaps = [dist(grain, sites[0]) for grain in soil]
    while len(sites) < provinces:
        sites.append(soil[gaps.index(max(gaps))])
        gaps = [min(gap, dist(grain, sites[-1])) for gap, grain in zip(gaps, soil, strict=True)]
    handicaps = [0.0] * provinces
    for _ in range(14):
        sites, handicaps = _evened(sites, handicaps, soil)
    jittered, dry = jitter(rng), set(ground)
    land = {
        cell_at((x * _STRETCH, y)) + step: owner
        for owner, (x, y) in enumerate(sites)
        for step in disc(70)
        if hypot(*_squeezed(spot(step))) <= _HOME_RADIUS
    }

    def price(cell: int, owner: int) -> float | None:
        if cell not in dry:
            return None
        return dist(_squeezed(jittered(cell)), sites[owner]) + handicaps[owner]

    grow(land, price)
    return land


def _squeezed(point: Point) -> Point:
    return point[0] / _STRETCH, point[1]


def _evened(
    sites: list[Point], handicaps: list[float], soil: list[Point]
) -> tuple[list[Point], list[float]]:
    """One step of Lloyd's relaxation, in which a site with too much soil is held back."""
    shares = [[site] for site in sites]
    for grain in soil:
        gaps = list(map(add, map(dist, repeat(grain), sites), handicaps))
        shares[gaps.index(min(gaps))].append(grain)
    fair = len(soil) / len(sites)
    return (
        [(fmean([x for x, _ in s]), fmean([y for _, y in s])) for s in shares],
        [0.8 * h + 25 * (len(s) / fair - 1) for h, s in zip(handicaps, shares, strict=True)],
    )


def _is_playable(land: Land, provinces: int, room: float) -> bool:
    neighbours = Counter(owner for pair in contacts(land) for owner in pair)
    return (
        all(neighbours[owner] >= 2 for owner in range(provinces))
        and len(components(land)) == 1
        and min(roomiest(land).values())[0] >= room
    )
