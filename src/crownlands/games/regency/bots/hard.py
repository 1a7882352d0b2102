"""The `hard` bot."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from crownlands.games.colonise import bots as field_bots
from crownlands.games.regency.bots.evaluate.appraising import Appraiser, Offer
from crownlands.games.regency.bots.normal import NormalBot
from crownlands.games.regency.bots.plan.budgeting import affordable
from crownlands.games.regency.bots.search.simulation import Rehearsal
from crownlands.games.regency.engine.state import State

BUDGET = 4000
"""The work of one month's court at full effort, in the units of Colonise's `hard`."""
FIELD_SHARE = 0.7
"""Of the work that Colonise's `hard` would put into a turn."""
AIMS = 2
"""How many aims of each decree are tried."""
MOST = 6
"""How many decrees and aims are tried in all."""


class HardBot(NormalBot):
    """Tries out each decree with the marches that would follow it, and looks rounds ahead."""

    effort = 1.0

    def appoint(self, seed: int | None) -> field_bots.NormalBot:
        general = field_bots.HardBot(seed)
        general.effort = self.effort * FIELD_SHARE
        return general

    def appraise(self, state: State, seat: str) -> Sequence[Offer]:
        offers = Appraiser(state, seat, self.style).offers(AIMS)
        tried = [offer for offer in offers if affordable(state, seat, offer.decree, Counter())]
        rehearsal = Rehearsal(state, seat, Random(f"{self._salt} {state.month}"))
        revised = rehearsal.revised(tried[:MOST], int(BUDGET * self.effort))
        best: dict[str, Offer] = {}
        for offer in sorted([*revised, *set(offers).difference(tried[:MOST])], reverse=True):
            best.setdefault(offer.decree, offer)
        return list(best.values())
