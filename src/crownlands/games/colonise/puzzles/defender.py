"""The bot that defends a puzzle."""

from collections.abc import Mapping
from contextlib import suppress

from crownlands.core.errors import InvalidRecord
from crownlands.core.game import Setup
from crownlands.core.moves import Move
from crownlands.games.colonise.bots.normal import NormalBot
from crownlands.games.colonise.engine import Colonise
from crownlands.games.colonise.engine.moves import End
from crownlands.games.colonise.engine.state import State
from crownlands.games.colonise.puzzles.options import NotProved
from crownlands.games.colonise.puzzles.prover import Prover
from crownlands.games.colonise.puzzles.terms import Terms

DEFENDER = "defender"
"""The name by which a scenario seats it."""


def is_puzzle(setup: Setup, bots: Mapping[str, str]) -> bool:
    """Whether the rules set a puzzle, and this bot has the seat that defends it."""
    if DEFENDER in bots.values():
        with suppress(InvalidRecord):
            return bots.get(Terms.of(Colonise.start(setup).field).defender) == DEFENDER
    return False


class Defender(NormalBot):
    """Finds the best reply in a puzzle, by exact search.

    In a game that is no puzzle, or too large to search, it plays as `normal`.
    """

    def plan(self, state: State) -> list[Move]:
        with suppress(InvalidRecord, NotProved):
            return [*Prover.at_table(state).best_turn(state).line, End(state.turn)]
        return super().plan(state)
