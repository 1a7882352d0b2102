"""The worth of a country in a race: a game under rules by which land cannot be lost."""

from functools import cache

from crownlands.games.nanoregent.bots.evaluate.evaluator import Evaluator
from crownlands.games.nanoregent.bots.evaluate.model import ASPECT, STAT, CountryModel
from crownlands.games.nanoregent.bots.style import Style
from crownlands.games.nanoregent.engine import pools, renewing
from crownlands.games.nanoregent.engine.state import State


class RaceEvaluator(Evaluator):
    """Plays the remaining months out, with no rival, by the best of a few plans to build.

    A race is won by a point or two. That is less than the error of `Evaluator.worth`, which
    knows neither in which months a City pays nor how many cards are left to spend its income.
    """

    def __init__(self, state: State, seat: str, style: Style) -> None:
        super().__init__(state, seat, style)
        self._rules = rules = state.rules
        self._countdown = pools.new_countdown(rules, resolving=True)
        self._reach = cache(self._best_plan)
        self._shifts = rules.renew.shifts if self.months and self.model.shift_pays else 0
        price, score = self.model.prices, self.model.scores
        goods = [(price[holding], score[holding]) for holding in ("territory", "resources")]
        self._bargains = sorted(
            (good for good in goods if good[1] > good[0] * score[STAT]),
            key=lambda good: good[0] * score[STAT] - good[1],
        )
        """The price and score of each Holding that is worth more than it costs, the best first."""

    @staticmethod
    def if_racing(usual: Evaluator) -> "RaceEvaluator | None":
        """One for the same seat and position, if the game is a race."""
        racing = usual.model.land_is_safe
        return RaceEvaluator(usual.state, usual.seat, usual.style) if racing else None

    def final_score(self, seat: str, country: CountryModel) -> float:
        """The score within reach of a country whose edicts for this month are settled."""
        score = self.model.scores
        founded = [self._countdown] * country.cities
        cities = (*self.state.countries[seat].cities, *founded)[: country.cities]
        # An Aspect point is the rival's to spend as well, unless it can be shifted to a Stat first.
        banked = min(country.aspects, self._shifts)
        reach = self._reach(country.stats + banked, country.territory, country.resources, cities)
        reach += score[ASPECT] * (country.aspects - banked + country.banes)
        spare = self.style.valuation.spare_stat * country.stats * self.future
        return reach / (score[STAT] or 1) + spare

    def consolation(self, loser: str) -> float:
        return self.shares[loser] * min(self.model.new_aspect, self._shifts)

    def _change(self, after: State) -> float:
        def final_score(state: State, seat: str) -> float:
            return self.final_score(seat, self.model.country(state.countries[seat]))

        return sum(
            [
                share * (final_score(after, seat) - final_score(self.state, seat))
                for seat, share in self.shares.items()
            ]
        )

    def _best_plan(self, stats: int, land: int, resources: int, cities: tuple[int, ...]) -> int:
        """The best final score. Each plan founds one more City than the last, while that pays."""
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
        price, score, needed = self.model.prices, self.model.scores, self.model.city_resources
        income = [0] * (months + 1)

        def earn(now: int, countdown: int) -> None:
            for month in self.model.paydays(countdown, now, months):
                income[month] += rules.renew.income

        for countdown in cities:
            earn(0, countdown)
        count, bought, stats = len(cities), 0, stats + renewing.relief(rules, stats) + income[0]
        for month in range(1, months + 1):
            # A Resource cannot be allocated in the month that it is gained.
            held = resources
            for _ in range(rules.edicts.per_month):
                if not wanted:
                    cost, worth = next((b for b in self._bargains if b[0] <= stats), (0, 0))
                    stats, bought = stats - cost, bought + worth
                elif held >= needed and land > count and stats >= price["cities"]:
                    stats, wanted, count = stats - price["cities"], wanted - 1, count + 1
                    held, resources = held - needed, resources - needed
                    earn(month, self._countdown)
                elif resources < needed and stats >= price["resources"]:
                    stats, resources = stats - price["resources"], resources + 1
                elif land <= count and stats >= price["territory"]:
                    stats, land = stats - price["territory"], land + 1
            stats += renewing.relief(rules, stats) + income[month]
        bought += score["territory"] * land + score["resources"] * resources
        return bought + score["cities"] * count + score[STAT] * stats
