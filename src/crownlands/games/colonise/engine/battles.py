"""Chapter 8: battles."""

from typing import Final, Literal, final

from mypy_extensions import mypyc_attr

from crownlands.games.colonise.engine import losses
from crownlands.games.colonise.engine.formulas import strength, troops
from crownlands.games.colonise.engine.state import Army, Counts, Province, State

_NOBODY: Final[Counts] = {}


@final
@mypyc_attr(acyclic=True)
class Clash:
    """The outcome of a battle or a siege test, from the attackers' side."""

    __slots__ = ("lost", "ours", "result", "slain", "theirs")

    def __init__(
        self,
        result: Literal["won", "drawn", "lost"],
        ours: int,
        theirs: int,
        lost: Counts,
        slain: Counts | None = None,
    ) -> None:
        self.result = result
        self.ours = ours
        self.theirs = theirs
        self.lost = lost
        """The attackers' dead."""
        self.slain: Counts = _NOBODY if slain is None else slain
        """The defenders' dead. Never change it."""


def battle(state: State, place: Province, seat: str, party: Counts, defender: Army | None) -> Clash:
    """What comes of a seat's party meeting an army in the Province, or else its garrison."""
    others = place.garrison if defender is None else defender.units
    assert others is not None
    rival = None if defender is None else defender.owner
    ours = strength(state, place, seat, party, others, defending=False)
    theirs = strength(state, place, rival, others, party, defending=True)
    costly = state.tables.winner_loss_percent > 0
    if ours > theirs or not troops(state, others):
        lost = losses.winners_dead(state, party, others) if costly else {}
        return Clash("won", ours, theirs, lost, others)
    if ours < theirs:
        lost = losses.half(state, party, state.rules.battle.loss_percent)
        slain = losses.winners_dead(state, others, lost) if costly else None
        return Clash("lost", ours, theirs, lost, slain)
    # Our ruling (C8.4): the printed game says nothing of equal armies.
    return Clash("drawn", ours, theirs, {})
