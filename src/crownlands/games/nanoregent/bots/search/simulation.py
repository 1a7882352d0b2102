"""A month played out on the fast model, with every seat answering much as `normal` does."""

from random import Random
from typing import final

from crownlands.games.nanoregent.bots.evaluate.evaluator import Evaluator
from crownlands.games.nanoregent.bots.evaluate.model import CountryModel, FundedEdict
from crownlands.games.nanoregent.bots.evaluate.month_model import Dice, MonthModel, Side
from crownlands.games.nanoregent.bots.plan.contests import Stakes


@final
class MonthSimulation(MonthModel):
    """Answers for a typical country, and not the one at hand, so that answers can be kept."""

    def __init__(self, evaluator: Evaluator) -> None:
        super().__init__(evaluator.state, evaluator.countries)
        self._evaluator = evaluator
        self._answers: dict[tuple[str, bool, int, int, bool], tuple[int, bool]] = {}

    def draw_dice(self, rng: Random) -> Dice:
        """The dice for each card of each seat."""
        cards, dice = self.model.rules.edicts.per_month, {}
        for seat in self._evaluator.countries:
            tables = self.model.unopposed.ways, self.model.opposed.ways
            sums = [rng.choices(list(ways), list(ways.values()), k=cards) for ways in tables]
            dice[seat] = list(zip(sums[0], sums[1], strict=True))
        return dice

    def answer(
        self, edict: FundedEdict, attack: int, free: FundedEdict, target: Side
    ) -> tuple[int, bool]:
        model, most, own = self.model, free.points, target.country
        # Nobody burns land or a City to defend.
        if most < model.least_defence or most - free.holdings + own.resources < model.oppose:
            return 0, True
        if (design := model.designed(edict.outcome)) is not None and design.helps:
            return 0, True
        city_at_risk, coming = own.territory <= own.cities, self.more_coming(target)
        key = edict.outcome, city_at_risk, attack, min(most, model.most), coming
        if (answer := self._answers.get(key)) is None:
            answer = self._answers[key] = self._typical_answer(*key)
        return answer

    def answer_aided(
        self, edict: FundedEdict, attack: int, aid: int, free: FundedEdict, target: Side
    ) -> tuple[int, bool, bool]:
        design = self.model.designed(edict.outcome)
        if not (edict.outcome in self.model.takes if design is None else design.harms):
            size, pressed = self.answer(edict, attack, free, target)
            return size, pressed, False
        # Aid costs the defender nothing, so it is taken to call whenever it stands to lose.
        size, pressed = self.answer(edict, attack - aid, free, target)
        return size, pressed if size else attack >= aid, True

    def _typical_answer(
        self, outcome: str, city_at_risk: bool, attack: int, free: int, coming: bool
    ) -> tuple[int, bool]:
        evaluator, model, plenty = self._evaluator, self.model, 3 * self.model.sure
        victim = CountryModel(plenty, 0, 0, 0, 3 - city_at_risk, 2, 1)
        victor = CountryModel(plenty, 0, 0, 0, 4, 2, 0)
        poorer = victim.copy()
        poorer.stats -= 1
        point = evaluator.stat_worth(poorer)
        loss, gain = evaluator.worth(victim), -evaluator.worth(victor)
        model.succeed(outcome, victor, victim)
        loss, gain = loss - evaluator.worth(victim), gain + evaluator.worth(victor)
        rivalry = -sum([share for share in evaluator.shares.values() if share < 0], 0.0)
        rivalry /= len(evaluator.countries) - 1
        free_aspect = evaluator.consolation(evaluator.seat)
        sizes, stake = range(model.least_defence, free + 1), loss + rivalry * gain
        cost, rent = point * model.oppose, evaluator.weights.caution * coming
        consolations = -rivalry * free_aspect, free_aspect
        size, _ = Stakes(model, stake, cost, rent, consolations).best_defence(attack, sizes)
        ours, theirs = model.opposed.consoled(attack - size)
        hope = model.opposed.success(attack - size) * (gain + rivalry * loss)
        hope += free_aspect * (ours - rivalry * theirs)
        return size, not size or hope > point * (model.prices[outcome] - model.withdraw)
