"""Works out who led one game and when, from each side's chance as each period began."""

from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

Standings = Sequence[Mapping[str, float]]

CLEAR_LEAD = 0.1
"""A seat takes the lead when its chance is this far above every other's."""
FAR_BEHIND = 0.5
"""A comeback is a win from a chance below this part of an even share."""


class LeadChanges(NamedTuple):
    """How the lead moved in one game."""

    lead_changes: int
    comeback: bool
    settled: float
    """The part of the game played when the winner took the lead for good; 1 in a draw."""


def leaders(standings: Standings) -> list[str | None]:
    """Who led at each standing. A seat keeps the lead until another clearly has it."""
    found: list[str | None] = []
    for chances in standings:
        first, second = sorted(chances, key=chances.__getitem__, reverse=True)[:2]
        clear = chances[first] - chances[second] >= CLEAR_LEAD
        found.append(first if clear else found[-1] if found else None)
    return found


def leads(standings: Standings, winners: Collection[str]) -> LeadChanges | None:
    """How the lead moved, or None if nobody won. The last standing is the finished game's."""
    if not winners or len(standings) < 2 or len(standings[0]) < 2:
        return None
    led = leaders(standings)
    changes = sum(old not in (None, new) for old, new in pairwise(led))
    if len(winners) > 1:
        return LeadChanges(changes, False, 1.0)
    behind = FAR_BEHIND / len(standings[0])
    comeback = any(chances[seat] < behind for chances in standings for seat in winners)
    since = max((n + 1 for n, seat in enumerate(led) if seat not in winners), default=0)
    return LeadChanges(changes, comeback, min(1.0, since / (len(led) - 1)))
