"""Who borders whom, in spite of gaps and overlaps in the data."""

from collections import defaultdict
from collections.abc import Collection
from itertools import compress
from typing import NamedTuple

import numpy as np
import shapely

from crownlands.atlas.grid.cells import Edge
from crownlands.atlas.importing.geojson.features import Points
from crownlands.atlas.importing.geojson.globe import TURN
from crownlands.atlas.importing.geojson.notes import Notes
from crownlands.atlas.importing.geojson.overlaps import Pairs, edge_of, trimmed, without_ponds
from crownlands.atlas.importing.geojson.pieces import Pieces

MARKS = 4  # the points along a border by which its length on the page is followed

# These four are in widths of the widest gap (`Pieces.gaps`).
_SHORTEST_SHARED = 0.001
_SHORTEST_NEAR = 3
_SHORTEST_FROM_CORNER = 15
_SLIVER = 0.01

_MOST_SAMPLES = 4000


class Border(NamedTuple):
    """The longest stretch that two Provinces share. `marks` is None if it is round the world."""

    length: float
    marks: Points | None


def settle(pieces: Pieces, notes: Notes, *, on_globe: bool) -> tuple[Pieces, dict[Edge, Border]]:
    """The land with no overlaps, which go to the smaller piece, and its borders."""
    pairs = Pairs(pieces)
    # One that is laid over another, as an enclave with no hole cut for it, hides what is beneath.
    laid_over = pairs.overlaps > shapely.area(pieces.shapes[pairs.smaller]) / 2
    overlapping = pairs.edges_where(pairs.overlaps > _SLIVER * pieces.gaps()[pairs.smaller] ** 2)
    notes.about_pairs("Where two overlapped, the smaller kept the land", pieces.names, overlapping)
    if laid_over.any():
        pieces = trimmed(pieces, pairs, laid_over, notes)
        pairs = Pairs(pieces)
    land = trimmed(pieces, pairs, pairs.overlaps > 0, notes)
    if land.names != pieces.names:
        pieces, pairs = land, Pairs(land)

    borders = _shared_borders(pieces, pairs)
    near = _near_borders(pieces, pairs, borders)
    gaps = near.keys() - pairs.edges_where(pairs.overlaps > 0)
    notes.about_pairs("Joined across a narrow gap", land.names, gaps)
    seam = dict.fromkeys(_round_the_world(land) if on_globe else (), Border(0, None))
    return without_ponds(land, notes), seam | near | borders


def _shared_borders(pieces: Pieces, pairs: Pairs) -> dict[Edge, Border]:
    borders: dict[Edge, Border] = {}
    shortest = _SHORTEST_SHARED * pieces.gaps()[pairs.smaller]
    for edge, common, least in zip(pairs.edges, pairs.common, shortest, strict=True):
        if line := _longest_line(common, least):
            _keep_longest(borders, edge, line)
    return borders


def _near_borders(pieces: Pieces, pairs: Pairs, known: Collection[Edge]) -> dict[Edge, Border]:
    """The borders along which two outlines run together, but do not quite agree."""
    beside = defaultdict(list)
    for small, large in zip(pairs.smaller, pairs.larger, strict=True):
        beside[small].append(large)
        beside[large].append(small)
    # Two shores that part at a sharp angle from one point are near for a little way.
    corners = pairs.edges_where(shapely.get_type_id(pairs.common) == shapely.GeometryType.POINT)
    gaps = pieces.gaps()
    borders: dict[Edge, Border] = {}
    for piece in sorted(set(compress(pairs.smaller, (e not in known for e in pairs.edges)))):
        for other, border in _stretches(pieces, piece, beside[piece], gaps[piece]).items():
            edge = edge_of(pieces.owners[piece], other)
            shortest = _SHORTEST_FROM_CORNER if edge in corners else _SHORTEST_NEAR
            if edge not in known and border.length > shortest * gaps[piece]:
                _keep_longest(borders, edge, border)
    return borders


def _keep_longest(borders: dict[Edge, Border], edge: Edge, border: Border) -> None:
    if edge not in borders or border.length > borders[edge].length:
        borders[edge] = border


def _longest_line(common: shapely.Geometry, shortest: float) -> Border | None:
    parts = shapely.get_parts(common)
    lines = parts[(shapely.get_dimensions(parts) == 1) & ~shapely.is_empty(parts)]
    if shapely.length(lines).sum() <= shortest:
        return None
    # Shapes that agree only here and there share many short lines, which together are the border.
    joined = shapely.line_merge(shapely.multilinestrings(lines))
    longest = max(shapely.get_parts(joined), key=lambda line: line.length)
    followed = joined if shapely.area(common) > 0 else longest
    return Border(followed.length, marks_along(followed))


def marks_along(line: shapely.LineString | shapely.MultiLineString) -> Points:
    marks = shapely.line_interpolate_point(line, np.linspace(0, 1, MARKS), normalized=True)
    return shapely.get_coordinates(marks)


def _stretches(pieces: Pieces, piece: int, others: list[int], gap: float) -> dict[int, Border]:
    """The Provinces that are alone the nearest to some stretch of a piece's outline.

    At a corner where several meet, none is alone the nearest but those that share a side.
    """
    outline = pieces.shapes[piece].boundary
    count = int(min(_MOST_SAMPLES, 2 * outline.length / gap + 1))
    corners = shapely.get_coordinates(shapely.segmentize(outline, outline.length / count))
    strides = np.minimum(np.hypot(*np.diff(corners, axis=0).T), outline.length / count)
    chosen = np.searchsorted(strides.cumsum(), np.linspace(0, strides.sum(), count, endpoint=False))
    places = (corners[chosen] + corners[chosen + 1]) / 2
    samples = np.asarray(shapely.points(places))
    provinces = np.unique(pieces.owners[others])
    distances = np.full((len(provinces) + 1, count), gap)
    for other in others:
        shape, row = pieces.shapes[other], np.searchsorted(provinces, pieces.owners[other])
        low, high = np.reshape(shape.bounds, (2, 2))
        near = ((places >= low - gap) & (places <= high + gap)).all(axis=1)
        apart = shapely.length(shapely.shortest_line(shape, samples[near]))
        apart[shapely.intersects(shape, samples[near])] = 0
        distances[row, near] = np.minimum(distances[row, near], apart)
    best, second = np.partition(distances, 1, axis=0)[:2]
    nearest = np.where(second - best > _SHORTEST_SHARED * gap, distances.argmin(axis=0), -1)
    found = {}
    for row, province in enumerate(provinces):
        if len(along := places[nearest == row]):
            marks = along[np.linspace(0, len(along) - 1, MARKS).astype(int)]
            found[province] = Border(len(along) * outline.length / count, marks)
    return found


def _round_the_world(pieces: Pieces) -> list[Edge]:
    """The borders between the western edge of a map of the whole world and its eastern."""
    bounds = shapely.bounds(pieces.shapes)
    western = np.flatnonzero(bounds[:, 0] + TURN <= bounds[:, 2].max())
    moved = shapely.transform(pieces.shapes[western], lambda points: points + np.array([TURN, 0]))
    return [
        edge_of(pieces.owners[western[west]], pieces.owners[east])
        for west, east in shapely.STRtree(pieces.shapes).query(moved, "intersects").T
        if pieces.owners[western[west]] != pieces.owners[east]
        and moved[west].intersection(pieces.shapes[east]).length > 0
    ]
