"""Choosing the points behind an edict or a defence, for pages, terminals and bots alike."""

from collections.abc import Iterable, Sequence

from crownlands.core.shapes import Json
from crownlands.games.nanoregent.engine import burning, declaring, pools
from crownlands.games.nanoregent.engine.burning import Price
from crownlands.games.nanoregent.engine.state import Points, State

MOST_CHOSEN = 100
"""The most points of one pool that a player may mark to burn first, to keep a move short."""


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


def reserve(state: State, seat: str, spent: Points) -> int:
    """The Stat points that a seat has left to defend with, once its edicts have `spent` theirs."""
    stats = state.countries[seat].stats
    return sum(max(0, held - spent.get(stat, 0)) for stat, held in stats.items())


class Allocation:
    """The points that a player has put behind one edict or defence, and those they could add."""

    def __init__(
        self, state: State, seat: str, available: Points, points: Points, burn: Sequence[str] = ()
    ) -> None:
        """`available` is all that it may draw on. `burn` entries that have no point are dropped."""
        self.state, self.seat, self.available, self.points = state, seat, available, points
        self.burn = burning.chosen(points, burn)
        self.total = sum(points.values())
        self.most = declaring.most_points(state.rules, sum(available.values()))
        full = self.total >= declaring.most_points(state.rules)
        left = {pool: held - points.get(pool, 0) for pool, held in available.items()}
        self.free = {pool: count for pool, count in left.items() if count > 0 and not full}
        """What may still be added."""
        self.own = [pool for pool in available if pools.holder_of(pool) in (None, seat)]
        """The available pools, but for rivals' Aspects."""

    @property
    def fields(self) -> Json:
        """As a move has them."""
        return {"points": self.points, **({"burn": self.burn} if self.burn else {})}

    def taken_from(self, order: Iterable[str], total: int) -> Points:
        """Up to so many points, from these pools in turn."""
        return padded(self.state, {}, filter(self.available.get, order), self.available, total)

    def suggested(self, price: Price, total: int) -> Points:
        """The seat's cheapest points that pay the price, made up to the total without Holdings.

        It is empty if they cannot pay.
        """
        own = {pool: self.available[pool] for pool in self.own}
        order = cheapest_first(self.state, self.seat, own)
        paid = payment(self.state, order, own, price)
        spare = (pool for pool in order if pool not in self.state.holdings)
        return padded(self.state, paid, spare, own, total) if paid else {}

    def burning_first(self, pool: str, count: int) -> list[str]:
        """The `burn` field with so many of a pool at its head, or none if it has too few."""
        first = [pool] * count if count <= min(self.points[pool], MOST_CHOSEN) else []
        return first + [other for other in self.burn if other != pool]
