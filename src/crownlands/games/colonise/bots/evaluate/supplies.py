"""How a realm's stock will grow, and how to buy what it lacks."""

from math import pow
from typing import Final, final

from crownlands.games.colonise.engine import formulas
from crownlands.games.colonise.engine.moves import MAX_COUNT
from crownlands.games.colonise.engine.ruleset import Rules
from crownlands.games.colonise.engine.state import Counts, State

_MOST_PURCHASES: Final = 50
"""For one cost. Prices that branch could otherwise ask for millions."""


@final
class Fortune:
    """What the die does to a realm's stock, by resource."""

    def __init__(self, rules: Rules) -> None:
        self.gains = dict.fromkeys(rules.start, 0.0)
        """What good fortune brings in an average turn."""
        self.losses = dict.fromkeys(rules.start, 0.0)
        """The share that problems take in an average turn."""
        self.worst = dict.fromkeys(rules.start, 0.0)
        """The share that the worst face takes."""
        for problems in rules.problems_by_face.values():
            for name in rules.start:
                kept = 1.0
                for problem in problems:
                    self.gains[name] += rules.problems[problem].gain.get(name, 0) / rules.game.die
                    if one_in := rules.problems[problem].lose_one_in.get(name, 0):
                        kept *= 1 - 1 / one_in
                self.losses[name] += (1 - kept) / rules.game.die
                self.worst[name] = max(self.worst[name], 1 - kept)

    def after(self, name: str, held: int, income: int, turns: int) -> float:
        """How much of a resource to expect in so many turns. A debt is below 0."""
        flow, loss = income + self.gains[name], self.losses[name]
        if not loss:
            return held + flow * turns
        kept = pow(1 - loss, float(turns))
        return held * kept + flow * (1 - kept) / loss


def shopping(state: State, seat: str, left: Counts, cost: Counts) -> list[tuple[str, int]] | None:
    """The purchases, in order, that bring every amount of `left` up to 0, or None if none would.

    `left` is the stock less some multiple of the cost. It becomes what remains once all is paid.
    """
    purchases: list[tuple[str, int]] = []
    for name in cost:
        if left[name] < 0 and not _procure(state, seat, left, name, [], purchases):
            return None
    return purchases


def _procure(
    state: State,
    seat: str,
    left: Counts,
    name: str,
    awaited: list[str],
    purchases: list[tuple[str, int]],
) -> bool:
    """Buy what is short of a resource, after any of its price that must itself be bought."""
    short = -left[name]
    if name not in state.tables.prices or name in awaited or short > MAX_COUNT:
        return False
    left[name] = 0
    for money, price in formulas.price(state, seat, name).items():
        if price:
            left[money] -= price * short
            if left[money] < 0 and not _procure(
                state, seat, left, money, [*awaited, name], purchases
            ):
                return False
    purchases.append((name, short))
    return len(purchases) <= _MOST_PURCHASES
