"""Each seat's chance of winning, estimated from public facts."""

# Not compiled: it is seldom run.

from collections.abc import Mapping, Sequence
from math import exp
from operator import mul
from typing import NamedTuple

from crownlands.games.nanoregent.engine import NanoRegent, ending, renewing

OPEN_ENDED_MONTHS = 8
"""Months taken to be left in a game with no last month."""
DOUBT = 0.25
"""Features are divided by the months left to this power, since an early lead is less sure."""


class Features(NamedTuple):
    """What the estimate knows of one country."""

    score: float
    """In units of what a Stat point scores."""
    income: float
    """The points that its Cities have yet to pay."""
    points: float
    """Its Stats, unplaced income and Aspects."""


STANDING_WEIGHTS = Features(score=0.625, income=0.21875, points=0.1375)
"""What each adds to the logarithm of a seat's odds. See docs/maintainers/tuning-bots.md."""


def standing(engine: NanoRegent) -> dict[str, float]:
    """Each seat's chance of winning. They sum to 1, and are the result once the game is over."""
    if found := features(engine):
        return softmax(STANDING_WEIGHTS, found)
    sharers = engine.court.winners or engine.court.seats
    return {seat: (seat in sharers) / len(sharers) for seat in engine.court.seats}


def features(engine: NanoRegent) -> dict[str, Features]:
    """Each seat's features, or none before the first month and after the last."""
    state, rules = engine.court, engine.court.rules
    if state.phase in ("setup", "over"):
        return {}
    months = ending.months_left(state) if state.last_month else OPEN_ENDED_MONTHS
    found, doubt = {}, months**DOUBT
    for seat, country in state.countries.items():
        points = sum(country.stats.values()) + country.income + sum(country.aspects.values())
        income = renewing.monthly_income(rules, len(country.cities)) * months
        score = ending.score(rules, country) / (rules.score.stat or 1)
        found[seat] = Features(score / doubt, income / doubt, points / doubt)
    return found


def softmax(weights: Sequence[float], found: Mapping[str, Sequence[float]]) -> dict[str, float]:
    """Chances whose logarithms differ as the seats' weighted features do."""
    totals = {seat: sum(map(mul, weights, values)) for seat, values in found.items()}
    best = max(totals.values())
    odds = {seat: exp(total - best) for seat, total in totals.items()}
    whole = sum(odds.values())
    return {seat: share / whole for seat, share in odds.items()}
