"""Each seat's chance of winning, estimated from the map and the court."""

# Not compiled: it runs once a turn, and only for reports.

from math import log
from sys import float_info
from typing import NamedTuple

from crownlands.games.colonise.bots.evaluate.standing import chances
from crownlands.games.nanoregent.bots.evaluate.standing import softmax
from crownlands.games.regency.engine import Regency, month

MOST_POINTS = 15
"""More could not be spent soon enough to matter."""
FADING = 4
"""Over so many last months, the court ceases to matter."""


class Features(NamedTuple):
    """What the estimate knows of one seat. The court's part fades over the last months."""

    field: float
    """The logarithm of the chance that the map would give it in Colonise."""
    points: float
    """Its Stats and unplaced income, with each Aspect point as half of one."""
    income: float
    """The points that its Cities pay in a month."""


STANDING_WEIGHTS = Features(field=0.83, points=0.07, income=0.08)
"""What each adds to the logarithm of a seat's odds. See docs/maintainers/tuning-bots.md."""


def standing(engine: Regency) -> dict[str, float]:
    """Each seat's chance of winning. They sum to 1, and are the result once the game is over."""
    if found := features(engine):
        return dict.fromkeys(engine.field.seats, 0.0) | softmax(STANDING_WEIGHTS, found)
    return chances(engine.field)


def features(engine: Regency) -> dict[str, Features]:
    """Each surviving seat's features, or none before the first month and after the last."""
    state = engine.whole
    if state.field.phase in ("found", "over"):
        return {}
    future = min(1.0, (month.months_left(state) - 1) / FADING)
    found, on_map = {}, chances(state.field)
    for seat, country in state.countries.items():
        aspects = sum(country.aspects.values()) + country.free_aspects
        points = sum(country.stats.values()) + country.income + aspects / 2
        income = month.monthly_income(state, seat)
        found[seat] = Features(
            log(max(float_info.min, on_map[seat])),
            future * min(MOST_POINTS, points),
            future * min(MOST_POINTS, income),
        )
    return found
