"""Playing on from a position without a Match, for searching and tuning."""

from crownlands.core.moves import Move
from crownlands.core.seats import DICE
from crownlands.games.colonise.bots.plan.routine import plan_turn
from crownlands.games.colonise.bots.plan.turn import TurnPlan
from crownlands.games.colonise.bots.style import Style
from crownlands.games.colonise.engine import Colonise
from crownlands.games.colonise.engine.moves import Roll
from crownlands.games.colonise.engine.state import State

Mind = tuple[Style, list[float] | None]
"""A style and its likings, which are all that a `normal` bot is."""


def play_turn(state: State, minds: dict[str, Mind], face: int) -> TurnPlan:
    """Play the awaited seat's turn in the state itself, and roll the face for the next seat."""
    style, likings = minds[state.turn]
    plan = TurnPlan(state, style, likings)
    pass_on(state, plan_turn(plan)[-1], face)
    return plan


def pass_on(state: State, last: Move, face: int) -> None:
    """Play a turn's last move, and roll the face for the next seat."""
    engine = Colonise(state)
    engine.apply(last)
    if state.phase == "roll":
        engine.apply(Roll(DICE, [face]))
