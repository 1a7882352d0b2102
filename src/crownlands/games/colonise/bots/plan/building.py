"""What to build and what to upgrade. Every worth here is in turns of income."""

from heapq import heappop, heappush

from crownlands.games.colonise.bots.evaluate.resources import Purse
from crownlands.games.colonise.bots.evaluate.rule_cache import distances
from crownlands.games.colonise.bots.evaluate.threats import Threats
from crownlands.games.colonise.bots.plan.turn import Motive, TurnPlan
from crownlands.games.colonise.engine.moves import Build, Upgrade
from crownlands.games.colonise.engine.ruleset import Building
from crownlands.games.colonise.engine.state import Province

_MOST_UPGRADES = 12
"""In one turn. A ruleset may allow any number, for nothing."""
_WAITING = 3
"""Buildings waiting for an upgrade that it takes to keep one Library busy."""
_FRONT = 2
"""Borders from a rival within which a Province needs defences."""

Project = tuple[float, Province, Motive]
"""Its profit, its site, and the greatest of its gains."""


class Works:
    """The building projects of one turn."""

    def __init__(self, plan: TurnPlan, purse: Purse, threats: Threats) -> None:
        self._plan, self._purse, self._threats = plan, purse, threats
        self._kinds = plan.rules.buildings
        cuts_off, front, liking = plan.rules.siege.cuts_off, threats.distance, plan.liking
        self._realm = [at for at in plan.realm if not (cuts_off and at.siege)]
        """The safest Provinces come first."""
        self._realm.sort(key=lambda at: -front[at.name] * liking(at.name))
        self._horizon = plan.style.horizon
        if limit := plan.rules.game.round_limit:
            self._horizon = min(self._horizon, limit - plan.state.round + 1)
        self._idle: list[Province] = []
        self._homes: list[str] = []
        self._drills = self._allowance = self._upgrades = 0
        for at in self._realm:
            estate = plan.estates[at.name]
            self._allowance += estate.upgrades
            self._drills += estate.drills
            if estate.summons and not at.siege:
                self._homes.append(at.name)
            if at.construction:
                self._count(at, self._kinds[at.construction.building])
            else:
                self._idle.append(at)
        self._upgrades += self._allowance
        self._allowance = min(self._allowance, _MOST_UPGRADES)
        self._spent, self._stock = 0, plan.stock.copy()
        self._queue: list[tuple[float, str, bool, int, Project]] = []
        """A heap. Spending lowers profits, so only the top one need ever be worked out again."""
        for kind, building in self._kinds.items():
            self._consider(kind, upgrade=False)
            if self._allowance and building.max_level > 1:
                self._consider(kind, upgrade=True)

    def develop(self, most: int) -> None:
        """Start the best projects, until `most` are under way or none is worth its cost."""
        plan, queue = self._plan, self._queue
        if plan.stock != self._stock:
            self._spent += 1
        while queue and len(self._realm) - len(self._idle) < most:
            if not self._idle and plan.state.upgrades >= self._allowance:
                break
            _, kind, upgrade, spent, (_, site, motive) = heappop(queue)
            if spent == self._spent:
                if plan.detours is not None and plan.fork(2, "skip", kind, str(upgrade)):
                    continue
                self._start(kind, site, motive)
            self._consider(kind, upgrade=upgrade)
        self._stock = plan.stock.copy()

    def _start(self, kind: str, site: Province, motive: Motive) -> None:
        plan, purse, building = self._plan, self._purse, self._kinds[kind]
        level = site.buildings.get(kind, 0)
        purse.cover(building.cost, level or 1, kind)
        order = Upgrade if level else Build
        front = self._threats.distance[site.name]
        plan.play(order(plan.seat, site.name, kind), (motive, "", front))
        if not level:
            self._idle = [at for at in self._idle if at is not site]
            self._count(site, building)
        purse.expect(building.produces)
        purse.revalue()
        self._spent += 1

    def _count(self, site: Province, building: Building) -> None:
        if building.summons and not site.siege:
            self._homes.append(site.name)
        self._drills += building.drill
        self._upgrades += building.upgrades

    def _consider(self, kind: str, *, upgrade: bool) -> None:
        project = self._upgrade(kind) if upgrade else self._new(kind)
        if project and project[0] > self._plan.style.margin:
            heappush(self._queue, (-project[0], kind, upgrade, self._spent, project))

    def _new(self, kind: str) -> Project | None:
        building, purse = self._kinds[kind], self._purse
        urgent = building.summons and not self._homes
        if not self._idle or not purse.can_pay(building.cost, urgent=urgent):
            return None
        required = building.requires
        sites = [
            at
            for at in self._idle
            if kind not in at.buildings and (not required or required in at.buildings)
        ]
        if not sites:
            return None
        site = sites[0]
        gains: list[tuple[float, Motive]] = []
        if building.summons or building.drill or building.defence:
            site, gains = self._military(kind, sites)
        if building.produces:
            gains.append((self._yield(building, building.turns), "produce"))
        if building.upgrades:
            gains.append((self._upgrading(building), "study"))
        if kind in self._plan.rule_cache.unlocks:
            gains.append((self._unlocked(kind), "unlock"))
        if not gains:
            return None
        profit = -purse.worth(building.cost)
        for gain, _ in gains:
            profit += gain
        return profit / building.turns, site, max(gains)[1]

    def _upgrade(self, kind: str) -> Project | None:
        building, purse = self._kinds[kind], self._purse
        if self._plan.state.upgrades >= self._allowance or not purse.can_pay(building.cost):
            return None
        site, level = None, building.max_level
        for at in reversed(self._realm) if building.defence else self._realm:
            if 0 < at.buildings.get(kind, 0) < level:
                site, level = at, at.buildings[kind]
                if level == 1:
                    break
        if site is None or (level > 1 and not purse.can_pay(building.cost, level)):
            return None
        best: tuple[float, Motive] = (self._yield(building, delay=1), "produce")
        gain = best[0]
        if building.defence:
            safety = self._fortifying(site, building)
            gain, best = gain + safety, max(best, (safety, "fortify"))
        if building.upgrades:
            study = self._upgrading(building)
            gain, best = gain + study, max(best, (study, "study"))
        return gain - purse.worth(building.cost) * level, site, best[1]

    def _military(
        self, kind: str, sites: list[Province]
    ) -> tuple[Province, list[tuple[float, Motive]]]:
        """The best site for a building that helps in war, and its gains there."""
        plan, building, front = self._plan, self._kinds[kind], self._threats.distance
        drill = building.drill * plan.style.drill / (1 + self._drills)
        if building.summons and self._homes:
            apart = distances(plan.state.board, tuple(self._homes))
            foremost = min([front[home] for home in self._homes])
        rated = []
        for index, site in enumerate(sites):
            name, summoning, drilling = site.name, 0.0, 0.0
            if building.summons and not self._homes:
                summoning = plan.style.stronghold * plan.style.horizon
            elif building.summons and apart[name]:
                saved = apart[name] - 1 + max(0, foremost - front[name])
                summoning = plan.style.outpost * saved
                if len(self._homes) == 1:
                    summoning += plan.style.stronghold
            if drill and (building.summons or plan.estates[name].summons):
                drilling = drill / front[name]
            safety = self._fortifying(site, building) if front[name] <= _FRONT else 0.0
            # A siege would stop the work.
            share = 0.5 if name in self._threats.danger else 1
            rated.append(
                ((summoning + drilling + safety) * share, -index, share, summoning, safety)
            )
        rated.sort(reverse=True)
        total, index, share, summoning, safety = rated[plan.fork(len(rated), "site", kind)]
        summoning, safety = summoning * share, safety * share
        return sites[-index], [
            (summoning, "stronghold"),
            (safety, "fortify"),
            (total - summoning - safety, "drill"),
        ]

    def _yield(self, building: Building, delay: int) -> float:
        return self._purse.worth(building.produces) * max(0, self._horizon - delay)

    def _unlocked(self, kind: str) -> float:
        """Half the profit of the best producer that requires this kind."""
        profits = [
            self._yield(each, each.turns + 1) - self._purse.worth(each.cost)
            for each in map(self._kinds.__getitem__, self._plan.rule_cache.unlocks[kind])
        ]
        return max([0, *profits]) / 2

    def _upgrading(self, library: Building) -> float:
        """What more upgrades each turn would earn, if enough buildings are waiting for one."""
        waiting, earnings = 0, 0.0
        for kind, building in self._plan.rule_cache.improvable:
            profit = self._yield(building, library.turns + 1) - self._purse.worth(building.cost)
            if profit > 0:
                count = [at.buildings.get(kind) for at in self._realm].count(1)
                waiting += count
                earnings += count * profit
        unserved = min(waiting - _WAITING * self._upgrades, _WAITING * library.upgrades)
        if unserved <= 0:
            return 0.0
        return self._plan.style.study * earnings / waiting * unserved / _WAITING

    def _fortifying(self, site: Province, building: Building) -> float:
        plan, threats = self._plan, self._threats
        front = threats.distance[site.name]
        if front > _FRONT or not building.defence:
            return 0.0
        before = plan.estates[site.name].defence
        after = before + building.defence
        # Defence counts against a party of about half the strongest army.
        attack = plan.rule_cache.troop_attack * (
            2 + threats.strongest / (2 * plan.rule_cache.troop_strength)
        )
        gain = plan.style.bulwark * (after / (after + attack) - before / (before + attack))
        if not before:
            gain += plan.style.fortify * plan.rule_cache.siege_delay
        return gain / front
