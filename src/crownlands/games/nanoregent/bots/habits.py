"""What the chronicle suggests that rivals have written on their sealed cards."""

from typing import NamedTuple

from crownlands.games.nanoregent.bots import naming, purse
from crownlands.games.nanoregent.bots.style import Style
from crownlands.games.nanoregent.engine import pools
from crownlands.games.nanoregent.engine.moves import Edict
from crownlands.games.nanoregent.engine.state import Points, State


class Threat(NamedTuple):
    by: str
    points: int
    rate: float
    """How often it is expected in a month."""


def own_points(seat: str, points: Points) -> int:
    return sum(count for pool, count in points.items() if pools.holder_of(pool) in (None, seat))


def force(state: State, seat: str) -> int:
    """All that a seat could allocate of its own, once its income is placed."""
    return sum(purse.available(state, seat, None, "", {}).values()) + state.countries[seat].income


class Habits:
    def __init__(self, state: State, seat: str, style: Style) -> None:
        recent = state.chronicle[-naming.MEMORY :]
        first = max(state.month - style.memory, recent[0].month if recent else state.month)
        rivals = [rival for rival in state.seats if rival != seat]
        self.reserves: dict[str, list[int]] = {}
        """Equally likely guesses at what each rival holds back."""
        self.threats: list[Threat] = []
        for rival in rivals:
            hands: dict[int, list[Edict]] = {month: [] for month in range(first, state.month)}
            for entry in recent:
                if entry.by == rival and entry.month in hands:
                    hands[entry.month].append(entry.edict)
            whole = force(state, rival)
            spent = [sum(own_points(rival, e.points) for e in hand) for hand in hands.values()]
            # Half is the guess for a stranger, and stays so that no habit is trusted entirely.
            self.reserves[rival] = [whole // 2, *(max(0, whole - points) for points in spent)]
            self.threats.append(Threat(rival, whole // 2, style.wariness / len(rivals)))
            for edict in (edict for hand in hands.values() for edict in hand):
                if edict.target and edict.outcome in state.rules.edicts.takes:
                    share = 1 if edict.target == seat else 1 / len(rivals)
                    self.threats.append(
                        Threat(rival, sum(edict.points.values()), share / len(hands))
                    )
