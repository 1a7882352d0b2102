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
    for ring in rings:
        steps = np.diff(ring[:, 0])
        leaps = np.abs(steps) > TURN / 2
        # An edge from -180 to 180 is the top or bottom of a band round the world, unless the ring
        # is only pausing on the date line on its way across.
        edges = np.abs(np.abs(steps) - TURN) < _ROUNDING
        across = leaps.any() and np.sign(steps[leaps]).sum() == 0
        if not (across and np.ptp(ring[:, 0] % TURN) > _ROUNDING and _narrow(ring, steps, leaps)):
            leaps &= ~edges
        points = ring
        if leaps.any():
            points = ring.copy()
            points[1:, 0] -= TURN * np.cumsum(np.sign(steps) * leaps)
            if abs(points[0, 0] - points[-1, 0]) > TURN / 2:
                pole = np.copysign(90, points[:, 1].mean())
                points = np.vstack([points, [points[-1, 0], pole], [points[0, 0], pole]])
                # Some programs write a polar land as a dot at the pole, with its coast for a hole.
                if whole and np.ptp(whole[0][:, 1]) < np.ptp(points[:, 1]):
                    whole = []
            points = np.vstack([points, points[0]])
        if whole and (turns := np.ceil((whole[0][:, 0].min() - points[0, 0]) / TURN - 1e-9)):
            points = points + np.array([turns * TURN, 0])
        whole.append(points)
    return whole


def _narrow(ring: Points, steps: NDArray[np.float64], leaps: NDArray[np.bool_]) -> bool:
    longitudes = ring[1:, 0] - TURN * np.cumsum(np.sign(steps) * leaps)
    return bool(np.ptp(longitudes) < _WHOLE_WORLD)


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
