"""Where a player stands in a lesson. It follows from their moves, so nothing of it is stored."""

from collections.abc import Iterable
from typing import NamedTuple

from crownlands.core.game import Setup
from crownlands.core.match import Match, refusal
from crownlands.core.records.steps import steps_left
from crownlands.core.shapes import Json

WATCHING = "Watch what happens."
ASTRAY = "The next step cannot be taken just now. Undo, play on in your own way, or start again."
FINISHED = "You have taken every step. Play on to reach the goal."


class Guidance(NamedTuple):
    """What a lesson says to its player at one moment."""

    number: int
    """Of the step that is due, from 1."""
    total: int
    say: str
    move: Json | None = None
    """The step's move, if it can be made at once."""
    astray: bool = False
    """Whether the player must move, and no step says how."""

    @property
    def told(self) -> str:
        """As one line of plain text."""
        return f"Step {self.number} of {self.total}: {self.say}" if self.move else self.say


def learner(setup: Setup) -> str | None:
    """The seat that the steps are for: the first without a bot. None if there are no steps."""
    scenario = setup.scenario
    return next(iter(scenario.people(setup.seats)), None) if scenario and scenario.steps else None


def guidance(match: Match, moves: Iterable[Json]) -> Guidance | None:
    """What to tell the `learner` after the moves that stand. None if no lesson is under way."""
    setup, seat = match.setup, learner(match.setup)
    if setup.scenario is None or seat is None or match.over:
        return None
    steps, closing = setup.scenario.steps, [move["do"] for move in setup.game.passes]
    left = steps_left(steps, (move for move in moves if move["by"] == seat), closing)
    number, total = left[0] + 1 if left else len(steps), len(steps)
    if seat not in match.awaiting:
        return Guidance(number, total, WATCHING)
    if not left:
        return Guidance(number, total, FINISHED, astray=True)
    step = steps[left[0]]
    move = {"by": seat, **step.move}
    if refusal(match, move):
        return Guidance(number, total, ASTRAY, astray=True)
    return Guidance(number, total, step.say, move)
