"""Choosing a month's edicts, and so how much to hold in reserve."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from msgspec.structs import replace
from mypy_extensions import mypyc_attr

from crownlands.games.nanoregent.bots.evaluate.evaluator import Evaluator
from crownlands.games.nanoregent.bots.evaluate.habits import Habits
from crownlands.games.nanoregent.bots.evaluate.model import (
    STAT,
    Countries,
    FundedEdict,
    PlannedEdict,
)
from crownlands.games.nanoregent.engine.ruleset import HOLDINGS

TARGETS = 3
"""How many rivals are weighed as targets in one month."""
RUNGS = 4
"""An attack is weighed with each of so many equal shares of the points that are left."""


class Candidate(NamedTuple):
    """An outcome and a target that the planner considers, with its bias for or against."""

    outcome: str
    target: str = ""
    liking: float = 0.0
    for_show: bool = False
    """Whether it is a feint or an embargo, made with few points and for its own sake."""


class Estimate(NamedTuple):
    """What a candidate would cost and bring, whatever points are put behind it."""

    candidate: Candidate
    least: int
    won: float
    lost: float
    after: Countries


class MonthPlan(NamedTuple):
    """A hand of edicts, and what it is expected to bring."""

    edicts: tuple[PlannedEdict, ...]
    worth: float
    chances: tuple[float, ...]
    """Of each edict's success, as far as it can tell."""
    left: int
    """Points of the seat's own that are not yet allocated."""
    after: Countries
    """The countries if every edict succeeds."""


