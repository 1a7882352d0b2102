"""What a country can score by the end, under rules by which its land cannot be lost."""

from functools import cache

from crownlands.games.nanoregent.bots.evaluate.evaluator import Evaluator
from crownlands.games.nanoregent.bots.evaluate.model import CountryModel, model_country, shift_pays
from crownlands.games.nanoregent.engine.state import State

READY = 0.05
"""The worth of a Stat point that is not spent before it must be."""
BOTHER = 0.01
"""The cost of writing an edict, so that one which changes nothing is left out."""


class RaceEvaluator(Evaluator):
    """Plays the remaining months out, with no rival, by the best of a few plans to build.

    A race is won by a point or two. That is less than the error of `Judge.worth`, which knows
    neither in which months a City pays nor how many cards are left to spend the income with.
    """

    def __init__(self, evaluator: Evaluator) -> None:
        super().__init__(evaluator.state, evaluator.seat, evaluator.style)
        self._rules = evaluator.state.rules
        self._reach = cache(self._best_plan)
        self._shifts = (
            self._rules.renew.shifts if evaluator.months and shift_pays(self._rules) else 0
        )
        price, score = self._rules.price, self._rules.score
        goods = (price.territory, score.territory), (price.resources, score.resources)
        self._bargains = sorted(
            (good for good in goods if good[1] > good[0] * score.stat),
            key=lambda good: good[0] * score.stat - good[1],
        )
        """The price and score of each Holding that is worth more than it costs, the best first."""

    def final_score(self, seat: str, sheet: CountryModel) -> float:
        """Of a country whose edicts for this month are settled, in what a Stat point scores."""
        score = self._rules.score
        founded = [self._rules.renew.interval + 1] * sheet.cities
        cities = (*self.state.countries[seat].cities, *founded)[: sheet.cities]
        # An Aspect point is the rival's to spend as well, unless it can be shifted to a Stat first.
        banked = min(sheet.aspects, self._shifts)
        reach = self._reach(sheet.stats + banked, sheet.territory, sheet.resources, cities)
        reach += score.aspect * (sheet.aspects - banked + sheet.banes)
        return reach / (score.stat or 1) + READY * sheet.stats * self.future

    def consolation(self, loser: str) -> float:
        return self.shares[loser] * min(self._rules.aspects.create, self._shifts)

    def _change(self, after: State) -> float:
        def final_score(state: State, seat: str) -> float:
            return self.final_score(seat, model_country(state, state.countries[seat]))

        return sum(
            share * (final_score(after, seat) - final_score(self.state, seat))
            for seat, share in self.shares.items()
        )

    def _best_plan(self, stats: int, land: int, resources: int, cities: tuple[int, ...]) -> int:
        """Each plan founds one more City than the last, for as long as that pays."""
        best = self._played(0, stats, land, resources, cities)
        for wanted in range(1, self.months + 1):
            if (score := self._played(wanted, stats, land, resources, cities)) <= best:
                break
            best = score
        return best

    def _played(
        self, wanted: int, stats: int, land: int, resources: int, cities: tuple[int, ...]
    ) -> int:
        """The last score, if it founds so many Cities first and then buys what scores most."""
        rules, months = self._rules, self.months
        price, score, needed = rules.price, rules.score, rules.price.city_resources
        income = [0] * (months + 1)

        def earn(first: int) -> None:
            for month in range(first, months + 1, rules.renew.interval):
                income[month] += rules.renew.income

        for countdown in cities:
            earn(countdown - 1)
        count, bought, stats = len(cities), 0, stats + income[0]
        for month in range(1, months + 1):
            # A Resource cannot be allocated in the month that it is gained.
            held = resources
            for _ in range(rules.edicts.per_month):
                if not wanted:
                    cost, worth = next((b for b in self._bargains if b[0] <= stats), (0, 0))
                    stats, bought = stats - cost, bought + worth
                elif held >= needed and land > count and stats >= price.cities:
                    stats, wanted, count = stats - price.cities, wanted - 1, count + 1
                    held, resources = held - needed, resources - needed
                    earn(month + rules.renew.interval)
                elif resources < needed and stats >= price.resources:
                    stats, resources = stats - price.resources, resources + 1
                elif land <= count and stats >= price.territory:
                    stats, land = stats - price.territory, land + 1
            stats += income[month]
        holdings = score.territory * land + score.cities * count + score.resources * resources
        return bought + score.stat * stats + holdings
