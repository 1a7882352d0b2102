"""Choosing the shortest crossings that make one map of its islands."""

from collections.abc import Collection
from heapq import heappop, heappush
from itertools import repeat
from typing import Any

import numpy as np
import shapely
from numpy.typing import ArrayLike

from crownlands.atlas.grid.cells import Edge
from crownlands.atlas.importing.geojson.features import Points
from crownlands.atlas.importing.geojson.overlaps import edge_of
from crownlands.atlas.importing.geojson.pieces import MAJOR, Pieces

_ISLET = 0.005  # of the median Province: too small to draw, so no crossing starts there


def shortest_crossings(
    pieces: Pieces, borders: Collection[Edge], *, on_globe: bool
) -> dict[Edge, Points]:
    """A minimum spanning tree of the land masses, by the distance from shore to shore.

    Each crossing comes with its two ends.
    """
    masses = np.arange(len(pieces.names))
    for one, other in borders:
        masses[masses == masses[one]] = masses[other]
    if (masses == masses[0]).all():
        return {}
    least_area = np.minimum(_ISLET * np.median(pieces.areas()), MAJOR * pieces.largest())
    pieces = pieces.only(shapely.area(pieces.shapes) >= least_area)
    coasts = shapely.simplify(pieces.shapes, pieces.gaps() / 10)
    lands = np.array(
        [shapely.MultiPolygon([*coasts[pieces.owners == n]]) for n in range(len(masses))]
    )
    shapely.prepare(lands)
    ones, others = np.nonzero(masses[:, None] < masses)
    bounds = shapely.bounds(lands)
    narrowest = _parallel(np.abs(bounds[:, 1::2]).max(axis=1)) if on_globe else np.ones(len(lands))
    boxes = shapely.envelope(lands)
    # Boxes give a lower bound, so that most pairs of coasts are never measured.
    least = shapely.distance(boxes[ones], boxes[others])
    least *= np.minimum(narrowest[ones], narrowest[others])
    queue = sorted(zip(least.tolist(), repeat(False), ones.tolist(), others.tolist()))
    ends: dict[Edge, Points] = {}
    crossings = {}
    while queue:
        _, measured, one, other = heappop(queue)
        if masses[one] == masses[other]:
            continue
        if measured:
            masses[masses == masses[one]] = masses[other]
            crossings[edge_of(one, other)] = ends[one, other]
        else:
            line = shapely.shortest_line(lands[one], lands[other])
            ends[one, other] = shapely.get_coordinates(line)
            (x, y), (u, v) = ends[one, other]
            width = _parallel((y + v) / 2) if on_globe else 1
            heappush(queue, (float(np.hypot((u - x) * width, v - y)), True, one, other))
    return crossings


def _parallel(latitude: ArrayLike) -> Any:
    """The length of a degree of longitude, in degrees of latitude."""
    return np.cos(np.radians(latitude))