@mypyc_attr(allow_interpreted_subclasses=True)
class MonthPlanner:
    """Chooses a hand by beam search, adding an edict to the best hand for each size of reserve."""

    def __init__(self, evaluator: Evaluator, rng: Random) -> None:
        self.evaluator, self._seat, self._model = evaluator, evaluator.seat, evaluator.model
        self.habits = Habits(evaluator)
        self._candidates = list(self._list_candidates(rng))
        own = evaluator.countries[evaluator.seat]
        self._firm = evaluator.model.firm(own)
        self._force = self._firm + own.aspects
        self._loss = self._cost_of_invasion()
        self._safeties: dict[int, float] = {}

    def best(self) -> MonthPlan:
        return self.plans()[0]

    def plans(self) -> list[MonthPlan]:
        """Hands that are worth considering, the best first."""
        countries = self.evaluator.countries
        alone = self._estimates(countries)
        plans = beam = [MonthPlan((), 0.0, (), self._force, countries)]
        known = {id(countries): alone}
        for _ in range(self._model.rules.edicts.per_month):
            rungs: dict[int, tuple[float, MonthPlan]] = {}
            for plan in beam:
                if id(plan.after) not in known:
                    known[id(plan.after)] = self._estimates(plan.after)
                self._extend(plan, known[id(plan.after)], alone, rungs)
            beam = [plan for _, plan in rungs.values()]
            plans = plans + beam
        return sorted(plans, key=lambda plan: -plan.worth - self.safety(plan.left))

    def safety(self, left: int) -> float:
        """What a reserve is expected to save, now and by the attacks that it deters."""
        if (known := self._safeties.get(left)) is None:
            threats, success = self.habits.threats, self._model.opposed.success
            reserve = min(left, self._firm, self._model.most)
            held = sum([rate * (1 - success(points - reserve)) for points, rate in threats])
            # A point defends only once a month, however many attacks come.
            held /= max(1.0, sum([rate for _, rate in threats]))
            able = reserve >= self._model.least_defence
            exposure = self.evaluator.exposure(max(0, self._firm - left))
            known = self._safeties[left] = self._loss * held * able - exposure
        return known

    def _cost_of_invasion(self) -> float:
        """What losing a Territory would cost."""
        evaluator = self.evaluator
        rival = min(evaluator.shares, key=evaluator.shares.__getitem__)
        if self._model.land_is_safe:
            return 0.0
        own, theirs = replace(evaluator.countries[self._seat]), replace(evaluator.countries[rival])
        self._model.succeed("territory", theirs, own)
        loss = evaluator.worths[self._seat] - evaluator.worth(own)
        gain = evaluator.worth(theirs) - evaluator.worths[rival]
        theirs_counts = evaluator.shares[rival] * evaluator.style.valuation.invader_gain
        return evaluator.style.vigilance * (loss - theirs_counts * gain)

    def _list_candidates(self, rng: Random) -> Iterator[Candidate]:
        evaluator, style, model = self.evaluator, self.evaluator.style, self._model
        future = evaluator.future

        def candidate(outcome: str, target: str = "", extra: float = 0) -> Candidate:
            return Candidate(outcome, target, extra + style.whim * rng.random())

        for holding in HOLDINGS:
            yield candidate(holding, "", style.industry * future * (holding != "territory"))
        # No whim here: a Stat bought with a Stat would change nothing.
        yield Candidate(STAT)
        if evaluator.months:
            yield candidate("increase")
            yield Candidate("create")
        rivals = self._targets(rng)
        reluctance = style.restraint * evaluator.neighbourliness * (0.5 + rng.random())
        reluctance *= not model.land_is_safe
        for rival in rivals:
            country = evaluator.countries[rival]
            extra = -reluctance * (style.restraint_to_foes if rival in self.habits.foes else 1)
            if rival in self.habits.reckless:
                extra = style.zeal * evaluator.neighbourliness
            spendable = country.aspects + country.banes
            for holding in HOLDINGS:
                if model.takeable(holding, country) or (holding == "territory" and spendable):
                    yield candidate(holding, rival, extra + style.ardour * future)
            # At a large table, burning a rival's last Aspect point harms it for little gain.
            if spendable > (evaluator.neighbourliness > 0) * model.prices[STAT]:
                extra = min(0, extra) * style.restraint_in_intrigue
                yield candidate(STAT, rival, extra + style.guile * future)
        if evaluator.months and rng.random() < style.spite:
            yield Candidate("create", rng.choice(rivals), style.showmanship, for_show=True)
        landed = [rival for rival in rivals if evaluator.countries[rival].territory]
        if evaluator.months and landed and not model.land_is_safe and rng.random() < style.bluff:
            yield Candidate("territory", rng.choice(landed), style.showmanship, for_show=True)

    def _targets(self, rng: Random) -> list[str]:
        """The rival with the least in reserve, the leader, and others by lot."""
        reserves = self.habits.reserves
        if len(reserves) <= TARGETS:
            return list(reserves)
        rivals = rng.sample(list(reserves), len(reserves))
        softest = min(rivals, key=lambda rival: sum(reserves[rival]))
        leader = max(rivals, key=self.evaluator.worths.__getitem__)
        return list(dict.fromkeys([softest, leader, *rivals]))[:TARGETS]

    def _estimates(self, countries: Countries) -> dict[Candidate, Estimate]:
        """The candidates that the seat could pay for and would gain by, in these countries."""
        evaluator, model, seat = self.evaluator, self._model, self._seat
        worth, start = evaluator.worth, evaluator.countries[seat]
        country = countries[seat]
        before = worth(country)
        # What an earlier edict gains cannot be allocated this month.
        stats, aspects = min(country.stats, start.stats), min(country.aspects, start.aspects)
        seed = aspects > 0 and evaluator.keeps_seed and stats > 1
        estimates = {}
        for candidate in self._candidates:
            outcome, target = candidate.outcome, candidate.target
            mine = aspects - (seed and outcome != "increase")
            if model.paid_in_stats(outcome, stats):
                mine = 0
            other = countries[target or seat]
            theirs = other.aspects + other.banes if target and outcome != "create" else 0
            due, resources = model.prices[outcome], model.city_resources * (outcome == "cities")
            payable = due <= theirs + mine + stats and resources <= start.resources
            if not payable or not model.possible(outcome, country):
                continue
            own, least = replace(country), due + resources
            rival = replace(other) if target else own
            points = FundedEdict(outcome, target, theirs, mine, stats, 0, resources)
            model.burn(points, least, own, rival)
            lost = worth(own) - before
            model.succeed(outcome, own, rival)
            won = worth(own) - before
            if target:
                share, was = evaluator.shares[target], worth(other)
                won += share * (worth(rival) - was)
                # Beaten, it withdraws; but the defence has its price too.
                beaten, victor = replace(country), replace(other)
                points = FundedEdict(outcome, target, theirs, mine, stats)
                model.burn(points, model.withdraw, beaten, victor)
                lost = worth(beaten) - before + share * (worth(victor) - was - model.oppose)
            if won + candidate.liking > 0 and least <= model.most:
                after = {**countries, target or seat: rival, seat: own}
                estimates[candidate] = Estimate(candidate, max(1, least), won, lost, after)
        return estimates

    def _extend(
        self,
        plan: MonthPlan,
        estimates: dict[Candidate, Estimate],
        alone: dict[Candidate, Estimate],
        rungs: dict[int, tuple[float, MonthPlan]],
    ) -> None:
        """Keep in `rungs` the best longer hand for each size of reserve."""
        model, evaluator = self._model, self.evaluator
        likely = min(plan.chances, default=1.0)
        for candidate, least, won, lost, after in estimates.values():
            outcome, target, liking, for_show = candidate
            earlier = [edict.points for edict in plan.edicts if target and edict.target == target]
            # One feint draws out a reserve as well as two, and wastes only one card.
            if for_show and earlier:
                continue
            if likely < 1:
                otherwise = alone[candidate].won if candidate in alone else 0
                won = likely * won + (1 - likely) * otherwise
            theirs = 0
            if target:
                country = evaluator.countries[target]
                theirs = max(0, country.aspects + country.banes - sum(earlier))
            most = min(model.most, plan.left + theirs)
            if most < least:
                continue
            contested = bool(target) and outcome in HOLDINGS
            stakes = [model.sure - (not target), model.sure]
            if contested and not for_show:
                stakes += [most * rung // RUNGS for rung in range(1, RUNGS + 1)]
            for points in sorted({max(least, min(max(n, stakes[0]), most)) for n in stakes}):
                chance = model.unopposed.success(points)
                if contested:
                    chance = min(chance, self._breaks_through(target, points, earlier))
                gain = chance * won + (1 - chance) * lost
                gain += liking * (chance if liking > 0 and not for_show else 1)
                if gain <= 0:
                    continue
                left = max(0, plan.left - max(points - theirs, min(least, points - least)))
                merit = plan.worth + gain + self.safety(left)
                rung = RUNGS * left // (self._force + 1)
                if rung not in rungs or merit > rungs[rung][0]:
                    edicts = (*plan.edicts, PlannedEdict(outcome, target, points))
                    chances = (*plan.chances, chance)
                    rungs[rung] = merit, MonthPlan(edicts, plan.worth + gain, chances, left, after)

    def _breaks_through(self, target: str, points: int, earlier: list[int]) -> float:
        """The chance of beating the target's reserve, less what earlier attacks drew from it."""
        evaluator, guess = self.evaluator, self.evaluator.style.rivals
        # The defender may use whichever Aspects of the two are not on the table (N4.5).
        aspects = evaluator.countries[target].aspects + evaluator.countries[self._seat].aspects
        loose = int(max(0, aspects - points + guess.other_points) * guess.idle_aspects)
        reserves, total = self.habits.reserves[target], 0.0
        for reserve in reserves:
            if earlier and self._model.rules.roll.defence_used:
                for attack in earlier:
                    if reserve >= attack - guess.shortfall:
                        reserve = max(0, round(reserve - attack - guess.overbid))
            defence = min(reserve + loose, self._model.most)
            total += self._model.opposed.success(points - defence) if defence else 1.0
        return total / len(reserves)
