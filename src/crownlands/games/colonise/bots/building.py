"""What to build and what to upgrade. Every worth here is in turns of income."""

from collections.abc import Iterator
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


class Project(NamedTuple):
    profit: float
    province: Province
    kind: str
    level: int
    """Before the work: 0 for a new building."""


def develop(plan: Plan, purse: Purse, threats: Threats, most: int | None = None) -> None:
    """Start the best projects, until the realm has `most` under way or none is worth its cost."""
    realm = [at for at in plan.state.realm(plan.seat) if not plan.state.cut_off(at)]
    realm.sort(key=lambda at: -threats.distance[at.name] * plan.liking(at.name))
    while most is None or sum(at.construction is not None for at in realm) < most:
        project = max(Survey(plan, purse, threats, realm).projects(), key=_profit, default=None)
        if project is None:
            return
        building = plan.rules.buildings[project.kind]
        purse.cover(building.cost, project.level or 1)
        order = Upgrade if project.level else Build
        plan.play(order(plan.seat, project.province.name, project.kind))
        add(purse.income, building.produces)


def _profit(project: Project) -> float:
    return project.profit


class Survey:
    """The realm's needs as they stand, before its next project."""

    def __init__(self, plan: Plan, purse: Purse, threats: Threats, realm: list[Province]) -> None:
        self._plan, self._purse, self._threats, self._realm = plan, purse, threats, realm
        self._rates = purse.rates()
        limit = plan.rules.game.round_limit
        self._horizon = plan.style.horizon
        if limit:
            self._horizon = min(self._horizon, limit - plan.state.round + 1)

    def projects(self) -> Iterator[Project]:
        """For each kind, the best new building and the best upgrade that would pay."""
        plan, state = self._plan, self._plan.state
        idle = [at for at in self._realm if at.construction is None]
        allowed = min(_MOST_UPGRADES, buildings.upgrades_allowed(state, plan.seat))
        for kind, building in plan.rules.buildings.items():
            sites = [
                at
                for at in idle
                if kind not in at.buildings
                and (not building.requires or building.requires in at.buildings)
            ]
            if sites:
                yield from self._new(kind, building, sites)
            if state.upgrades < allowed and building.max_level > 1:
                yield from self._upgrade(kind, building)

    def _new(self, kind: str, building: Building, sites: list[Province]) -> Iterator[Project]:
        urgent = building.summons and not self._having("summons")
        if not self._purse.most(building.cost, 1, urgent=urgent):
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
        homes = self._having("summons")
        drilled = building.drill and bool(self._having("drill"))

        def military(site: Province) -> float:
            use = self._fortifying(site) if building.defence else 0.0
            if building.summons:
                use += self._summoning(site, homes)
            if building.drill and (building.summons or units.can_summon(self._plan.rules, site)):
                use += self._plan.style.drill / self._threats.distance[site.name] / (1 + drilled)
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
            self._yield(kinds[kind], delay=2) - worth(self._rates, kinds[kind].cost) * level
            for at in self._realm
            for kind, level in at.buildings.items()
            if level < kinds[kind].max_level and kinds[kind].produces
        ]
        served = 3 * len(self._having("upgrades"))
        waiting = sorted((profit for profit in profits if profit > 0), reverse=True)
        return sum(waiting[served : served + 3]) / 2

    def _fortifying(self, site: Province) -> float:
        if self._threats.distance[site.name] > 1:
            return 0.0
        return self._plan.style.fortify / (3 if sieges.defence(self._plan.rules, site) else 1)

    def _summoning(self, site: Province, homes: list[Province]) -> float:
        style = self._plan.style
        exposure = 0.5 if site.name in self._threats.danger else 1
        if not homes:
            return style.stronghold * style.horizon * exposure
        far = self._plan.state.board.distances(site.name)
        apart = min(far[home.name] for home in homes)
        front = self._threats.distance
        advance = min(front[home.name] for home in homes) - front[site.name]
        need = (len(homes) == 1) + 0.2 * (apart - 1) + 0.2 * max(0, advance)
        return style.stronghold * need * exposure if apart else 0.0

    def _having(self, effect: str) -> list[Province]:
        """The Provinces where a building with this effect stands or is going up."""
        kinds = [kind for kind, each in self._plan.rules.buildings.items() if getattr(each, effect)]
        return [
            at
            for kind in kinds
            for at in self._realm
            if not at.siege
            and (kind in at.buildings or (at.construction and at.construction.building == kind))
        ]
