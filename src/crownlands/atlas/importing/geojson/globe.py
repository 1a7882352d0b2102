"""Longitudes and latitudes: the date line, and the projection onto a flat page."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from crownlands.atlas.importing.geojson.features import Feature, Points

TURN = 360.0

_ROUNDING = 0.01  # by which real files overstep the poles and the date line
_WHOLE_WORLD = 300
_BERING_STRAIT = -169
_STEEPEST = 62  # the latitude beyond which a map that reaches further is stretched no more


def in_degrees(features: Sequence[Feature]) -> bool:
    points = np.concatenate([rings[0] for feature in features for rings in feature.polygons])
    return bool((np.abs(points).max(axis=0) <= (TURN + _ROUNDING, 90 + _ROUNDING)).all())


def across_date_line(polygons: Sequence[list[Points]]) -> list[list[Points]]:
    """The polygons, each moved by whole turns so that together they span the least longitude."""
    whole = [_unwrapped(rings) for rings in polygons]
    wests, easts = np.array([(rings[0][:, 0].min(), rings[0][:, 0].max()) for rings in whole]).T
    return [
        [ring + np.array([shift, 0]) for ring in rings] if shift else rings
        for rings, shift in zip(whole, _shifts(wests, easts), strict=True)
    ]


def _unwrapped(rings: list[Points]) -> list[Points]:
    """A polygon with no leaps from one side of the date line to the other."""
    whole: list[Points] = []
    for ring in map(_without_leaps, rings):
        points = ring
        if abs(ring[0, 0] - ring[-1, 0]) > TURN / 2:
            pole = np.copysign(90, ring[:, 1].mean())
            points = np.vstack([ring, [ring[-1, 0], pole], [ring[0, 0], pole], ring[0]])
            # Some programs write a polar land as a dot at the pole, with its coast for a hole.
            if whole and np.ptp(whole[0][:, 1]) < np.ptp(points[:, 1]):
                whole = []
        if whole:
            turns = np.ceil((whole[0][:, 0].min() - _ROUNDING - points[0, 0]) / TURN)
            points = points + np.array([turns * TURN, 0])
        whole.append(points)
    return whole


def _without_leaps(ring: Points) -> Points:
    """The ring with each step taken the short way round. One round a pole then ends a turn away."""
    steps = np.diff(ring[:, 0], prepend=ring[0, 0])
    leaps = np.sign(steps) * (np.abs(steps) > TURN / 2)
    if not leaps.any():
        return ring
    # A step from -180 to 180 is the top or bottom of a band round the world, unless the ring is
    # only pausing on the date line on its way across.
    if not _ROUNDING < np.ptp(ring[:, 0] - TURN * leaps.cumsum()) < _WHOLE_WORLD:
        leaps[np.abs(steps) > TURN - _ROUNDING] = 0
    return np.column_stack([ring[:, 0] - TURN * leaps.cumsum(), ring[:, 1]])


def _shifts(wests: NDArray[np.float64], easts: NDArray[np.float64]) -> NDArray[np.float64]:
    shifts = -TURN * np.floor((wests + TURN / 2) / TURN)
    order = np.argsort(wests + shifts)
    starts, ends = (wests + shifts)[order], (easts + shifts)[order]
    # The map could begin at any polygon, with all those before it moved round to the east.
    moved = np.concatenate([[-np.inf], np.maximum.accumulate(ends)[:-1] + TURN])
    spans = np.maximum(moved, ends.max()) - starts
    if spans.min() > _WHOLE_WORLD:
        return -TURN * np.floor(((wests + easts) / 2 - _BERING_STRAIT) / TURN)
    shifts[order[: spans.argmin()]] += TURN
    return shifts


def mercator(points: Points, middle: float) -> Points:
    """Mercator's projection, which keeps shapes, and has north at the top everywhere.

    `middle` is the latitude of the middle of the map.
    """
    steepest = np.radians(min(85, max(_STEEPEST, abs(middle) + 10)))
    latitudes = np.radians(points[:, 1])
    within = np.clip(latitudes, -steepest, steepest)
    north = np.arcsinh(np.tan(within)) + (latitudes - within) / np.cos(steepest)
    return np.column_stack([points[:, 0], np.degrees(north)])
