"""Choosing a month's edicts, and so how much to hold in reserve."""

from random import Random
from typing import Final, final

from mypy_extensions import mypyc_attr

from crownlands.core.support import lots
from crownlands.games.nanoregent.bots.evaluate.evaluator import Evaluator
from crownlands.games.nanoregent.bots.evaluate.habits import Habits
from crownlands.games.nanoregent.bots.evaluate.model import (
    STAT,
    Countries,
    FundedEdict,
    PlannedEdict,
)
from crownlands.games.nanoregent.bots.evaluate.reserve import Reserve
from crownlands.games.nanoregent.bots.plan import dealings
from crownlands.games.nanoregent.bots.plan.candidate import Candidate
from crownlands.games.nanoregent.engine.ruleset import HOLDINGS

TARGETS: Final = 3
"""How many rivals are weighed as targets in one month."""
RUNGS: Final = 4
"""An attack is weighed with each of so many equal shares of the points that are left."""


@final
class Estimate:
    """What a candidate would cost and bring, whatever points are put behind it."""

    def __init__(
        self, candidate: Candidate, least: int, won: float, lost: float, after: Countries
    ) -> None:
        self.candidate = candidate
        self.least = least
        self.won = won
        self.lost = lost
        self.after = after
        """The countries if it succeeds, and every edict before it."""
        self.sequels: list[Estimate] | None = None
        """The estimates for a further edict, once they have been made."""


@final
class MonthPlan:
    """A hand of edicts, and what it is expected to bring."""

    def __init__(
        self,
        cards: list[tuple[Estimate, int]],
        worth: float,
        likely: float,
        left: int,
        merit: float,
    ) -> None:
        self.cards = cards
        """Each edict's estimate, with the points behind it."""
        self.worth = worth
        self.likely = likely
        """The least of its edicts' chances of success, as far as it can tell."""
        self.left = left
        """Points of the seat's own that are not yet allocated."""
        self.merit = merit
        """Its worth, and that of the reserve which it leaves."""

    @property
    def edicts(self) -> tuple[PlannedEdict, ...]:
        cards = self.cards
        return tuple([PlannedEdict(e.candidate.outcome, e.candidate.target, n) for e, n in cards])


