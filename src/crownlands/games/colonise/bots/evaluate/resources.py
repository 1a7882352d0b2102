"""What resources are worth to a realm, and how to pay for things."""

from math import ceil, inf, pow
from typing import Final, final

from crownlands.games.colonise.bots.evaluate.supplies import fortune_of, shopping
from crownlands.games.colonise.bots.plan.turn import Reason, TurnPlan
from crownlands.games.colonise.engine import economy, formulas
from crownlands.games.colonise.engine.moves import MAX_COUNT
from crownlands.games.colonise.engine.state import Counts, Province, add

_WAITS: Final = (0, 1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 30, 40, 60)
_NOTHING: Final[Counts] = {}


@final
class Purse:
    """A realm's stock during one turn: what each resource is worth, and what can be paid for."""

    def __init__(self, plan: TurnPlan) -> None:
        self._plan, self._stock = plan, plan.stock
        rule_cache, style = plan.rule_cache, plan.style
        self._demand = rule_cache.demand(style.arms_share, style.avarice)
        incomes = rule_cache.income([plan.estates[at.index] for at in plan.realm])
        self.income = {name: incomes[index] for index, name in enumerate(rule_cache.resources)}
        """What the realm earns in a turn, with what is under construction or cut off."""
        for at in plan.realm:
            if at.construction:
                self.expect(rule_cache.gain_at(plan.state, at, at.construction.building).income)
        self._savings = {
            name: style.savings * max(style.nest_egg, float(self.income[name]))
            for name in rule_cache.money
        }
        self._upkeep = self._rations = _NOTHING
        """What its units need in a turn, and the part of that which the next income will lack."""
        self._locked = self._saved = _NOTHING
        """What is never spent; and what is spent only in an emergency."""
        self.count_mouths()
        self._rates: dict[str, float] = {}
        """The worth of one of each resource, in turns of income. Plenty makes a resource cheap."""
        self.revalue()

    def expect(self, more: Counts) -> None:
        for name, amount in more.items():
            self.income[name] += amount

    def count_mouths(self) -> None:
        """Keep back what the next turn's upkeep will need, as the armies now stand."""
        plan = self._plan
        if plan.rule_cache.upkeeps:
            self._upkeep = formulas.upkeep(plan.state, plan.seat)
            if self._upkeep and plan.rule_cache.must_feed:
                sure = formulas.realm_income(plan.state, plan.seat)
                lacks = {name: due - sure.get(name, 0) for name, due in self._upkeep.items()}
                self._rations = {name: lack for name, lack in lacks.items() if lack > 0}

    @property
    def keeps_back(self) -> bool:
        return bool(self._rations or self._locked or self._saved)

    def lock(self, goods: Counts) -> None:
        """Spend none of these goods for the rest of the turn."""
        self._locked = _larger(self._locked, goods)

    def save(self, goods: Counts) -> None:
        """The same, except in an emergency."""
        self._saved = _larger(self._saved, goods)

    def want(self, goods: Counts) -> None:
        """Value more highly those of the goods that the stock lacks, so as to produce them."""
        lacking = {name: n - self._stock[name] for name, n in goods.items()}
        total = sum([n for n in lacking.values() if n > 0])
        if total:
            zeal = self._plan.style.zeal
            self._demand = [
                self._demand[index] + zeal * max(0, lacking.get(name, 0)) / total
                for index, name in enumerate(self._plan.rule_cache.resources)
            ]
            self.revalue()

    def revalue(self) -> None:
        stock, style = self._stock, self._plan.style
        supplies, total = [], 0.0
        for name, income in self.income.items():
            supply = 1 + income + stock[name] * style.plenty
            if self._upkeep:
                supply = max(1.0, supply - self._upkeep.get(name, 0) * style.hunger)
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

    def unit_price(self, home: Province, kind: str) -> float:
        """The worth of what a unit costs to summon and keep. It is above 0, to be divided by."""
        plan = self._plan
        price = self.worth(formulas.summon_cost(plan.state, home, kind)) + 1e-9
        return price + self.keeping(kind) if plan.rule_cache.upkeeps else price

    def keeping(self, kind: str) -> float:
        """The worth of a unit's upkeep, for as long as it is likely to serve."""
        plan = self._plan
        return plan.style.service * self.worth(plan.rule_cache.upkeeps.get(kind, _NOTHING))

    def land_worth(self, place: Province) -> float:
        """What a Province would pay the realm each turn beyond a bare one, in turns of income.

        That counts a share of the most that its ground adds to a building, and a little for ground
        that the realm needs in order to build or summon something.
        """
        plan, rule_cache = self._plan, self._plan.rule_cache
        estate = rule_cache.survey_for(plan.state, place, plan.seat)
        plain = rule_cache.setting("", estate.setting.faction, estate.setting.owned).estate({})
        best = 0.0
        for kind in rule_cache.land.buildings:
            if kind not in place.buildings:
                more = self.worth(estate.gain(kind).income) - self.worth(plain.gain(kind).income)
                best = max(best, more)
        worth = self.worth(estate.goods) - self.worth(plain.goods) + plan.style.foresight * best
        return worth + (plan.style.covet if place.terrain in plan.coveted else 0.0)

    def can_pay(self, cost: Counts, times: int = 1, *, urgent: bool = False) -> bool:
        """Whether a cost can be met, if need be by buying what is short."""
        stock = self._free(urgent)
        if economy.can_pay(stock, cost, times):
            return True
        if not urgent and not self._plan.rule_cache.barters:
            for name, savings in self._savings.items():
                if stock[name] > savings:
                    break
            else:
                return False
        left = _less(stock, cost, times)
        if shopping(self._plan.state, self._plan.seat, left) is None:
            return False
        if not urgent:
            for name, savings in self._savings.items():
                if left[name] < savings and left[name] < stock[name] - cost.get(name, 0) * times:
                    return False
        return True

    def most(self, cost: Counts, wanted: int, *, urgent: bool = False) -> int:
        """How many, up to `wanted`, can be paid for."""
        low, high = economy.affordable(self._free(urgent), cost), min(wanted, MAX_COUNT)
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

    def most_fed(
        self, kind: str, cost: Counts, wanted: int, turns: float, *, urgent: bool = False
    ) -> int:
        """How many, up to `wanted`, could be paid for and then fed for so many turns."""
        plan = self._plan
        upkeep = plan.rule_cache.upkeeps.get(kind)
        if upkeep is None or not plan.rule_cache.must_feed:
            return wanted
        fortune, low, high = fortune_of(plan.rule_cache), 0, wanted
        count = wanted
        while low < high:
            bill: Counts = {}
            add(bill, cost, count)
            for name, each in upkeep.items():
                # Good fortune may not come in the first turn.
                luck = fortune.gains[name] * (turns - 1)
                lack = (self._upkeep.get(name, 0) + each * count - self.income[name]) * turns - luck
                spoilt = 1 + fortune.losses[name] * (turns - 1) / 2
                if (store := ceil(lack * spoilt) - self._rations.get(name, 0)) > 0:
                    bill[name] = bill.get(name, 0) + store
            if self.can_pay(bill, urgent=urgent):
                low = count
            else:
                high = count - 1
            count = (low + high + 1) // 2
        return low

    def wait_for(self, cost: Counts, longest: float) -> float:
        """About how many turns of saving would pay a cost: infinity if more than `longest`."""
        plan, fortune = self._plan, fortune_of(self._plan.rule_cache)
        for turns in _WAITS:
            if turns > longest:
                break
            left = {}
            for name, income in self.income.items():
                net = income - self._upkeep.get(name, 0)
                expected = max(0, int(fortune.after(name, self._stock[name], net, turns)))
                left[name] = expected - cost.get(name, 0)
            if shopping(plan.state, plan.seat, left) is not None:
                return float(turns)
        return inf

    def cover(self, cost: Counts, times: int, reason: Reason, *, urgent: bool = False) -> None:
        """Buy whatever is short of a cost, which can be paid."""
        stock = self._free(urgent)
        if not economy.can_pay(stock, cost, times):
            self._buy(_less(stock, cost, times), reason)

    def feed(self) -> None:
        """Buy what the next turn's upkeep would lack, if all of it can be had."""
        if self._rations:
            self._buy(_less(self._stock, self._rations, 1), ("feed", "", 0))

    def _buy(self, left: Counts, reason: Reason) -> None:
        plan = self._plan
        for name, count in shopping(plan.state, plan.seat, left) or []:
            if plan.rule_cache.barters:  # A purchase must not be merged with one before its price.
                plan.open_orders()
            plan.buy(name, count, reason)

    def _free(self, urgent: bool) -> Counts:
        """The stock, less what is kept back. Only read it."""
        if not self._rations and not self._locked and (urgent or not self._saved):
            return self._stock
        free = {}
        for name, held in self._stock.items():
            kept = max(self._locked.get(name, 0), 0 if urgent else self._saved.get(name, 0))
            free[name] = max(0, held - kept - self._rations.get(name, 0))
        return free


def _less(stock: Counts, cost: Counts, times: int) -> Counts:
    """What would be left of each resource, the cost's own first. It may be below 0."""
    left = {name: stock[name] - amount * times for name, amount in cost.items()}
    for name, held in stock.items():
        if name not in left:
            left[name] = held
    return left


def _larger(one: Counts, other: Counts) -> Counts:
    return one | {name: max(amount, one.get(name, 0)) for name, amount in other.items()}
