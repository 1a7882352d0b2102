"""What each effect of a building is worth to a bot, in turns of its realm's income.

A bot never reads an effect's key. Each valuation names a question for the engine, and applies to
whichever buildings change the answer.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import final

from crownlands.games.colonise.bots.evaluate.chains import ChainFinder
from crownlands.games.colonise.bots.evaluate.estates import Estate, Gain, make_room
from crownlands.games.colonise.bots.evaluate.resources import Purse
from crownlands.games.colonise.bots.evaluate.rule_cache import RuleCache
from crownlands.games.colonise.bots.evaluate.threats import Threats
from crownlands.games.colonise.bots.evaluate.troops import UnitRater
from crownlands.games.colonise.bots.plan.turn import Motive, TurnPlan
from crownlands.games.colonise.engine import formulas
from crownlands.games.colonise.engine.state import Counts, Province, State, add


@final
class Realm:
    """A realm as the valuations see it, counting what it has under construction."""

    def __init__(self, plan: TurnPlan, purse: Purse, threats: Threats, rater: UnitRater) -> None:
        self.state, self.style, self.rule_cache = plan.state, plan.style, plan.rule_cache
        self.estates, self.purse, self.threats = plan.estates, purse, threats
        self.rater = rater
        self.upgraded: dict[int, Estate] = {}
        """The Provinces that have changed since the turn began."""
        self.treasured: list[Province] = []
        """The Provinces on which a victory rests."""
        self.front = threats.distance
        """Borders from each Province to the nearest rival land."""
        self.provinces = _safest_first(plan, threats.distance)
        """Those that can build."""
        self.horizon = plan.style.horizon
        """The turns within which a building must pay for itself."""
        if limit := plan.state.tables.round_limit:
            self.horizon = min(self.horizon, float(limit - plan.state.round + 1))
        if threats.alarm:
            self.horizon = max(1.0, self.horizon * (1 - threats.alarm))
        self.homes: list[Province] = []
        """Where units can be summoned."""
        self.homes_front = len(self.front)
        """The least `front` among them."""
        self.drills = self.upgrades = 0
        self._plan = plan
        self._finder: ChainFinder | None = None
        self._to_homes: list[int] | None = None
        for at in self.provinces:
            estate = self.estates[at.index]
            self._count(at, estate.summons, estate.drills, estate.upgrades)
            if at.construction:
                self.count(at, self.rule_cache.gain(at.construction.building, 0))

    def count(self, site: Province, gain: Gain) -> None:
        self._count(site, gain.summons, gain.drills, gain.upgrades)

    def _count(self, site: Province, summons: bool, drills: bool, upgrades: int) -> None:
        if summons and not site.siege:
            self.homes.append(site)
            self.homes_front = min(self.homes_front, self.front[site.index])
            self._to_homes = None
        self.drills += drills
        self.upgrades += upgrades

    def from_homes(self, site: Province) -> int:
        """Borders to the nearest of the homes."""
        if self._to_homes is None:
            self._to_homes = self._plan.routes.to_nearest(self.homes)
        return self._to_homes[site.index]

    def gain(self, site: Province, kind: str) -> Gain:
        """What one more level of a kind would bring there."""
        if not self.rule_cache.land.any:
            return self.rule_cache.gain(kind, site.buildings.get(kind, 0))
        return (self.upgraded.get(site.index) or self.estates[site.index]).gain(kind)

    @property
    def finder(self) -> ChainFinder:
        """For chains in these Provinces, the idle ones first."""
        if self._finder is None:
            sites = [at for at in self.provinces if not at.construction]
            sites += [at for at in self.provinces if at.construction]
            self._finder = ChainFinder(self._plan, self.purse.income, sites)
        return self._finder

    def appraise(
        self, prospect: "Prospect", site: Province, share: float
    ) -> tuple[float, Motive, str]:
        """The worth of one more level, counting on a share of its local effects. With it comes
        the effect or the bonus that is worth most."""
        kind, total, most, best = prospect.kind, 0.0, 0.0, ""
        if prospect.situated or kind in site.buildings:
            benefits = prospect.benefits(self.gain(site, kind))
        else:
            benefits = prospect.first
        for benefit in benefits:
            valuation = benefit.valuation
            worth = valuation.worth(self, site, kind, benefit.more)
            if valuation.local:
                worth *= share
            total += worth
            if worth > most:
                most, best = worth, benefit.effect
        if prospect.bonus:
            worth = _elsewhere(self, site, kind) + _edge(self, site, kind)
            total += worth
            if worth > most or best not in prospect.effects:
                return total, "bonus", prospect.bonus
        return total, "effect", best

    def earnings(self, goods: Counts, delay: int) -> float:
        """The worth of gaining or saving these goods in each turn, once so many have passed."""
        return self.purse.worth(goods) * (self.horizon - delay) if delay < self.horizon else 0.0


def _safest_first(plan: TurnPlan, front: list[int]) -> list[Province]:
    state, likings = plan.state, plan.likings
    provinces = [at for at in plan.realm if not (at.siege and state.cut_off(at))]
    provinces.sort(key=lambda at: -front[at.index] * likings[at.index])
    return provinces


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
    if realm.rule_cache.land.any:
        return realm.earnings(realm.gain(site, kind).income, delay)
    return realm.earnings(realm.rule_cache.gain(kind, level).income, delay)


def _elsewhere(realm: Realm, site: Province, kind: str) -> float:
    """What owning the first of a kind would do for the realm's other Provinces."""
    rule_cache, total = realm.rule_cache, 0.0
    if kind not in rule_cache.land.owned or _begun(realm, kind):
        return total
    delay = formulas.build_turns(realm.state, site, kind)
    for at in realm.provinces:
        if at is not site:
            before = rule_cache.survey(realm.state, at)
            setting = before.setting
            owned = tuple(sorted({kind, *setting.owned}))
            after = rule_cache.setting(setting.terrain, setting.faction, owned).estate(at.buildings)
            more = after.goods.copy()
            add(more, before.goods, -1)
            total += realm.earnings(more, delay)
            if after.defence != before.defence:
                total += _safety(realm, at, kind, after.defence - before.defence)
    return total


