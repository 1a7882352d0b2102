"""Elo ratings with intervals, from the results of games between pairs of bots.

The model is Bradley and Terry's: a seat's chance is its bot's share of the strength at the table.
A weak prior keeps ratings finite when a bot wins or loses every game. Intervals follow the profile
of the posterior, so after such a sweep they reach much further out than in.
"""

from collections.abc import Iterable, Mapping, Sequence
from math import exp, log, log1p, sqrt
from operator import mul
from statistics import NormalDist
from typing import NamedTuple

from crownlands.lab.analysis.stats import ALPHA, Estimate

AVERAGE = 1500
ELO = 400 / log(10)
"""Points of rating for each unit of log strength."""
SPREAD = 1000
"""The prior's standard deviation, in points. It is about that of the ladder from random to hard."""

_PRECISION = (ELO / SPREAD) ** 2
_DROP = NormalDist().inv_cdf(1 - ALPHA / 2) ** 2 / 2
"""How far the log posterior falls from its top to either end of an interval."""
_CLOSE = 1e-5
_MOST_STEPS = 100

Vector = list[float]


class Outcome(NamedTuple):
    """How `bot` did in some games against `rival`."""

    bot: str
    rival: str
    wins: float
    games: int
    odds: float = 1.0
    """How many seats or teams it held for each of its rival's."""


class Ratings:
    """The ratings that best explain some outcomes. Their mean is AVERAGE."""

    def __init__(self, outcomes: Iterable[Outcome]) -> None:
        played = [each for each in outcomes if each.games]
        self._names = sorted({name for each in played for name in (each.bot, each.rival)})
        at = self._names.index
        self._terms = [(at(a), at(b), wins, games, log(odds)) for a, b, wins, games, odds in played]
        self._best = self._climb([0.0] * len(self._names))

    def ranked(self) -> list[str]:
        """The bots that have played, the strongest first."""
        strength = dict(zip(self._names, self._best, strict=True))
        return sorted(self._names, key=lambda name: -round(strength[name], 6))

    def of(self, bot: str) -> Estimate:
        share = 1 / len(self._names)
        above = self._estimate({name: (name == bot) - share for name in self._names})
        return Estimate(*(AVERAGE + points for points in above))

    def gap(self, bot: str, other: str) -> Estimate:
        """How far one is above another. This is free of the doubt about where the mean lies."""
        return self._estimate({bot: 1, other: -1})

    def _estimate(self, weights: Mapping[str, float]) -> Estimate:
        """A weighted sum of the ratings."""
        contrast = [weights.get(name, 0.0) for name in self._names]
        ends = (self._end(contrast, side) for side in (-1, 1))
        return Estimate(*(ELO * each for each in (_dot(contrast, self._best), *ends)))

    def _end(self, contrast: Vector, side: int) -> float:
        """One end of the sum's interval, by Newton's method on its profile, which is concave."""
        point, floor = self._best, self._height(self._best) - _DROP
        [along] = _solve(self._slopes(point)[1], contrast)
        shift = side * sqrt(2 * _DROP * _dot(contrast, along))
        for _ in range(_MOST_STEPS):
            point = self._climb(_moved(point, along, shift / _dot(contrast, along)), contrast)
            gradient, curvature = self._slopes(point)
            [along] = _solve(curvature, contrast)
            shift = (floor - self._height(point)) * _dot(contrast, along) / _dot(gradient, along)
            if abs(shift) < _CLOSE:
                break
        return _dot(contrast, point)

    def _climb(self, point: Vector, fixed: Vector | None = None) -> Vector:
        """The posterior's top, or its highest point at which the `fixed` sum is as at `point`."""
        for _ in range(_MOST_STEPS):
            gradient, curvature = self._slopes(point)
            if fixed is None:
                [step] = _solve(curvature, gradient)
            else:
                step, along = _solve(curvature, gradient, fixed)
                step = _moved(step, along, -_dot(fixed, step) / _dot(fixed, along))
            longest, size, height = max(map(abs, step), default=0.0), 1.0, self._height(point)
            # Far from the top a whole step can overshoot.
            while size * longest > _CLOSE and self._height(_moved(point, step, size)) < height:
                size /= 2
            point = _moved(point, step, size)
            if size * longest <= _CLOSE:
                break
        return point

    def _height(self, point: Vector) -> float:
        """The log of the posterior, but for a constant."""
        height = -_PRECISION * _dot(point, point) / 2
        for bot, rival, wins, games, head_start in self._terms:
            lead = point[bot] - point[rival] + head_start
            height += wins * lead - games * _log_sum(lead)
        return height

    def _slopes(self, point: Vector) -> tuple[Vector, list[Vector]]:
        """The height's gradient, and the negative of its Hessian."""
        indexes = range(len(point))
        gradient = [-_PRECISION * each for each in point]
        curvature = [[_PRECISION * (i == j) for j in indexes] for i in indexes]
        for bot, rival, wins, games, head_start in self._terms:
            lead = point[bot] - point[rival] + head_start
            chance = exp(lead - _log_sum(lead))
            for one, other, sign in ((bot, rival, 1), (rival, bot, -1)):
                gradient[one] += sign * (wins - games * chance)
                curvature[one][one] += games * chance * (1 - chance)
                curvature[one][other] -= games * chance * (1 - chance)
        return gradient, curvature


def _log_sum(lead: float) -> float:
    """log(1 + exp(lead)), which cannot overflow."""
    return max(lead, 0) + log1p(exp(-abs(lead)))


def _dot(a: Sequence[float], b: Sequence[float]) -> float:
    return float(sum(map(mul, a, b)))


def _moved(point: Vector, direction: Vector, size: float) -> Vector:
    return [each + size * step for each, step in zip(point, direction, strict=True)]


def _solve(matrix: list[Vector], *targets: Vector) -> list[Vector]:
    """For each target, the x for which matrix · x is that target. It is positive definite."""
    rows = [[*row, *(target[n] for target in targets)] for n, row in enumerate(matrix)]
    for n in range(len(rows)):
        pivot = [each / rows[n][n] for each in rows[n]]
        rows = [pivot if m == n else _moved(row, pivot, -row[n]) for m, row in enumerate(rows)]
    return [[row[len(rows) + n] for row in rows] for n in range(len(targets))]
