"""Choosing a month's edicts by rehearsing them against imagined rival cards."""

from collections.abc import Sequence
from math import exp
from operator import mul
from random import Random
from statistics import fmean

from crownlands.games.nanoregent.bots.evaluate.judging import Judge
from crownlands.games.nanoregent.bots.evaluate.model import Sheets
from crownlands.games.nanoregent.bots.evaluate.racing import BOTHER, Race
from crownlands.games.nanoregent.bots.plan.funding import FundedEdict, fund
from crownlands.games.nanoregent.bots.plan.month import Planner
from crownlands.games.nanoregent.bots.search import imagining
from crownlands.games.nanoregent.bots.search.imagining import Hand
from crownlands.games.nanoregent.bots.search.simulation import Rehearsal, draw_luck

BUDGET = 48_000
"""Edicts that are rehearsed for one decision, at full effort."""
FINALISTS = 6
TRUST = 0.8
"""How far it believes its guesses. For the rest, it expects the cards that suit it least."""
SPREAD = 3.0
"""Times the root of the months left, the lead that makes a seat e times as likely to win."""


class Search:
    """Breeds hands from the planner's, tries the best on fresh guesses, and mixes among them."""

    def __init__(self, judge: Judge, rng: Random, effort: float) -> None:
        self._judge, self._rng, self._rehearsal = judge, rng, Rehearsal(judge)
        self._planner = Planner(judge, rng)
        edicts = len(judge.sheets) * judge.state.rules.edicts.per_month
        self._budget = max(60, int(BUDGET * effort / edicts))
        self._width = int(self._budget**0.5 / 3)
        count, habits = 3 * self._width, self._planner.habits
        guesses = {
            rival: [
                fund(judge, rival, hand)
                for hand in imagining.imagine(judge, habits, rival, count, rng)
            ]
            for rival in judge.sheets
            if rival != judge.seat
        }
        self._months = [
            ({rival: hands[n] for rival, hands in guesses.items()}, draw_luck(judge, rng))
            for n in range(count)
        ]
        self._spread = 1 + SPREAD * judge.months**0.5
        self._race = Race(judge) if judge.terms.land_is_safe else None

    def strategy(self) -> list[tuple[Hand, float]]:
        """Hands, and how often each should be played."""
        bred = self._breed(self._budget * 2 // 3 // self._width)
        count = max(FINALISTS, self._budget // 3 // len(self._months))
        finalists = sorted(bred, key=bred.__getitem__, reverse=True)[:count]
        table = {hand: self._payoffs(self._funded(hand), len(self._months)) for hand in finalists}
        finalists = sorted(table, key=lambda hand: -sum(table[hand]))[:FINALISTS]
        return list(zip(finalists, mixture([table[hand] for hand in finalists]), strict=True))

    def _breed(self, count: int) -> dict[Hand, float]:
        """Up to so many hands, with what each made on the first guesses."""
        rng, bred, tried = self._rng, {}, set()
        seeds = [plan.wishes for plan in self._planner.plans()][: count // 2]
        best: list[tuple[float, Hand]] = []
        for attempt in range(4 * count):
            if attempt < len(seeds):
                hand = seeds[attempt]
            elif attempt < count // 3:
                hand = imagining.any_hand(self._judge, self._judge.seat, rng)
            else:
                hand = self._varied(best[int(len(best) * rng.random() ** 2)][1])
            if self._race:
                # A few guesses seldom show the roll that fails, and a race needs little reserve.
                sure = self._judge.terms.sure
                hand = tuple(wish._replace(points=max(wish.points, sure)) for wish in hand)
            orders = self._funded(hand)
            if (key := repr(orders)) in tried:
                continue
            tried.add(key)
            bred[hand] = fmean(self._payoffs(orders, self._width))
            best = sorted([*best, (bred[hand], hand)], reverse=True)[:FINALISTS]
            if len(bred) >= count:
                break
        return bred

    def _varied(self, hand: Hand) -> Hand:
        judge, rng, wishes = self._judge, self._rng, list(hand)
        lot, index = rng.random(), rng.randrange(max(1, len(hand)))
        if not wishes or lot < 0.45:
            full = len(wishes) == judge.state.rules.edicts.per_month
            wishes[index : index + full] = [imagining.any_wish(judge, judge.seat, rng)]
        elif lot < 0.55:
            del wishes[index]
        elif lot < 0.7:
            wishes.reverse()
        else:
            # Points come from the reserve, or from another edict.
            step = rng.choice((-1, 1)) * rng.randint(1, max(3, wishes[index].points // 2))
            for place, change in ((index, step), (index - 1, -step))[: 1 + (lot > 0.88)]:
                wish = wishes[place]
                if wish.target:
                    wishes[place] = wish._replace(
                        points=max(judge.terms.sure, wish.points + change)
                    )
        return tuple(wishes)

    def _funded(self, hand: Hand) -> list[FundedEdict]:
        return fund(self._judge, self._judge.seat, hand)

    def _payoffs(self, orders: list[FundedEdict], count: int) -> list[float]:
        ours, play = {self._judge.seat: orders}, self._rehearsal.play
        cost = self._provocation(orders) + (BOTHER * len(orders) if self._race else 0)
        return [self._payoff(play(h | ours, luck), cost) for h, luck in self._months[:count]]

    def _provocation(self, orders: list[FundedEdict]) -> float:
        """What it costs in later months to make foes, and to be seen without a reserve."""
        judge = self._judge
        foes = {order.target for order in orders if order.outcome in judge.terms.takes} - {""}
        grudge = judge.style.restraint * judge.neighbourliness * (1 - judge.turmoil)
        return grudge * len(foes) + judge.exposure(sum(o.stats + o.holdings for o in orders))

    def _payoff(self, sheets: Sheets, cost: float) -> float:
        """The chance of winning, and a little for the margin, which counts when it is sure."""
        judge, race = self._judge, self._race
        worths = {s: race.prospect(s, it) if race else judge.worth(it) for s, it in sheets.items()}
        own = worths.pop(judge.seat) - cost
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
