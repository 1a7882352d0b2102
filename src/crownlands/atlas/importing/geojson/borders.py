"""Who borders whom, in spite of gaps and overlaps in the data."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np
import shapely

from crownlands.atlas.grid.cells import Edge
from crownlands.atlas.importing.geojson.features import Points
from crownlands.atlas.importing.geojson.globe import TURN
from crownlands.atlas.importing.geojson.notes import Notes
from crownlands.atlas.importing.geojson.pieces import Indices, Pieces, Shapes, polygons_in
from crownlands.core.errors import InvalidRecord

MARKS = 4  # the points along a border by which its length on the page is followed

# These three are in widths of the widest gap (`Pieces.gaps`).
_SHORTEST_SHARED = 0.001
_SHORTEST_NEAR = 3
_SLIVER = 0.01

_MOST_SAMPLES = 4000
_MOST_PAIRS, _MOST_PAIRED_POINTS = 30_000, 15_000_000
_COVERED = 0.02  # of a Province's area
_POND = 0.01  # of a piece's area


class Border(NamedTuple):
    """The longest stretch that two Provinces share. `marks` is None if it is round the world."""

    length: float
    marks: Points | None


def _near_pairs(pieces: Pieces) -> tuple[Indices, Indices]:
    """The pieces of different Provinces that touch or nearly do, each pair once, smaller first."""
    shapes, gaps = pieces.shapes, pieces.gaps()
    shapely.prepare(shapes)
    sizes = shapely.get_num_coordinates(shapes)
    rank = np.argsort(np.argsort(shapely.area(shapely.polygons(_shells(shapes))), kind="stable"))
    tree = shapely.STRtree(shapes)
    pairs: list[tuple[int, int]] = []
    points = 0
    for large, box in enumerate(shapely.buffer(shapely.envelope(shapes), gaps, quad_segs=1)):
        near = np.sort(tree.query(box))
        near = near[(rank[near] < rank[large]) & (pieces.owners[near] != pieces.owners[large])]
        near = near[
            shapely.dwithin(shapes[large], shapes[near], np.minimum(gaps[near], gaps[large]))
        ]
        pairs += [(small, large) for small in near]
        points += (sizes[near] + sizes[large]).sum()
        if len(pairs) > _MOST_PAIRS or points > _MOST_PAIRED_POINTS:
            raise InvalidRecord(
                "Too many of the map's polygons overlap or touch to tell who borders whom. "
                "Export one layer of regions, or simplify it."
            )
    smaller, larger = np.array(pairs, np.intp).reshape(-1, 2).T
    return smaller, larger


def _shells(shapes: Shapes) -> Shapes:
    return np.asarray(shapely.get_exterior_ring(shapes))


def settle(pieces: Pieces, notes: Notes, *, on_globe: bool) -> tuple[Pieces, dict[Edge, Border]]:
    """The land with no overlaps, which go to the smaller piece, and its borders."""
    smaller, larger = _near_pairs(pieces)
    shapes, owners, gaps = pieces.shapes, pieces.owners, pieces.gaps()
    shared = shapely.intersection(shapes[smaller], shapes[larger])
    overlaps = shapely.area(shared)
    trimmed = shapes.copy()
    for large in np.unique(larger[overlaps > 0]):
        over = shapes[smaller[(larger == large) & (overlaps > 0)]]
        trimmed[large] = shapely.difference(shapes[large], shapely.union_all(over))
    covered = Pieces(pieces.names, trimmed, owners).areas() < _COVERED * pieces.areas()
    if covered.any():
        notes.about("Left out, since other Provinces cover them", pieces.named(covered[owners]))
        return settle(pieces.only(~covered[owners]), notes, on_globe=on_globe)

    borders: dict[Edge, Border] = {}
    edges = [edge_of(owners[a], owners[b]) for a, b in zip(smaller, larger, strict=True)]
    for edge, small, common in zip(edges, smaller, shared, strict=True):
        if line := _longest_line(common, _SHORTEST_SHARED * gaps[small]):
            _keep_longest(borders, edge, line)
    exact = set(borders)
    beside = defaultdict(list)
    for small, large in zip(smaller, larger, strict=True):
        beside[small].append(large)
        beside[large].append(small)
    for small in sorted({s for s, edge in zip(smaller, edges, strict=True) if edge not in exact}):
        for other, border in _near_borders(pieces, small, beside[small], gaps[small]).items():
            if (edge := edge_of(owners[small], other)) not in exact:
                _keep_longest(borders, edge, border)
    wide = overlaps > _SLIVER * gaps[smaller] ** 2
    overlapping = {edge for edge, is_wide in zip(edges, wide, strict=True) if is_wide}
    touching = {edge for edge, area in zip(edges, overlaps, strict=True) if area > 0}
    names = pieces.names
    notes.about_pairs("Where two overlapped, the smaller kept the land", names, overlapping)
    notes.about_pairs("Joined across a narrow gap", names, borders.keys() - exact - touching)
    if on_globe:
        borders = dict.fromkeys(_round_the_world(pieces), Border(0, None)) | borders
    parts, sources = polygons_in(trimmed)
    return _without_ponds(Pieces(names, parts, owners[sources]), notes), borders


def edge_of(one: int, other: int) -> Edge:
    return int(min(one, other)), int(max(one, other))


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
    marks = shapely.line_interpolate_point(followed, np.linspace(0, 1, MARKS), normalized=True)
    return Border(followed.length, shapely.get_coordinates(marks))


def _near_borders(pieces: Pieces, piece: int, others: list[int], gap: float) -> dict[int, Border]:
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
        along = places[nearest == row]
        if (length := len(along) * outline.length / count) > _SHORTEST_NEAR * gap:
            marks = along[np.linspace(0, len(along) - 1, MARKS).astype(int)]
            found[province] = Border(length, marks)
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


def _without_ponds(pieces: Pieces, notes: Notes) -> Pieces:
    """Fill the small holes that hold no enclave, which would leave the pieces nowhere to stand."""
    shapes, tree = pieces.shapes.copy(), shapely.STRtree(pieces.shapes)
    inner = shapely.STRtree(shapely.point_on_surface(tree.geometries))
    filled = np.zeros(len(shapes), bool)
    for index in np.flatnonzero(shapely.get_num_interior_rings(shapes)):
        shell, *holes = shapely.get_rings(shapes[index])
        lakes = np.asarray(shapely.polygons(holes))
        kept = shapely.area(lakes) > _POND * shapes[index].area
        kept[inner.query(lakes, "contains")[0]] = True
        filled[index] = not kept.all()
        shapes[index] = shapely.Polygon(shell, np.array(holes)[kept].tolist())
    notes.about("Filled small lakes or holes in", pieces.named(filled))
    return Pieces(pieces.names, shapes, pieces.owners)
