"""The `hard` bot."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from crownlands.core.moves import Move
from crownlands.games.nanoregent.bots.evaluate.judging import Judge
from crownlands.games.nanoregent.bots.evaluate.model import EdictModel
from crownlands.games.nanoregent.bots.evaluate.racing import Race
from crownlands.games.nanoregent.bots.normal import NormalBot
from crownlands.games.nanoregent.bots.search.month_search import Search
from crownlands.games.nanoregent.bots.style import RACE, Style


class HardBot(NormalBot):
    """Tries its edicts against the cards that you might have sealed, and keeps you guessing."""

    effort = 1.0
    """Scales the number of months that it rehearses."""
    # In a race it keeps no Aspect to grow from, since a rival would spend the harvest.
    style = Style(
        race=replace(RACE, seed=0.0, harvest=0.0), restraint=2.0, modesty=8.0, bluff=0.0, spite=0.0
    )

    def wishes(self, judge: Judge, rng: Random) -> Sequence[EdictModel]:
        hands, shares = zip(*Search(judge, rng, self.effort).strategy(), strict=True)
        hand: Sequence[EdictModel] = rng.choices(hands, shares)[0]
        return hand

    def defend(self, judge: Judge, rng: Random) -> Move:
        return super().defend(Race(judge) if judge.terms.land_is_safe else judge, rng)

    def insist(self, judge: Judge) -> Move:
        return super().insist(Race(judge) if judge.terms.land_is_safe else judge)
