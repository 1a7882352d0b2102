"""The `normal` bot and its styles. They weigh exact odds against rivals' habits, with no search."""

from collections.abc import Sequence
from random import Random

from crownlands.core.match import Seen
from crownlands.core.moves import Move, plain
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.bots.base import BaseBot
from crownlands.games.nanoregent.bots.evaluate.judging import Judge
from crownlands.games.nanoregent.bots.evaluate.model import EdictModel
from crownlands.games.nanoregent.bots.plan import answering, housekeeping
from crownlands.games.nanoregent.bots.plan.drafting import draft
from crownlands.games.nanoregent.bots.plan.month import Planner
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
            judge = Judge(state, seat, self.style)
            return Declare(seat, draft(judge, self.wishes(judge, rng), rng))
        if state.current is None:
            # Its edicts are written in the order in which they are to be revealed.
            return Reveal(seat, 0)
        if state.current.step == "oppose":
            return self.defend(Judge(state, seat, self.style), rng)
        return self.insist(Judge(state, seat, self.style))

    def wishes(self, judge: Judge, rng: Random) -> Sequence[EdictModel]:
        return Planner(judge, rng).best().wishes

    def defend(self, judge: Judge, rng: Random) -> Move:
        return answering.oppose_or_allow(judge)

    def insist(self, judge: Judge) -> Move:
        return answering.press_or_withdraw(judge)


class Rusher(NormalBot):
    """Invades more readily than the others, and needs no excuse."""

    style = Style(restraint=4.0, ardour=0.7, modesty=8.0, bluff=0.1, spite=0.0)


class Builder(NormalBot):
    """Gathers Resources and founds Cities, and seldom starts a war."""

    style = Style(restraint=10.0, ardour=-0.7, industry=0.8, bluff=0.03, spite=0.0)


class Turtle(NormalBot):
    """Keeps a large reserve, and strikes at those who drop their guard."""

    style = Style(restraint=14.0, ardour=-1.0, zeal=3.0, vigilance=1.8, bluff=0.04, spite=0.03)


class Diplomat(NormalBot):
    """Prefers intrigue and embargoes to war, and works against the leader."""

    style = Style(rivalry=0.6, restraint=6.0, ardour=-1.5, guile=1.5, spite=0.15)
