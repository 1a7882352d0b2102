"""What a table does for its people, so that nobody is asked a question with only one answer."""

from collections.abc import Collection
from typing import Any

from crownlands.core.game import Engine
from crownlands.core.match import Match, Seen
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.engine import contesting, court_of

HOLD_POINTS = {"reveal": ("the reveal", "reveal"), "month": ("the next month", "declare")}
"""Where a game master may hold play: the words for each point, and the move that waits."""


def routine(seen: Seen, *, freely: bool) -> Json | None:
    """The awaited seat's only sensible move. `freely` also reveals in the order of writing."""
    state, seat = court_of(seen.peek()), seen.seat
    if state.phase != "resolve":
        return None
    if state.current is None:
        return {"by": seat, "do": "reveal"} if freely or len(state.edicts[seat]) == 1 else None
    # An answer at once would show that nobody has pledged to the seat (N18.2).
    if state.current.step == "oppose" and not (state.rules.edicts.pledges and len(state.seats) > 2):
        # Were sealed cards counted, it would show that they hold every point.
        state = state.shallow_copy()
        state.edicts, state.pledges = state.edicts | {seat: ()}, {}
        if not contesting.can_oppose(state, seat):
            return {"by": seat, "do": "allow"}
    return None


def holds_dice(match: Match, people: Collection[str]) -> bool:
    """Whether to pause before a roll, because the people could still strike an Aspect (N4.7)."""
    return bool(contesting.strikable_users(court_of(match.engine), people))


def next_stop(engine: Engine[Any], point: str) -> int:
    """The month from which a hold counts. A reveal is held in any month, before each Edict."""
    state = court_of(engine)
    begun = state.phase == "declare" or bool(state.edicts)
    return state.month + begun if point == "month" else 0


def is_at_stop(engine: Engine[Any], point: str, stop: int) -> bool:
    state = court_of(engine)
    if point == "month":
        return state.phase == "declare" and state.month >= stop
    return state.phase == "resolve" and state.current is None
