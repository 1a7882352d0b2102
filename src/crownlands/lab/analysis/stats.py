"""Confidence intervals, in constant memory and without NumPy. Tests check them against SciPy."""

from dataclasses import dataclass
from functools import lru_cache
from math import exp, inf, lgamma, log, sqrt
from statistics import NormalDist
from typing import NamedTuple

ALPHA = 0.05


class Estimate(NamedTuple):
    """A measured value, with the ends of its confidence interval."""

    value: float
    low: float
    high: float


def wilson(hits: float, trials: int, alpha: float = ALPHA) -> Estimate:
    """A share, with Wilson's score interval."""
    if not trials:
        return Estimate(0.0, 0.0, 1.0)
    z, share = NormalDist().inv_cdf(1 - alpha / 2), hits / trials
    centre = (share + z * z / (2 * trials)) / (1 + z * z / trials)
    spread = z * sqrt(max(0, share * (1 - share)) / trials + (z / (2 * trials)) ** 2)
    spread /= 1 + z * z / trials
    return Estimate(share, max(0.0, centre - spread), min(1.0, centre + spread))


@dataclass(slots=True)
class Sample:
    """Running sums of some values, from which their mean and its interval are found."""

    count: int = 0
    total: float = 0.0
    squares: float = 0.0
    nonzero: int = 0
    largest: float = 0.0

    def add(self, value: float) -> None:
        self.count += 1
        self.total += value
        self.squares += value * value
        self.nonzero += value != 0
        self.largest = max(self.largest, abs(value))

    def mean(self, alpha: float = ALPHA) -> Estimate:
        """The mean, with Student's interval."""
        return self._student(alpha, 0)

    def difference(self, alpha: float = ALPHA) -> Estimate:
        """The mean of paired differences. A few pairs that happen to agree have no variance, so
        Student's interval is widened as if two more had strayed by the largest difference."""
        return self._student(alpha, 2 * max(1, self.largest) ** 2)

    def _student(self, alpha: float, padding: float) -> Estimate:
        mean = self.total / max(1, self.count)
        if self.count < 2:
            return Estimate(mean, -inf, inf)
        variance = (max(0.0, self.squares - self.total * mean) + padding) / (self.count - 1)
        spread = t_critical(self.count - 1, alpha) * sqrt(variance / self.count)
        return Estimate(mean, mean - spread, mean + spread)

    def share(self, alpha: float = ALPHA) -> Estimate:
        """The mean of values from 0 to 1. If some lie between, the interval is on the wide side."""
        return wilson(self.total, self.count, alpha)


@lru_cache(maxsize=256)
def t_critical(freedom: int, alpha: float) -> float:
    """The value that Student's t exceeds, either way, with the chance `alpha`."""
    low, high = 0.0, 1.0
    for _ in range(60):
        middle = (low + high) / 2
        if _beta(freedom / 2, 0.5, middle) < alpha:
            low = middle
        else:
            high = middle
    return sqrt(freedom * (1 - high) / high)


def _beta(a: float, b: float, x: float) -> float:
    """The regularised incomplete beta function, by its continued fraction (DLMF 8.17.22)."""
    if x <= 0 or x >= 1:
        return float(x >= 1)
    if x > (a + 1) / (a + b + 2):
        return 1 - _beta(b, a, 1 - x)
    tail = 0.0
    for m in range(100, -1, -1):
        tail = -(a + m) * (a + b + m) * x / ((a + 2 * m) * (a + 2 * m + 1)) / (1 + tail)
        if m:
            tail = m * (b - m) * x / ((a + 2 * m - 1) * (a + 2 * m)) / (1 + tail)
    front = exp(lgamma(a + b) - lgamma(a) - lgamma(b) + a * log(x) + b * log(1 - x))
    return front / a / (1 + tail)
