"""How well each terrain suits each faction, for founding."""

from functools import lru_cache
from typing import Final, final

from crownlands.games.colonise.bots.evaluate.chains import ChainFinder
from crownlands.games.colonise.bots.evaluate.estates import OWNER, Setting
from crownlands.games.colonise.bots.evaluate.rule_cache import RuleCache
from crownlands.games.colonise.bots.plan.turn import TurnPlan
from crownlands.games.colonise.bots.style import Style
from crownlands.games.colonise.engine import buildings, formulas, units
from crownlands.games.colonise.engine.state import Counts

_BUILT: Final = 0.6
"""The share of a Province's producers that it is expected to have."""
_SQUAD: Final = 4
_WAR: Final = 0.3
"""How much the troops that a ground favours count, beside what it yields."""
_START: Final = 0.15
"""What twice the starting stock is worth, as a share of a realm's promise."""
_STRANDED: Final = 0.3
"""What is left of a first Province's promise if it can never raise a troop or a Settler."""


@final
class Ground:
    """One terrain in the hands of one faction, in figures."""

    def __init__(self, rule_cache: RuleCache, terrain: str, faction: str) -> None:
        style = Style()
        demand = rule_cache.demand(style.arms_share, style.avarice)
        self._rates = {name: demand[n] ** 0.5 for n, name in enumerate(rule_cache.resources)}
        rules = rule_cache.rules
        state, home = Setting(rules, set(), terrain, faction, ()).model({rules.setup.building: 1})
        estate = rule_cache.survey(state, home)
        self.yields = 1 + self.worth(estate.goods)
        for kind in rules.buildings:
            if kind not in home.buildings and buildings.allowed(state, home, kind):
                self.yields += _BUILT * max(0.0, self.worth(estate.gain(kind).income))
        self.might = 1e-9
        """The most strength that its troops give here, for their cost."""
        for kind in rules.troop_kinds:
            if units.allowed(state, home, kind):
                force = rule_cache.force_at(state, home, OWNER, {kind: _SQUAD})
                cost = 1 + self.worth(formulas.summon_cost(state, home, kind))
                self.might = max(self.might, (force.strength + force.defending) / cost)
        income = dict.fromkeys(rules.start, 0) | estate.goods
        finder = ChainFinder(TurnPlan(state, style), income, [home])
        self.as_home = 1.0
        """What it counts for as a realm's first Province."""
        for kinds in (rules.troop_kinds, rules.settler_kinds):
            if all(finder.to_unit(kind, [home]) is None for kind in kinds):
                self.as_home *= _STRANDED

    def worth(self, goods: Counts) -> float:
        return sum([self._rates[name] * float(amount) for name, amount in goods.items()])


@lru_cache(maxsize=1024)
def ground(rule_cache: RuleCache, terrain: str, faction: str) -> Ground:
    return Ground(rule_cache, terrain, faction)


def fitness(rule_cache: RuleCache, terrain: str, faction: str) -> float:
    """A Province's worth to a faction, where one that no bonus favours is worth 1."""
    here, plain = ground(rule_cache, terrain, faction), ground(rule_cache, "", "")
    might = min(2.0, here.might / plain.might)
    return (1 - _WAR) * min(4.0, here.yields / plain.yields) + _WAR * might


def head_start(rule_cache: RuleCache, faction: str) -> float:
    """What a faction's own starting stock multiplies a realm's promise by."""
    rules, plain = rule_cache.rules, ground(rule_cache, "", "")
    extra = plain.worth(rules.factions[faction].start) if faction else 0.0
    return 1 + _START * min(4.0, extra / (1 + plain.worth(rules.start)))
