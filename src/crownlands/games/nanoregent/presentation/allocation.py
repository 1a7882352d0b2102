"""One edict's or defence's points, as a player adds them and takes them away."""

from collections.abc import Iterable, Sequence

from crownlands.core.shapes import Json
from crownlands.games.nanoregent.engine import burning, declaring, pools
from crownlands.games.nanoregent.engine.burning import Price
from crownlands.games.nanoregent.engine.state import Points, State
from crownlands.games.nanoregent.presentation.allocator import cheapest_first, padded, payment

MOST_CHOSEN = 100
"""The most points of one pool that a player may mark to burn first, to keep a move short."""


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
        """The available pools, but for rivals' Aspects and the world's."""

    @property
    def fields(self) -> Json:
        """As a move has them."""
        return {"points": self.points, **({"burn": self.burn} if self.burn else {})}

    def taken_from(self, order: Iterable[str], total: int) -> Points:
        """Up to so many points, from these pools in turn."""
        return padded(
            self.state, {}, list(filter(self.available.get, order)), self.available, total
        )

    def suggested(self, price: Price, total: int) -> Points:
        """The seat's cheapest points that pay the price, made up to the total without Holdings.

        It is empty if they cannot pay.
        """
        own = {pool: self.available[pool] for pool in self.own}
        order = cheapest_first(self.state, self.seat, own)
        paid = payment(self.state, order, own, price)
        spare = [pool for pool in order if pool not in self.state.holdings]
        return padded(self.state, paid, spare, own, total) if paid else {}

    def burning_first(self, pool: str, count: int) -> list[str]:
        """The `burn` field with so many of a pool at its head, or none if it has too few."""
        first = [pool] * count if count <= min(self.points[pool], MOST_CHOSEN) else []
        return first + [other for other in self.burn if other != pool]