@mypyc_attr(allow_interpreted_subclasses=True)
class MonthPlanner:
    """Chooses a hand by beam search, adding an edict to the best hand for each size of reserve."""

    def __init__(self, evaluator: Evaluator, rng: Random) -> None:
        self.evaluator, self._seat, self._model = evaluator, evaluator.seat, evaluator.model
        self.habits = Habits(evaluator)
        self._candidates = self._list_candidates(rng)
        own = evaluator.countries[evaluator.seat]
        self._force = evaluator.model.firm(own) + own.aspects
        self._reserve = Reserve(evaluator, self.habits)
        self._commons = evaluator.commons(evaluator.seat)

    def best(self) -> MonthPlan:
        return self.plans()[0]

    def plans(self) -> list[MonthPlan]:
        """Hands that are worth considering, the best first."""
        first = self._estimates(self.evaluator.countries, self._commons)
        for estimate in first:
            estimate.candidate.alone = estimate.won
        plans = beam = [MonthPlan([], 0.0, 1.0, self._force, self._reserve.safety(self._force))]
        for _ in range(self._model.rules.edicts.per_month):
            rungs: dict[int, MonthPlan] = {}
            for plan in beam:
                for estimate in self._sequels(plan.cards[-1][0]) if plan.cards else first:
                    self._extend(plan, estimate, rungs)
            beam = list(rungs.values())
            plans = plans + beam
        return sorted(plans, key=lambda plan: -plan.merit)

    def _sequels(self, last: Estimate) -> list[Estimate]:
        if last.sequels is None:
            last.sequels = self._estimates(last.after, 0)
        return last.sequels

    def _list_candidates(self, rng: Random) -> list[Candidate]:
        evaluator, style, model = self.evaluator, self.evaluator.style, self._model
        future, whim, found = evaluator.future, style.whim, []
        for holding in HOLDINGS:
            industry = style.industry * future * (holding != "territory")
            found.append(Candidate(holding, "", industry + whim * rng.random()))
        # No whim here: a Stat bought with a Stat would change nothing.
        found.append(Candidate(STAT))
        if evaluator.months:
            found += [Candidate("increase", "", whim * rng.random()), Candidate("create")]
        rivals = self._targets(rng)
        reluctance = style.restraint * evaluator.neighbourliness * (0.5 + rng.random())
        reluctance *= not model.land_is_safe
        if (relations := evaluator.relations) is not None:
            reluctance *= style.ties.restraint
            found += dealings.at_home(evaluator)
        if model.rules.aspects.world and evaluator.months:
            found += dealings.for_the_world(evaluator, rng)
        for rival in rivals:
            country = evaluator.countries[rival]
            extra = -reluctance * (style.restraint_to_foes if rival in self.habits.foes else 1.0)
            if rival in self.habits.reckless:
                extra = style.zeal * evaluator.neighbourliness
            if relations is not None:
                extra += relations.hostility(rival, evaluator.neighbourliness)
                found += dealings.against(evaluator, rival, relations, extra, rng)
            spendable = country.aspects + country.banes
            for holding in HOLDINGS:
                if model.takeable(holding, country) or (holding == "territory" and spendable):
                    liking = extra + style.ardour * future
                    found.append(Candidate(holding, rival, liking + whim * rng.random()))
            # At a large table, burning a rival's last Aspect point harms it for little gain.
            if spendable > (evaluator.neighbourliness > 0) * model.prices[STAT]:
                liking = min(0.0, extra) * style.restraint_in_intrigue + style.guile * future
                found.append(Candidate(STAT, rival, liking + whim * rng.random()))
        if relations is not None:
            found += dealings.gifts(evaluator, relations, rng)
            rivals = [rival for rival in rivals if relations.warmth[rival] <= 0]
        if evaluator.months and rivals and rng.random() < style.spite:
            found.append(
                Candidate("create", lots.choice(rng, rivals), style.showmanship, for_show=True)
            )
        landed = [rival for rival in rivals if evaluator.countries[rival].territory]
        if evaluator.months and landed and not model.land_is_safe and rng.random() < style.bluff:
            victim = lots.choice(rng, landed)
            found.append(Candidate("territory", victim, style.showmanship, for_show=True))
        return found

    def _targets(self, rng: Random) -> list[str]:
        """The rival with the least in reserve, the leader, and others by lot."""
        reserves = self.habits.reserves
        if len(reserves) <= TARGETS:
            return list(reserves)
        rivals = lots.shuffled(rng, list(reserves))
        softest = min(rivals, key=lambda rival: sum(reserves[rival]))
        leader = max(rivals, key=self.evaluator.worths.__getitem__)
        return list(dict.fromkeys([softest, leader, *rivals]))[:TARGETS]

    def _estimates(self, countries: Countries, commons: int) -> list[Estimate]:
        """The candidates that the seat could pay for and would gain by, in these countries.

        It may count on so many points of the `commons`, the world's Aspects.
        """
        evaluator, model, seat = self.evaluator, self._model, self._seat
        start, country = evaluator.countries[seat], countries[seat]
        before = evaluator.worth(country)
        # What an earlier edict gains cannot be allocated this month.
        stats, aspects = min(country.stats, start.stats), min(country.aspects, start.aspects)
        seed = aspects > 0 and evaluator.keeps_seed and stats > 1
        estimates = []
        for candidate in self._candidates:
            outcome, target = candidate.outcome, candidate.target
            mine = aspects - (seed and outcome != "increase")
            world = 0 if outcome == "increase" else commons
            if model.paid_in_stats(outcome, stats):
                mine = world = 0
            other = countries[target or seat]
            theirs = other.aspects + other.banes if target and outcome != "create" else 0
            due, resources = model.prices[outcome], model.city_resources * (outcome == "cities")
            given = 0
            if (design := model.designed(outcome)) is not None:
                if not (
                    model.feasible(design, country, other) and model.feasible(design, start, other)
                ):
                    continue
                given, theirs = design.stats_given, 0 if design.helps else theirs
            payable = due + given <= world + theirs + mine + stats and resources <= start.resources
            if not payable or not model.possible(outcome, country):
                continue
            own, least = country.copy(), due + resources
            rival = other.copy() if target else own
            points = FundedEdict(outcome, target, theirs, mine, stats, 0, resources, world)
            model.burn(points, least, own, rival)
            lost = evaluator.worth(own) - before
            model.succeed(outcome, own, rival)
            won = evaluator.worth(own) - before
            if target:
                share, was = evaluator.shares[target], evaluator.worth(other)
                won += share * (evaluator.worth(rival) - was)
                # Beaten, it withdraws; but the defence has its price too.
                beaten, victor = country.copy(), other.copy()
                points = FundedEdict(outcome, target, theirs, mine, stats, 0, 0, world)
                model.burn(points, model.withdraw, beaten, victor)
                lost = evaluator.worth(beaten) - before
                lost += share * (evaluator.worth(victor) - was - model.oppose)
            if won + candidate.liking > 0 and least <= model.most:
                after = countries.copy()
                after[target or seat], after[seat] = rival, own
                estimates.append(Estimate(candidate, max(1, least), won, lost, after))
        return estimates

    def _extend(self, plan: MonthPlan, estimate: Estimate, rungs: dict[int, MonthPlan]) -> None:
        """Add the edict to the plan. `rungs` keeps the best hand for each size of reserve."""
        model, candidate, least = self._model, estimate.candidate, estimate.least
        target, liking, won = candidate.target, candidate.liking, estimate.won
        earlier = [
            points for card, points in plan.cards if target and card.candidate.target == target
        ]
        # One feint draws out a reserve as well as two, and wastes only one card.
        if candidate.for_show and earlier:
            return
        if earlier and model.social and _mixes_a_gift(plan, candidate):
            return
        if plan.likely < 1:
            won = plan.likely * won + (1 - plan.likely) * candidate.alone
        theirs = 0
        if target and not candidate.friendly:
            country = self.evaluator.countries[target]
            theirs = max(0, country.aspects + country.banes - (sum(earlier) if earlier else 0))
            theirs += 0 if plan.cards else self._commons
        for points in self._stakes(candidate, least, min(model.most, plan.left + theirs)):
            chance = model.unopposed.success(points)
            if candidate.contested:
                chance = min(chance, self._breaks_through(target, points, earlier))
            gain = chance * won + (1 - chance) * estimate.lost
            gain += liking * (chance if liking > 0 and not candidate.for_show else 1.0)
            if gain <= 0:
                continue
            left = max(0, plan.left - max(points - theirs, min(least, points - least)))
            merit = plan.worth + gain + self._reserve.safety(left)
            rung = RUNGS * left // (self._force + 1)
            if (rival := rungs.get(rung)) is None or merit > rival.merit:
                cards, likely = [*plan.cards, (estimate, points)], min(plan.likely, chance)
                rungs[rung] = MonthPlan(cards, plan.worth + gain, likely, left, merit)

    def _stakes(self, candidate: Candidate, least: int, most: int) -> list[int]:
        """The numbers of points worth putting behind the candidate, in ascending order."""
        if most < least:
            return []
        sure = max(least, min(self._model.sure, most))
        if self._model.social and least > 2 and candidate.outcome != "cities":
            sure = min(self._model.backed(least), most)
        if not candidate.target:
            return [sure - 1, sure] if least < sure == self._model.sure else [sure]
        stakes = [sure]
        if candidate.contested and not candidate.for_show:
            for rung in range(1, RUNGS + 1):
                if (points := most * rung // RUNGS) > stakes[-1]:
                    stakes.append(points)
        return stakes

    def _breaks_through(self, target: str, points: int, earlier: list[int]) -> float:
        """The chance of beating the target's reserve, less what earlier attacks drew from it."""
        evaluator, guess = self.evaluator, self.evaluator.style.rivals
        # The defender may use whichever Aspects of the two are not on the table (N4.5).
        aspects = evaluator.countries[target].aspects + evaluator.countries[self._seat].aspects
        loose = int(max(0, aspects - points + guess.other_points) * guess.idle_aspects)
        reserves, total = self.habits.reserves[target], 0.0
        # A pledge is spent by the first attack that it meets.
        feared = self.habits.aid[target] if self.habits.aid and not earlier else 0.0
        for reserve in reserves:
            if earlier and self._model.rules.roll.defence_used:
                for attack in earlier:
                    if reserve >= attack - guess.shortfall:
                        reserve = max(0, round(reserve - attack - guess.overbid))
            defence = min(reserve + loose, self._model.most)
            chance = self._model.opposed.success(points - defence) if defence else 1.0
            if feared:
                aided = self._model.opposed.success(points - defence - self._model.sure)
                chance += feared * (aided - chance)
            total += chance
        return total / len(reserves)


def _mixes_a_gift(plan: MonthPlan, candidate: Candidate) -> bool:
    """Whether the hand would send one country a gift and something else besides."""
    same = [card.candidate for card, _ in plan.cards if card.candidate.target == candidate.target]
    return candidate.friendly or any(each.friendly for each in same)
