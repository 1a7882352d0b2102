"""Chapter 8: battles."""

from typing import Literal, final

from mypy_extensions import mypyc_attr

from crownlands.games.colonise.engine import losses
from crownlands.games.colonise.engine.formulas import strength, troops
from crownlands.games.colonise.engine.state import Army, Counts, Province, State


@final
@mypyc_attr(acyclic=True)
class Clash:
    """The outcome of a battle or a siege test, from the attackers' side."""

    __slots__ = ("lost", "ours", "result", "theirs")

    def __init__(
        self, result: Literal["won", "drawn", "lost"], ours: int, theirs: int, lost: Counts
    ) -> None:
        self.result = result
        self.ours = ours
        self.theirs = theirs
        self.lost = lost


def battle(state: State, place: Province, seat: str, party: Counts, defender: Army) -> Clash:
    """What comes of a seat's party meeting an army in the Province."""
    others = defender.units
    ours = strength(state, place, seat, party, others, defending=False)
    theirs = strength(state, place, defender.owner, others, party, defending=True)
    if ours > theirs or not troops(state, others):
        return Clash("won", ours, theirs, {})
    if ours < theirs:
        lost = losses.half(state, party, state.rules.battle.loss_percent)
        return Clash("lost", ours, theirs, lost)
    # Our ruling (C8.4): the printed game says nothing of equal armies.
    return Clash("drawn", ours, theirs, {})
