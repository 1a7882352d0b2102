"""The goals of `crownlands tune --aim`, and how far a playtest is from each."""

from math import isfinite
from typing import NamedTuple

from crownlands.core.errors import InvalidRecord
from crownlands.core.metrics import realm_metrics
from crownlands.core.shapes import Json, quote, suggest
from crownlands.lab.analysis.measures import Measure
from crownlands.lab.analysis.totals import Totals, estimate_json
from crownlands.lab.run.plan import PlaytestPlan

SHARE_TOLERANCE = 0.05
LENGTH_TOLERANCE = 0.1
"""As a part of the length that is wanted."""
FORMS = (
    "even, factions, length=N, wins:BOT=SHARE, victory:NAME=SHARE, half_time=SHARE, "
    "comebacks=SHARE or settled=SHARE"
)
_NAMED, _PLAIN = ("wins", "victory"), ("length", "half_time", "comebacks", "settled")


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
    kind, _, subject = name.partition(":")
    kind, totals = kind.lower(), Totals(plan)
    sides = len(totals.sides)
    if aim.strip().lower() == "even":
        return _even(totals.side_kind, [str(n + 1) for n in range(sides)], sides)
    if aim.strip().lower() == "factions":
        if not totals.factions:
            raise InvalidRecord("These rules have no factions.")
        return _even("faction", totals.factions, sides)
    if kind not in (_NAMED if subject else _PLAIN):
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
    if kind == "half_time" and realm_metrics(totals.metrics) is None:
        raise InvalidRecord("This game has no land to count at half-time.")
    if kind == "victory" and subject not in totals.victories:
        hint = suggest(subject, totals.victories) if totals.victories else "They add none."
        raise InvalidRecord(f"These rules have no victory {quote(subject)}. {hint}")
    if kind == "wins":
        _check_contender(subject, plan)
    return [Goal(Measure("bot" if kind == "wins" else kind, subject), value, SHARE_TOLERANCE)]


def _even(kind: str, names: list[str], sides: int) -> list[Goal]:
    """An even share of the wins for each name. Together they weigh as much as one goal."""
    return [Goal(Measure(kind, name), 1 / sides, SHARE_TOLERANCE, 1 / len(names)) for name in names]


def _check_contender(bot: str, plan: PlaytestPlan) -> None:
    if bot not in plan.bots:
        raise InvalidRecord(
            f"The bot {quote(bot)} is not playing. {suggest(bot, dict.fromkeys(plan.bots))}"
        )
    if len(set(plan.bots)) == 1:
        raise InvalidRecord(f"The bot {quote(bot)} has every seat. Give it a rival.")
