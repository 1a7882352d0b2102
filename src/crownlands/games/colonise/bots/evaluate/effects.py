"""What each effect of a building is worth to a bot, in turns of its realm's income.

A bot never reads an effect's key. Each valuation names a question for the engine, and applies to
whichever buildings change the answer.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import final

from crownlands.games.colonise.bots.evaluate.resources import Purse
from crownlands.games.colonise.bots.evaluate.rule_cache import Estate, Gain, RuleCache, distances
from crownlands.games.colonise.bots.evaluate.threats import Threats
from crownlands.games.colonise.bots.plan.turn import TurnPlan
from crownlands.games.colonise.engine import formulas
from crownlands.games.colonise.engine.state import Counts, Province, State


class Realm:
    """A realm as the valuations see it, counting what it has under construction."""

    def __init__(self, plan: TurnPlan, purse: Purse, threats: Threats) -> None:
        self.state, self.style, self.rule_cache = plan.state, plan.style, plan.rule_cache
        self.estates, self.purse, self.threats = plan.estates, purse, threats
        self.front = front = threats.distance
        """Borders from each Province to the nearest rival land."""
        cut_off, liking = plan.state.cut_off, plan.liking
        self.provinces = [at for at in plan.realm if not (at.siege and cut_off(at))]
        """Those that can build, the safest first."""
        self.provinces.sort(key=lambda at: -front[at.name] * liking(at.name))
        self.horizon = plan.style.horizon
        """The turns within which a building must pay for itself."""
        if limit := plan.rules.game.round_limit:
            self.horizon = min(self.horizon, limit - plan.state.round + 1)
        self.homes: tuple[str, ...] = ()
        """Where units can be summoned."""
        self.drills = self.upgrades = 0
        for at in self.provinces:
            self.count(at, self.estates[at.name])
            if at.construction:
                self.count(at, self.rule_cache.gain(at.construction.building, 0))

    def count(self, site: Province, more: Estate | Gain) -> None:
        if more.summons and not site.siege:
            self.homes += (site.name,)
        self.drills += more.drills
        self.upgrades += more.upgrades

    def earnings(self, goods: Counts, delay: int) -> float:
        """The worth of gaining or saving these goods in each turn, once so many have passed."""
        return self.purse.worth(goods) * (self.horizon - delay) if delay < self.horizon else 0.0


@final
class Valuation:
    """How a bot values one effect."""

    __slots__ = ("ask", "local", "worth")

    def __init__(
        self,
        ask: Callable[[State, Province], int],
        worth: Callable[[Realm, Province, str, int], float],
        local: bool = False,
    ) -> None:
        self.ask = ask
        """Asks the engine how much of it a Province has, in a model game of that
        Province alone. More must be better, so negate a cost."""
        self.worth = worth
        """Of building or upgrading a kind in a Province, given how much that raises the answer."""
        self.local = local
        """Whether the worth depends on the Province, so that every site is weighed. Such a
        building is upgraded nearest the front, and any other where it is safest."""


def _income(realm: Realm, site: Province, kind: str, more: int) -> float:
    level = site.buildings.get(kind, 0)
    delay = 1 if level else formulas.build_turns(realm.state, site, kind)
    return realm.earnings(realm.rule_cache.gain(kind, level).income, delay)


def _stronghold(realm: Realm, site: Province, kind: str, more: int) -> float:
    style, homes, front = realm.style, realm.homes, realm.front
    if not homes:
        return style.stronghold * style.horizon
    apart = distances(realm.state.board, homes)[site.name]
    if not apart:
        return 0.0
    saved = apart - 1 + max(0, min(map(front.__getitem__, homes)) - front[site.name])
    return style.outpost * saved + (style.stronghold if len(homes) == 1 else 0.0)


def _drill(realm: Realm, site: Province, kind: str, more: int) -> float:
    if realm.estates[site.name].summons or realm.rule_cache.gain(kind, 0).summons:
        return realm.style.drill / (1 + realm.drills) / realm.front[site.name]
    return 0.0


def _safety(realm: Realm, site: Province, kind: str, more: int) -> float:
    style, rule_cache, front = realm.style, realm.rule_cache, realm.front[site.name]
    if front > style.borderland:
        return 0.0
    before = realm.estates[site.name].defence
    after = before + more
    troops = style.raiders + style.detachment * realm.threats.strongest / rule_cache.troop_strength
    attack = rule_cache.troop_attack * troops
    gain = style.bulwark * (after / (after + attack) - before / (before + attack))
    if not before:
        gain += style.fortify * rule_cache.siege_delay
    return gain / front


def _upgrades(realm: Realm, site: Province, kind: str, more: int) -> float:
    """What more upgrades each turn would earn, if enough buildings are waiting for one."""
    style, delay = realm.style, formulas.build_turns(realm.state, site, kind) + 1
    waiting, earnings, worth = 0, 0.0, realm.purse.worth
    for producer, gain in realm.rule_cache.improvable.items():
        count = 0
        for at in realm.provinces:
            if producer in at.buildings and at.buildings[producer] == 1:
                count += 1
        if count and (profit := realm.earnings(gain.income, delay) - worth(gain.cost)) > 0:
            waiting += count
            earnings += count * profit
    unserved = min(waiting - style.backlog * realm.upgrades, style.backlog * more)
    return style.study * earnings / waiting * unserved / style.backlog if unserved > 0 else 0.0


INCOME = Valuation(lambda state, at: sum(formulas.income(state, at).values()), _income)
DEFENCE = Valuation(formulas.defence, _safety, local=True)

VALUATIONS = {
    "produces": INCOME,
    "summons": Valuation(formulas.can_summon, _stronghold, local=True),
    "drill": Valuation(formulas.drills, _drill, local=True),
    "defence": DEFENCE,
    "upgrades": Valuation(lambda state, _: formulas.upgrades_allowed(state, state.turn), _upgrades),
}
"""One for each of `ruleset.EFFECTS`. Effects that change the same answer share one, such as
`INCOME`, which then counts once."""

Benefit = tuple[str, Valuation, int]
"""An effect, its valuation, and how much more of it there would be."""


@lru_cache(maxsize=512)
def benefits(rule_cache: RuleCache, kind: str, level: int) -> list[Benefit]:
    """What raising a building from a level brings, by the engine's answers."""
    old, new = rule_cache.model({kind: level}), rule_cache.model({kind: level + 1})
    distinct = {each: name for name, each in VALUATIONS.items()}
    asked = [(name, each, each.ask(*new) - each.ask(*old)) for each, name in distinct.items()]
    return [benefit for benefit in asked if benefit[2]]


@lru_cache(maxsize=512)
def local_benefits(rule_cache: RuleCache, kind: str, level: int) -> list[Benefit]:
    return [benefit for benefit in benefits(rule_cache, kind, level) if benefit[1].local]
