"""What resources are worth to a realm, and how to pay for things."""

from bisect import bisect_left
from collections.abc import Mapping

from crownlands.games.colonise.bots.plan.turn import TurnPlan
from crownlands.games.colonise.engine import economy, formulas
from crownlands.games.colonise.engine.moves import MAX_COUNT, Buy
from crownlands.games.colonise.engine.state import Counts


class Purse:
    """A realm's stock during one turn: what each resource is worth, and what can be paid for."""

    def __init__(self, plan: TurnPlan) -> None:
        self._plan, self._stock = plan, plan.stock
        rule_cache = plan.rule_cache
        self._demand = rule_cache.demand(plan.style.arms_share, plan.style.avarice)
        self.income = rule_cache.income(plan.estates.values())
        """What the realm earns in a turn, with what is under construction or cut off."""
        for province in plan.realm:
            if province.construction:
                self.expect(rule_cache.gain(province.construction.building, 0).income)
        self._savings = {
            name: plan.style.savings * max(plan.style.nest_egg, self.income[name])
            for name in rule_cache.money
        }
        self.rates: dict[str, float] = {}
        """The worth of one of each resource, in turns of income. Plenty makes a resource cheap."""
        self.revalue()

    def expect(self, more: Mapping[str, int]) -> None:
        for name, amount in more.items():
            self.income[name] += amount

    def revalue(self) -> None:
        stock, income, rates = self._stock, self.income, self.rates
        style = self._plan.style
        total = 0.0
        for name in income:
            rates[name] = supply = 1 + income[name] + stock[name] * style.plenty
            total += supply
        for name, demand in self._demand.items():
            want = demand * total / rates[name]
            rate = want**style.scarcity / total
            rates[name] = (
                rate * (want / style.surfeit) ** style.glut if want < style.surfeit else rate
            )

    def worth(self, amounts: Mapping[str, int]) -> float:
        total, rates = 0.0, self.rates
        for name in amounts:
            total += rates[name] * amounts[name]
        return total

    def can_pay(self, cost: Mapping[str, int], times: int = 1, *, urgent: bool = False) -> bool:
        """Whether a cost can be met, if need be by buying what is short."""
        stock = self._stock
        for name in cost:
            if cost[name] * times > stock[name]:
                break
        else:
            return True
        if not urgent:
            for name, savings in self._savings.items():
                if stock[name] > savings:
                    break
            else:
                return False
        return self._can_buy(cost, times, urgent)

    def most(self, cost: Mapping[str, int], wanted: int, *, urgent: bool = False) -> int:
        """How many, up to `wanted`, can be paid for."""
        low, high = economy.affordable(self._stock, cost), min(wanted, MAX_COUNT)
        if low >= high:
            return high
        if not self.can_pay(cost, low + 1, urgent=urgent):
            return low
        more = range(low + 2, high + 1)
        return low + 1 + bisect_left(more, True, key=lambda n: not self._can_buy(cost, n, urgent))

    def cover(self, cost: Mapping[str, int], times: int, kind: str) -> None:
        """Buy whatever is short of a kind's cost, which can be paid."""
        for name, amount in cost.items():
            if (short := amount * times - self._stock[name]) > 0:
                self._plan.order(Buy(self._plan.seat, name, short), ("buy", kind, 0))

    def _can_buy(self, cost: Mapping[str, int], times: int, urgent: bool) -> bool:
        stock, plan = self._stock, self._plan
        bill: Counts = {}
        for name, amount in cost.items():
            if (short := amount * times - stock[name]) > 0:
                if name not in plan.rule_cache.wares or short > MAX_COUNT:
                    return False
                for money, price in formulas.price(plan.state, plan.seat, name).items():
                    bill[money] = bill.get(money, 0) + price * short
        for money, due in bill.items():
            left = stock[money] - due - cost.get(money, 0) * times
            if due and left < (0 if urgent else self._savings[money]):
                return False
        return True
