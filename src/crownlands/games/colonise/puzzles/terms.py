"""What makes a game a puzzle: two seats, and a victory that one of them gets by waiting."""

from typing import NamedTuple

from crownlands.core.errors import InvalidRecord
from crownlands.games.colonise.engine.ruleset import Victory
from crownlands.games.colonise.engine.state import State

MAX_TURNS = 6


class Terms(NamedTuple):
    """Who must win a puzzle, against whom, and by when."""

    solver: str
    defender: str
    last_round: int
    """That of the solver's last turn that can count: its next test is the last in time (C20.2)."""

    @classmethod
    def of(cls, state: State) -> "Terms":
        """Read them from the ruleset. Raises InvalidRecord if the game is no puzzle."""
        if len(state.seats) != 2 or state.tables.round_limit or state.phase == "found":
            raise InvalidRecord("A puzzle has two seats, a position and no round limit.")
        clocks = [
            (victory.round, place)
            for victory in state.rules.victory.values()
            for place in (1, 2)
            if victory == Victory(round=victory.round, seats=[place], text=victory.text)
        ]
        if not clocks:
            raise InvalidRecord(
                "A puzzle needs a clock: a victory with only a `round`, and the rival in `seats`."
            )
        deadline, place = min(clocks)
        solver, defender = state.seats if place == 2 else state.seats[::-1]
        terms = cls(solver, defender, deadline - (1 if place == 2 else 2))
        if (turns := terms.turns_left(state)) > MAX_TURNS:
            raise InvalidRecord(f"A puzzle lasts at most {MAX_TURNS} turns, not {turns:,}.")
        return terms

    def turns_left(self, state: State) -> int:
        """The solver's turns that can still count, with any that it is now playing."""
        played = state.turn == self.defender and state.seats[0] == self.solver
        return self.last_round - state.round + (0 if played else 1)
