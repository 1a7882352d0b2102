"""A month played out on bare numbers, much faster than the engine plays it."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from crownlands.games.nanoregent.bots.evaluate.evaluator import Evaluator
from crownlands.games.nanoregent.bots.evaluate.model import Countries, CountryModel
from crownlands.games.nanoregent.bots.plan.contests import best_defence
from crownlands.games.nanoregent.bots.plan.funding import FundedEdict

Hands = Mapping[str, Sequence[FundedEdict]]


class DiceSums(NamedTuple):
    """The sum of the dice for one edict, whichever way it is rolled."""

    unopposed: int
    opposed: int


MonthDice = Mapping[str, Sequence[DiceSums]]


def draw_dice(evaluator: Evaluator, rng: Random) -> MonthDice:
    count = evaluator.state.rules.edicts.per_month
    tables = (evaluator.model.unopposed.ways, evaluator.model.opposed.ways)
    return {
        seat: list(
            map(DiceSums, *(rng.choices(list(t), list(t.values()), k=count) for t in tables))
        )
        for seat in evaluator.state.seats
    }


class MonthSimulation:
    """Everyone reveals in the order of writing, and opposes and presses much as `normal` does."""

    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator, self._model, self._rules = (
            evaluator,
            evaluator.model,
            evaluator.state.rules,
        )
        seats, first = (
            evaluator.state.seats,
            (evaluator.state.month - 1) % len(evaluator.state.seats),
        )
        self._turns = [
            (seat, slot)
            for slot in range(self._rules.edicts.per_month)
            for seat in seats[first:] + seats[:first]
        ]
        self._tie = int(self._rules.roll.ties == "defender")
        self._answers: dict[tuple[str, bool, int, int, bool], tuple[int, bool]] = {}
        self._countries: Countries = {}
        self._used: dict[tuple[str, str], int] = {}
        """By user and holder, for Aspects. Stats and Holdings have `_STATS` and `_HOLDINGS`."""
        self._sealed: dict[str, Sequence[FundedEdict]] = {}

    def play(self, hands: Hands, dice: MonthDice) -> Countries:
        """The countries once every edict is settled, before renewal."""
        self._countries = {
            seat: replace(country) for seat, country in self._evaluator.countries.items()
        }
        self._used, self._sealed = {}, dict(hands)
        for seat, slot in self._turns:
            if hand := self._sealed[seat]:
                self._sealed[seat] = hand[1:]
                self._resolve(seat, hand[0], dice[seat][slot])
        return self._countries

    def _resolve(self, seat: str, order: FundedEdict, dice: DiceSums) -> None:
        model, rules, used = self._model, self._rules, self._used
        outcome, target = order.outcome, order.target
        own, rival = self._countries[seat], self._countries[target or seat]
        theirs, aspects, holdings = order.theirs, order.aspects, order.holdings
        if theirs:
            theirs = max(0, min(theirs, rival.aspects + rival.banes - used.get((seat, target), 0)))
        if aspects:
            aspects = max(0, min(aspects, own.aspects - used.get((seat, seat), 0)))
        if holdings and outcome != "cities":
            holdings = max(0, min(holdings, model.holdings(own) - used.get((seat, _HOLDINGS), 0)))
        points, due = theirs + aspects + order.stats + holdings, model.prices[outcome]
        margin, defence, rolled = None, 0, False
        if points and points >= due and model.possible(outcome, own):
            rolled = True
            if target:
                defence, rolled = self._oppose(seat, order, points, theirs, aspects)
        if rolled:
            against = defence - dice.opposed if defence else rules.roll.difficulty - dice.unopposed
            margin = points - against
        success = margin is not None and margin >= self._tie
        if not success and (margin is None or rules.price.failure != "full"):
            due = min(points, rules.price.withdraw)
        elif outcome == "cities":
            own.resources -= rules.price.city_resources
        if outcome == "create" or (outcome == "cities" and order.stats >= due):
            theirs = aspects = 0
        model.burn(own, rival, due, theirs, aspects)
        self._use(seat, target, due, theirs, aspects, order.stats, holdings)
        if success:
            model.succeed(outcome, own, rival)
        least, most = rules.roll.consolation
        if margin is not None and (defence or not success) and least <= abs(margin) <= most:
            loser = rival if success else own
            model.succeed("create", loser, loser)
        own.cities = min(own.cities, own.territory)

    def _oppose(
        self, attacker: str, order: FundedEdict, attack: int, taken: int, risked: int
    ) -> tuple[int, bool]:
        """Pay for the defence. Gives its size, and whether the attack goes on."""
        seat, used, model = order.target, self._used, self._model
        own, rival = self._countries[seat], self._countries[attacker]
        theirs = rival.aspects + rival.banes - risked - used.get((seat, attacker), 0)
        aspects = own.aspects - taken - used.get((seat, seat), 0)
        stats = own.stats - used.get((seat, _STATS), 0)
        holdings = model.holdings(own) - used.get((seat, _HOLDINGS), 0)
        for sealed in self._sealed[seat]:
            theirs -= sealed.theirs * (sealed.target == attacker)
            aspects -= sealed.aspects
            stats -= sealed.stats
            holdings -= sealed.holdings
        theirs, aspects = max(0, theirs), max(0, aspects)
        stats, holdings = max(0, stats), max(0, holdings)
        free, due = theirs + aspects + stats + holdings, self._rules.price.oppose
        if not free or free - holdings + own.resources < due:
            return 0, True
        exposed = own.territory <= own.cities
        coming = any(hand for each, hand in self._sealed.items() if each != seat)
        key = (order.outcome, exposed, attack, min(free, model.most), coming)
        if (answer := self._answers.get(key)) is None:
            answer = self._answers[key] = self._answer(*key)
        if size := answer[0]:
            theirs = min(theirs, size)
            holdings = min(holdings, size - max(theirs, due))
            aspects = min(aspects, size - theirs - holdings)
            stats = size - theirs - holdings - aspects
            model.burn(own, rival, due, theirs, aspects)
            if self._rules.roll.defence_used:
                self._use(seat, attacker, due, theirs, aspects, stats, holdings)
        return answer

    def _answer(
        self, outcome: str, exposed: bool, attack: int, free: int, coming: bool
    ) -> tuple[int, bool]:
        """How a typical country answers, and whether a typical attacker then presses."""
        evaluator, price, plenty = self._evaluator, self._rules.price, 3 * self._model.sure
        victim = CountryModel(plenty, 0, 0, 0, 3 - exposed, 2, 1)
        victor = CountryModel(plenty, 0, 0, 0, 4, 2, 0)
        point = evaluator.worth(victim) - evaluator.worth(replace(victim, stats=plenty - 1))
        loss, gain = evaluator.worth(victim), -evaluator.worth(victor)
        self._model.succeed(outcome, victor, victim)
        loss, gain = loss - evaluator.worth(victim), gain + evaluator.worth(victor)
        rivalry = -sum(share for share in evaluator.shares.values() if share < 0)
        rivalry /= len(evaluator.countries) - 1
        free_aspect = evaluator.consolation(evaluator.seat)
        size = best_defence(
            evaluator,
            attack,
            range(max(1, price.oppose), free + 1),
            loss + rivalry * gain,
            point * price.oppose,
            evaluator.weights.caution * coming,
            (-rivalry * free_aspect, free_aspect),
        )
        ours, theirs = evaluator.model.opposed.consoled(attack - size)
        hope = evaluator.model.opposed.success(attack - size) * (gain + rivalry * loss)
        hope += free_aspect * (ours - rivalry * theirs)
        return size, not size or hope > point * (self._model.prices[outcome] - price.withdraw)

    def _use(
        self, seat: str, rival: str, due: int, theirs: int, aspects: int, stats: int, holdings: int
    ) -> None:
        """Mark as used what the price did not burn (N5.5)."""
        used = self._used
        for pool, count in (rival, theirs), (seat, aspects), (_STATS, stats), (_HOLDINGS, holdings):
            if count > due:
                used[seat, pool] = used.get((seat, pool), 0) + count - due
                due = 0
            else:
                due -= count


_STATS, _HOLDINGS = ":stats", ":holdings"
