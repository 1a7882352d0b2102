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
    """Scales its work, at court and on the map."""

    def make_field_bot(self, seed: int | None) -> field_bots.NormalBot:
        self._searcher = field_bots.HardBot(seed)
        return self._searcher

    def choose(self, seen: Seen) -> Json:
        self._searcher.effort = self.effort * FIELD_SHARE
        return super().choose(seen)

    def value_decrees(self, state: State, seat: str) -> list[ValuedDecree]:
        options = DecreeEvaluator(state, seat, self.style).options(AIMS)
        tried = [valued for valued in options if affordable(state, seat, valued.decree, {})]
        simulation = DecreeSimulation(state, seat, Random(f"{self._salt} {state.month}"))
        revised = simulation.revised(tried[:MOST], self.style, int(BUDGET * self.effort))
        untried = [valued for valued in options if valued not in tried[:MOST]]
        best: dict[str, ValuedDecree] = {}
        for valued in sorted(revised + untried, reverse=True):
            best.setdefault(valued.decree, valued)
        return list(best.values())
