"""Which decrees to pay for this month, and in which Stats to keep the points that are left."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, cycle, islice

from crownlands.games.nanoregent.bots.evaluate.odds_table import odds_table
from crownlands.games.nanoregent.engine.moves import Renew, Shift
from crownlands.games.regency.bots.evaluate.decrees import ValuedDecree, point_worth
from crownlands.games.regency.bots.style import Style
from crownlands.games.regency.engine.state import State

ALLOCATED = 2
"""Points that a rival is expected to have on edicts of its own, and so not free to defend."""
ERRAND = 0.5
"""Stat points that a card would gain if it held no decree, while there is an Aspect to use."""
FONDNESS = 0.5
"""What the decree that it is fondest of is expected to be worth next month."""


def within_reach(state: State, seat: str, needs: Counter[str]) -> bool:
    """Whether placing its income and shifting could give the seat these Stats."""
    country = state.countries[seat]
    short = sum(max(0, due - country.stats[stat]) for stat, due in needs.items())
    spare = sum(max(0, held - needs[stat]) for stat, held in country.stats.items())
    return short <= country.income + min(country.shifts, spare)


def price_of(state: State, decree: str) -> Counter[str]:
    """Even a decree that costs nothing needs a point behind it (N3.2)."""
    rule = state.regency.in_force[decree]
    return Counter({rule.stat: max(1, rule.price)})


def affordable(state: State, seat: str, decree: str, needs: Counter[str]) -> bool:
    price, most = price_of(state, decree), state.rules.edicts.max_points
    return not 0 < most < price.total() and within_reach(state, seat, needs + price)


class DecreeBudget:
    def __init__(
        self, state: State, seat: str, style: Style, options: Sequence[ValuedDecree]
    ) -> None:
        self._state, self._seat, self._style, self._options = state, seat, style, options
        self._country = country = state.countries[seat]
        self._held = sum(country.stats.values()) + country.income
        self._needs = Counter[str]()
        self.chosen: list[ValuedDecree] = []
        """The decrees to declare, the most gainful first."""
        point = point_worth(state, seat, style)
        gains = [(self._gain(valued, point), valued) for valued in options]
        for gain, valued in sorted(gains, reverse=True):
            if gain <= 0 or len(self.chosen) == state.rules.edicts.per_month:
                break
            if affordable(state, seat, valued.decree, self._needs):
                self.chosen.append(valued)
                self._needs += price_of(state, valued.decree)

    def chore(self) -> Renew | Shift | None:
        """The next move that brings the Stats nearer to what it wants."""
        country = self._country
        if not (country.income or country.shifts):
            return None
        wanted = self._wanted(self._held)
        lacking = self._lacking(wanted)
        if country.income:
            return Renew(self._seat, lacking[: country.income])
        if not lacking:
            return None
        source = max(country.stats, key=lambda stat: country.stats[stat] - wanted.count(stat))
        return Shift(self._seat, source, lacking[0])

    def next_stats(self, count: int) -> list[str]:
        """Where it would like so many more points."""
        return self._lacking(self._wanted(self._held + count))

    def purpose(self, stat: str) -> str | None:
        """The decree for which it wants the Stat."""
        rules = self._state.regency.in_force
        names = [*(valued.decree for valued in self.chosen), *self._hopes()]
        return next((name for name in names if rules[name].stat == stat), None)

    def _gain(self, valued: ValuedDecree, point: float) -> float:
        state, price = self._state, self._state.regency.in_force[valued.decree].price
        points = self._held + _aspects(state, self._seat) + _aspects(state, valued.aim.target)
        most = state.rules.edicts.max_points or 10**18
        chance = odds_table(state.rules, opposed=False).success(
            min(most, points) - state.rules.roll.difficulty
        )
        if valued.aim.target:
            rival = state.countries[valued.aim.target]
            reserve = min(most, sum(rival.stats.values()) + rival.income - ALLOCATED)
            if reserve >= max(1, state.rules.price.oppose):
                chance = odds_table(state.rules, opposed=True).success(min(most, points) - reserve)
        support = ERRAND * bool(self._country.aspects)
        return chance * valued.worth - point * (price + support)

    def _hopes(self) -> list[str]:
        """Every decree, by what it is expected to be worth next month."""
        hopes = dict.fromkeys(self._state.regency.in_force, 0.0)
        for place, name in enumerate(self._style.fondness, 1):
            if name in hopes:
                hopes[name] = FONDNESS / place
        for valued in self._options:
            hopes[valued.decree] += valued.worth
        return sorted(hopes, key=hopes.__getitem__, reverse=True)

    def _wanted(self, count: int) -> list[str]:
        return [*self._needs.elements(), *savings(self._state, self._hopes(), count)][:count]

    def _lacking(self, wanted: list[str]) -> list[str]:
        left, lacking = dict(self._country.stats), []
        for stat in wanted:
            left[stat] -= 1
            if left[stat] < 0:
                lacking.append(stat)
        return lacking


def savings(state: State, hopes: Sequence[str], count: int) -> list[str]:
    """A Stat for each of so many points, mostly the first hope's, and a shift short of others."""
    prices: dict[str, int] = {}
    for name in hopes:
        if rule := state.regency.in_force.get(name):
            prices.setdefault(rule.stat, rule.price)
    first, *others = prices or state.rules.setup.stats[:1]
    whole = [first] * max(1, prices.get(first, 0))
    nearly = [[stat] * (prices[stat] - state.rules.renew.shifts) for stat in others]
    return list(islice(cycle(chain(whole, *nearly[:1], whole, *nearly[1:])), count))


def _aspects(state: State, seat: str) -> int:
    return sum(state.countries[seat].aspects.values()) if seat else 0
