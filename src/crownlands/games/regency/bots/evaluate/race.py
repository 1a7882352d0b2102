"""What a decree does to the race for a victory (C20), found by enacting it on a copy."""

from typing import Final, final

from crownlands.games.colonise.bots.evaluate import claims
from crownlands.games.regency.engine import decrees, month
from crownlands.games.regency.engine.decrees import Aim
from crownlands.games.regency.engine.state import State

_COUNTED: Final = ("annex", "incite", "improve", "windfall")
"""The decrees that change what a victory counts: land, levels and goods."""


@final
class Race:
    """Measures how much nearer a decree brings one seat to winning, and how far it sets one back.

    Nearness is 1 for a realm that wins in its next turn, and 1/n for one that needs n turns.
    """

    def __init__(self, state: State, seat: str) -> None:
        self._state, self._seat = state, seat
        self._before = _nearness(state, seat)

    def change(self, name: str, aim: Aim) -> tuple[float, float]:
        """The nearness that the seat gains, and that the nearest rival loses."""
        if name not in _COUNTED:
            return 0.0, 0.0
        after = self._state.shallow_copy()
        after.field = after.field.scratch()
        decrees.enact(after, self._seat, name, aim)
        ours, theirs = _nearness(after, self._seat)
        return ours - self._before[0], self._before[1] - theirs


def _nearness(state: State, seat: str) -> tuple[float, float]:
    """The seat's, and the nearest rival's. A victory that the month limit forestalls has none."""
    field, left = month.field_to_foresee(state), month.months_left(state)
    ours = theirs = 0.0
    for realm in state.seats:
        bid = claims.soonest(claims.bids(field, realm))
        if bid is not None and bid.turns < left + 1:
            if realm == seat:
                ours = 1 / bid.turns
            else:
                theirs = max(theirs, 1 / bid.turns)
    return ours, theirs
