"""Choosing a month's edicts by rehearsing them against imagined rival cards."""

from collections.abc import Sequence
from math import exp
from operator import mul
from random import Random
from statistics import fmean

from crownlands.games.nanoregent.bots.evaluate.evaluator import Evaluator
from crownlands.games.nanoregent.bots.evaluate.model import Countries
from crownlands.games.nanoregent.bots.evaluate.race import BOTHER, RaceEvaluator
from crownlands.games.nanoregent.bots.plan.funding import FundedEdict, fund
from crownlands.games.nanoregent.bots.plan.month import MonthPlanner
from crownlands.games.nanoregent.bots.search import rival_hands
from crownlands.games.nanoregent.bots.search.rival_hands import PlannedHand
from crownlands.games.nanoregent.bots.search.simulation import MonthSimulation, draw_dice

BUDGET = 48_000
"""Edicts that are rehearsed for one decision, at full effort."""
FINALISTS = 6
TRUST = 0.8
"""How far it believes its guesses. For the rest, it expects the cards that suit it least."""
SPREAD = 3.0
"""Times the root of the months left, the lead that makes a seat e times as likely to win."""


class MonthSearch:
    """Breeds hands from the planner's, tries the best on fresh guesses, and mixes among them."""

    def __init__(self, evaluator: Evaluator, rng: Random, effort: float) -> None:
        self._evaluator, self._rng, self._simulation = evaluator, rng, MonthSimulation(evaluator)
        self._planner = MonthPlanner(evaluator, rng)
        edicts = len(evaluator.countries) * evaluator.state.rules.edicts.per_month
        self._budget = max(60, int(BUDGET * effort / edicts))
        self._width = int(self._budget**0.5 / 3)
        count, habits = 3 * self._width, self._planner.habits
        guesses = {
            rival: [
                fund(evaluator, rival, hand)
                for hand in rival_hands.imagine(evaluator, habits, rival, count, rng)
            ]
            for rival in evaluator.countries
            if rival != evaluator.seat
        }
        self._months = [
            ({rival: hands[n] for rival, hands in guesses.items()}, draw_dice(evaluator, rng))
            for n in range(count)
        ]
        self._spread = 1 + SPREAD * evaluator.months**0.5
        self._race = RaceEvaluator(evaluator) if evaluator.model.land_is_safe else None

    def strategy(self) -> list[tuple[PlannedHand, float]]:
        """Hands, and how often each should be played."""
        bred = self._breed(self._budget * 2 // 3 // self._width)
        count = max(FINALISTS, self._budget // 3 // len(self._months))
        finalists = sorted(bred, key=bred.__getitem__, reverse=True)[:count]
        table = {hand: self._payoffs(self._funded(hand), len(self._months)) for hand in finalists}
        finalists = sorted(table, key=lambda hand: -sum(table[hand]))[:FINALISTS]
        return list(zip(finalists, mixture([table[hand] for hand in finalists]), strict=True))

    def _breed(self, count: int) -> dict[PlannedHand, float]:
        """Up to so many hands, with what each made on the first guesses."""
        rng, bred, tried = self._rng, {}, set()
        seeds = [plan.edicts for plan in self._planner.plans()][: count // 2]
        best: list[tuple[float, PlannedHand]] = []
        for attempt in range(4 * count):
            if attempt < len(seeds):
                hand = seeds[attempt]
            elif attempt < count // 3:
                hand = rival_hands.random_hand(self._evaluator, self._evaluator.seat, rng)
            else:
                hand = self._varied(best[int(len(best) * rng.random() ** 2)][1])
            if self._race:
                # A few guesses seldom show the roll that fails, and a race needs little reserve.
                sure = self._evaluator.model.sure
                hand = tuple(edict._replace(points=max(edict.points, sure)) for edict in hand)
            orders = self._funded(hand)
            if (key := repr(orders)) in tried:
                continue
            tried.add(key)
            bred[hand] = fmean(self._payoffs(orders, self._width))
            best = sorted([*best, (bred[hand], hand)], reverse=True)[:FINALISTS]
            if len(bred) >= count:
                break
        return bred

    def _varied(self, hand: PlannedHand) -> PlannedHand:
        evaluator, rng, edicts = self._evaluator, self._rng, list(hand)
        lot, index = rng.random(), rng.randrange(max(1, len(hand)))
        if not edicts or lot < 0.45:
            full = len(edicts) == evaluator.state.rules.edicts.per_month
            edicts[index : index + full] = [
                rival_hands.random_edict(evaluator, evaluator.seat, rng)
            ]
        elif lot < 0.55:
            del edicts[index]
        elif lot < 0.7:
            edicts.reverse()
        else:
            # Points come from the reserve, or from another edict.
            step = rng.choice((-1, 1)) * rng.randint(1, max(3, edicts[index].points // 2))
            for place, change in ((index, step), (index - 1, -step))[: 1 + (lot > 0.88)]:
                edict = edicts[place]
                if edict.target:
                    edicts[place] = edict._replace(
                        points=max(evaluator.model.sure, edict.points + change)
                    )
        return tuple(edicts)

    def _funded(self, hand: PlannedHand) -> list[FundedEdict]:
        return fund(self._evaluator, self._evaluator.seat, hand)

    def _payoffs(self, orders: list[FundedEdict], count: int) -> list[float]:
        ours, play = {self._evaluator.seat: orders}, self._simulation.play
        cost = self._provocation(orders) + (BOTHER * len(orders) if self._race else 0)
        return [self._payoff(play(h | ours, dice), cost) for h, dice in self._months[:count]]

    def _provocation(self, orders: list[FundedEdict]) -> float:
        """What it costs in later months to make foes, and to be seen without a reserve."""
        evaluator = self._evaluator
        foes = {order.target for order in orders if order.outcome in evaluator.model.takes} - {""}
        grudge = evaluator.style.restraint * evaluator.neighbourliness * (1 - evaluator.turmoil)
        return grudge * len(foes) + evaluator.exposure(sum(o.stats + o.holdings for o in orders))

    def _payoff(self, countries: Countries, cost: float) -> float:
        """The chance of winning, and a little for the margin, which counts when it is sure."""
        evaluator, race = self._evaluator, self._race
        worths = {
            s: race.final_score(s, it) if race else evaluator.worth(it)
            for s, it in countries.items()
        }
        own = worths.pop(evaluator.seat) - cost
        leads = [(worth - own) / self._spread for worth in worths.values()]
        return 1 / (1 + sum(exp(min(50.0, lead)) for lead in leads)) - fmean(leads) / 50


def mixture(payoffs: Sequence[Sequence[float]], rounds: int = 60) -> list[float]:
    """How often to play each row, by regret matching against a foe who partly picks the column.

    The foe picks by regret and not by payoff, or it would merely pick the worst dice.
    """
    means = [fmean(row) for row in payoffs]
    columns = [
        [
            TRUST * mean + (1 - TRUST) * (x - max(column))
            for mean, x in zip(means, column, strict=True)
        ]
        for column in zip(*payoffs, strict=True)
    ]
    regrets, played = [0.0] * len(means), [0.0] * len(means)
    for turn in range(1, rounds + 1):
        total = sum(regrets)
        mix = [regret / total if total else 1 / len(means) for regret in regrets]
        value, column = min((sum(map(mul, mix, column)), column) for column in columns)
        regrets = [max(0.0, old + x - value) for old, x in zip(regrets, column, strict=True)]
        played = [old + turn**2 * share for old, share in zip(played, mix, strict=True)]
    return [share / sum(played) for share in played]
