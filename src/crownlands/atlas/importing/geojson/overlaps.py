"""Pieces of land that meet or overlap, and the holes in them."""

from itertools import compress

import numpy as np
import shapely
from numpy.typing import NDArray

from crownlands.atlas.grid.cells import Edge
from crownlands.atlas.importing.geojson.notes import Notes
from crownlands.atlas.importing.geojson.pieces import Indices, Pieces, Shapes, polygons_in
from crownlands.core.errors import InvalidRecord

_MOST_PAIRS, _MOST_PAIRED_POINTS = 30_000, 15_000_000
_COVERED = 0.02  # of a Province's area
_POND = 0.01  # of a piece's area


class Pairs:
    """The pieces of different Provinces that touch or nearly do, and what each two share."""

    def __init__(self, pieces: Pieces) -> None:
        self.smaller, self.larger = _near_pairs(pieces)
        self.edges = [*map(edge_of, pieces.owners[self.smaller], pieces.owners[self.larger])]
        self.common = shapely.intersection(pieces.shapes[self.smaller], pieces.shapes[self.larger])
        self.overlaps = shapely.area(self.common)

    def edges_where(self, chosen: NDArray[np.bool_]) -> set[Edge]:
        return set(compress(self.edges, chosen))


def _near_pairs(pieces: Pieces) -> tuple[Indices, Indices]:
    shapes, gaps = pieces.shapes, pieces.gaps()
    shapely.prepare(shapes)
    sizes = shapely.get_num_coordinates(shapes)
    rank = np.argsort(np.argsort(shapely.area(shapely.polygons(_shells(shapes))), kind="stable"))
    tree = shapely.STRtree(shapes)
    pairs: list[tuple[int, int]] = []
    points = 0
    west, south, east, north = shapely.bounds(shapes).T
    boxes = np.asarray(shapely.box(west - gaps, south - gaps, east + gaps, north + gaps))
    for large, box in enumerate(boxes):
        near = np.sort(tree.query(box))
        near = near[(rank[near] < rank[large]) & (pieces.owners[near] != pieces.owners[large])]
        if not near.size:
            continue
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


def edge_of(one: int, other: int) -> Edge:
    return int(min(one, other)), int(max(one, other))


def trimmed(pieces: Pieces, pairs: Pairs, chosen: NDArray[np.bool_], notes: Notes) -> Pieces:
    """The pieces, with the smaller of each chosen pair cut out of the larger."""
    shapes = pieces.shapes.copy()
    for large in np.unique(pairs.larger[chosen]):
        over = pieces.shapes[pairs.smaller[chosen & (pairs.larger == large)]]
        shapes[large] = shapely.difference(shapes[large], shapely.union_all(over))
    parts, sources = polygons_in(shapes)
    left = Pieces(pieces.names, parts, pieces.owners[sources])
    covered = left.areas() < _COVERED * pieces.areas()
    notes.about("Left out, since other Provinces cover them", compress(pieces.names, covered))
    if (~covered).sum() < 2:
        raise InvalidRecord("All the Provinces cover the same land. A map needs two side by side.")
    return left.only(~covered[left.owners])


def without_ponds(pieces: Pieces, notes: Notes) -> Pieces:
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
