"""A bot sees only what its seat may see."""

from random import Random

from crownlands.core.match import Seen
from crownlands.core.shapes import Json


class NormalBot:
    """Bids the lot's share of what is still to be sold."""

    def __init__(self, seed: int | None = None) -> None:
        self._luck = Random(seed)

    def choose(self, seen: Seen) -> Json:
        view, rules = seen.view, seen.rules
        to_come = (rules["lots"] - view["sold"] - 1) * (rules["die"] + 1) / 2
        share = view["worth"] / (view["worth"] + to_come)
        coins = int(view["purses"][seen.seat] * share + self._luck.random())
        return {"by": seen.seat, "do": "bid", "coins": coins}
