"""Drawing lots. Each draw is the one that `random.Random` would make, in a fraction of the time."""

from random import Random
from typing import TypeVar

T = TypeVar("T")


def below(rng: Random, count: int) -> int:
    """A whole number from 0 up to, but not including, the count."""
    if count < 1:
        raise ValueError("There is nothing to draw from.")
    bits = count.bit_length()
    while (drawn := rng.getrandbits(bits)) >= count:
        pass
    return drawn


def between(rng: Random, least: int, most: int) -> int:
    """A whole number from the least to the most, both included."""
    return least + below(rng, most - least + 1)


def choice(rng: Random, among: list[T]) -> T:
    return among[below(rng, len(among))]


def shuffled(rng: Random, among: list[T]) -> list[T]:
    """All of them, in the order of drawing."""
    return _drawn(rng, among, len(among))


def half(rng: Random, among: list[T]) -> list[T]:
    """Half of them, rounded up, in the order of drawing."""
    return _drawn(rng, among, (len(among) + 1) // 2)


def _drawn(rng: Random, among: list[T], count: int) -> list[T]:
    left, drawn = among.copy(), []
    for size in range(len(left), len(left) - count, -1):
        index = below(rng, size)
        drawn.append(left[index])
        left[index] = left[size - 1]
    return drawn
