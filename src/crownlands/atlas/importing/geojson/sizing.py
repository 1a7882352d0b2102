"""Fitting land to the page: its scale, and the smooth swellings that make small parts playable.

Each change is a one-to-one map of the plane, so none can alter who touches whom. Rough outlines
go forwards through them, to see what is still too small. The page's cells go backwards, to find
their owners in the land as it was given.
"""

from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from crownlands.atlas.grid.cells import CELL_AREA
from crownlands.atlas.grid.to_geometry import PIECES_HEIGHT, PIECES_WIDTH
from crownlands.atlas.importing.geojson.borders import MARKS
from crownlands.atlas.importing.geojson.features import Points
from crownlands.atlas.importing.geojson.notes import Notes
from crownlands.atlas.importing.geojson.pieces import Pieces, Shapes

_ROOM = 78  # half the width of an ellipse that holds a Province's pieces, with a cell to spare
_SQUASH = np.array([1, PIECES_WIDTH / PIECES_HEIGHT])  # makes that ellipse a circle
_SHORTEST_BORDER = 36
_SMALLEST_ISLET = 4 * CELL_AREA
_MOST_LAND = 70_000  # for each Province, on average, before any is enlarged
_FITTING = 0.4  # the share of Provinces that the scale may leave too small
_WIDEST_SEA = 420
_STEP, _REACH = 1.35, 1.6
_MOST_ROUNDS, _MOST_SWELLINGS = 60, 2500
_STRIDE = 24  # the longest straight line in a rough outline


class _Swelling(NamedTuple):
    """Enlarges what is near `centre`, and moves the rest away with no loss of area."""

    centre: complex
    reach_squared: float
    gain: float  # in area, at the centre

    def forwards(self, points: NDArray[np.complex128]) -> NDArray[np.complex128]:
        out = points - self.centre
        squared = out.real**2 + out.imag**2
        return self.centre + out * self._growth(squared / self.reach_squared)

    def backwards(self, points: NDArray[np.complex128]) -> NDArray[np.complex128]:
        out = points - self.centre
        squared = (out.real**2 + out.imag**2) / self.reach_squared
        half = (squared - 1 - self.gain) / 2
        return self.centre + out / self._growth(half + np.sqrt(half**2 + squared))

    def _growth(self, reaches_squared: NDArray[np.float64]) -> NDArray[np.float64]:
        return np.sqrt(1 + self.gain / (1 + reaches_squared))


class Page:
    """Where the land lies on the page. `outlines` are its pieces there, roughly."""

    def __init__(self, pieces: Pieces, marks: Points, notes: Notes) -> None:
        """`marks` are the points along each border, `MARKS` of them at a time."""
        outlines = _rough(pieces)
        rooms = _rooms(outlines, pieces)[1]
        scale = min(
            1.08 * _ROOM / np.quantile(rooms, _FITTING),
            np.sqrt(_MOST_LAND / pieces.areas().mean()),
        )
        self.drawn = _worth_drawing(pieces, marks, scale)
        """Which of the pieces are large enough to draw, or are needed for a border."""
        pieces, outlines = pieces.only(self.drawn), outlines[self.drawn]
        bounds = shapely.bounds(outlines)
        self._axes = [_axis(bounds[:, i], bounds[:, i + 2], scale) for i in (0, 1)]
        if any(np.ptp(page) < np.ptp(given) * scale - _WIDEST_SEA for given, page in self._axes):
            notes.add("Narrowed the open sea, to bring distant land nearer.")
        self._swellings: list[_Swelling] = []
        self.outlines = shapely.transform(outlines, self._scaled)
        self._enlarge(pieces, _complex(self._scaled(marks)).reshape(-1, MARKS))
        small = np.flatnonzero(rooms * scale < _ROOM)
        notes.about("Enlarged, to have room to play on", (pieces.names[n] for n in small))

    def _scaled(self, points: Points) -> Points:
        return np.column_stack([np.interp(points[:, i], *self._axes[i]) for i in (0, 1)])

    def source_of(self, spots: Points) -> Points:
        """Where these spots on the page lie in the land as it was given."""
        points = _complex(spots)
        for swelling in reversed(self._swellings):
            points = swelling.backwards(points)
        spots = _real(points)
        return np.column_stack([np.interp(spots[:, i], *self._axes[i][::-1]) for i in (0, 1)])

    def _enlarge(self, pieces: Pieces, borders: NDArray[Any]) -> None:
        """A little at a time, so that small neighbours grow together and keep their shapes."""
        for _ in range(_MOST_ROUNDS):
            centres, rooms = _rooms(self.outlines, pieces)
            lengths = np.abs(borders[:, :, None] - borders[:, None, :]).max(axis=(1, 2))
            sizes = np.concatenate([rooms, lengths / 2])
            wanted = np.repeat([_ROOM, _SHORTEST_BORDER / 2], [len(rooms), len(lengths)])
            small = (sizes > 0) & (sizes < wanted)
            if not small.any() or len(self._swellings) > _MOST_SWELLINGS:
                return
            outlines = shapely.segmentize(self.outlines, _STRIDE)
            places = np.concatenate([centres, borders.mean(axis=1)])[small]
            corners = _complex(shapely.get_coordinates(outlines))
            points = np.concatenate([places, borders.ravel(), corners])
            for index, (size, least) in enumerate(zip(sizes[small], wanted[small], strict=True)):
                growth = min(_STEP, 1.04 * least / size)
                gain = (growth**2 - 1) * (1 + _REACH**-2)
                self._swellings.append(_Swelling(points[index], (_REACH * size) ** 2, gain))
                points = self._swellings[-1].forwards(points)
            borders = points[len(places) : -len(corners)].reshape(-1, MARKS)
            self.outlines = shapely.set_coordinates(outlines, _real(points[-len(corners) :]))


