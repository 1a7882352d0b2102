"""Fitting land to the page: its scale, and the swellings that make small parts playable.

Each change is a one-to-one map of the plane, so none can alter who touches whom. Rough outlines
go forwards through them, to see what is still too small. The page's cells go backwards, to find
their owners in the land as it was given.
"""

from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from crownlands.atlas.grid.cells import CELL_AREA
from crownlands.atlas.grid.to_geometry import PIECES_HEIGHT, PIECES_WIDTH
from crownlands.atlas.importing.geojson.borders import MARKS
from crownlands.atlas.importing.geojson.features import Points
from crownlands.atlas.importing.geojson.pieces import MAJOR, Indices, Pieces, Shapes
from crownlands.atlas.importing.geojson.swelling import Places, Swelling
from crownlands.core.maps.geometry import MAX_EXTENT

_ROOM = 78  # half the width of an ellipse that holds a Province's pieces, with a cell to spare
_SQUASH = np.array([1, PIECES_WIDTH / PIECES_HEIGHT])  # makes that ellipse a circle
_SHORTEST_BORDER = 36
_SMALLEST_ISLET = 4 * CELL_AREA
_WIDEST_SEA = 300
_FITTING = 0.4  # the share of Provinces that the scale may leave too small
_MOST_LAND, _MOST_PAGE = 70_000, 330_000  # in area for each Province, before any is enlarged
_MOST_CELLS = 120_000
_STEP = 1.35  # the most that anything grows in one round
_MOST_ROUNDS, _MOST_SWELLINGS = 60, 2500
_STRIDE = 24  # the longest straight line in a rough outline
_MOST_CORNERS = 200_000


def fit_to_page(pieces: Pieces, homes: Indices, marks: Points) -> "Page":
    """The page on which each Province has room on its piece among the `homes`.

    `marks` are the points along each border, `MARKS` of them at a time.
    """
    detail = np.minimum(pieces.gaps(), np.sqrt(shapely.area(pieces.shapes)) / 20)
    outlines = np.asarray(shapely.simplify(pieces.shapes, detail / 2))
    scale = _scale(_rooms(outlines[homes])[1], pieces.areas())
    least = np.minimum(_SMALLEST_ISLET / scale**2, MAJOR * pieces.largest())
    drawn = (shapely.area(pieces.shapes) >= least) | pieces.near(marks)
    bounds = shapely.bounds(outlines[drawn])
    while True:
        width, height = _Frame(bounds, scale).size
        if width * height <= _MOST_PAGE * len(homes) and max(width, height) < 0.97 * MAX_EXTENT:
            break
        scale *= 0.98
    page = Page(outlines, drawn, homes, marks, scale)
    # Rings and strips squeeze each other as they swell, and only a larger scale makes them room.
    for _ in range(3):
        if page.has_room:
            break
        scale *= 1.5
        page = Page(outlines, drawn, homes, marks, scale)
    return page


def _scale(rooms: NDArray[Any], areas: NDArray[Any]) -> float:
    """Provinces of much the same width all fit as they are. Otherwise the smaller must swell."""
    if rooms.max() < 2 * rooms.min():
        fitting, land = rooms.min(), _MOST_CELLS * CELL_AREA
    else:
        fitting, land = np.quantile(rooms, _FITTING), _MOST_LAND * len(areas)
    return float(min(1.08 * _ROOM / fitting, np.sqrt(land / areas.sum())))


