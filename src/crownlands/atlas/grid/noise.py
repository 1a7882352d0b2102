"""Smooth randomness for coasts and borders."""

from collections.abc import Callable
from functools import cache
from math import cos, sin, tau
from random import Random

from crownlands.atlas.grid.cells import Point, spot

GOLDEN_ANGLE = 2.39996


def wave_noise(
    rng: Random, longest: float, shortest: float, slope: float
) -> Callable[[int], float]:
    """A height for each cell: crossing waves of many lengths, each about as steep as `slope`."""
    waves = []
    length, angle = longest, rng.uniform(0, tau)
    while length >= shortest:
        pace = tau / length
        waves.append((pace * cos(angle), pace * sin(angle), rng.uniform(0, tau), slope / pace))
        length *= 0.84
        angle += GOLDEN_ANGLE + rng.uniform(-0.4, 0.4)

    @cache
    def height(cell: int) -> float:
        x, y = spot(cell)
        return sum([size * sin(x * across + y * down + lag) for across, down, lag, size in waves])

    return height


def jitter(rng: Random) -> Callable[[int], Point]:
    """Each cell's spot, a little jittered, so that a border halfway between two sites meanders."""
    across, down = wave_noise(rng, 170, 36, 0.24), wave_noise(rng, 170, 36, 0.24)

    @cache
    def jittered(cell: int) -> Point:
        x, y = spot(cell)
        return x + across(cell), y + down(cell)

    return jittered
