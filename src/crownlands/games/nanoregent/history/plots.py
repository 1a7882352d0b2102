"""Where lands lie: plots on a honeycomb that grows outwards from the middle of one island."""

from cmath import rect
from collections.abc import Collection, Iterator
from itertools import count
from math import pi, sqrt, tau
from zlib import crc32

Plot = tuple[int, int]
"""Steps to the east and to the south-east of the middle."""

MIDDLE: Plot = (0, 0)
STEPS: tuple[Plot, ...] = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))
"""Clockwise from the east."""

_STRETCH = 1.2  # a page is wider than it is tall


def point(plot: Plot) -> complex:
    """The middle of a plot, where 1 is the distance to its neighbours."""
    return complex(plot[0] + plot[1] / 2, plot[1] * sqrt(3) / 2)


def gap(one: Plot, other: Plot) -> float:
    # Rounded, so that every machine breaks ties alike.
    return round(abs(point(one) - point(other)), 6)


def neighbours(plot: Plot) -> list[Plot]:
    return [(plot[0] + east, plot[1] + south) for east, south in STEPS]


def home(index: int, seats: int, taken: Collection[Plot]) -> Plot:
    """A seat's first plot. The seats lie clockwise round the middle, from the north-west."""
    spot = rect(0.75 + 0.25 * seats, tau * index / seats - pi * (1 if seats == 2 else 0.8))
    south = round(spot.imag / _STRETCH * 2 / sqrt(3))
    return _nearest_free((round(spot.real * _STRETCH - south / 2), south), taken)


def next_to(held: Collection[Plot], home: Plot, taken: Collection[Plot]) -> Plot:
    """The free plot into which a country grows: beside its own, near its home, and inland."""
    beside = {plot for each in held for plot in neighbours(each) if plot not in taken}
    if not beside:
        return _nearest_free(home, taken)
    return min(beside, key=lambda plot: (_remoteness(plot, home), plot))


def _remoteness(plot: Plot, home: Plot) -> float:
    whim = crc32(repr(plot).encode()) % 100 / 250
    return round(gap(plot, home) + 0.7 * gap(plot, MIDDLE) + whim, 6)


def _nearest_free(centre: Plot, taken: Collection[Plot]) -> Plot:
    rings = ([p for p in _ring(centre, radius) if p not in taken] for radius in count())
    return min(next(filter(None, rings)), key=lambda plot: (_remoteness(plot, centre), plot))


def _ring(centre: Plot, radius: int) -> Iterator[Plot]:
    east, south = centre[0], centre[1] - radius
    for across, down in STEPS:
        for _ in range(max(1, radius)):
            yield east, south
            if radius:
                east, south = east + across, south + down
