"""Trying a decree out: the coming rounds are played with it and without, on the same dice."""

# Not compiled: its time goes into Colonise's bots, which are.

from collections.abc import Sequence
from math import log
from random import Random

from crownlands.core.seats import DICE
from crownlands.games.colonise.bots.evaluate.standing import chances
from crownlands.games.colonise.bots.search.playout import Mind, play_turn
from crownlands.games.colonise.engine import turn
from crownlands.games.colonise.engine.moves import Roll
from crownlands.games.regency.bots.evaluate.decrees import ValuedDecree
from crownlands.games.regency.bots.style import Style
from crownlands.games.regency.engine import decrees
from crownlands.games.regency.engine.state import State

ROUNDS = 4
"""How many rounds are played."""
DOUBT = 0.001
"""No chance is taken to be nearer than this to 0 or 1."""
ENOUGH = 20
"""More runs than this see no further, so they outweigh the rule of thumb no more."""


class DecreeSimulation:
    """Measures one seat's decrees by playing on with Colonise's `normal` in every seat."""

    def __init__(self, state: State, seat: str, rng: Random, rounds: int = ROUNDS) -> None:
        self._state, self._seat, self._rng, self._rounds = state, seat, rng, rounds
        self._style = Style().in_field(state.regency)
        self.work = 0
        """About one unit for each move that has been tried."""

    def gains(self, options: Sequence[ValuedDecree]) -> list[float]:
        """What each decree adds to the logarithm of the seat's odds, on one run of the dice."""
        field, rng = self._state.field, self._rng
        faces = rng.choices(field.rules.throw.faces, k=self._rounds * len(self._state.seats) + 1)
        likings = [1 + self._style.whim * rng.random() for _ in field.places]
        mind = (self._style, likings)
        without = self._lead(None, faces, mind)
        return [self._lead(valued, faces, mind) - without for valued in options]

    def revised(
        self, options: Sequence[ValuedDecree], style: Style, budget: int
    ) -> list[ValuedDecree]:
        """The decrees, with their worth drawn towards what so much work finds."""
        totals, runs = [0.0] * len(options), 0
        # If no decree has made any difference in enough runs, the game is decided.
        while options and self.work < budget and (runs < ENOUGH or any(totals)):
            totals = [total + gain for total, gain in zip(totals, self.gains(options), strict=True)]
            runs += 1
        weight, revised = min(runs, ENOUGH), []
        for valued, total in zip(options, totals, strict=True):
            found = total / max(1, runs) / style.lead
            worth = (style.trust * valued.worth + weight * found) / (style.trust + weight)
            revised.append(valued.revalued(worth))
        return revised

    def _lead(self, valued: ValuedDecree | None, faces: list[int], mind: Mind) -> float:
        state = self._state.shallow_copy()
        state.field = state.field.scratch()
        if valued:
            decrees.enact(state, self._seat, valued.decree, valued.aim)
        field, minds = state.field, dict.fromkeys(state.seats, mind)
        turn.begin_round(field)
        turn.roll(field, Roll(DICE, faces[:1]))
        self.work += 1
        for face in faces[1:]:
            if field.phase == "over" or self._seat in field.defeated:
                break
            self.work += 2 + len(field.provinces) // 8 + len(play_turn(field, minds, face).moves)
        chance = min(1 - DOUBT, max(DOUBT, chances(field)[self._seat]))
        return log(chance / (1 - chance))
