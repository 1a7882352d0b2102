"""The points that a bot lets itself use.

It cannot judge whether an Aspect is relevant, so it leaves alone a bystander's, and any that was
imposed on its own country.
"""

from crownlands.games.nanoregent.engine import contesting, declaring, pools, settling
from crownlands.games.nanoregent.engine.state import Points, State


def for_edict(state: State, seat: str, target: str | None, outcome: str, spent: Points) -> Points:
    """What an edict may draw on, once the seat's other edicts have `spent` their share."""
    free = declaring.free_points(state, seat, target, outcome, spent)
    return _relevant(state, seat, target, free)


def for_defence(state: State, seat: str) -> Points:
    """What the seat may oppose the edict on the table with."""
    return _relevant(state, seat, settling.on_table(state).by, contesting.spare(state, seat))


def _relevant(state: State, seat: str, opponent: str | None, points: Points) -> Points:
    imposed = [f"{seat}:{name}" for name in state.countries[seat].imposed]
    return {
        pool: count
        for pool, count in points.items()
        if pools.holder_of(pool) in (None, seat, opponent) and pool not in imposed
    }
