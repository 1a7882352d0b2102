"""The `hard` bot, which searches for each month's hand."""

# Not compiled: menus read a bot's docstring, and anyone may subclass it.

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from crownlands.core.moves import Move
from crownlands.games.nanoregent.bots.evaluate.evaluator import Evaluator
from crownlands.games.nanoregent.bots.evaluate.model import PlannedEdict
from crownlands.games.nanoregent.bots.evaluate.race import RaceEvaluator
from crownlands.games.nanoregent.bots.normal import NormalBot
from crownlands.games.nanoregent.bots.search.month_search import MonthSearch
from crownlands.games.nanoregent.bots.style import RACE, Style, Ties


class HardBot(NormalBot):
    """Tries its edicts against the cards that you might have sealed, and keeps you guessing."""

    effort = 1.0
    """Scales the number of months that it simulates."""
    # In a race it keeps no Aspect to grow from, since a rival would spend the harvest.
    style = Style(
        race=replace(RACE, seed=0.0, harvest=0.0),
        restraint=2.0,
        modesty=8.0,
        bluff=0.0,
        spite=0.0,
        ties=Ties(loyalty=4.0, fidelity=0.0, mercy=0.0),
    )

    def plan(self, evaluator: Evaluator, rng: Random) -> Sequence[PlannedEdict]:
        hands, shares = zip(*MonthSearch(evaluator, rng, self.effort).strategy(), strict=True)
        hand: Sequence[PlannedEdict] = rng.choices(hands, shares)[0]
        return hand

    def answer(self, evaluator: Evaluator) -> Move:
        return super().answer(RaceEvaluator.if_racing(evaluator) or evaluator)
