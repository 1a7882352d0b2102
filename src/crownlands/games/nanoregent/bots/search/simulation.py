"""A month played out on the fast model, with every seat answering much as `normal` does."""

# Not compiled: its base class is not.

from random import Random

from msgspec.structs import replace

from crownlands.games.nanoregent.bots.evaluate.evaluator import Evaluator
from crownlands.games.nanoregent.bots.evaluate.model import CountryModel, FundedEdict, MonthModel
from crownlands.games.nanoregent.bots.plan.contests import best_defence


class MonthSimulation(MonthModel):
    """Answers for a typical country, and not the one at hand, so that answers can be kept."""

    def __init__(self, evaluator: Evaluator) -> None:
        super().__init__(evaluator.state, evaluator.countries)
        self._evaluator = evaluator
        self._answers: dict[tuple[str, bool, int, int, bool], tuple[int, bool]] = {}

    def draw_dice(self, rng: Random) -> dict[str, list[tuple[int, ...]]]:
        """The dice for each card of each seat."""
        cards, dice = self.model.rules.edicts.per_month, {}
        for seat in self._evaluator.countries:
            tables = self.model.unopposed.ways, self.model.opposed.ways
            sums = [rng.choices(list(ways), list(ways.values()), k=cards) for ways in tables]
            dice[seat] = list(zip(*sums, strict=True))
        return dice

    def answer(self, edict: FundedEdict, attack: int, free: FundedEdict) -> tuple[int, bool]:
        seat, model, most = edict.target, self.model, free.points
        own = self.countries[seat]
        # Nobody burns land or a City to defend.
        if most < model.least_defence or most - free.holdings + own.resources < model.oppose:
            return 0, True
        coming = any(hand for each, hand in self.sealed.items() if each != seat)
        city_at_risk = own.territory <= own.cities
        key = edict.outcome, city_at_risk, attack, min(most, model.most), coming
        if (answer := self._answers.get(key)) is None:
            answer = self._answers[key] = self._typical_answer(*key)
        return answer

    def _typical_answer(
        self, outcome: str, city_at_risk: bool, attack: int, free: int, coming: bool
    ) -> tuple[int, bool]:
        evaluator, model, plenty = self._evaluator, self.model, 3 * self.model.sure
        victim = CountryModel(plenty, 0, 0, 0, 3 - city_at_risk, 2, 1)
        victor = CountryModel(plenty, 0, 0, 0, 4, 2, 0)
        point = evaluator.worth(victim) - evaluator.worth(replace(victim, stats=plenty - 1))
        loss, gain = evaluator.worth(victim), -evaluator.worth(victor)
        model.succeed(outcome, victor, victim)
        loss, gain = loss - evaluator.worth(victim), gain + evaluator.worth(victor)
        rivalry = -sum(share for share in evaluator.shares.values() if share < 0)
        rivalry /= len(evaluator.countries) - 1
        free_aspect = evaluator.consolation(evaluator.seat)
        sizes, stake = range(model.least_defence, free + 1), loss + rivalry * gain
        cost, rent = point * model.oppose, evaluator.weights.caution * coming
        consolations = -rivalry * free_aspect, free_aspect
        size = best_defence(model, attack, sizes, stake, cost, rent, consolations)
        ours, theirs = model.opposed.consoled(attack - size)
        hope = model.opposed.success(attack - size) * (gain + rivalry * loss)
        hope += free_aspect * (ours - rivalry * theirs)
        return size, not size or hope > point * (model.prices[outcome] - model.withdraw)
