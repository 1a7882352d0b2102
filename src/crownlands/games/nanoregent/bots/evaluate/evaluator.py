"""What a position, and so the result of an edict, is worth to one seat."""

from typing import Final, final

from mypy_extensions import mypyc_attr

from crownlands.games.nanoregent.bots.evaluate.model import ASPECT, STAT, CountryModel, rule_model
from crownlands.games.nanoregent.bots.evaluate.relations import Relations, effect_on
from crownlands.games.nanoregent.bots.style import HORIZON, Style
from crownlands.games.nanoregent.engine import declaring, ending, pools, renewing, settling
from crownlands.games.nanoregent.engine.entries import Result
from crownlands.games.nanoregent.engine.moves import Edict
from crownlands.games.nanoregent.engine.state import Country, Points, State

RECENT: Final = 2
"""Months of the chronicle by which a table is taken to be calm or at war."""


@mypyc_attr(allow_interpreted_subclasses=True)
class Evaluator:
    """Values changes to the position, as the seat's own gain less a share of its rivals'."""

    def __init__(self, state: State, seat: str, style: Style) -> None:
        self.state, self.seat, self.style = state, seat, style
        self.model = rule_model(state.rules)
        table = style.society if self.model.social else style.table
        at_risk = style.duel if len(state.seats) == 2 else table
        self.weights = style.race if self.model.land_is_safe else at_risk
        # A standing vote may stand for ever, so only a full count makes this the last month.
        self.months = 0 if ending.agreed(state) else min(ending.months_left(state) - 1, HORIZON)
        """Months still to be played after this one, as far as it looks."""
        self.future = min(1.0, self.months / style.valuation.fading)
        """How much anything but score still matters, from 1 down to 0."""
        self.neighbourliness = self.future * (1 - 1 / max(1, len(state.seats) - 1))
        """0 in a duel or in the last month, when a rival's loss is as good as a gain."""
        self.turmoil, self.calm = self._recent_conflict()
        """How often its rivals have lately invaded, and how many have left everyone alone."""
        attrition = self.weights.attrition * self.turmoil**2 * self.future
        harvest = style.valuation.seed_harvest * self.weights.harvest * self.calm
        seed = (self.weights.seed + harvest) * self.future
        # In a duel, a seed is as much the rival's as its own.
        seed += attrition * (len(state.seats) > 2)
        self.keeps_seed = seed > style.valuation.seed_kept
        """Whether its last Aspect point is better kept to grow from than spent."""
        self.countries = {each: self._shifted(state.countries[each]) for each in state.seats}
        self._worth = _Worth(self, seed, attrition)
        self.worths = self._worths()
        """What each country is worth as it stands."""
        self.relations: Relations | None = None
        """Its friends and foes, under rules that let countries do one another favours."""
        self.shares = self._shares()
        if self.model.social:
            self.relations = relations = Relations(state, seat, style.ties, self.worths)
            for rival in relations.warmth:
                self.shares[rival] += relations.sympathy(rival) * self.neighbourliness

    def worth(self, country: CountryModel) -> float:
        """A country's score, and what else it has that will help it to score."""
        return self._worth.of(country)

    def _worths(self) -> dict[str, float]:
        return {seat: self.worth(country) for seat, country in self.countries.items()}

    def _shares(self) -> dict[str, float]:
        """What each seat's gains count for. The leader's count most, which spares the weakest."""
        power, worths = self.style.valuation.leader_focus, self.worths
        menace = {each: max(1.0, worths[each]) ** power for each in worths if each != self.seat}
        rivalry = (1 + (self.style.rivalry - 1) * self.neighbourliness) / sum(menace.values())
        return {self.seat: 1.0} | {rival: -rivalry * share for rival, share in menace.items()}

    def commons(self, seat: str) -> int:
        """The points of the world's Aspects that should be left for a seat's first edict."""
        state = self.state
        if not state.world:
            return 0
        spent = self.place(seat) * self.style.valuation.commons_spent
        return max(0, int(sum(state.world.values()) - spent))

    def place(self, seat: str) -> int:
        """How many seats reveal before this one this month (N4.1)."""
        state = self.state
        return (state.seats.index(seat) - declaring.first_marker(state)) % len(state.seats)

    def settled(self, by: str, edict: Edict, points: Points, result: Result) -> float:
        """The worth of an edict's burns and, if it succeeds, of its effect."""
        after = self._burned(by, settling.edict_burns(self.state, edict, points, result))
        if result == "success":
            after.outcomes[edict.outcome].effect(after, by, edict)
        return self._change(after)

    def burning(self, points: Points, by: str = "") -> float:
        """The worth of its burning these points, or of another seat's."""
        return self._change(self._burned(by or self.seat, points))

    def consolation(self, loser: str) -> float:
        """The worth of a free Aspect for that seat (N5.6)."""
        worth = self.weights.aspect * self.model.new_aspect * (self.months > 0)
        return worth * self.shares[loser]

    def stat_worth(self, country: CountryModel) -> float:
        """What one more Stat point would be worth to the country."""
        richer = country.copy()
        richer.stats += 1
        return self.worth(richer) - self.worth(country)

    def exposure(self, spent: int) -> float:
        """What it costs in later months to be seen allocating so many Stats and Holdings."""
        bare = spent / max(1, self.model.firm(self.countries[self.seat]))
        return self.style.modesty * bare**3 * self.neighbourliness * (1 - self.turmoil)

    def _shifted(self, country: Country) -> CountryModel:
        """A country as it will be after shifting an Aspect point to a Stat, if it has yet to."""
        numbers = self.model.country(country)
        spare = numbers.aspects + country.free_aspects > self.keeps_seed
        if spare and country.shifts and self.model.shift_pays:
            numbers.stats += 1
            numbers.aspects -= not country.free_aspects
        return numbers

    def scratch(self) -> State:
        """A copy of the state on which to try an edict's burns and its effect."""
        return self.state.copy()

    def _burned(self, by: str, points: Points) -> State:
        after = self.scratch()
        for pool, count in points.items():
            pools.add(after, by, pool, -count)
        return after

    def _change(self, after: State) -> float:
        change = 0.0
        for seat, country in after.countries.items():
            if country.values() != self.state.countries[seat].values():
                numbers = self.model.country(country)
                numbers.cities = min(numbers.cities, numbers.territory)
                change += self.shares[seat] * (self.worth(numbers) - self.worths[seat])
        return change

    def _recent_conflict(self) -> tuple[float, float]:
        """`turmoil` and `calm`, from the chronicle."""
        state, invaders, meddlers = self.state, set(), set()
        for index in range(len(state.chronicle) - 1, -1, -1):
            entry = state.chronicle[index]
            if entry.month < state.month - RECENT:
                break
            if entry.edict.target and entry.by != self.seat and entry.month < state.month:
                if self.model.social and effect_on(state, entry.edict) > 0:
                    continue
                meddlers.add(entry.by)
                if entry.edict.outcome in self.model.takes:
                    invaders.add((entry.by, entry.month))
        rivals = max(1, len(state.seats) - 1)
        if not state.chronicle or state.chronicle[0].month == state.month:
            return 0.0, self.style.rivals.first_calm
        months = min(RECENT, state.month - state.chronicle[0].month)
        return len(invaders) / (rivals * months), max(0.0, 1 - len(meddlers) / rivals)


