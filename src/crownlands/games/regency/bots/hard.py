"""The `hard` bot, which simulates its best decrees before it chooses among them."""

# Not compiled: users subclass it, and menus read its docstring.

from random import Random

from crownlands.core.match import Seen
from crownlands.core.shapes import Json
from crownlands.games.colonise import bots as field_bots
from crownlands.games.regency.bots.evaluate.decrees import DecreeEvaluator, ValuedDecree
from crownlands.games.regency.bots.normal import NormalBot
from crownlands.games.regency.bots.plan.budget import affordable
from crownlands.games.regency.bots.search.simulation import DecreeSimulation
from crownlands.games.regency.engine.state import State

BUDGET = 200_000
"""The work of one month's court at full effort, in the units of Colonise's `hard`."""
WIDE, NARROW = (4, 12), (2, 6)
"""How many aims of each decree it tries, and how many in all."""
WIDE_EFFORT = 0.25
"""With less effort than this, a wide search would leave too few runs for each aim."""


class HardBot(NormalBot):
    """Tries out each decree with the marches that would follow it, and looks rounds ahead."""

    effort = 1.0
    """Scales its work, at court and on the map."""

    def make_field_bot(self, seed: int | None) -> field_bots.NormalBot:
        self._searcher = field_bots.HardBot(seed)
        return self._searcher

    def choose(self, seen: Seen) -> Json:
        self._searcher.effort = self.effort
        return super().choose(seen)

    def value_decrees(self, state: State, seat: str) -> list[ValuedDecree]:
        aims, most = NARROW if self.effort < WIDE_EFFORT else WIDE
        options = DecreeEvaluator(state, seat, self.style).options(aims)
        within_means = [each for each in options if affordable(state, seat, each.decree, {})]
        tried = within_means[:most]
        simulation = DecreeSimulation(state, seat, Random(f"{self._salt} {state.month}"))
        revised = simulation.revised(tried, self.style, round(BUDGET * self.effort))
        untried = [valued for valued in options if valued not in tried]
        best: dict[str, ValuedDecree] = {}
        for valued in sorted(revised + untried, reverse=True):
            best.setdefault(valued.decree, valued)
        return list(best.values())