def _edge(realm: Realm, site: Province, kind: str) -> float:
    """What its bonuses in battles and sieges are worth, by the troops that would do as much."""
    fights = realm.rule_cache.fights
    if kind not in fights.buildings and (kind not in fights.owned or _begun(realm, kind)):
        return 0.0
    bargain = max([realm.rater.bargain(each, site) for each in realm.rater.ratings], default=0.0)
    return realm.style.prowess * realm.rater.edge(site, kind) / bargain if bargain > 0 else 0.0


def _begun(realm: Realm, kind: str) -> bool:
    return any(
        kind in at.buildings or (at.construction and at.construction.building == kind)
        for at in realm.provinces
    )


def _stronghold(realm: Realm, site: Province, kind: str, more: int) -> float:
    style, homes = realm.style, realm.homes
    if not homes:
        return style.stronghold * style.horizon
    apart = realm.from_homes(site)
    if not apart:
        return 0.0
    saved = apart - 1 + max(0, realm.homes_front - realm.front[site.index])
    return style.outpost * saved + (style.stronghold if len(homes) == 1 else 0.0)


def _drill(realm: Realm, site: Province, kind: str, more: int) -> float:
    if realm.estates[site.index].summons or realm.rule_cache.gain(kind, 0).summons:
        return realm.style.drill / (1 + realm.drills) / realm.front[site.index]
    return 0.0


def _safety(realm: Realm, site: Province, kind: str, more: int) -> float:
    style, rule_cache, front = realm.style, realm.rule_cache, realm.front[site.index]
    treasured = bool(realm.treasured) and any(at is site for at in realm.treasured)
    if front > style.borderland and not treasured:
        return 0.0
    before = realm.estates[site.index].defence
    after = max(0, before + more)
    troops = style.raiders + style.detachment * realm.threats.strongest / rule_cache.troop_strength
    attack = rule_cache.troop_attack * troops
    gain = style.bulwark * (after / (after + attack) - before / (before + attack))
    if not before and after:
        gain += style.fortify * rule_cache.siege_delay
    return gain * style.treasure if treasured else gain / front


def _upgrades(realm: Realm, site: Province, kind: str, more: int) -> float:
    """What more upgrades each turn would earn, if enough buildings are waiting for one."""
    style, delay = realm.style, formulas.build_turns(realm.state, site, kind) + 1
    waiting, earnings, purse = 0, 0.0, realm.purse
    for producer, usual in realm.rule_cache.improvable:
        count, gain = 0, usual
        for at in realm.provinces:
            if at.buildings.get(producer) == 1:
                count += 1
                if producer in realm.rule_cache.land.buildings:
                    gain = realm.gain(at, producer)
        if count and (profit := realm.earnings(gain.income, delay) - purse.worth(gain.cost)) > 0:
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


@final
class Benefit:
    """How much more of one effect a level of a building would bring."""

    def __init__(self, effect: str, valuation: Valuation, more: int) -> None:
        self.effect, self.valuation, self.more = effect, valuation, more


@final
class Prospect:
    """What each level of one kind of building brings, by the engine's answers."""

    def __init__(self, rule_cache: RuleCache, kind: str) -> None:
        self.kind = kind
        rules, land = rule_cache.rules, rule_cache.land
        self.requires: str = rules.buildings[kind].requires
        self.top_level: int = rules.buildings[kind].max_level
        self.effects = {effect for effect, kinds in rules.givers.items() if kind in kinds}
        self.summons = rule_cache.gain(kind, 0).summons
        self.bonus = land.bonus_of(kind) or rule_cache.fights.bonus_of(kind)
        """One that asks about the kind, if any does."""
        self.situated = bool(self.bonus) or land.penalties
        """Whether what it brings may differ from one Province to another."""
        self._benefits: dict[Gain, list[Benefit]] = {}
        self.first = self.benefits(rule_cache.gain(kind, 0))
        """Of building it on plain ground."""
        self.useful = bool(self.situated or self.first)
        """Whether it may be worth building for its own sake."""
        self.local = any(each.valuation.local for each in self.first)
        """Whether it has a benefit that is worth more in some sites than in others."""
        self.upgraded_at_front = any(
            each.valuation.local for each in self.benefits(rule_cache.gain(kind, 1))
        )

    def benefits(self, gain: Gain) -> list[Benefit]:
        """Of one of its levels."""
        benefits = self._benefits.get(gain)
        if benefits is None:
            make_room(self._benefits)
            benefits = self._benefits[gain] = _ask(gain)
        return benefits


def _ask(gain: Gain) -> list[Benefit]:
    old, new = gain.models()
    distinct = {each: name for name, each in VALUATIONS.items()}
    asked = [
        Benefit(name, each, each.ask(*new) - each.ask(*old)) for each, name in distinct.items()
    ]
    # An income may change in its parts and not in its sum.
    return [each for each in asked if each.more or (each.valuation is INCOME and gain.income)]


@lru_cache(maxsize=8)
def prospects(rule_cache: RuleCache) -> list[Prospect]:
    return [Prospect(rule_cache, kind) for kind in rule_cache.rules.buildings]
