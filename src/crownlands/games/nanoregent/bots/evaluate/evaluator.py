"""What a position, and so the result of an edict, is worth to one seat."""

from collections.abc import Callable
from functools import cached_property

from crownlands.games.nanoregent.bots.evaluate.model import (
    CountryModel,
    RuleModel,
    model_country,
    shift_pays,
)
from crownlands.games.nanoregent.bots.evaluate.odds_table import odds_table
from crownlands.games.nanoregent.bots.style import HORIZON, Style
from crownlands.games.nanoregent.engine import ending, pools, settling
from crownlands.games.nanoregent.engine.moves import Edict
from crownlands.games.nanoregent.engine.state import Country, Points, Result, State

FADING = 3
"""Over so many last months, all but score ceases to matter."""
SHELTER = (0.0, 1.0, 1.6, 1.8)
"""How much spare Territory shields, against the first one."""


class Evaluator:
    """Values changes to the position, as the seat's own gain less a share of its rivals'."""

    def __init__(self, state: State, seat: str, style: Style) -> None:
        self.state, self.seat, self.style = state, seat, style
        self.model = RuleModel(state)
        at_risk = style.duel if len(state.seats) == 2 else style.table
        self.weights = style.race if self.model.land_is_safe else at_risk
        self.opposed = odds_table(state.rules, opposed=True)
        self.unopposed = odds_table(state.rules, opposed=False)
        left = state.last_month - state.month if state.last_month else HORIZON
        # A standing vote may stand for ever, so only a full count makes this the last month.
        self.months = 0 if ending.agreed(state) else min(left, HORIZON)
        """Months still to be played after this one, as far as it looks."""
        self.future = min(1.0, self.months / FADING)
        """How much anything but score still matters, from 1 down to 0."""
        self.neighbourliness = self.future * (1 - 1 / max(1, len(state.seats) - 1))
        """0 in a duel or in the last month, when a rival's loss is as good as a gain."""
        self.turmoil, self.calm = self._climate()
        """How often its rivals have lately invaded, and how many have left everyone alone."""
        self._attrition = self.weights.attrition * self.turmoil**2 * self.future
        self._seed = (self.weights.seed + 2 * self.weights.harvest * self.calm) * self.future
        # In a duel, a seed is as much the rival's as its own.
        self._seed += self._attrition * (len(state.seats) > 2)
        self.keeps_seed = self._seed > 0.5
        """Whether its last Aspect point is better kept to grow from than spent."""
        self.countries = {each: self._shifted(state.countries[each]) for each in state.seats}
        self.worth = self._appraiser()

    @cached_property
    def worths(self) -> dict[str, float]:
        return {seat: self.worth(sheet) for seat, sheet in self.countries.items()}

    @cached_property
    def shares(self) -> dict[str, float]:
        """What each seat's gains count for. The leader's count most, which spares the weakest."""
        menace = {each: max(1.0, n) ** 2 for each, n in self.worths.items() if each != self.seat}
        rivalry = (1 + (self.style.rivalry - 1) * self.neighbourliness) / sum(menace.values())
        return {self.seat: 1.0} | {rival: -rivalry * share for rival, share in menace.items()}

    def settled(self, by: str, edict: Edict, points: Points, result: Result) -> float:
        """The worth of an edict's burns and, if it succeeds, of its effect."""
        after = self._burned(by, settling.edict_burns(self.state, edict, points, result))
        if result == "success":
            after.outcomes[edict.outcome].effect(after, by, edict)
        return self._change(after)

    def burning(self, points: Points) -> float:
        return self._change(self._burned(self.seat, points))

    def consolation(self, loser: str) -> float:
        worth = self.weights.aspect * self.state.rules.aspects.create * (self.months > 0)
        return worth * self.shares[loser]

    def exposure(self, spent: int) -> float:
        """What it costs in later months to be seen allocating so many Stats and Holdings."""
        own = self.countries[self.seat]
        bare = spent / max(1, own.stats + self.model.holdings(own))
        return self.style.modesty * bare**3 * self.neighbourliness * (1 - self.turmoil)

    def _shifted(self, country: Country) -> CountryModel:
        """A country as it will be once it has banked an Aspect point, if it has yet to."""
        sheet = model_country(self.state, country)
        spare = sheet.aspects + country.free_aspects > self.keeps_seed
        if spare and country.shifts and shift_pays(self.state.rules):
            sheet.stats += 1
            sheet.aspects -= not country.free_aspects
        return sheet

    def _burned(self, by: str, points: Points) -> State:
        after = self.state.copy()
        for pool, count in points.items():
            pools.change(after, by, pool, -count)
        return after

    def _change(self, after: State) -> float:
        change = 0.0
        for seat, country in after.countries.items():
            if country != self.state.countries[seat]:
                sheet = model_country(after, country)
                sheet.cities = min(sheet.cities, sheet.territory)
                change += self.shares[seat] * (self.worth(sheet) - self.worths[seat])
        return change

    def _climate(self) -> tuple[float, float]:
        state, invaders, meddlers = self.state, set(), set()
        for entry in reversed(state.chronicle):
            if entry.month < state.month - 2:
                break
            if entry.edict.target and entry.by != self.seat and entry.month < state.month:
                meddlers.add(entry.by)
                if entry.edict.outcome in self.model.takes:
                    invaders.add((entry.by, entry.month))
        rivals = max(1, len(state.seats) - 1)
        if not state.chronicle or state.chronicle[0].month == state.month:
            return 0.0, 0.5
        months = min(2, state.month - state.chronicle[0].month)
        return len(invaders) / (rivals * months), max(0.0, 1 - len(meddlers) / rivals)

    def _appraiser(self) -> Callable[[CountryModel], float]:
        """A country's score, and its prospects under these rules."""
        rules, weights, future, months = self.state.rules, self.weights, self.future, self.months
        score, unit, needed = rules.score, rules.score.stat or 1, rules.price.city_resources
        stat = score.stat / unit + weights.vigour * future + self._attrition
        # At a large table at war, whoever gains land draws every invader's fire.
        kept = 1 - min(1.0, weights.envy * self.turmoil**2) * self.neighbourliness
        land, resource, bane = score.territory / unit, score.resources / unit, score.aspect / unit
        income = stat * rules.renew.income / rules.renew.interval
        city = score.cities / unit + income * months + weights.pride * future
        land, resource, city = land * kept, resource * kept, city * kept
        profit = city - 2 * income - needed * resource - rules.price.cities * stat
        saving = weights.savings * max(0.0, profit) / (needed + 1) * (months > 0)
        aspect = weights.aspect + weights.harvest * self.calm + self._attrition
        spendable = 2 * rules.edicts.per_month * months
        seed, thrift = self._seed, weights.thrift * future
        floor = 2 * self.model.sure
        shield = weights.spare_land * future * kept * ("territory" in self.model.takes)
        shelter = [shield * share for share in SHELTER]

        def worth(sheet: CountryModel) -> float:
            aspects, cities, resources = sheet.aspects, sheet.cities, sheet.resources
            total = stat * sheet.stats + land * sheet.territory + city * cities
            spare = sheet.territory - cities
            if aspects:
                total += seed + aspect * (aspects if aspects < spendable else spendable)
            if bane:
                total += bane * (aspects + sheet.banes)
            if resources:
                total += resource * resources + saving * min(resources, needed) / (2 - (spare > 0))
            if cities and spare > 0:
                total += shelter[spare if spare < 3 else 3]
            if (short := floor - sheet.stats - aspects) > 0:
                total -= thrift * short * short
            return total

        return worth
