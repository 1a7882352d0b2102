"""What resources are worth to a realm, and how to pay for things."""

from math import ceil, inf, pow
from typing import Final, final

from crownlands.games.colonise.bots.evaluate.estates import Estate
from crownlands.games.colonise.bots.evaluate.supplies import shopping
from crownlands.games.colonise.bots.plan.turn import Reason, TurnPlan
from crownlands.games.colonise.engine import economy, formulas
from crownlands.games.colonise.engine.moves import MAX_COUNT
from crownlands.games.colonise.engine.state import Counts, Province, add

_LONGEST_WAIT: Final = 100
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
        """What is never spent, the rations among it; and what is not spent but in an emergency."""
        if rule_cache.upkeeps:
            self._upkeep, self._rations = {}, {}
            self.keep(formulas.upkeep(plan.state, plan.seat), 1)
        self._lands: dict[Estate, float] = {}
        self._rates: dict[str, float] = {}
        """The worth of one of each resource, in turns of income. Plenty makes a resource cheap."""
        self.revalue()

    def expect(self, more: Counts) -> None:
        for name, amount in more.items():
            self.income[name] += amount

    def keep(self, upkeep: Counts, times: int) -> None:
        """Take on more upkeep, and keep back what the next turn's will need."""
        add(self._upkeep, upkeep, times)
        if self._plan.rule_cache.must_feed:
            for name in upkeep:
                lack = self._upkeep[name] - self._sure(name)
                if (more := lack - self._rations.get(name, 0)) > 0:
                    self._rations[name] = lack
                    self._locked = self._locked | {name: self._locked.get(name, 0) + more}
                    self._saved = self._saved | {name: self._saved.get(name, 0) + more}

    def surplus(self, name: str) -> int:
        """What the next income will bring of a resource, beyond the upkeep."""
        return max(0, self._sure(name) - self._upkeep.get(name, 0))

    def _sure(self, name: str) -> int:
        """The next income of a resource, with what is finished by then."""
        plan, total = self._plan, 0
        index = plan.rule_cache.resources.index(name)
        for at in plan.realm:
            if not plan.state.cut_off(at):
                estate, work = plan.estates[at.index], at.construction
                total += estate.income[index]
                if work is not None and work.turns == 1:
                    total += estate.gain(work.building).income.get(name, 0)
        return total

    @property
    def keeps_back(self) -> bool:
        return bool(self._saved)

    def lock(self, goods: Counts) -> None:
        """Spend none of these goods for the rest of the turn."""
        self._locked = self._keeping_back(self._locked, goods)
        self.save(goods)

    def save(self, goods: Counts) -> None:
        """The same, except in an emergency."""
        self._saved = self._keeping_back(self._saved, goods)

    def _keeping_back(self, kept: Counts, goods: Counts) -> Counts:
        rations = self._rations
        return kept | {
            name: max(amount + rations.get(name, 0), kept.get(name, 0))
            for name, amount in goods.items()
        }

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
        if self._lands:
            self._lands = {}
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
        worth = self._lands.get(estate)
        if worth is None:
            plain = rule_cache.setting("", estate.setting.faction, estate.setting.owned).estate({})
            best = 0.0
            for kind in rule_cache.land.buildings:
                if kind not in place.buildings:
                    here, usual = estate.gain(kind).income, plain.gain(kind).income
                    best = max(best, self.worth(here) - self.worth(usual))
            worth = self.worth(estate.goods) - self.worth(plain.goods) + plan.style.foresight * best
            self._lands[estate] = worth
        return worth + (plan.style.covet if place.terrain in plan.coveted else 0.0)

    def can_pay(self, cost: Counts, times: int = 1, *, urgent: bool = False) -> bool:
        """Whether a cost can be met, if need be by buying what is short."""
        stock, kept = self._stock, self._locked if urgent else self._saved
        for name, amount in cost.items():
            if amount and stock[name] - (kept.get(name, 0) if kept else 0) < amount * times:
                break
        else:
            return True
        if not urgent and not self._plan.rule_cache.barters:
            for name, savings in self._savings.items():
                if stock[name] > savings:
                    break
            else:
                return False
        stock = self._free(urgent)
        left = _less(stock, cost, times)
        if shopping(self._plan.state, self._plan.seat, left, cost) is None:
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
        fortune, low, high = plan.rule_cache.fortune, 0, wanted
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
        low, high = 1, int(min(longest, _LONGEST_WAIT))
        # Problems may wear a hoard down, so that it is enough today and not later.
        if high >= 0 and self._would_pay(cost, 0):
            return 0.0
        if high <= 0 or not self._would_pay(cost, high):
            return inf
        while low < high:
            turns = (low + high) // 2
            if self._would_pay(cost, turns):
                high = turns
            else:
                low = turns + 1
        return float(low)

    def _would_pay(self, cost: Counts, turns: int) -> bool:
        plan, left = self._plan, self._stock.copy()
        fortune, short = plan.rule_cache.fortune, False
        for name, income in self.income.items():
            if turns:
                net = income - self._upkeep.get(name, 0)
                left[name] = max(0, int(fortune.after(name, left[name], net, turns)))
            if name in cost:
                left[name] -= cost[name]
                short = short or left[name] < 0
        return not short or shopping(plan.state, plan.seat, left, cost) is not None

    def cover(self, cost: Counts, times: int, reason: Reason, *, urgent: bool = False) -> None:
        """Buy whatever is short of a cost, which can be paid."""
        stock = self._free(urgent)
        if not economy.can_pay(stock, cost, times):
            self._buy(stock, cost, times, reason)

    def feed(self, reason: Reason | None = None) -> None:
        """Buy what the next turn's upkeep would lack, if all of it can be had."""
        if self._rations and not economy.can_pay(self._stock, self._rations):
            self._buy(self._stock, self._rations, 1, reason)

    def _buy(self, stock: Counts, cost: Counts, times: int, reason: Reason | None) -> None:
        plan, left = self._plan, _less(stock, cost, times)
        for name, count in shopping(plan.state, plan.seat, left, cost) or []:
            if plan.rule_cache.barters:  # A purchase must not be merged with one before its price.
                plan.open_orders()
            plan.buy(name, count, reason or ("feed", name, 0))

    def _free(self, urgent: bool) -> Counts:
        """The stock, less what is kept back. Only read it."""
        kept = self._locked if urgent else self._saved
        if not kept:
            return self._stock
        free = self._stock.copy()
        for name, amount in kept.items():
            free[name] = max(0, free[name] - amount)
        return free


def _less(stock: Counts, cost: Counts, times: int) -> Counts:
    """What would be left of each resource. It may be below 0."""
    left = stock.copy()
    for name, amount in cost.items():
        left[name] -= amount * times
    return left
