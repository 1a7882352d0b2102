"""Trying a decree out: the coming rounds are played with it and without, on the same dice."""

from collections.abc import Sequence
from math import log
from random import Random

from crownlands.core.seats import DICE
from crownlands.games.colonise.bots.evaluate.standing import chances
from crownlands.games.colonise.bots.search.playout import Mind, play_turn
from crownlands.games.colonise.engine import turn
from crownlands.games.colonise.engine.moves import Roll
from crownlands.games.regency.bots.evaluate.appraising import Offer
from crownlands.games.regency.bots.style import Style
from crownlands.games.regency.engine import decrees
from crownlands.games.regency.engine.state import State

ROUNDS = 4
LEAD = 2.3
"""What a turn of income adds to the logarithm of a realm's odds, as the tuning script finds."""
TRUST = 5
"""Rehearsals that count for as much as the rule of thumb."""
DOUBT = 0.001
"""No chance is taken to be nearer than this to 0 or 1."""


class Rehearsal:
    def __init__(self, state: State, seat: str, luck: Random, rounds: int = ROUNDS) -> None:
        self._state, self._seat, self._luck, self._rounds = state, seat, luck, rounds
        self._style = Style().in_field(state.regency)
        self.work = 0
        """About one unit for each move that has been tried."""

    def gains(self, offers: Sequence[Offer]) -> list[float]:
        """What each offer adds to the logarithm of the seat's odds, on one run of luck."""
        field, luck = self._state.field, self._luck
        faces = luck.choices(field.rules.throw.faces, k=self._rounds * len(self._state.seats) + 1)
        likings = {name: 1 + self._style.whim * luck.random() for name in field.provinces}
        mind = (self._style, likings.__getitem__)
        without = self._lead(None, faces, mind)
        return [self._lead(offer, faces, mind) - without for offer in offers]

    def revised(self, offers: Sequence[Offer], budget: int) -> list[Offer]:
        """The offers, with their worth drawn towards what so much work finds."""
        runs = []
        while offers and self.work < budget:
            runs.append(self.gains(offers))
        return [
            offer._replace(
                worth=(TRUST * offer.worth + sum(run[index] for run in runs) / LEAD)
                / (TRUST + len(runs))
            )
            for index, offer in enumerate(offers)
        ]

    def _lead(self, offer: Offer | None, faces: list[int], mind: Mind) -> float:
        state = self._state.copy()
        if offer:
            decrees.enact(state, self._seat, offer.decree, offer.aim)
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
