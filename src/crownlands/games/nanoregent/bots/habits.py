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
        self.reserves: dict[str, list[int]] = {}
        """Equally likely guesses at what each rival holds back."""
        self.threats: list[Threat] = []
        self.foes: set[str] = set()
        """Rivals who have lately attacked this seat."""
        self.reckless: set[str] = set()
        """Rivals who attacked last month and kept next to nothing in reserve."""
        rivals = [rival for rival in state.seats if rival != seat]
        for rival in rivals:
            whole, hands = force(state, rival), _hands(state, rival, style.memory)
            # Half is the guess for a stranger, and stays so that no habit is trusted entirely.
            self.reserves[rival] = [whole // 2]
            self.threats.append(Threat(rival, whole // 2, style.wariness / len(rivals)))
            for hand in hands:
                kept = max(0, whole - sum(own_points(rival, edict.points) for edict in hand))
                self.reserves[rival].append(kept)
                for edict in hand:
                    if edict.target and edict.outcome in state.rules.edicts.takes:
                        rate = (1 if edict.target == seat else 1 / len(rivals)) / len(hands)
                        self.threats.append(Threat(rival, sum(edict.points.values()), rate))
                        if edict.target == seat:
                            self.foes.add(rival)
                        # Income since then makes it seem to have kept a little.
                        if hand is hands[-1] and kept <= whole // 8:
                            self.reckless.add(rival)
            if rival in self.reckless:
                # Going all in is a way of playing, and likelier than not to be repeated.
                self.reserves[rival].append(0)


def _hands(state: State, seat: str, months: int) -> list[list[Edict]]:
    """What the seat declared in each of the last months that the chronicle covers."""
    recent = state.chronicle[-naming.MEMORY :]
    first = max(state.month - months, recent[0].month if recent else state.month)
    return [
        [entry.edict for entry in recent if entry.by == seat and entry.month == month]
        for month in range(first, state.month)
    ]
