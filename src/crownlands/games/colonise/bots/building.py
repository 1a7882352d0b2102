"""What to build and what to upgrade. Every worth here is in turns of income."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain
from operator import attrgetter
from typing import NamedTuple

from crownlands.games.colonise.bots.plan import Plan
from crownlands.games.colonise.bots.purse import Purse, worth
from crownlands.games.colonise.bots.threats import Threats
from crownlands.games.colonise.engine import buildings, sieges, units
from crownlands.games.colonise.engine.moves import Build, Upgrade
from crownlands.games.colonise.engine.ruleset import Building
from crownlands.games.colonise.engine.state import Province, add

_MOST_UPGRADES = 12
"""In one turn. A ruleset may allow any number, for nothing."""
_WAITING = 3
"""Buildings waiting for an upgrade that it takes to keep one Library busy."""


class Project(NamedTuple):
    profit: float
    province: Province
    kind: str
    level: int
    """Before the work: 0 for a new building."""


class Works:
    """The building projects of one turn."""

    def __init__(self, plan: Plan, purse: Purse, threats: Threats) -> None:
        self._plan, self._purse, self._threats = plan, purse, threats
        state = plan.state
        self._realm = [at for at in state.realm(plan.seat) if not state.cut_off(at)]
        """The safest Provinces come first."""
        self._realm.sort(key=lambda at: -threats.distance[at.name] * plan.liking(at.name))
        self._allowance = buildings.upgrades_allowed(state, plan.seat)
        self._horizon = plan.style.horizon
        if limit := plan.rules.game.round_limit:
            self._horizon = min(self._horizon, limit - state.round + 1)
        self._rates = purse.rates()
        self._levels = Counter(pair for at in self._realm for pair in at.buildings.items())
        self._homes: list[Province] = []
        self._drills = self._upgrades = 0
        for at in self._realm:
            for kind in (*at.buildings, *(at.construction[:1] if at.construction else ())):
                self._count(at, plan.rules.buildings[kind])

    def develop(self, most: int | None = None) -> None:
        """Start the best projects, until `most` are under way or none is worth its cost."""
        plan = self._plan
        while most is None or sum(at.construction is not None for at in self._realm) < most:
            self._rates = self._purse.rates()
            project = max(self._projects(), key=attrgetter("profit"), default=None)
            if project is None:
                return
            building = plan.rules.buildings[project.kind]
            self._purse.cover(building.cost, project.level or 1)
            order = Upgrade if project.level else Build
            plan.play(order(plan.seat, project.province.name, project.kind))
            add(self._purse.income, building.produces)
            if not project.level:
                self._count(project.province, building)

    def _count(self, site: Province, building: Building) -> None:
        if building.summons and not site.siege:
            self._homes.append(site)
        self._drills += building.drill
        self._upgrades += building.upgrades

    def _projects(self) -> Iterator[Project]:
        """For each kind, the best new building and the best upgrade that would pay."""
        idle = [at for at in self._realm if at.construction is None]
        may_upgrade = self._plan.state.upgrades < min(_MOST_UPGRADES, self._allowance)
        for kind, building in self._plan.rules.buildings.items():
            if idle:
                yield from self._new(kind, building, idle)
            if may_upgrade and building.max_level > 1:
                yield from self._upgrade(kind, building)

    def _new(self, kind: str, building: Building, idle: list[Province]) -> Iterator[Project]:
        if not self._purse.most(building.cost, 1, urgent=building.summons and not self._homes):
            return
        sites = [
            at
            for at in idle
            if kind not in at.buildings
            and (not building.requires or building.requires in at.buildings)
        ]
        if not sites:
            return
        gain, site = self._best_site(building, sites)
        profit = gain + self._unlocked(kind) - worth(self._rates, building.cost)
        if profit > 0:
            yield Project(profit / building.turns, site, kind, 0)

    def _upgrade(self, kind: str, building: Building) -> Iterator[Project]:
        sites = [at for at in self._realm if 0 < at.buildings.get(kind, 0) < building.max_level]
        if not sites:
            return
        site = min(sites, key=lambda at: at.buildings[kind])
        level = site.buildings[kind]
        gain = self._yield(building, delay=1)
        if building.defence:
            gain += self._fortifying(site)
        profit = gain - worth(self._rates, building.cost) * level
        if profit > 0 and self._purse.most(building.cost, level) == level:
            yield Project(profit, site, kind, level)

    def _best_site(self, building: Building, sites: list[Province]) -> tuple[float, Province]:
        gain = self._yield(building, building.turns)
        if building.upgrades:
            gain += self._upgrading()
        if not (building.summons or building.drill or building.defence):
            return gain, sites[0]
        drill = self._plan.style.drill / (2 if self._drills else 1)

        def military(site: Province) -> float:
            use = self._fortifying(site) if building.defence else 0.0
            if building.summons:
                use += self._summoning(site)
            if building.drill and (building.summons or units.can_summon(self._plan.rules, site)):
                use += drill / self._threats.distance[site.name]
            return use

        site = max(sites, key=military)
        return gain + military(site), site

    def _yield(self, building: Building, delay: int) -> float:
        return worth(self._rates, building.produces) * max(0, self._horizon - delay)

    def _unlocked(self, kind: str) -> float:
        """Half the profit of the best producer that requires this kind."""
        profits = [
            self._yield(each, each.turns + 1) - worth(self._rates, each.cost)
            for each in self._plan.rules.buildings.values()
            if each.requires == kind and each.produces
        ]
        return max([0, *profits]) / 2

    def _upgrading(self) -> float:
        """What one more upgrade a turn would earn, if enough buildings are waiting for one."""
        kinds = self._plan.rules.buildings
        profits = [
            [self._yield(kinds[kind], delay=2) - worth(self._rates, kinds[kind].cost) * level]
            * count
            for (kind, level), count in self._levels.items()
            if level < kinds[kind].max_level and kinds[kind].produces
        ]
        served = _WAITING * self._upgrades
        waiting = sorted((profit for profit in chain(*profits) if profit > 0), reverse=True)
        return sum(waiting[served : served + _WAITING]) / 2

    def _fortifying(self, site: Province) -> float:
        if self._threats.distance[site.name] > 1:
            return 0.0
        return self._plan.style.fortify / (3 if sieges.defence(self._plan.rules, site) else 1)

    def _summoning(self, site: Province) -> float:
        style, homes = self._plan.style, self._homes
        exposure = 0.5 if site.name in self._threats.danger else 1
        if not homes:
            return style.stronghold * style.horizon * exposure
        far = self._plan.state.board.distances(site.name)
        apart = min(far[home.name] for home in homes)
        front = self._threats.distance
        advance = min(front[home.name] for home in homes) - front[site.name]
        need = (len(homes) == 1) + 0.2 * (apart - 1) + 0.2 * max(0, advance)
        return style.stronghold * need * exposure if apart else 0.0
