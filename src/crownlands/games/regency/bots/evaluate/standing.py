"""Who stands better, on the map and at court."""

from math import exp
from operator import mul
from typing import NamedTuple

from crownlands.games.colonise.bots.evaluate.standing import chances
from crownlands.games.regency.bots.evaluate.decrees import FADING, months_left
from crownlands.games.regency.engine import Regency, month
from crownlands.games.regency.engine.state import State

MOST_POINTS = 15
"""More could not be spent soon enough to matter."""


class Features(NamedTuple):
    """Of one country. Both fade over the last months."""

    points: float
    """Stats and income, with each Aspect point as half of one."""
    income: float
    """The points that its Cities pay in a month."""


WEIGHTS = Features(0.07, 0.08)
"""What each adds to the logarithm of a seat's odds."""
MAP = 0.83
"""The weight of the odds that the map would give in Colonise, where no decree can overturn it."""


def standing(engine: Regency) -> dict[str, float]:
    """Each seat's chance of winning."""
    state, odds = engine.court, chances(engine.field)
    if state.field.phase in ("found", "over"):
        return odds
    for seat, country in measures(state).items():
        odds[seat] = odds[seat] ** MAP * exp(sum(map(mul, WEIGHTS, country)))
    total = sum(odds.values())
    return {seat: share / total for seat, share in odds.items()}


def measures(state: State) -> dict[str, Features]:
    future, renew = min(1.0, (months_left(state) - 1) / FADING), state.rules.renew
    found = {}
    for seat, country in state.countries.items():
        aspects = sum(country.aspects.values()) + country.free_aspects
        points = sum(country.stats.values()) + country.income + aspects / 2
        income = month.cities(state, seat) * renew.income / renew.interval
        found[seat] = Features(future * min(MOST_POINTS, points), future * min(MOST_POINTS, income))
    return found
