"""The burn queue (N3.5), and prices paid from it."""

from collections.abc import Callable, Iterable
from typing import Final, final

from mypy_extensions import mypyc_attr

from crownlands.games.nanoregent.engine.ruleset import Rules
from crownlands.games.nanoregent.engine.state import Points

Queue = list[tuple[str, int]]
"""Runs of points, in the order in which they burn."""

_LAST: Final = ["resources", "cities", "territory"]


@final
@mypyc_attr(serializable=True)
class PricePart:
    """Part of a price. The parts of one price accept no pool in common."""

    def __init__(
        self,
        points: int,
        accepts: Callable[[str], bool] | None = None,
        separate: bool = False,
        what: str = "point",
    ) -> None:
        self.points = points
        self.accepts = accepts
        """Whether a pool can pay it. With None, any can."""
        self.separate = separate
        """Whether each point must come from a different pool."""
        self.what = what


Price = list[PricePart]
"""What something burns, as the parts that make it up."""


def total(price: Price) -> int:
    """How many points a price burns."""
    points = 0
    for part in price:
        points += part.points
    return points


def fewest_points(price: Price) -> int:
    """The smallest edict or defence with this price. Even a free one needs a point (N3.2)."""
    return max(1, total(price))


def defence_price(rules: Rules) -> Price:
    """What opposing an edict burns (N4.5)."""
    return [PricePart(rules.price.oppose)]


def withdrawal_price(rules: Rules) -> Price:
    """What a withdrawn or lapsed edict burns (N4.6)."""
    return [PricePart(rules.price.withdraw)]


def chosen(points: Points, burn: Iterable[str]) -> list[str]:
    """The `burn` entries that are not skipped."""
    left = dict(points)
    kept = []
    for pool in burn:
        if left.get(pool):
            left[pool] -= 1
            kept.append(pool)
    return kept


def queue(rules: Rules, points: Points, burn: list[str]) -> Queue:
    """The order in which these points burn."""
    runs, left = [], points.copy()
    for pool in chosen(points, burn) if burn else burn:
        runs.append((pool, 1))
        left[pool] -= 1
    aspects = [pool for pool in points if ":" in pool]
    aspects.sort()
    if rules.aspects.world:
        aspects.sort(key=_held_by_a_seat)
    for pool in aspects + rules.setup.stats + _LAST:
        if left.get(pool):
            runs.append((pool, left[pool]))
    return runs


def _held_by_a_seat(pool: str) -> bool:
    """The world's Aspects burn before every seat's (N16.1)."""
    return not pool.startswith(":")


def paid(runs: Queue, price: Price) -> Points:
    """What the price burns. A queue that is too short burns all it can."""
    burned: Points = {}
    for part in price:
        due, accepts = part.points, part.accepts
        for pool, count in runs:
            if not due:
                break
            if (accepts is None or accepts(pool)) and not (part.separate and pool in burned):
                taken = 1 if part.separate else min(due, count)
                burned[pool] = burned.get(pool, 0) + taken
                due -= taken
    return burned


def lacking(points: Points, price: Price) -> int:
    """How many more points it would take to pay the price."""
    short = 0
    for part in price:
        due, accepts = part.points, part.accepts
        for pool, count in points.items():
            if count and (accepts is None or accepts(pool)):
                due -= 1 if part.separate else count
                if due <= 0:
                    break
        if due > 0:
            short += due
    return short
