"""Finding a seat's goals in a scenario, whatever its game."""

from typing import Any

from crownlands import catalog
from crownlands.core.game import Engine, Setup
from crownlands.core.goals import Goal, Goals, Namer


def goals_of(setup: Setup, engine: Engine[Any], seat: str, name: Namer = str) -> list[Goal]:
    """The ways to win first, and then what stands against the seat. A game need not give any."""
    if setup.game.goals is None:
        return []
    goals: Goals = catalog.part(setup.game.goals)
    return goals(setup, engine, seat, name)
