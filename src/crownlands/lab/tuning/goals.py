"""The goals of `crownlands tune --aim`, and how far a playtest is from each."""

from math import isfinite
from typing import NamedTuple

from crownlands.core.errors import InvalidRecord
from crownlands.core.shapes import Json, quote, suggest
from crownlands.lab.analysis.measures import Measure
from crownlands.lab.analysis.totals import Totals, estimate_json
from crownlands.lab.run.plan import PlaytestPlan

SHARE_TOLERANCE = 0.05
LENGTH_TOLERANCE = 0.1
"""As a part of the length that is wanted."""
FORMS = "even, length=N, wins:BOT=SHARE, comebacks=SHARE or settled=SHARE"


class Goal(NamedTuple):
    """A value that one measure should come within a tolerance of."""

    measure: Measure
    value: float
    tolerance: float
    weight: float = 1

    def miss(self, totals: Totals) -> float:
        """The squared distance from the goal, in tolerances, times the goal's weight."""
        off = (totals.estimate(*self.measure).value - self.value) / self.tolerance
        return self.weight * off * off

    def judged(self, totals: Totals) -> Json:
        """The measured value and a verdict, which is sure only if the whole interval agrees."""
        found = totals.estimate(*self.measure)
        least, most = self.value - self.tolerance, self.value + self.tolerance
        if least <= found.low and found.high <= most:
            verdict = "met"
        elif found.high < least or found.low > most:
            verdict = "missed"
        else:
            verdict = "perhaps met" if least <= found.value <= most else "perhaps missed"
        return {**estimate_json(found), "verdict": verdict}


FINISHING = Goal(Measure("finished"), 1, SHARE_TOLERANCE)
"""A goal of every search, which could otherwise meet the rest with games that seldom end."""


def read_goals(aim: str, plan: PlaytestPlan) -> list[Goal]:
    """The goals that one `--aim` sets. Raises InvalidRecord."""
    name, _, text = (part.strip() for part in aim.partition("="))
    kind, _, bot = name.partition(":")
    kind, seats = kind.lower(), len(plan.seats)
    if aim.strip().lower() == "even":
        return [
            Goal(Measure("seat", str(n + 1)), 1 / seats, SHARE_TOLERANCE, 1 / seats)
            for n in range(seats)
        ]
    if kind not in ("length", "wins", "comebacks", "settled") or (kind == "wins") != bool(bot):
        raise InvalidRecord(f"An aim is {FORMS}, not {quote(aim)}.")
    try:
        value = float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    except ValueError:
        raise InvalidRecord(f"The aim {quote(aim)} needs a number after an =.") from None
    if kind == "length":
        if not (isfinite(value) and value >= 1):
            raise InvalidRecord(f"A length is at least 1, not {quote(text)}.")
        return [Goal(Measure(kind), value, LENGTH_TOLERANCE * value)]
    if not 0 <= value <= 1:
        raise InvalidRecord(f"Write a share as 0.6 or 60%, not {quote(text)}.")
    if bot and bot not in plan.bots:
        raise InvalidRecord(
            f"The bot {quote(bot)} is not playing. {suggest(bot, dict.fromkeys(plan.bots))}"
        )
    if bot and len(set(plan.bots)) == 1:
        raise InvalidRecord(f"The bot {quote(bot)} has every seat. Give it a rival.")
    return [Goal(Measure("bot", bot) if bot else Measure(kind), value, SHARE_TOLERANCE)]
