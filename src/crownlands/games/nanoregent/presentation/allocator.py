"""Choosing the points behind an edict or a defence, for pages, terminals and bots alike."""

from typing import Final

from crownlands.games.nanoregent.engine import burning, declaring, pools
from crownlands.games.nanoregent.engine.burning import Price
from crownlands.games.nanoregent.engine.state import Points, State

_HOLDINGS: Final = ("resources", "territory", "cities")


def cheapest_first(state: State, seat: str, free: Points) -> list[str]:
    """The pools in the order in which a seat would rather burn them.

    That is others' Aspects, its own, Stats, then Holdings; and among equals, the largest pool.
    """
    ranked: list[tuple[int, int, int, str]] = []
    for pool, count in free.items():
        if ":" in pool:
            ranked.append((int(pools.holder_of(pool) == seat), -count, len(ranked), pool))
        elif pool in state.holdings:
            ranked.append((3 + _HOLDINGS.index(pool), 0, 0, pool))
        else:
            ranked.append((2, -count, len(ranked), pool))
    ranked.sort()
    return [each[-1] for each in ranked]


def payment(state: State, order: list[str], free: Points, price: Price) -> Points | None:
    """The first points in this order that pay the price, if it can be paid."""
    if not declaring.affordable(state, free, price):
        return None
    queue = [(pool, free[pool]) for pool in order]
    # Even what costs nothing needs a point behind it (N3.2).
    return burning.paid(queue, price) or {queue[0][0]: 1}


def padded(state: State, points: Points, order: list[str], free: Points, total: int) -> Points:
    """The points, made up to the total as far as the pools and the ruleset allow."""
    wanted = declaring.most_points(state.rules, total) - sum(points.values())
    points = points.copy()
    for pool in order:
        if wanted <= 0:
            break
        if (more := min(wanted, free[pool] - points.get(pool, 0))) > 0:
            points[pool] = points.get(pool, 0) + more
            wanted -= more
    return points


def burn_list(points: Points) -> list[str]:
    """The `burn` field that burns these points first."""
    return [pool for pool, count in points.items() for _ in range(count)]


def reserve(state: State, seat: str, spent: Points) -> int:
    """The Stat points that a seat has left to defend with, once its edicts have `spent` theirs."""
    stats = state.countries[seat].stats
    return sum(max(0, held - spent.get(stat, 0)) for stat, held in stats.items())
