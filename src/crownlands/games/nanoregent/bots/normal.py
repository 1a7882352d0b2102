"""The `normal` bot, which weighs exact odds against its rivals' habits, with no search."""

# Not compiled: menus read a bot's docstring, and anyone may subclass it.

from collections.abc import Sequence
from random import Random

from crownlands.core.moves import Move, as_dict
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.bots.base import BaseBot
from crownlands.games.nanoregent.bots.evaluate.evaluator import Evaluator
from crownlands.games.nanoregent.bots.evaluate.model import PlannedEdict
from crownlands.games.nanoregent.bots.plan import contests, housekeeping, pledging
from crownlands.games.nanoregent.bots.plan.drafting import draft
from crownlands.games.nanoregent.bots.plan.month import MonthPlanner
from crownlands.games.nanoregent.bots.style import Style
from crownlands.games.nanoregent.bots.turn import Turn
from crownlands.games.nanoregent.engine.moves import Edict, Pledge, Reveal
from crownlands.games.nanoregent.engine.state import State


class NormalBot(BaseBot):
    """Weighs the odds, remembers your habits, and invades when it pays."""

    style = Style()

    def decide(self, turn: Turn) -> Json:
        state, seat = turn.state, turn.seat
        if state.phase == "setup":
            return housekeeping.found(state, seat, turn.rng)
        if state.phase == "declare":
            rng = turn.rng
            if chore := housekeeping.next_chore(state, seat, self.style, rng):
                return as_dict(chore)
            evaluator = self.evaluator(state, seat)
            hand = self.hand(evaluator, rng)
            return as_dict(pledging.declaration(seat, hand, self.promises(evaluator, hand)))
        if state.current is None:
            # Its edicts are written in the order in which they are to be revealed.
            return as_dict(Reveal(seat, 0))
        return as_dict(self.answer(self.evaluator(state, seat)))

    def evaluator(self, state: State, seat: str) -> Evaluator:
        """How it values the position."""
        return Evaluator(state, seat, self.style)

    def hand(self, evaluator: Evaluator, rng: Random) -> list[Edict]:
        """This month's edicts."""
        return draft(evaluator, self.plan(evaluator, rng), rng)

    def promises(self, evaluator: Evaluator, hand: list[Edict]) -> list[Pledge]:
        """The pledges that it seals with them."""
        return pledging.pledges(evaluator, hand)

    def plan(self, evaluator: Evaluator, rng: Random) -> Sequence[PlannedEdict]:
        """This month's edicts, before their pools are chosen."""
        return MonthPlanner(evaluator, rng).best().edicts

    def answer(self, evaluator: Evaluator) -> Move:
        """Its move in the contest over the edict on the table."""
        return contests.answer(evaluator)
