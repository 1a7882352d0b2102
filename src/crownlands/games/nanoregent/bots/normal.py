"""The `normal` bot and its styles. They weigh exact odds against rivals' habits, with no search."""

from collections.abc import Sequence
from random import Random

from crownlands.core.match import Seen
from crownlands.core.moves import Move, plain
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.bots.base import BaseBot
from crownlands.games.nanoregent.bots.evaluate.evaluator import Evaluator
from crownlands.games.nanoregent.bots.evaluate.model import PlannedEdict
from crownlands.games.nanoregent.bots.plan import contests, housekeeping
from crownlands.games.nanoregent.bots.plan.drafting import draft
from crownlands.games.nanoregent.bots.plan.month import MonthPlanner
from crownlands.games.nanoregent.bots.style import Style
from crownlands.games.nanoregent.engine.moves import Declare, Reveal
from crownlands.games.nanoregent.engine.state import State


class NormalBot(BaseBot):
    """Weighs the odds, remembers your habits, and invades when it pays."""

    style = Style()

    def decide(self, seen: Seen, state: State, rng: Random) -> Json:
        if state.phase == "setup":
            return housekeeping.found(state, seen.seat, rng)
        return plain(self.play(state, seen.seat, rng))

    def play(self, state: State, seat: str, rng: Random) -> Move:
        """The move for which the seat is awaited, once it has a country."""
        if state.phase == "declare":
            if chore := housekeeping.next_chore(state, seat, self.style, rng):
                return chore
            evaluator = Evaluator(state, seat, self.style)
            return Declare(seat, draft(evaluator, self.plan(evaluator, rng), rng))
        if state.current is None:
            # Its edicts are written in the order in which they are to be revealed.
            return Reveal(seat, 0)
        if state.current.step == "oppose":
            return self.defend(Evaluator(state, seat, self.style), rng)
        return self.press(Evaluator(state, seat, self.style))

    def plan(self, evaluator: Evaluator, rng: Random) -> Sequence[PlannedEdict]:
        return MonthPlanner(evaluator, rng).best().edicts

    def defend(self, evaluator: Evaluator, rng: Random) -> Move:
        return contests.oppose_or_allow(evaluator)

    def press(self, evaluator: Evaluator) -> Move:
        return contests.press_or_withdraw(evaluator)
