"""Chapter 8: battles."""

from typing import Literal, final

from crownlands.games.colonise.engine import losses
from crownlands.games.colonise.engine.formulas import strength, troops
from crownlands.games.colonise.engine.state import Army, Counts, Province, State


@final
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
    rules, others = state.rules, defender.units
    ours = strength(state, place, seat, party, others, defending=False)
    theirs = strength(state, place, defender.owner, others, party, defending=True)
    if ours > theirs or not troops(rules, others):
        return Clash("won", ours, theirs, {})
    if ours < theirs:
        return Clash("lost", ours, theirs, losses.half(rules, party, rules.battle.loss_percent))
    # Our ruling (C8.4): the printed game says nothing of equal armies.
    return Clash("drawn", ours, theirs, {})
