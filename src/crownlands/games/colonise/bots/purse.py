"""What resources are worth to a realm, and how to pay for things."""

from collections.abc import Mapping

from crownlands.games.colonise.bots.plan import Plan
from crownlands.games.colonise.engine import economy
from crownlands.games.colonise.engine.moves import MAX_COUNT, Buy
from crownlands.games.colonise.engine.ruleset import Rules
from crownlands.games.colonise.engine.state import Counts, add

_UNITS_SHARE = 0.75
"""Of all that a realm spends, roughly the part that goes on units."""
_STOCK_LASTS = 4
_NEST_EGG = 4
"""A realm saves as if its income were at least this."""


class Purse:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._demand = _demand(plan.rules)
        self.income = economy.income(plan.state, plan.seat)
        """It includes what is under construction."""
        for province in plan.state.realm(plan.seat):
            if province.construction:
                add(self.income, plan.rules.buildings[province.construction.building].produces)
        # Paying with something that can itself be bought could trade in circles.
        self._prices = {
            good: price
            for good, price in plan.rules.prices.items()
            if not any(amount and name in plan.rules.prices for name, amount in price.items())
        }

    def rates(self) -> dict[str, float]:
        """The worth of one of each resource, in turns of income. Plenty makes a resource cheap."""
        stock, income = self._plan.stock, self.income
        return {
            name: demand / (1 + income.get(name, 0) + stock[name] / _STOCK_LASTS)
            for name, demand in self._demand.items()
        }

    def most(self, cost: Mapping[str, int], wanted: int, *, urgent: bool = False) -> int:
        """How many, up to `wanted`, can be paid for, buying what is short."""
        low, high = economy.affordable(self._plan.stock, cost), min(wanted, MAX_COUNT)
        if low >= high:
            return high
        if not self._can_pay(cost, low + 1, urgent):
            return low
        while low < high:
            middle = (low + high + 1) // 2
            if self._can_pay(cost, middle, urgent):
                low = middle
            else:
                high = middle - 1
        return low

    def cover(self, cost: Mapping[str, int], times: int) -> None:
        """Buy whatever is short of a cost that `most` has allowed."""
        for name, amount in cost.items():
            if (short := amount * times - self._plan.stock[name]) > 0:
                self._plan.play(Buy(self._plan.seat, name, short))

    def _can_pay(self, cost: Mapping[str, int], times: int, urgent: bool) -> bool:
        stock = self._plan.stock
        bill: Counts = {}
        for name, amount in cost.items():
            if (short := amount * times - stock[name]) > 0:
                if name not in self._prices or short > MAX_COUNT:
                    return False
                add(bill, self._prices[name], short)
        turns = 0 if urgent else self._plan.style.savings
        return all(
            due + cost.get(name, 0) * times + turns * max(_NEST_EGG, self.income.get(name, 0))
            <= stock[name]
            for name, due in bill.items()
        )


def worth(rates: Mapping[str, float], amounts: Mapping[str, int]) -> float:
    total = 0.0
    for name, amount in amounts.items():
        total += rates[name] * amount
    return total


def _demand(rules: Rules) -> dict[str, float]:
    """Each resource's share of the ruleset's costs."""
    demand = dict.fromkeys(rules.start, 0.0)
    for table, share in ((rules.units, _UNITS_SHARE), (rules.buildings, 1 - _UNITS_SHARE)):
        for item in table.values():
            total = sum(item.cost.values()) * len(table)
            for name, amount in item.cost.items():
                demand[name] += amount and share * amount / total
    for good, price in rules.prices.items():
        for name, amount in price.items():
            if amount:
                demand[name] = max(demand[name], demand[good] / amount)
    return demand
