"""The `easy` bot: each edict makes sense, but it looks neither ahead nor at its rivals."""

from collections.abc import Sequence
from random import Random

from crownlands.games.nanoregent.bots.evaluate.judging import Judge
from crownlands.games.nanoregent.bots.evaluate.model import EdictModel
from crownlands.games.nanoregent.bots.strategies import Doctrinaire

HOSTILITY = 0.25
"""The chance, each month, that it invades somebody."""
IDLENESS = 0.3
"""The chance that it leaves a card blank, after its first."""


class EasyBot(Doctrinaire):
    """Tends its own country, and now and then tries a small invasion."""

    margin = 0

    def wishes(self, judge: Judge, rng: Random) -> Sequence[EdictModel]:
        terms, own = judge.terms, judge.sheets[judge.seat]
        hopes = ["increase" if 0 < own.aspects < own.ceiling else "create"]
        if own.stats + own.aspects > terms.sure:
            hopes += ["territory", "cities" if terms.possible("cities", own) else "resources"]
        rng.shuffle(hopes)
        wishes = [EdictModel(outcome, "", terms.sure + rng.randint(0, 1)) for outcome in hopes]
        landed = [s for s, sheet in judge.sheets.items() if s != judge.seat and sheet.territory]
        if landed and len(hopes) > 1 and rng.random() < HOSTILITY:
            wishes.insert(
                0, EdictModel("territory", rng.choice(landed), terms.sure + rng.randint(0, 2))
            )
        return wishes[: max(1, terms.rules.edicts.per_month - (rng.random() < IDLENESS))]