@final
class _Worth:
    """What a country is worth to an evaluator: its score, and what will help it to score."""

    def __init__(self, evaluator: Evaluator, seed: float, attrition: float) -> None:
        rules, weights, model = evaluator.state.rules, evaluator.weights, evaluator.model
        factors, future, months = evaluator.style.valuation, evaluator.future, evaluator.months
        score, needed = model.scores, model.city_resources
        unit = score[STAT] or 1
        stat = score[STAT] / unit + weights.vigour * future + attrition
        # At a large table at war, whoever gains land draws every invader's fire.
        kept = 1 - min(1.0, weights.envy * evaluator.turmoil**2) * evaluator.neighbourliness
        resource, income = score["resources"] / unit * kept, stat * renewing.monthly_income(rules)
        city = (score["cities"] / unit + income * months + weights.pride * future) * kept
        missed = factors.city_delay * income
        profit = city - missed - needed * resource - model.prices["cities"] * stat
        self._stat, self._resource, self._city, self._needed = stat, resource, city, needed
        self._land, self._bane = score["territory"] / unit * kept, score[ASPECT] / unit
        self._saving = weights.savings * max(0.0, profit) / (needed + 1) * (months > 0)
        self._landless = self._saving * factors.landless_savings
        self._aspect = weights.aspect + weights.harvest * evaluator.calm + attrition
        self._spendable = factors.aspect_use * rules.edicts.per_month * months
        self._seed, self._thrift = seed, weights.thrift * future
        self._floor = factors.needed_edicts * model.sure
        shield = weights.spare_land * future * kept * (not model.land_is_safe)
        self._shelter = [0.0, shield, shield * factors.two_spare, shield * factors.three_spare]

    def of(self, country: CountryModel) -> float:
        aspects, cities, resources = country.aspects, country.cities, country.resources
        total = self._stat * country.stats + self._land * country.territory + self._city * cities
        spare = country.territory - cities
        if aspects:
            useful = float(aspects) if aspects < self._spendable else self._spendable
            total += self._seed + self._aspect * useful
        if self._bane:
            total += self._bane * (aspects + country.banes)
        if resources:
            saved = (self._saving if spare > 0 else self._landless) * min(resources, self._needed)
            total += self._resource * resources + saved
        if cities and spare > 0:
            total += self._shelter[spare if spare < 3 else 3]
        if (short := self._floor - country.stats - aspects) > 0:
            total -= self._thrift * short * short
        return total
