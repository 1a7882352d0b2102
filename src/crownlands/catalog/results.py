"""How a seat did in a finished scenario: whether it won, when, and with how many stars."""

from typing import Any, NamedTuple

from crownlands import catalog
from crownlands.core.game import Engine, Setup
from crownlands.core.metrics import DefaultMetrics, last_period

MOST_STARS = 3
GRACE = 2
"""A win that comes at most this many rounds after par has two stars."""


class Result(NamedTuple):
    """One seat's result, as endings, progress and the terminal all tell it."""

    won: bool
    lost: bool
    """Whether others won. A game that is not scored is neither won nor lost."""
    round: int
    """The round in which the game ended."""
    period: str
    """What the game calls a round: "round" or "month"."""
    stars: int
    """One to three for a win, and otherwise 0."""

    @property
    def told(self) -> str:
        """Such as "Won in round 4"."""
        verb = "Won" if self.won else "Lost" if self.lost else "Finished"
        counts_rounds = self.period != DefaultMetrics.PERIOD
        return f"{verb} in {self.period} {self.round}" if counts_rounds else verb


def result_of(setup: Setup, engine: Engine[Any], seat: str) -> Result | None:
    """None until the game is over. It reads nothing secret, so an imagined engine will do."""
    if engine.awaiting:
        return None
    metrics, winners = catalog.metrics(setup.game), engine.winners
    won, ended = seat in winners, last_period(metrics, engine)
    par = setup.scenario.par if setup.scenario else 0
    return Result(won, bool(winners) and not won, ended, metrics.PERIOD, _stars(ended, par) * won)


def _stars(ended: int, par: int) -> int:
    """With no par, every win has them all."""
    if not par or ended <= par:
        return MOST_STARS
    return 2 if ended <= par + GRACE else 1
