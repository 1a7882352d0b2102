"""Judging a player's attempt at a puzzle: what wins from here, or which reply has beaten it."""

from typing import NamedTuple

from crownlands.core.errors import InvalidRecord
from crownlands.core.shapes import Json
from crownlands.games.colonise.engine import Colonise
from crownlands.games.colonise.engine.moves import Roll
from crownlands.games.colonise.engine.state import State
from crownlands.games.colonise.puzzles import wording
from crownlands.games.colonise.puzzles.analysis import best_play
from crownlands.games.colonise.puzzles.options import NotProved
from crownlands.games.colonise.puzzles.prover import Line, Prover
from crownlands.games.colonise.puzzles.terms import Terms


class Attempt(NamedTuple):
    """How an attempt stood when the latest turn began."""

    terms: Terms
    beaten_by: Line | None
    """The defender's reply to the turn that threw the win away, if one has."""
    play: list[tuple[str, Line]]
    """Otherwise, in the solver's turn: the solution from the start of that turn."""

    def failure(self, rival: str) -> tuple[str, str] | None:
        """If the try is beaten, a heading and what follows it. `rival` is the defender's name."""
        if self.beaten_by is None:
            return None
        if not self.beaten_by:
            return "That fails.", f"Even if {rival} does nothing, the goal is out of reach."
        reply = wording.orders(self.beaten_by, rival)
        return "That fails to:", f"{reply}. After that, the goal is out of reach."


def judge(start: State, moves: list[Json]) -> Attempt | None:
    """None if the game is no puzzle, is too large to search, or never could be won."""
    try:
        prover = Prover.at_table(start)
        lost: State | None = None
        for state in reversed(_turn_starts(start, moves)):
            if not prover.wins(state):
                lost = state
            elif lost is None:
                solving = state.turn == prover.terms.solver
                return Attempt(prover.terms, None, best_play(prover, state) if solving else [])
            else:
                replying = lost.phase == "act" and lost.turn == prover.terms.defender
                return Attempt(prover.terms, prover.best_turn(lost).line if replying else (), [])
    except (InvalidRecord, NotProved):
        pass
    return None


def _turn_starts(start: State, moves: list[Json]) -> list[State]:
    engine, starts = Colonise(start.scratch()), [start]
    for move in map(engine.read, moves):
        engine.apply(move)
        if isinstance(move, Roll):
            starts.append(engine.field.scratch())
    return starts
