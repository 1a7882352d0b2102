"""Choosing a month's edicts by simulating them against guesses at the rivals' cards."""

from collections.abc import Sequence
from math import exp
from operator import mul
from random import Random
from statistics import fmean
from typing import Final, final

from crownlands.games.nanoregent.bots.evaluate.evaluator import Evaluator
from crownlands.games.nanoregent.bots.evaluate.model import (
    Countries,
    CountryModel,
    FundedEdict,
    PlannedEdict,
)
from crownlands.games.nanoregent.bots.evaluate.race import RaceEvaluator
from crownlands.games.nanoregent.bots.plan.funding import fund
from crownlands.games.nanoregent.bots.plan.month import MonthPlanner
from crownlands.games.nanoregent.bots.search import rival_hands
from crownlands.games.nanoregent.bots.search.rival_hands import PlannedHand, guess_hands
from crownlands.games.nanoregent.bots.search.simulation import MonthSimulation

BUDGET: Final = 2_400_000
"""The most edicts that are simulated for one decision, at full effort.

Plain Python takes about six times as long as compiled code, and must keep to a table's time limit.
"""
FINALISTS: Final = 6
"""How many hands it mixes among."""
REDRAW, DROP, REVERSE, RESIZE = 0.45, 0.55, 0.7, 0.88
"""How a hand is varied, by a lot from 0 to 1. Above the last, points move between two edicts."""


