"""What a realm must build first, in order to build, summon or earn something.

A chain runs through `requires`, `only`, products, income bonuses and prices, to any depth.
"""

from collections.abc import Callable
from typing import Final, final

from mypy_extensions import mypyc_attr

from crownlands.games.colonise.bots.evaluate.rule_cache import TURNS_KEPT
from crownlands.games.colonise.bots.plan.turn import TurnPlan
from crownlands.games.colonise.engine import conditions, formulas
from crownlands.games.colonise.engine.conditions import Condition
from crownlands.games.colonise.engine.state import Counts, Province, add, scaled

LAND: Final = ""
"""In place of a kind of building: the Province itself must be won."""
_MOST_TRIES: Final = 400
"""For one chain. Conditions with many choices could otherwise take for ever."""
_UNITS: Final = 10
"""A stock that pays for so many units is as good as an income."""
_TURNS_TO_SETTLE: Final = 5


@final
@mypyc_attr(acyclic=True)
class Step:
    """A building that is still to be begun, and where."""

    __slots__ = ("kind", "site")

    def __init__(self, site: Province, kind: str) -> None:
        self.site, self.kind = site, kind


Chain = list[Step]
"""Each step comes after those that it needs. Never change one."""


@final
class ChainFinder:
    """Finds short chains for one realm. A chain is None if there is no way, and is empty if
    nothing is lacking but time."""

    def __init__(self, plan: TurnPlan, income: Counts, sites: list[Province]) -> None:
        self._plan, self._state, self._rules = plan, plan.state, plan.state.rules
        self._income, self._luck = income, plan.rule_cache.fortune.gains
        self.sites = sites
        """Where it may build, the likeliest first. One that is not its own must be won first."""
        self._awaited: list[tuple[bool, str]] = []
        """The buildings (True) and resources (False) for whose sake it is searching."""
        self._tries, self._frugal, self._drew = 0, True, False
        """Whether it draws on the stock before it looks for a producer, and whether it has."""

    def with_new_land(self) -> "ChainFinder":
        """One that may also use the nearest Province of each terrain that the realm lacks."""
        plan, sites = self._plan, self.sites.copy()
        far, terrains = plan.routes.to_nearest(plan.realm), {at.terrain for at in plan.realm}
        for place in sorted(self._state.places, key=lambda at: far[at.index]):
            if place.owner is None and place.terrain not in terrains:
                terrains.add(place.terrain)
                sites.append(place)
        return ChainFinder(plan, self._income, sites)

    def to_unit(self, kind: str, homes: list[Province]) -> Chain | None:
        """To summon and keep a kind of unit, in any of these Provinces."""
        return self._search(lambda: self._unit(kind, homes))

    def to_building(self, kind: str, sites: list[Province]) -> Chain | None:
        """To have one more of a kind, in any of these Provinces. That is the last step."""
        lacking = [site for site in sites if not self._has([], site, kind)]
        return self._search(lambda: self._any([], lacking, [kind]))

    def to_goods(self, goods: Counts) -> Chain | None:
        """To have these goods, sooner or later."""
        return self._search(lambda: self._goods([], goods))

    def cost(self, chain: Chain) -> Counts:
        total: Counts = {}
        for step in chain:
            if step.kind != LAND:
                add(total, formulas.build_cost(self._state, step.site, step.kind))
        return total

    def turns(self, chain: Chain) -> int:
        """Of building, were the steps taken one after another."""
        total = 0
        for step in chain:
            if step.kind == LAND:
                total += _TURNS_TO_SETTLE
            else:
                total += formulas.build_turns(self._state, step.site, step.kind)
        return total

    def finite(self, goods: Counts) -> Counts:
        """Those of the goods that the realm cannot replace yet, and what it would buy them with."""
        finite: Counts = {}
        for name, amount in goods.items():
            if not self._flows(name):
                price = self._plan.rule_cache.prices.get(name)
                if price is None or not all(self._flows(paid) for paid in scaled(price, 1)):
                    add(finite, {name: amount})
                    dry = {paid: n for paid, n in (price or {}).items() if not self._flows(paid)}
                    add(finite, dry, max(0, amount - self._plan.stock[name]))
        return finite

    def _search(self, find: Callable[[], Chain | None]) -> Chain | None:
        self._tries, self._frugal, self._drew = 0, True, False
        chain = find()
        if chain is None and self._drew:
            # The stock may have gone on early steps that a producer should have come before.
            self._tries, self._frugal = 0, False
            chain = find()
        return chain

    def _unit(self, kind: str, homes: list[Province]) -> Chain | None:
        state, plan = self._state, self._plan
        count = min(_UNITS, formulas.unit_limit(state, plan.seat, kind) or _UNITS)
        cost = scaled(formulas.summon_cost(state, plan.realm[0], kind), count)
        if (upkeep := plan.rule_cache.upkeeps.get(kind)) and plan.rule_cache.must_feed:
            add(cost, upkeep, count * TURNS_KEPT)
        best, only = None, state.tables.summon_only.get(kind, {})
        if "faction" in only and state.factions.get(plan.seat) not in only["faction"]:
            return None
        summoners = [each for each, _ in state.tables.givers["summons"]]
        for home in homes:
            if best is not None and len(best) == 1 and not self._may_summon(home):
                continue
            chain = self._meet([], home, only)
            if chain is not None and not self._may_summon(home):
                chain = self._any(chain, [home], summoners)
            if chain is not None:
                best = self._better(best, self._goods(chain, cost))
                if best is not None and not best:
                    break
        return best

    def _may_summon(self, home: Province) -> bool:
        """Whether it has a building that summons, finished or under way."""
        work, rule_cache = home.construction, self._plan.rule_cache
        return self._plan.estates[home.index].summons or (
            work is not None and rule_cache.gain(work.building, 0).summons
        )

    def _any(self, chain: Chain, sites: list[Province], kinds: list[str]) -> Chain | None:
        """Go on until one of the kinds stands in one of the Provinces."""
        for kind in kinds:
            for site in sites:
                if self._has(chain, site, kind):
                    return chain
        best = None
        for kind in kinds:
            if (True, kind) not in self._awaited and not self._at_limit(chain, kind):
                self._awaited.append((True, kind))
                best = self._better(best, self._build(chain, sites, kind))
                self._awaited.pop()
        return best

    def _build(self, chain: Chain, sites: list[Province], kind: str) -> Chain | None:
        building, best = self._rules.buildings[kind], None
        only: Condition = building.only
        required: str = building.requires
        for site in sites:  # Where nothing else need be built, no other site can do better.
            if (
                site.owner == self._plan.seat
                and (not required or required in site.buildings)
                and conditions.holds(self._state, only, site.owner, site)
            ):
                sites = [site]
                break
        for site in sites:
            self._tries += 1
            if self._tries > _MOST_TRIES:
                break
            way = self._meet(chain, site, only)
            if way is not None and required:
                way = self._any(way, [site], [required])
            if way is not None:
                way = self._goods(way, formulas.build_cost(self._state, site, kind))
            if way is not None:
                best = self._better(best, [*way, Step(site, kind)])
                if len(way) == len(chain):
                    break
        return best

    def _meet(self, chain: Chain, site: Province, condition: Condition) -> Chain | None:
        """Go on until the realm has the Province, and a condition holds there."""
        seat = self._plan.seat
        unmet: list[str] = []
        if not conditions.holds(self._state, condition, seat, site):
            unmet = conditions.unmet(self._state, condition, seat, site)
        if "terrain" in unmet or "faction" in unmet:
            return None
        way: Chain | None = chain
        if site.owner != seat and not self._has(chain, site, LAND):
            way = [*chain, Step(site, LAND)]
        if way is not None and "building" in unmet:
            way = self._any(way, [site], condition["building"])
        if way is not None and "owns" in unmet:
            way = self._any(way, self.sites, condition["owns"])
        return way

    def _goods(self, chain: Chain, goods: Counts) -> Chain | None:
        """Go on until the goods can be had, on top of what the chain costs."""
        for name, amount in goods.items():
            if amount and not self._flows(name):
                way = self._resource(chain, name, amount)
                if way is None:
                    return None
                chain = way
        return chain

    def _resource(self, chain: Chain, name: str, amount: int) -> Chain | None:
        short = amount + self.cost(chain).get(name, 0) - self._plan.stock[name]
        if short <= 0 and self._frugal:
            self._drew = True
            return chain
        best = None
        if (False, name) not in self._awaited:
            self._awaited.append((False, name))
            best = self._source(chain, name, short if short > 0 else amount)
            self._awaited.pop()
        return chain if best is None and short <= 0 else best

    def _source(self, chain: Chain, name: str, short: int) -> Chain | None:
        """The best of buying a resource, producing it and earning a bonus of it."""
        best = None
        if (price := self._plan.rule_cache.prices.get(name)) is not None:
            best = self._goods(chain, scaled(price, short))
            if best is not None and len(best) == len(chain):
                return best
        for kind, goods in self._state.tables.producers:
            if goods.get(name, 0):
                # One that stands already gives none here, or the resource would be flowing.
                sites = [site for site in self.sites if not self._has([], site, kind)]
                best = self._better(best, self._any(chain, sites, [kind]))
        for bonus in self._rules.bonuses.values():
            if bonus.resource == name and bonus.add > 0:
                for site in self.sites:
                    if way := self._meet(chain, site, bonus.when):
                        best = self._better(best, way)
        return best

    def _flows(self, name: str) -> bool:
        return self._income[name] > 0 or self._luck[name] > 0

    def _has(self, chain: Chain, site: Province, kind: str) -> bool:
        if kind in site.buildings or (site.construction and site.construction.building == kind):
            return site.owner == self._plan.seat
        for step in chain:  # noqa: SIM110  A generator would take twice as long.
            if step.site is site and step.kind == kind:
                return True
        return False

    def _at_limit(self, chain: Chain, kind: str) -> bool:
        limit = self._state.tables.build_limits.get(kind)
        if limit is None:
            return False
        standing = sum([self._has([], site, kind) for site in self._plan.realm])
        return standing + sum([step.kind == kind for step in chain]) >= limit

    def _better(self, one: Chain | None, other: Chain | None) -> Chain | None:
        if one is None or other is None:
            return other if one is None else one
        return other if self.effort(other) < self.effort(one) else one

    def effort(self, chain: Chain) -> float:
        """Roughly the turns that it takes, to build and to pay."""
        return self.turns(chain) + sum(self.cost(chain).values()) / (1 + sum(self._income.values()))