def _complex(points: Points) -> NDArray[Any]:
    return points[:, 0] + 1j * points[:, 1]


def _real(points: NDArray[Any]) -> Points:
    return np.column_stack([points.real, points.imag])


def _rough(pieces: Pieces) -> Shapes:
    detail = np.minimum(pieces.gaps(), np.sqrt(shapely.area(pieces.shapes)) / 20)
    return np.asarray(shapely.simplify(pieces.shapes, detail / 2))


def _rooms(outlines: Shapes, pieces: Pieces) -> tuple[NDArray[Any], NDArray[Any]]:
    """For each Province, the centre and the half width of the largest ellipse that it holds."""
    squashed = shapely.transform(outlines, lambda points: points * _SQUASH)
    areas = shapely.area(squashed)
    centres, rooms = np.zeros((len(pieces.names), 2)), np.zeros(len(pieces.names))
    for index in np.argsort(-areas, kind="stable"):
        owner = pieces.owners[index]
        if areas[index] > 4 * rooms[owner] ** 2:
            radius = shapely.maximum_inscribed_circle(squashed[index], np.sqrt(areas[index]) / 150)
            if radius.length > rooms[owner]:
                centres[owner], rooms[owner] = radius.coords[0], radius.length
    return _complex(centres / _SQUASH), rooms


def _worth_drawing(pieces: Pieces, marks: Points, scale: float) -> NDArray[np.bool_]:
    areas = shapely.area(pieces.shapes)
    largest = np.zeros(len(pieces.names))
    np.maximum.at(largest, pieces.owners, areas)
    drawn = (areas * scale**2 >= _SMALLEST_ISLET) | (areas >= largest[pieces.owners] / 8)
    tree = shapely.STRtree(np.asarray(shapely.points(marks)))
    drawn[tree.query(pieces.shapes, "dwithin", pieces.gaps())[0]] = True
    return np.asarray(drawn)


def _axis(starts: NDArray[Any], ends: NDArray[Any], scale: float) -> tuple[Points, Points]:
    """Matching places along one axis of the land and of the page, with wide seas narrowed."""
    order = np.argsort(starts)
    starts, ends = starts[order], np.maximum.accumulate(ends[order])
    wide = (starts[1:] - ends[:-1]) * scale > _WIDEST_SEA
    margin = ends[-1] - starts[0]
    shores = np.column_stack([ends[:-1][wide], starts[1:][wide]]).ravel()
    given = np.concatenate([[starts[0] - margin], shores, [ends[-1] + margin]])
    lengths = np.diff(given) * scale
    lengths[1::2] = _WIDEST_SEA / max(1, np.sqrt(wide.sum() / 2))
    return given, np.concatenate([[0], lengths.cumsum()]) - margin * scale
