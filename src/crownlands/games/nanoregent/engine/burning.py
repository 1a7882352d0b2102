"""The burn queue (N3.5), and prices paid from it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from crownlands.games.nanoregent.engine.ruleset import Rules
from crownlands.games.nanoregent.engine.state import Points

Queue = list[tuple[str, int]]
"""Runs of points, in the order in which they burn."""

_LAST = ("resources", "cities", "territory")


def _any_pool(pool: str) -> bool:
    return True


class PricePart(NamedTuple):
    """Part of a price. The parts of one price accept no pool in common."""

    points: int
    accepts: Callable[[str], bool] = _any_pool
    separate: bool = False
    """Whether each point must come from a different pool."""
    what: str = "point"


Price = Sequence[PricePart]
"""What something burns, as the parts that make it up."""


def total(price: Price) -> int:
    """How many points a price burns."""
    return sum([part.points for part in price])


def fewest_points(price: Price) -> int:
    """The smallest edict or defence with this price. Even a free one needs a point (N3.2)."""
    return max(1, total(price))


def defence_price(rules: Rules) -> Price:
    """What opposing an edict burns (N4.5)."""
    return [PricePart(rules.price.oppose)]


def withdrawal_price(rules: Rules) -> Price:
    """What a withdrawn or lapsed edict burns (N4.6)."""
    return [PricePart(rules.price.withdraw)]


def chosen(points: Mapping[str, int], burn: Iterable[str]) -> list[str]:
    """The `burn` entries that are not skipped."""
    left = dict(points)
    kept = []
    for pool in burn:
        if left.get(pool):
            left[pool] -= 1
            kept.append(pool)
    return kept


def queue(rules: Rules, points: Mapping[str, int], burn: Iterable[str]) -> Queue:
    """The order in which these points burn."""
    first = chosen(points, burn)
    left = dict(points)
    for pool in first:
        left[pool] -= 1
    order = [*sorted(pool for pool in points if ":" in pool), *rules.setup.stats, *_LAST]
    return [(pool, 1) for pool in first] + [(pool, left[pool]) for pool in order if left.get(pool)]


def paid(runs: Queue, price: Price) -> Points:
    """What the price burns. A queue that is too short burns all it can."""
    burned: Points = {}
    for part in price:
        due = part.points
        for pool, count in runs:
            if due and part.accepts(pool) and not (part.separate and pool in burned):
                taken = 1 if part.separate else min(due, count)
                burned[pool] = burned.get(pool, 0) + taken
                due -= taken
    return burned


def lacking(points: Mapping[str, int], price: Price) -> int:
    """How many more points it would take to pay the price."""
    short = 0
    for part in price:
        due = part.points
        for pool, count in points.items():
            if due <= 0:
                break
            if count and part.accepts(pool):
                due -= 1 if part.separate else count
        if due > 0:
            short += due
    return short
