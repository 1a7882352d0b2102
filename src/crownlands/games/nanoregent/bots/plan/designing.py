"""The edicts of their own design that bots consider, and choosing real pools for their changes."""

from random import Random
from typing import Final

from crownlands.core.support import lots
from crownlands.games.nanoregent.bots.evaluate.designs import Design, Step, kind_of
from crownlands.games.nanoregent.bots.evaluate.model import RuleModel
from crownlands.games.nanoregent.engine import custom, pools
from crownlands.games.nanoregent.engine.moves import EdictChange
from crownlands.games.nanoregent.engine.state import Points, State

AT_HOME: Final = (
    "+stat +stat /",
    "+stat +stat +stat /",
    "+stat +territory /",
    "+resources +stat /",
    "+resources +territory /",
    "+resources +stat +territory /",
    "+aspect +territory /",
    "+stat +territory -resources /",
    "+resources +territory -stat /",
)
"""Several gains on one card, some of them paid for by a sacrifice."""
SHAKING_OFF: Final = ("-bane /", "+stat -bane /", "+territory -bane /")
POACHING: Final = ("+stat +stat /", "+stat +stat +stat /", "+stat +territory /")
"""Gains that a target's Aspects pay for."""
SABOTAGE: Final = ("/ -stat", "/ -stat -stat", "+stat / -stat", "+stat / -stat -stat")
THEFT: Final = ("+stat / -aspect", "+aspect / -aspect")
GIFTS: Final = ("/ +stat", "+stat / +stat", "+territory / +stat", "-resources / +resources")


def allowed(model: RuleModel, keys: tuple[str, ...]) -> list[str]:
    """Those of the designs that the ruleset allows."""
    return [key for key in keys if model.design(key).allowed]


def changes(
    state: State, seat: str, target: str, design: Design, spent: Points, rng: Random
) -> list[EdictChange]:
    """The design's changes, less any for which no pool is left once others have `spent` theirs."""
    made: list[EdictChange] = []
    for step in design.steps:
        country = seat if step.own else target
        options = [
            EdictChange(country, pool, 1 if step.amount > 0 else -1)
            for pool in _pools(state, country, step, spent if step.own else {}, rng)
        ]
        for change in options:
            if not custom.why_not(state, target or None, made, change):
                made.append(change)
                break
    return made


def _pools(state: State, country: str, step: Step, spent: Points, rng: Random) -> list[str]:
    """The pools that the step could change, the best first."""
    every = [p for p in custom.changeable(state, country) if kind_of(state, p) == step.kind]
    if step.amount > 0:
        return lots.shuffled(rng, [p for p in every if not pools.is_full(state, country, p)])
    # The largest pool is the likeliest to have a point left when the edict is revealed.
    sizes = {pool: pools.size(state, country, pool) - spent.get(pool, 0) for pool in every}
    return sorted([pool for pool in every if sizes[pool] > 0], key=sizes.__getitem__, reverse=True)
