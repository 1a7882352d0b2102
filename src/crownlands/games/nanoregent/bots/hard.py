"""The `hard` bot."""

from collections.abc import Sequence
from random import Random

from crownlands.games.nanoregent.bots.judging import Judge
from crownlands.games.nanoregent.bots.normal import NormalBot
from crownlands.games.nanoregent.bots.searching import Search
from crownlands.games.nanoregent.bots.sheets import Wish
from crownlands.games.nanoregent.bots.style import Style


class HardBot(NormalBot):
    """Tries its edicts against the cards that you might have sealed, and keeps you guessing."""

    effort = 1.0
    """Scales the number of months that it rehearses."""
    style = Style(restraint=2.0, modesty=8.0, bluff=0.0, spite=0.0)

    def wishes(self, judge: Judge, rng: Random) -> Sequence[Wish]:
        hands, shares = zip(*Search(judge, rng, self.effort).strategy(), strict=True)
        hand: Sequence[Wish] = rng.choices(hands, shares)[0]
        return hand
