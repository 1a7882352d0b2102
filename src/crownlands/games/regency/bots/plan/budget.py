"""Which decrees to pay for this month, and in which Stats to keep the points that are left."""

from typing import final

from crownlands.games.colonise.engine.state import add
from crownlands.games.nanoregent.bots.evaluate.model import rule_model
from crownlands.games.nanoregent.engine import burning, declaring
from crownlands.games.nanoregent.engine.moves import Renew, Shift
from crownlands.games.nanoregent.engine.state import Points
from crownlands.games.regency.bots.evaluate.decrees import ValuedDecree, point_worth
from crownlands.games.regency.bots.style import Style
from crownlands.games.regency.engine import decrees
from crownlands.games.regency.engine.state import State


def price_of(state: State, decree: str) -> Points:
    """The Stat points that the decree needs. Even a free one needs a point behind it (N3.2)."""
    price = decrees.price(state.regency.in_force[decree])
    return {stat: max(1, points) for stat, points in price.items()}


def affordable(state: State, seat: str, decree: str, needs: Points) -> bool:
    """Whether placing income and shifting could pay for the decree, and what it `needs` besides."""
    country, price = state.countries[seat], price_of(state, decree)
    short = spare = 0
    for stat, held in country.stats.items():
        left = held - needs.get(stat, 0) - price.get(stat, 0)
        if left < 0:
            short -= left
        else:
            spare += left
    allowed = sum(price.values()) <= declaring.most_points(state.rules)
    return allowed and short <= country.income + min(country.shifts, spare)


@final
class DecreeBudget:
    """One seat's choice of decrees for a month, and the moves that make them affordable."""

    def __init__(self, state: State, seat: str, style: Style, options: list[ValuedDecree]) -> None:
        self._state, self._seat, self._style, self._options = state, seat, style, options
        self._country = country = state.countries[seat]
        self._held = sum(country.stats.values()) + country.income
        self._model = rule_model(state.rules)
        self._needs: Points = {}
        self.chosen: list[ValuedDecree] = []
        """The decrees to declare, the most gainful first."""
        point = point_worth(state, seat, style)
        within_means = [each for each in options if affordable(state, seat, each.decree, {})]
        gains = [(self._gain(valued, point), valued) for valued in within_means]
        for gain, valued in sorted(gains, reverse=True):
            if gain <= 0 or len(self.chosen) == state.rules.edicts.per_month:
                break
            if not self._needs or affordable(state, seat, valued.decree, self._needs):
                self.chosen.append(valued)
                add(self._needs, price_of(state, valued.decree))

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
        model, price = self._model, burning.total(state.outcomes[valued.decree].price)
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
        needed = [stat for stat, points in self._needs.items() for _ in range(points)]
        if len(needed) >= count:
            return needed[:count]
        return needed + savings(self._state, self._ranked(), count - len(needed))

    def _lacking(self, wanted: list[str]) -> list[str]:
        left, lacking = dict(self._country.stats), []
        for stat in wanted:
            left[stat] -= 1
            if left[stat] < 0:
                lacking.append(stat)
        return lacking


def savings(state: State, ranked: list[str], count: int) -> list[str]:
    """A Stat for each of so many points: enough for the first decree, and nearly for others.

    "Nearly" is within the shifts of one month.
    """
    prices: dict[str, int] = {}
    for name in ranked:
        rule = state.regency.in_force.get(name)
        if rule is not None and rule.stat not in prices:
            prices[rule.stat] = burning.total(state.outcomes[name].price)
    stats = list(prices) or [state.rules.setup.stats[0]]
    whole = stats[:1] * max(1, prices.get(stats[0], 0))
    nearly = [stat for stat in stats[1:] for _ in range(prices[stat] - state.rules.renew.shifts)]
    second = nearly.count(stats[1]) if nearly else 0
    pattern = whole + nearly[:second] + whole + nearly[second:]
    return (pattern * (count // len(pattern) + 1))[:count]


def _aspects(state: State, seat: str) -> int:
    return sum(state.countries[seat].aspects.values()) if seat else 0
