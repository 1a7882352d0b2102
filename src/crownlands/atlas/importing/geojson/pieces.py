"""Each Province's land as valid polygons: features merged, and slips in their rings mended."""

from dataclasses import dataclass
from typing import Any, NoReturn

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from crownlands.atlas.importing.geojson.features import Points
from crownlands.atlas.importing.geojson.globe import across_date_line
from crownlands.atlas.importing.geojson.naming import Groups
from crownlands.atlas.importing.geojson.notes import Notes
from crownlands.core.errors import InvalidRecord

Shapes = NDArray[Any]  # of Shapely's geometries
Indices = NDArray[np.intp]

MAJOR = 1 / 8  # of its Province's largest piece, for one that is no mere islet

_GAP = 0.02  # of a Province's width
_SCRIBBLE = 50  # times round its bounding box: longer than any real coast
_LEAST_AREA = 1e-24
_WORST_SLIP = 0.2  # of a Province's area


@dataclass(frozen=True)
class Pieces:
    """The separate pieces of land, and the number of the Province that each is part of."""

    names: list[str]
    shapes: Shapes
    owners: Indices

    def areas(self) -> NDArray[Any]:
        """The area of each Province."""
        return np.bincount(self.owners, shapely.area(self.shapes), len(self.names))

    def gaps(self) -> NDArray[np.float64]:
        """For each piece, the widest gap beside it that is a flaw in the data and not water."""
        areas = self.areas()
        widths: NDArray[np.float64] = np.sqrt(np.minimum(areas, np.median(areas)))
        return _GAP * widths[self.owners]

    def largest(self) -> NDArray[Any]:
        """For each piece, the area of its Province's largest."""
        largest = np.zeros(len(self.names))
        np.maximum.at(largest, self.owners, shapely.area(self.shapes))
        return largest[self.owners]

    def near(self, points: Points) -> NDArray[np.bool_]:
        """Which pieces have one of the points on them, or within their `gaps`."""
        tree = shapely.STRtree(np.asarray(shapely.points(points)))
        found = np.zeros(len(self.shapes), bool)
        found[tree.query(self.shapes, "dwithin", self.gaps())[0]] = True
        return found

    def only(self, kept: NDArray[np.bool_]) -> "Pieces":
        """Some of the pieces. A Province that has none left is gone."""
        numbers, owners = np.unique(self.owners[kept], return_inverse=True)
        return Pieces([self.names[number] for number in numbers], self.shapes[kept], owners)

    def named(self, pieces: NDArray[Any]) -> list[str]:
        """The Provinces that these pieces are part of."""
        return [self.names[owner] for owner in np.unique(self.owners[pieces])]


def polygons_in(shapes: Shapes) -> tuple[Shapes, Indices]:
    """The polygons that the shapes are made of, and which shape each came from."""
    parts, sources = shapely.get_parts(shapes, return_index=True)
    solid = shapely.area(parts) > 0
    return parts[solid], sources[solid]


def merge(groups: Groups, notes: Notes, *, on_globe: bool) -> Pieces:
    """Raises InvalidRecord for a ring that is past mending."""
    names = sorted(groups)
    sources = [
        (owner, feature, rings)
        for owner, name in enumerate(names)
        for feature in groups[name]
        for rings in feature.polygons
    ]
    outlines = [rings for _, _, rings in sources]
    if on_globe:
        outlines = across_date_line(outlines)
    owners = np.array([owner for owner, _, _ in sources])
    given = np.array([shapely.Polygon(rings[0], rings[1:]) for rings in outlines])
    mended = _mended(Pieces(names, given, owners), [each.label for _, each, _ in sources], notes)
    lands = np.array(
        [shapely.disjoint_subset_union_all(mended[owners == owner]) for owner in range(len(names))]
    )
    pieces = Pieces(names, *polygons_in(lands))
    # Merged features whose outlines do not quite meet would stay a heap of small pieces.
    heaps = pieces.largest() < pieces.areas()[pieces.owners] / 2
    for owner, gap in dict(zip(pieces.owners[heaps], pieces.gaps()[heaps], strict=True)).items():
        if len(groups[names[owner]]) > 1:
            lands[owner] = _closed(lands[owner], gap)
    return Pieces(names, *polygons_in(lands))


def _closed(land: BaseGeometry, gap: float) -> BaseGeometry:
    swollen = land.simplify(gap / 10).buffer(gap / 2, join_style="mitre")
    return land.union(swollen.buffer(-0.7 * gap, join_style="mitre"))


def _mended(given: Pieces, labels: list[str], notes: Notes) -> Shapes:
    invalid = np.flatnonzero(~shapely.is_valid(given.shapes))
    shapes = given.shapes.copy()
    for index in invalid:
        # Mending takes time for each crossing, and points that are out of order make millions.
        shape = shapes[index]
        if shapely.length(shapely.get_rings(shape)).max() > _SCRIBBLE * shape.envelope.length:
            _refuse(labels[index], _fault(shape))
        shapes[index] = shapely.make_valid(shape, method="structure", keep_collapsed=False)
    areas = Pieces(given.names, shapes, given.owners).areas()[given.owners]
    for index in np.flatnonzero(areas < _LEAST_AREA):
        _refuse(labels[index], "it encloses no land")
    for index in invalid:
        if abs(shapes[index].area - given.shapes[index].area) > _WORST_SLIP * areas[index]:
            _refuse(labels[index], _fault(given.shapes[index]))
    notes.about("Mended small faults in the outlines of", given.named(invalid))
    return shapes


def _refuse(label: str, fault: str) -> NoReturn:
    raise InvalidRecord(f"{label} has a broken ring: {fault}.")


def _fault(polygon: shapely.Polygon) -> str:
    reason, _, place = shapely.is_valid_reason(polygon).rstrip("]").partition("[")
    what = "it crosses itself" if "intersection" in reason else "a hole is out of place"
    return f"{what} near [{place.replace(' ', ', ')}]"
