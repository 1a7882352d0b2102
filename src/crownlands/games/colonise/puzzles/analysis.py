"""What a proof says of a puzzle: its ways, its traps, a line of play and its grade."""

from collections.abc import Hashable, Iterator
from math import log2
from typing import NamedTuple

from crownlands.core.moves import Move
from crownlands.games.colonise.bots.normal import NormalBot
from crownlands.games.colonise.engine.state import State
from crownlands.games.colonise.puzzles.options import position_key
from crownlands.games.colonise.puzzles.prover import Line, Prover, Turn

GRADES = {"easy": 0, "medium": 8, "hard": 11}
"""The difficulty at which each grade begins."""


class Analysis(NamedTuple):
    """Every first turn of a puzzle, sorted into those that win and those that do not."""

    turns: int
    tries: int
    """The different first turns."""
    ways: list[Line]
    """Those that win, shortest first."""
    traps: int
    """Those that fail, but would win if the defender passed in reply."""
    routine: bool
    """Whether the first turn of the `normal` bot, which does not search, is among the ways."""
    play: list[tuple[str, Line]]
    """The first way against the best defence: each turn, and whose it is."""
    visited: int
    """The positions that the search met."""

    @property
    def orders(self) -> list[Move]:
        """The solver's actions in `play`."""
        return [move for _, line in self.play[::2] for move in line]

    @property
    def difficulty(self) -> float:
        """How hard it is, by the measure in docs/designers/puzzles.md."""
        choice = log2(self.tries / len(self.ways))
        later_turns = sum(bool(line) for _, line in self.play[2::2])
        return choice + len(self.orders) + 2 * later_turns + (0 if self.routine else 2)

    @property
    def grade(self) -> str:
        return [name for name, least in GRADES.items() if self.difficulty >= least][-1]


def first_turns(prover: Prover, state: State) -> Iterator[tuple[Turn, bool]]:
    """Each different turn of the solver's, and whether it wins.

    Turns are the same if they are alike in that and end in the same position, or have the same
    moves in any order. Where a siege came from is no difference, since only the order decides it.
    """
    seen: set[tuple[bool, Hashable]] = set()
    for turn in prover.turns(state):
        wins = prover.wins(turn.after)
        keys = {
            (wins, position_key(turn.after, origins=False)),
            (wins, tuple(sorted(map(repr, turn.line)))),
        }
        if seen.isdisjoint(keys):
            yield turn, wins
        seen |= keys


def analyse(prover: Prover, state: State) -> Analysis:
    """Search all the solver's turns from a position in which it is to act. Raises NotProved."""
    tries = list(first_turns(prover, state))
    ways = [turn.line for turn, wins in tries if wins]
    traps = sum(not wins and _beats_passing(prover, turn.after) for turn, wins in tries)
    play = best_play(prover, state) if ways else []
    usual = prover.follow(state, tuple(NormalBot(0).plan(state)[:-1]))
    routine = usual is not None and prover.wins(usual.after)
    turns = prover.terms.turns_left(state)
    return Analysis(turns, len(tries), ways, traps, routine, play, prover.visited)


def best_play(prover: Prover, state: State) -> list[tuple[str, Line]]:
    """Each seat's best turns from here, to the solver's last. If rolls differ, it follows one."""
    play = []
    while state.phase == "act" and prover.terms.turns_left(state) > 0:
        turn = prover.best_turn(state)
        play.append((state.turn, turn.line))
        state = prover.rolls(turn.after)[0]
    return play


def _beats_passing(prover: Prover, state: State) -> bool:
    return all(
        rolled.phase != "over" and prover.wins(next(prover.turns(rolled)).after)
        for rolled in prover.rolls(state)
    )
