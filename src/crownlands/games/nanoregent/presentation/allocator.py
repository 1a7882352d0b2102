"""Choosing the points behind an edict or a defence, for pages, terminals and bots alike."""

from collections.abc import Iterable

from crownlands.games.nanoregent.engine import burning, declaring, pools
from crownlands.games.nanoregent.engine.burning import Price
from crownlands.games.nanoregent.engine.state import Points, State


def cheapest_first(state: State, seat: str, free: Points) -> list[str]:
    """The pools in the order in which a seat would rather burn them.

    That is rivals' Aspects, its own, Stats, then Holdings; and among equals, the largest pool.
    """

    def rank(pool: str) -> tuple[int, int]:
        if holder := pools.holder_of(pool):
            return holder == seat, -free[pool]
        if pool in state.holdings:
            return 3 + ("resources", "territory", "cities").index(pool), 0
        return 2, -free[pool]

    return sorted(free, key=rank)


def payment(state: State, order: Iterable[str], free: Points, price: Price) -> Points | None:
    """The first points in this order that pay the price, if it can be paid."""
    if not declaring.affordable(state, free, price):
        return None
    queue = [(pool, free[pool]) for pool in order]
    # Even what costs nothing needs a point behind it (N3.2).
    return burning.paid(queue, price) or {queue[0][0]: 1}


def padded(state: State, points: Points, order: Iterable[str], free: Points, total: int) -> Points:
    """The points, made up to the total as far as the pools and the ruleset allow."""
    wanted = declaring.most_points(state.rules, total) - sum(points.values())
    points = dict(points)
    for pool in order:
        if (more := min(wanted, free[pool] - points.get(pool, 0))) > 0:
            points[pool] = points.get(pool, 0) + more
            wanted -= more
    return points


def burn_list(points: Points) -> list[str]:
    """The `burn` field that burns these points first."""
    return [pool for pool, count in points.items() for _ in range(count)]
