"""Which decrees to pay for this month, and in which Stats to keep the points that are left."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, cycle, islice

from crownlands.games.nanoregent.bots.evaluate.model import rule_model
from crownlands.games.nanoregent.engine import burning, declaring
from crownlands.games.nanoregent.engine.moves import Renew, Shift
from crownlands.games.regency.bots.evaluate.decrees import ValuedDecree, point_worth
from crownlands.games.regency.bots.style import Style
from crownlands.games.regency.engine import decrees
from crownlands.games.regency.engine.state import State


def price_of(state: State, decree: str) -> Counter[str]:
    """The Stat points that the decree needs. Even a free one needs a point behind it (N3.2)."""
    price = decrees.price(state.regency.in_force[decree])
    return Counter({stat: max(1, points) for stat, points in price.items()})


def affordable(state: State, seat: str, decree: str, needs: Counter[str]) -> bool:
    """Whether placing income and shifting could pay for the decree, and what it `needs` besides."""
    country, price = state.countries[seat], price_of(state, decree)
    due = needs + price
    short = sum(max(0, points - country.stats[stat]) for stat, points in due.items())
    spare = sum(max(0, held - due[stat]) for stat, held in country.stats.items())
    allowed = price.total() <= declaring.most_points(state.rules)
    return allowed and short <= country.income + min(country.shifts, spare)


class DecreeBudget:
    """One seat's choice of decrees for a month, and the moves that make them affordable."""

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
        names = [*(valued.decree for valued in self.chosen), *self._ranked()]
        return next((name for name in names if rules[name].stat == stat), None)

    def _gain(self, valued: ValuedDecree, point: float) -> float:
        """What declaring the decree is expected to gain, if a Stat point is worth `point`."""
        state, target, weights = self._state, valued.aim.target, self._style.cards
        model, price = rule_model(state.rules), burning.total(state.outcomes[valued.decree].price)
        points = min(model.most, self._held + _aspects(state, self._seat) + _aspects(state, target))
        chance = model.unopposed.success(points)
        if target:
            held = sum(state.countries[target].stats.values()) + state.countries[target].income
            reserve = min(model.most, held - round(weights.rival_allocated))
            if reserve >= model.least_defence:
                chance = model.opposed.success(points - reserve)
        support = weights.support * bool(self._country.aspects)
        return chance * valued.worth - point * (price + support)

    def _ranked(self) -> list[str]:
        """Every decree, by what it is expected to be worth next month."""
        worths = dict.fromkeys(self._state.regency.in_force, 0.0)
        for place, name in enumerate(self._style.favourites, 1):
            if name in worths:
                worths[name] = self._style.cards.favourite / place
        for valued in self._options:
            worths[valued.decree] += valued.worth
        return sorted(worths, key=worths.__getitem__, reverse=True)

    def _wanted(self, count: int) -> list[str]:
        """The Stat in which it would like each of so many points."""
        return [*self._needs.elements(), *savings(self._state, self._ranked(), count)][:count]

    def _lacking(self, wanted: list[str]) -> list[str]:
        left, lacking = dict(self._country.stats), []
        for stat in wanted:
            left[stat] -= 1
            if left[stat] < 0:
                lacking.append(stat)
        return lacking


def savings(state: State, ranked: Sequence[str], count: int) -> list[str]:
    """A Stat for each of so many points: enough for the first decree, and nearly for others.

    "Nearly" is within the shifts of one month.
    """
    prices: dict[str, int] = {}
    for name in ranked:
        if rule := state.regency.in_force.get(name):
            prices.setdefault(rule.stat, burning.total(state.outcomes[name].price))
    first, *others = prices or state.rules.setup.stats[:1]
    whole = [first] * max(1, prices.get(first, 0))
    nearly = [[stat] * (prices[stat] - state.rules.renew.shifts) for stat in others]
    return list(islice(cycle(chain(whole, *nearly[:1], whole, *nearly[1:])), count))


def _aspects(state: State, seat: str) -> int:
    return sum(state.countries[seat].aspects.values()) if seat else 0
