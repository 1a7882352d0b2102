"""Making up the sealed edicts that a role cannot see."""

from random import Random
from typing import TypeVar

from crownlands.games.nanoregent.engine import burning, outcomes, view
from crownlands.games.nanoregent.engine.moves import Edict
from crownlands.games.nanoregent.engine.state import State

S = TypeVar("S", bound=State)

_USUAL = 6
"""The most points on a made-up edict, where the rules set no limit."""


def imagine(state: S, role: str, seed: int | None) -> S:
    """A copy of the state in which the edicts that the role cannot see are made up."""
    imagined = state.copy()
    known = set(view.hands_seen_by(state, role))
    unknown = [seat for seat in state.seats if seat in state.edicts and seat not in known]
    if unknown:
        rng = Random(seed)
        for seat in unknown:
            # How many edicts a seat holds is secret until all have declared.
            public = state.phase == "resolve"
            count = len(state.edicts[seat]) if public else state.rules.edicts.per_month
            imagined.edicts[seat] = tuple(_hand(state, seat, count, rng, exactly=public))
    return imagined


def _affordable_outcomes(state: State, stat: str, points: int) -> list[str]:
    """The outcomes that need no further field, and that these points of one Stat pay for."""
    if (stat, points) not in state.affordable_outcomes:
        state.affordable_outcomes[stat, points] = [
            name
            for name, outcome in state.outcomes.items()
            if not outcome.check and not burning.lacking({stat: points}, outcome.price)
        ]
    return state.affordable_outcomes[stat, points]


def _hand(state: State, seat: str, count: int, rng: Random, *, exactly: bool) -> list[Edict]:
    """Edicts paid for from the seat's unused Stats."""
    country = state.countries[seat]
    free = {stat: points - country.used.get(stat, 0) for stat, points in country.stats.items()}
    rivals = [rival for rival in state.seats if rival != seat]
    hand = []
    for _ in range(count):
        stat = rng.choice([stat for stat in free if free[stat] > 0] or [*free])
        points = {
            stat: rng.randint(1, max(1, min(free[stat], state.rules.edicts.max_points or _USUAL)))
        }
        affordable = _affordable_outcomes(state, stat, points[stat])
        if not exactly and (free[stat] <= 0 or not affordable):
            break
        free[stat] -= points[stat]
        outcome = rng.choice(affordable or ["story"])
        if outcomes.takes(state.rules, outcome) and rng.random() < 0.5:
            hand.append(Edict("A sealed edict", points, outcome, rng.choice(rivals)))
        else:
            hand.append(Edict("A sealed edict", points, outcome))
    return hand
