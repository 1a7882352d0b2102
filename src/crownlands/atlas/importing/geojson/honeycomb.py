"""Turning polygons into cells, such that Provinces touch only if they border."""

from collections import Counter
from collections.abc import Collection
from typing import NoReturn

import numpy as np
import shapely

from crownlands.atlas.grid.cells import (
    CELL_AREA,
    SEA,
    STEPS,
    Edge,
    Land,
    cell_in,
    cells_by_province,
    components,
    disc,
    rim,
)
from crownlands.atlas.importing.geojson.features import Points
from crownlands.atlas.importing.geojson.overlaps import edge_of
from crownlands.atlas.importing.geojson.pieces import Indices, Pieces
from crownlands.atlas.importing.geojson.sizing import Page
from crownlands.core.errors import InvalidRecord
from crownlands.core.maps.geometry import (
    CELL_WIDTH,
    MAX_CELLS,
    MAX_EXTENT,
    MAX_SIDES,
    ROW_HEIGHT,
    Spot,
)

_MARGIN = 30  # round a rough outline, within which the true one lies
_SIDE = 5  # how far one side of a cell takes an outline, as it zigzags
_STRAIT = 24  # the least water between Provinces that do not border
_MOST_PASSES = 6
_SPECK = 3  # cells


def too_thin() -> NoReturn:
    raise InvalidRecord(
        "The Provinces are too long and thin, or too scattered, to draw with room to play on "
        "each. Name them by another property, or import part of the map."
    )


def rasterise(pieces: Pieces, page: Page) -> tuple[dict[int, int], list[Spot]]:
    """The piece that each cell of land lies in, and the centre of each Province."""
    low, high = shapely.total_bounds(page.outlines).reshape(2, 2)
    if (
        (high - low).max() > MAX_EXTENT - _MARGIN
        or shapely.area(page.outlines).sum() > MAX_CELLS * CELL_AREA
        or shapely.length(page.outlines).sum() > MAX_SIDES * _SIDE
    ):
        too_thin()
    corner = low - 2 * _MARGIN
    cell = np.array([CELL_WIDTH, ROW_HEIGHT])
    wanted = np.zeros(((high + 2 * _MARGIN - corner) / cell).astype(int)[::-1] + 1, bool)
    for outline in page.outlines:
        box = np.reshape(outline.bounds, (2, 2)) + np.array([[-_MARGIN], [_MARGIN]])
        (left, top), (right, bottom) = ((box - corner) / cell).astype(int)
        wanted[top : bottom + 1, left : right + 1] = True
    rows, columns = np.nonzero(wanted)
    spots = corner + cell * np.column_stack([columns + rows % 2 / 2, rows])
    found = _pieces_at(pieces.only(page.drawn), page.source_of(spots))
    dry = found != SEA
    cells = map(cell_in, rows[dry].tolist(), columns[dry].tolist())
    sources = np.flatnonzero(page.drawn)[found[dry]].tolist()
    centres = [(round(x), round(y)) for x, y in (page.centres() - corner).tolist()]
    return dict(zip(cells, sources, strict=True)), centres


def _pieces_at(pieces: Pieces, places: Points) -> Indices:
    """The piece at each place. A narrow gap between two pieces goes to the nearer."""
    shapely.prepare(pieces.shapes)
    found = np.full(len(places), SEA)
    order = np.argsort(places[:, 0], kind="stable")
    xs, ys = places[order].T
    gaps = pieces.gaps()

    def sea_round(piece: int, margin: float) -> Indices:
        left, top, right, bottom = pieces.shapes[piece].bounds
        first, last = np.searchsorted(xs, (left - margin, right + margin))
        near = order[first:last][
            (ys[first:last] >= top - margin) & (ys[first:last] <= bottom + margin)
        ]
        return np.extract(found[near] == SEA, near)

    for piece, shape in enumerate(pieces.shapes):
        near = sea_round(piece, 0)
        found[near[shapely.intersects_xy(shape, *places[near].T)]] = piece
    shores, nearest, least = np.zeros_like(found), found.copy(), np.full(len(places), np.inf)
    for piece, shape in enumerate(pieces.shapes):
        near = sea_round(piece, gaps[piece])
        points = np.asarray(shapely.points(places[near]))
        close = shapely.dwithin(shape, points, gaps[piece])
        near, apart = near[close], shapely.length(shapely.shortest_line(shape, points[close]))
        shores[near] += 1
        nearer = apart < least[near]
        nearest[near[nearer]], least[near[nearer]] = piece, apart[nearer]
    return np.where(shores > 1, nearest, found)


def tidy(land: Land, borders: Collection[Edge]) -> set[Edge]:
    """Clear away specks, and part the Provinces that must not touch. Gives those that it parted."""
    allowed = {*borders, *((b, a) for a, b in borders), *((n, n) for n in set(land.values()))}
    _drop_specks(land)
    _fill_puddles(land, allowed)
    parted = set()
    # The first pass parts those that touch, and the others widen the water that it made.
    suspects = rim(land)
    for _ in range(_MOST_PASSES):
        flooded: set[int] = set()
        for cell in suspects:
            owner = land[cell]
            coastal = any(cell + step not in land for step in STEPS)
            for step in disc(_STRAIT) if coastal else STEPS:
                if (owner, other := land.get(cell + step, owner)) not in allowed:
                    parted.add(edge_of(owner, other))
                    flooded.update((cell, cell + step))
        for cell in flooded:
            del land[cell]
        suspects = [cell + step for cell in flooded for step in STEPS if cell + step in land]
    if parted:
        _drop_specks(land)
    return parted


def _drop_specks(land: Land) -> None:
    for cells in cells_by_province(land).values():
        for piece in components(cells)[1:]:
            if len(piece) < _SPECK:
                for cell in piece:
                    del land[cell]


def _fill_puddles(land: Land, allowed: set[Edge]) -> None:
    """Give each cell of water that is nearly all shore to the Province with most of that."""
    for cell in sorted({cell + step for cell in rim(land) for step in STEPS} - land.keys()):
        around = Counter(land[cell + step] for step in STEPS if cell + step in land)
        if around.total() >= 5:
            for owner, _ in around.most_common():
                if all((owner, other) in allowed for other in around):
                    land[cell] = owner
                    break