@final
class MonthSearch:
    """A genetic search: varies the planner's hands, retests the best, and mixes among them."""

    def __init__(self, evaluator: Evaluator, rng: Random, effort: float) -> None:
        self._evaluator, self._rng, self._simulation = evaluator, rng, MonthSimulation(evaluator)
        self._planner = MonthPlanner(evaluator, rng)
        edicts = len(evaluator.countries) * evaluator.state.rules.edicts.per_month
        # Designs and pledges make an edict about twice as slow to simulate.
        edicts *= 1 + evaluator.model.social
        self._budget = max(60, int(BUDGET * effort / edicts))
        self._width = int(self._budget**0.5 / 3)
        guesses: list[dict[str, list[FundedEdict]]] = [{} for _ in range(3 * self._width)]
        for rival in self._planner.habits.reserves:
            for month, hand in enumerate(guess_hands(self._planner, rival, len(guesses), rng)):
                guesses[month][rival] = fund(evaluator, rival, hand)
        self._months = [(hands, self._simulation.draw_dice(rng)) for hands in guesses]
        self._pledges = [rival_hands.guess_pledges(evaluator, rng) for _ in guesses]
        self._weights = evaluator.style.search
        self._spread = 1 + self._weights.spread * evaluator.months**0.5
        self._race = RaceEvaluator.if_racing(evaluator)

    def strategy(self) -> list[tuple[PlannedHand, float]]:
        """Hands, and how often each should be played."""
        bred = self._breed(self._budget * 2 // 3 // self._width)
        count = max(FINALISTS, self._budget // 3 // len(self._months))
        finalists = sorted(bred, key=bred.__getitem__, reverse=True)[:count]
        table = {hand: self._payoffs(self._funded(hand), len(self._months)) for hand in finalists}
        finalists = sorted(table, key=lambda hand: -sum(table[hand]))[:FINALISTS]
        shares = mixture([table[hand] for hand in finalists], self._weights.trust)
        return list(zip(finalists, shares, strict=True))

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
            funded = self._funded(hand)
            if (key := tuple([edict.values() for edict in funded])) in tried:
                continue
            tried.add(key)
            bred[hand] = fmean(self._payoffs(funded, self._width))
            best = sorted([*best, (bred[hand], hand)], reverse=True)[:FINALISTS]
            if len(bred) >= count:
                break
        return bred

    def _varied(self, hand: PlannedHand) -> PlannedHand:
        evaluator, rng, edicts = self._evaluator, self._rng, list(hand)
        lot, index = rng.random(), rng.randrange(max(1, len(hand)))
        if not edicts or lot < REDRAW:
            full = len(edicts) == evaluator.state.rules.edicts.per_month
            drawn = rival_hands.random_edict(evaluator, evaluator.seat, rng)
            edicts[index : index + full] = [drawn]
        elif lot < DROP:
            del edicts[index]
        elif lot < REVERSE:
            edicts.reverse()
        else:
            # Points come from the reserve, or from another edict.
            step = rng.choice((-1, 1)) * rng.randint(1, max(3, edicts[index].points // 2))
            for place, change in ((index, step), (index - 1, -step))[: 1 + (lot > RESIZE)]:
                outcome, target, points = edicts[place]
                if target:
                    points = max(evaluator.model.sure, points + change)
                    edicts[place] = PlannedEdict(outcome, target, points)
        return tuple(edicts)

    def _funded(self, hand: PlannedHand) -> list[FundedEdict]:
        return fund(self._evaluator, self._evaluator.seat, hand)

    def _payoffs(self, funded: list[FundedEdict], count: int) -> list[float]:
        cost = self._provocation(funded) + self._weights.card_cost * len(funded) * bool(self._race)
        payoffs = []
        for month, (hands, dice) in enumerate(self._months[:count]):
            hands[self._evaluator.seat] = funded
            countries = self._simulation.play(hands, dice, self._pledges[month])
            payoffs.append(self._payoff(countries, cost))
        return payoffs

    def _provocation(self, funded: list[FundedEdict]) -> float:
        """What it costs in later months to make foes, and to be seen without a reserve."""
        evaluator = self._evaluator
        foes = {each.target for each in funded if each.outcome in evaluator.model.takes} - {""}
        grudge = evaluator.style.restraint * evaluator.neighbourliness * (1 - evaluator.turmoil)
        firm = sum(each.stats + each.holdings + each.resources for each in funded)
        return grudge * len(foes) + evaluator.exposure(firm) - self._regard(funded)

    def _regard(self, funded: list[FundedEdict]) -> float:
        """What a kindness answered is worth in later months, less the cost of a friend betrayed."""
        evaluator, regard = self._evaluator, 0.0
        if (relations := evaluator.relations) is None:
            return regard
        gifts: dict[str, bool] = {}
        for edict in funded:
            if edict.target:
                design = evaluator.model.designed(edict.outcome)
                gifts[edict.target] = gifts.get(edict.target, True) and bool(
                    design and design.helps
                )
        for rival, gift in gifts.items():
            regard += relations.goodwill(rival) if gift else min(0.0, relations.hostility(rival))
        return regard * evaluator.neighbourliness

    def _payoff(self, countries: Countries, cost: float) -> float:
        """The chance of winning, and a little for the margin, which counts when it is sure."""
        seat = self._evaluator.seat
        own, odds, leads = self._worth(seat, countries[seat]) - cost, 0.0, 0.0
        for rival, country in countries.items():
            if rival != seat:
                lead = (self._worth(rival, country) - own) / self._spread
                odds, leads = odds + exp(min(50.0, lead)), leads + lead
        return 1 / (1 + odds) - leads / (len(countries) - 1) / self._weights.margin

    def _worth(self, seat: str, country: CountryModel) -> float:
        race = self._race
        return self._evaluator.worth(country) if race is None else race.final_score(seat, country)


def mixture(payoffs: Sequence[Sequence[float]], trust: float, rounds: int = 60) -> list[float]:
    """How often to play each row, by regret matching against a foe who partly picks the column.

    With full `trust` the column is drawn by lot. The foe picks by regret and not by payoff, or it
    would merely pick the worst dice.
    """
    means = [fmean(row) for row in payoffs]
    columns = []
    for column in zip(*payoffs, strict=True):
        best, rows = max(column), zip(means, column, strict=True)
        columns.append([trust * mean + (1 - trust) * (payoff - best) for mean, payoff in rows])
    regrets, played = [0.0] * len(means), [0.0] * len(means)
    for turn in range(1, rounds + 1):
        total = sum(regrets)
        mix = [regret / total if total else 1 / len(means) for regret in regrets]
        value, worst = min((sum(map(mul, mix, each)), each) for each in columns)
        regrets = [max(0.0, old + x - value) for old, x in zip(regrets, worst, strict=True)]
        played = [old + turn**2 * share for old, share in zip(played, mix, strict=True)]
    return [share / sum(played) for share in played]
