"""What the points that a seat holds back for defence are worth."""

from typing import final

from crownlands.games.nanoregent.bots.evaluate.evaluator import Evaluator
from crownlands.games.nanoregent.bots.evaluate.habits import Habits


@final
class Reserve:
    """Values each size of reserve against the attacks that the seat expects."""

    def __init__(self, evaluator: Evaluator, habits: Habits) -> None:
        self.evaluator, self.habits = evaluator, habits
        self._seat, self._model = evaluator.seat, evaluator.model
        self._firm = evaluator.model.firm(evaluator.countries[evaluator.seat])
        self._loss = self._cost_of_invasion()
        self._safeties: dict[int, float] = {}

    def safety(self, left: int) -> float:
        """What a reserve is expected to save, now and by the attacks that it deters."""
        if (known := self._safeties.get(left)) is None:
            reserve, held, rate = min(min(left, self._firm), self._model.most), 0.0, 0.0
            for threat in self.habits.threats:
                held += threat.rate * (1 - self._model.opposed.success(threat.points - reserve))
                rate += threat.rate
            # A point defends only once a month, however many attacks come.
            held /= max(1.0, rate)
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
        own, theirs = evaluator.countries[self._seat].copy(), evaluator.countries[rival].copy()
        self._model.succeed("territory", theirs, own)
        loss = evaluator.worths[self._seat] - evaluator.worth(own)
        gain = evaluator.worth(theirs) - evaluator.worths[rival]
        theirs_counts = evaluator.shares[rival] * evaluator.style.valuation.invader_gain
        return evaluator.style.vigilance * (loss - theirs_counts * gain)
