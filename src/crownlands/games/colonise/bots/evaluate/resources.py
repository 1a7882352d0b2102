"""What resources are worth to a realm, and how to pay for things."""

from math import pow
from typing import final

from crownlands.games.colonise.bots.plan.turn import TurnPlan
from crownlands.games.colonise.engine import economy, formulas
from crownlands.games.colonise.engine.moves import MAX_COUNT
from crownlands.games.colonise.engine.state import Counts


@final
class Purse:
    """A realm's stock during one turn: what each resource is worth, and what can be paid for."""

    def __init__(self, plan: TurnPlan) -> None:
        self._plan, self._stock = plan, plan.stock
        rule_cache, style = plan.rule_cache, plan.style
        self._demand = rule_cache.demand(style.arms_share, style.avarice)
        incomes = rule_cache.income([plan.estates[at.index] for at in plan.realm])
        self._income = {name: incomes[index] for index, name in enumerate(rule_cache.resources)}
        """What the realm earns in a turn, with what is under construction or cut off."""
        for province in plan.realm:
            if province.construction:
                self.expect(rule_cache.gain(province.construction.building, 0).income)
        self._savings = {
            name: style.savings * max(style.nest_egg, float(self._income[name]))
            for name in rule_cache.money
        }
        self._rates: dict[str, float] = {}
        """The worth of one of each resource, in turns of income. Plenty makes a resource cheap."""
        self.revalue()

    def expect(self, more: Counts) -> None:
        for name, amount in more.items():
            self._income[name] += amount

    def revalue(self) -> None:
        stock, style = self._stock, self._plan.style
        supplies, total = [], 0.0
        for name, income in self._income.items():
            supply = 1 + income + stock[name] * style.plenty
            supplies.append(supply)
            total += supply
        for index, name in enumerate(self._plan.rule_cache.resources):
            want = self._demand[index] * total / supplies[index]
            rate = pow(want, style.scarcity) / total
            if want < style.surfeit:
                rate *= pow(want / style.surfeit, style.glut)
            self._rates[name] = rate

    def worth(self, amounts: Counts) -> float:
        total, rates = 0.0, self._rates
        for name, amount in amounts.items():
            total += rates[name] * amount
        return total

    def can_pay(self, cost: Counts, times: int = 1, *, urgent: bool = False) -> bool:
        """Whether a cost can be met, if need be by buying what is short."""
        if economy.can_pay(self._stock, cost, times):
            return True
        if not urgent:
            for name, savings in self._savings.items():
                if self._stock[name] > savings:
                    break
            else:
                return False
        return self._can_buy(cost, times, urgent)

    def most(self, cost: Counts, wanted: int, *, urgent: bool = False) -> int:
        """How many, up to `wanted`, can be paid for."""
        low, high = economy.affordable(self._stock, cost), min(wanted, MAX_COUNT)
        if low >= high:
            return high
        # The answer is mostly near `low`, so the steps start small and double until one fails.
        step = 1
        while low < high:
            count = min(low + step, (low + high + 1) // 2)
            if self.can_pay(cost, count, urgent=urgent):
                low, step = count, step * 2
            else:
                high = count - 1
        return low

    def cover(self, cost: Counts, times: int, kind: str) -> None:
        """Buy whatever is short of a kind's cost, which can be paid."""
        for name, amount in cost.items():
            if (short := amount * times - self._stock[name]) > 0:
                self._plan.buy(name, short, ("buy", kind, 0))

    def _can_buy(self, cost: Counts, times: int, urgent: bool) -> bool:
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
            if due and left < (0.0 if urgent else self._savings[money]):
                return False
        return True
