"""The points that a bot lets itself use.

It cannot judge whether an Aspect is relevant, so it leaves alone a bystander's, and any that was
imposed on its own country.
"""

from crownlands.games.nanoregent.engine import contesting, declaring, pools
from crownlands.games.nanoregent.engine.state import Points, State
from crownlands.games.nanoregent.presentation import allocator


def for_edict(state: State, seat: str, target: str | None, outcome: str, spent: Points) -> Points:
    """What an edict may draw on, once the seat's other edicts have `spent` their share."""
    free = declaring.free_points(state, seat, target, outcome, spent, bystanders=False)
    return _without_imposed(state, seat, free)


def for_defence(state: State, seat: str) -> Points:
    """What the seat may oppose the edict on the table with."""
    return _without_imposed(state, seat, contesting.spare(state, seat, bystanders=False))


def cheapest_first(state: State, seat: str, free: Points) -> list[str]:
    """The order in which it burns them. The world's Aspects go first, before a rival takes them."""
    order = allocator.cheapest_first(state, seat, free)
    if state.world:
        order.sort(key=pools.is_worlds, reverse=True)
    return order


def _without_imposed(state: State, seat: str, free: Points) -> Points:
    for name in state.countries[seat].imposed:
        free.pop(f"{seat}:{name}", None)
    return free