class Page:
    """Where the land lies on the page."""

    def __init__(
        self, outlines: Shapes, drawn: NDArray[Any], homes: Indices, marks: Points, scale: float
    ) -> None:
        self.drawn = drawn
        """Which of the pieces are large enough to draw, or are needed for a border."""
        self._homes = drawn.cumsum()[homes] - 1
        self._frame = _Frame(shapely.bounds(outlines[drawn]), scale)
        self.outlines = shapely.transform(outlines[drawn], self._frame.forwards)
        """The pieces that are drawn, roughly."""
        self._borders = _complex(self._frame.forwards(marks)).reshape(-1, MARKS)
        self._swellings: list[Swelling] = []
        self._wanted = np.repeat([_ROOM, _SHORTEST_BORDER / 2], [len(homes), len(self._borders)])
        self._first_rooms = _rooms(self.outlines[self._homes])[1]
        small = self._swell()
        self.enlarged, self.lengthened = np.split(small, [len(homes)])
        """Which Provinces were too small, and which borders too short."""
        for _ in range(_MOST_ROUNDS):
            if small.any() and len(self._swellings) < _MOST_SWELLINGS:
                small = self._swell()
        self.has_room = _rooms(self._plots())[1].min() > 0.9 * _ROOM
        self.narrowed = self._frame.narrowed

    def source_of(self, spots: Points) -> Points:
        """Where these spots on the page lie in the land as it was given."""
        places = _complex(spots)
        for swelling in reversed(self._swellings):
            places = swelling.backwards(places)
        return self._frame.backwards(_real(places))

    def centres(self) -> Points:
        """For each Province, a roomy spot as near to the middle of its home as may be."""
        homes = self._plots()
        found = []
        for home, roomiest, room in zip(_squashed(homes), *_rooms(homes), strict=True):
            way = np.linspace(home.centroid.coords[0], _real(roomiest[None])[0] * _SQUASH, 9)
            clear = shapely.distance(home.boundary, shapely.points(way))
            enough = clear >= max(0.8 * room, min(0.99 * room, 1.15 * _ROOM))
            enough &= shapely.contains_xy(home, *way.T)
            found.append(way[np.argmax(enough) if enough.any() else -1])
        return np.array([centre / _SQUASH for centre in found])

    def _plots(self) -> Shapes:
        """Each home, less any far smaller one beside it, which its rough outline may miss."""
        homes = shapely.make_valid(
            self.outlines[self._homes], method="structure", keep_collapsed=False
        )
        hosts, guests = shapely.STRtree(homes).query(homes)
        tiny = self._first_rooms[guests] < np.minimum(self._first_rooms[hosts], _ROOM) / 3
        plots: Shapes = homes.copy()
        for host, guest in zip(hosts[tiny], guests[tiny], strict=True):
            if (rest := plots[host].difference(homes[guest])).area > 0:
                plots[host] = rest
        return plots

    def _swell(self) -> NDArray[Any]:
        """Grow each Province and border that is too small, and say which those are.

        It is by a little at a time, so that small neighbours grow together and keep their shapes.
        """
        centres, rooms = _rooms(self._plots())
        borders = self._borders
        lengths = np.abs(borders[:, :, None] - borders[:, None, :]).max(axis=(1, 2))
        sizes = np.concatenate([rooms, lengths / 2])
        small: NDArray[Any] = (sizes > 0) & (sizes < self._wanted)
        strides = np.full(len(self.outlines), float(_STRIDE))
        finest = shapely.length(self.outlines[self._homes]) * len(rooms) / _MOST_CORNERS
        strides[self._homes] = np.maximum(np.minimum(_STRIDE, rooms / 2), finest)
        outlines = shapely.segmentize(self.outlines, strides)
        centres = np.concatenate([centres, borders.mean(axis=1)])[small]
        corners = _complex(shapely.get_coordinates(outlines))
        places = np.concatenate([centres, borders.ravel(), corners])
        growths = np.minimum(_STEP, 1.04 * self._wanted[small] / sizes[small])
        for index, (size, growth) in enumerate(zip(sizes[small], growths, strict=True)):
            self._swellings.append(Swelling.of_disc(places[index], size, growth))
            places = self._swellings[-1].forwards(places)
        self._borders = places[len(centres) : -len(corners)].reshape(-1, MARKS)
        self.outlines = shapely.set_coordinates(outlines, _real(places[-len(corners) :]))
        return small


class _Frame:
    """A scale, under which any wide band of empty sea, across or down the page, is narrowed."""

    def __init__(self, bounds: NDArray[Any], scale: float) -> None:
        self._given: list[NDArray[Any]] = []
        self._page: list[NDArray[Any]] = []
        self.size: list[float] = []
        self.narrowed = False
        for axis in (0, 1):
            order = np.argsort(bounds[:, axis])
            starts, ends = bounds[order, axis], np.maximum.accumulate(bounds[order, axis + 2])
            wide = (starts[1:] - ends[:-1]) * scale > _WIDEST_SEA
            margin = ends[-1] - starts[0] + _WIDEST_SEA / scale
            shores = np.column_stack([ends[:-1][wide], starts[1:][wide]]).ravel()
            self._given.append(np.concatenate([[starts[0] - margin], shores, [ends[-1] + margin]]))
            lengths = np.diff(self._given[-1]) * scale
            lengths[1::2] = _WIDEST_SEA
            self._page.append(np.concatenate([[0], lengths.cumsum()]) - margin * scale)
            self.size.append(lengths.sum() - 2 * margin * scale)
            self.narrowed |= bool(wide.any())

    def forwards(self, points: Points) -> Points:
        return np.column_stack([*map(np.interp, points.T, self._given, self._page)])

    def backwards(self, points: Points) -> Points:
        return np.column_stack([*map(np.interp, points.T, self._page, self._given)])


def _complex(points: Points) -> Places:
    return points[:, 0] + 1j * points[:, 1]


def _real(places: Places) -> Points:
    return np.column_stack([places.real, places.imag])


def _squashed(outlines: Shapes) -> Shapes:
    return shapely.transform(outlines, lambda points: points * _SQUASH)


def _rooms(outlines: Shapes) -> tuple[Places, NDArray[Any]]:
    """The centre and the half width of the largest ellipse that each outline holds."""
    squashed = _squashed(outlines)
    # In a long strip of even width, a finer search would try every place along it.
    tolerance = shapely.area(squashed) / shapely.length(squashed) / 25
    radii = shapely.maximum_inscribed_circle(squashed, tolerance)
    return _complex(shapely.get_coordinates(radii)[::2] / _SQUASH), shapely.length(radii)
