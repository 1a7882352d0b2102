"""The `normal` bot: it weighs exact odds against its rivals' habits, with no search."""

from random import Random

from crownlands.core.match import Seen
from crownlands.core.moves import Move, plain
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.bots import answering, housekeeping, naming
from crownlands.games.nanoregent.bots.judging import Judge
from crownlands.games.nanoregent.bots.planning import Planner
from crownlands.games.nanoregent.bots.regent import Regent
from crownlands.games.nanoregent.bots.style import Style
from crownlands.games.nanoregent.engine.moves import Declare
from crownlands.games.nanoregent.engine.state import State


class NormalBot(Regent):
    style = Style()

    def decide(self, seen: Seen, state: State, rng: Random) -> Json:
        if state.phase == "setup":
            return housekeeping.found(state, seen.seat, rng)
        return plain(self._play(state, seen.seat, rng))

    def _play(self, state: State, seat: str, rng: Random) -> Move:
        if state.phase == "resolve" and state.current is None:
            return answering.reveal(state, seat)
        judge = Judge(state, seat, self.style)
        if state.current is None:
            if chore := housekeeping.next_chore(judge, rng):
                return chore
            return Declare(seat, naming.entitled(state, seat, Planner(judge, rng).hand(), rng))
        if state.current.step == "oppose":
            return answering.oppose_or_allow(judge)
        return answering.press_or_withdraw(judge)
