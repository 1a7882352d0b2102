"""Fits the weights of any game's `standing` to who won in bot playtests.

A seat's chance of winning is taken to be the softmax of its weighted features (a conditional
logit). The weights that best predict the winners are found by Newton's method.
"""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, Protocol, runtime_checkable

from crownlands import catalog
from crownlands.core.errors import InvalidRecord
from crownlands.core.game import Game
from crownlands.core.support.extras import need
from crownlands.lab.run.playing import GameResult

RIDGE = 2.0
"""How strongly each weight is pulled to the value in use. It keeps features that move together
from cancelling out, and leaves alone a weight on which the games have no bearing."""
MAX_STEPS = 50
BANDS = 5


@runtime_checkable
class FittableMetrics(Protocol):
    """What a game's `metrics` module adds so that its `standing` can be fitted."""

    STANDING_WEIGHTS: Any
    """A named tuple of floats."""

    def features(self, engine: Any) -> dict[str, Sequence[float]]:
        """For each seat still in the game, the numbers that the weights multiply.

        It is empty where `standing` does not use the weights, as before play begins.
        """


class CalibrationBand(NamedTuple):
    """The seats that were given a like chance of winning, and how often they did win."""

    seats: int
    predicted: float
    won: float


class StandingFitter:
    """Holds the turns of finished games, with who won, and fits or tests weights against them."""

    def __init__(self, game: Game, results: Iterable[GameResult]) -> None:
        """Raises MissingExtra or InvalidRecord."""
        np = self._np = need("numpy", "tune", "Fitting")
        metrics = catalog.metrics(game)
        if not isinstance(metrics, FittableMetrics):
            raise InvalidRecord(f"{game.title} has no features from which to fit a standing.")
        self.in_use: dict[str, float] = metrics.STANDING_WEIGHTS._asdict()
        features: list[Sequence[float]] = []
        wins, turn_of = [], []
        self.turns = 0
        for result in results:
            if not any(result.wins):
                continue
            won = dict(zip(result.record["seats"], result.wins, strict=True))
            for by_seat in filter(None, map(metrics.features, result.turns())):
                features += by_seat.values()
                wins += [won[seat] for seat in by_seat]
                turn_of += [self.turns] * len(by_seat)
                self.turns += 1
        if not self.turns:
            raise InvalidRecord("No game had a winner, so there is nothing to fit.")
        # Each array has a row for each seat at each turn.
        self._features, self._wins = np.array(features, float), np.array(wins)
        self._turn_of = np.array(turn_of)
        self._firsts = np.searchsorted(self._turn_of, range(self.turns))

    def fit(self) -> dict[str, float]:
        """The weights that best predict who won."""
        np, features = self._np, self._features
        in_use = np.array(list(self.in_use.values()))
        # From zero, Newton's steps do not overshoot as they can from a poor first guess.
        weights = np.zeros(len(in_use))
        for _ in range(MAX_STEPS):
            chances = self._chances(weights)
            apart = features - self._by_turn(np.add, features * chances[:, None])
            slope = self._wins @ apart - RIDGE * (weights - in_use)
            curve = (apart.T * chances) @ apart + RIDGE * np.eye(len(weights))
            step = np.linalg.solve(curve, slope)
            weights += step
            if abs(step).max() < 1e-6:
                break
        return dict(zip(self.in_use, weights.tolist(), strict=True))

    def log_loss(self, weights: dict[str, float]) -> float:
        """How surprising the winners are under these weights, on average. Less is better."""
        chances = self._chances(list(weights.values()))
        return float(-self._wins @ self._np.log(chances + 1e-12) / self.turns)

    def calibration(self) -> list[CalibrationBand]:
        """How well the weights in use foretold these games, from the least chances up."""
        chances = self._chances(list(self.in_use.values()))
        band_of = (chances * BANDS).astype(int).clip(max=BANDS - 1)
        return [
            CalibrationBand(int(rows.sum()), chances[rows].mean(), self._wins[rows].mean())
            for rows in (band_of == band for band in range(BANDS))
            if rows.any()
        ]

    def _chances(self, weights: Any) -> Any:
        np, scores = self._np, self._features @ weights
        odds = np.exp(scores - self._by_turn(np.maximum, scores))
        return odds / self._by_turn(np.add, odds)

    def _by_turn(self, combine: Any, rows: Any) -> Any:
        """For each row, the sum or the greatest of its turn's rows."""
        return combine.reduceat(rows, self._firsts)[self._turn_of]
