"""When a computer rival's game is so hopeless that it offers to surrender.

`python -m benchmarks.bots.surrender` measures how often that judgement is wrong.
"""

from collections.abc import Mapping
from typing import Final

from crownlands.core.match import Seen
from crownlands.games.colonise.bots.evaluate.claims import bids
from crownlands.games.colonise.bots.evaluate.standing import chances
from crownlands.games.colonise.engine import Colonise
from crownlands.games.colonise.engine.state import State

SLIMMEST_CHANCE: Final = 0.003
"""Against one rival. It is divided among several, as they may yet wear each other down."""
LAST_HOPE: Final = 5
"""A realm plays on if it might meet a victory within so many turns, however weak it is."""
FIRST_ROUND: Final = 6
"""Before it, realms are so small that one Settler or troop sways the estimate."""


def hopeless(seen: Seen) -> bool:
    engine = seen.peek()
    assert isinstance(engine, Colonise)
    return beyond_hope(engine.field, seen.seat, chances(engine.field))


def beyond_hope(state: State, seat: str, chances: Mapping[str, float]) -> bool:
    """Whether the seat's whole team has next to no chance, by a game's estimate of each seat's."""
    if state.phase == "over" or state.round < FIRST_ROUND or seat in state.defeated:
        return False
    team = [member for member in state.team(seat) if member not in state.defeated]
    chance = sum(chances[member] for member in state.team(seat))
    if chance * (len(state.survivors) - len(team)) >= SLIMMEST_CHANCE:
        return False
    return all(bid.turns > LAST_HOPE for member in team for bid in bids(state, member))
