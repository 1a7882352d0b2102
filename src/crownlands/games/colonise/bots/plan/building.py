"""What to build and what to upgrade. Every worth here is in turns of income."""

from heapq import heappop, heappush

from crownlands.games.colonise.bots.evaluate.effects import Benefit, Realm, benefits, local_benefits
from crownlands.games.colonise.bots.evaluate.resources import Purse
from crownlands.games.colonise.bots.evaluate.threats import Threats
from crownlands.games.colonise.bots.plan.turn import TurnPlan
from crownlands.games.colonise.engine import formulas
from crownlands.games.colonise.engine.moves import Build, Upgrade
from crownlands.games.colonise.engine.state import Counts, Province

_MOST_UPGRADES = 12
"""In one turn. A ruleset may allow any number, for nothing."""

Project = tuple[float, Province, Counts, str]
"""Its profit, its site, its cost, and the effect that is worth most, or "" if it is a step to
another building."""


class BuildPlanner:
    """Chooses the constructions and upgrades of one turn."""

    def __init__(self, plan: TurnPlan, purse: Purse, threats: Threats) -> None:
        self._plan, self._purse = plan, purse
        self._realm = Realm(plan, purse, threats)
        self._idle = [at for at in self._realm.provinces if not at.construction]
        self._allowance = min(formulas.upgrades_allowed(plan.state, plan.seat), _MOST_UPGRADES)
        self._spent, self._stock = 0, plan.stock.copy()
        self._queue: list[tuple[float, str, bool, int, Project]] = []
        """A heap. Spending lowers profits, so only the top one need ever be worked out again."""
        for kind, top in plan.rules.top_levels.items():
            self._consider(kind, upgrade=False)
            if self._allowance and top > 1:
                self._consider(kind, upgrade=True)

    def develop(self, most: int) -> None:
        """Start the best projects, until `most` are under way or none is worth its cost."""
        plan, queue = self._plan, self._queue
        if plan.stock != self._stock:
            self._spent += 1
        while queue and len(self._realm.provinces) - len(self._idle) < most:
            if not self._idle and plan.state.upgrades >= self._allowance:
                break
            _, kind, upgrade, spent, project = heappop(queue)
            if spent == self._spent:
                if plan.detours is not None and plan.fork(2, "skip", kind, str(upgrade)):
                    continue
                self._start(kind, project)
            self._consider(kind, upgrade=upgrade)
        self._stock = plan.stock.copy()

    def _start(self, kind: str, project: Project) -> None:
        plan, purse, (_, site, cost, effect) = self._plan, self._purse, project
        level = site.buildings.get(kind, 0)
        gain = plan.rule_cache.gain(kind, level)
        purse.cover(cost, 1, kind)
        move = (Upgrade if level else Build)(plan.seat, site.name, kind)
        plan.play(move, ("effect" if effect else "unlock", effect, self._realm.front[site.name]))
        if not level:
            self._idle = [at for at in self._idle if at is not site]
            self._realm.count(site, gain)
        elif gain.reprices:
            plan.open_orders()
        purse.expect(gain.income)
        purse.revalue()
        self._spent += 1

    def _consider(self, kind: str, *, upgrade: bool) -> None:
        project = self._upgrade(kind) if upgrade else self._new(kind)
        if project and project[0] > self._plan.style.margin:
            heappush(self._queue, (-project[0], kind, upgrade, self._spent, project))

    def _new(self, kind: str) -> Project | None:
        if not self._idle:
            return None
        plan, purse, state = self._plan, self._purse, self._plan.state
        urgent = not self._realm.homes and plan.rule_cache.gain(kind, 0).summons
        usual = formulas.build_cost(state, self._idle[0], kind)
        if not purse.can_pay(usual, urgent=urgent):
            return None
        required, local = (
            plan.rules.buildings[kind].requires,
            local_benefits(plan.rule_cache, kind, 0),
        )
        sites = []
        for at in self._idle:
            if kind not in at.buildings and (not required or required in at.buildings):
                sites.append(at)
                if not local:
                    break
        if not sites:
            return None
        site = self._best_site(kind, sites, local) if local else sites[0]
        cost = formulas.build_cost(state, site, kind)
        if cost is not usual and not purse.can_pay(cost, urgent=urgent):
            return None
        return self._project(kind, site, cost, self._share(site) if local else 1.0)

    def _upgrade(self, kind: str) -> Project | None:
        """Of the kind's lowest level: nearest the front if its worth is local, or else safest."""
        plan, provinces = self._plan, self._realm.provinces
        if plan.state.upgrades >= self._allowance:
            return None
        site, level = None, plan.rules.top_levels[kind]
        for at in reversed(provinces) if local_benefits(plan.rule_cache, kind, 1) else provinces:
            if kind in at.buildings and at.buildings[kind] < level:
                site, level = at, at.buildings[kind]
                if level == 1:
                    break
        if site is None:
            return None
        cost = formulas.upgrade_cost(plan.state, site, kind)
        if not self._purse.can_pay(cost):
            return None
        return self._project(kind, site, cost, 1.0)

    def _project(self, kind: str, site: Province, cost: Counts, share: float) -> Project:
        """Add up what one more level is worth, counting on a share of its local effects."""
        plan, realm, level = self._plan, self._realm, site.buildings.get(kind, 0)
        profit, most, best = -self._purse.worth(cost), 0.0, ""
        if not level and kind in plan.rule_cache.unlocks:
            most = self._unlocked(kind, site)
            profit += most
        for effect, valuation, more in benefits(plan.rule_cache, kind, level):
            worth = valuation.worth(realm, site, kind, more) * (share if valuation.local else 1.0)
            profit += worth
            if worth > most:
                most, best = worth, effect
        turns = 1 if level else formulas.build_turns(plan.state, site, kind)
        return profit / turns, site, cost, best

    def _best_site(self, kind: str, sites: list[Province], local: list[Benefit]) -> Province:
        realm, rated = self._realm, []
        for index, site in enumerate(sites):
            total = 0.0
            for _, valuation, more in local:
                total += valuation.worth(realm, site, kind, more)
            rated.append((total and -total * self._share(site), index))
        rated.sort()
        return sites[rated[self._plan.fork(len(rated), "site", kind)][1]]

    def _share(self, site: Province) -> float:
        """How much of a local worth to count on, since a siege would stop the work."""
        return self._plan.style.exposure if site.name in self._realm.threats.danger else 1.0

    def _unlocked(self, kind: str, site: Province) -> float:
        """A share of the profit of the best producer that requires this kind."""
        plan, best = self._plan, 0.0
        for producer in plan.rule_cache.unlocks[kind]:
            gain = plan.rule_cache.gain(producer, 0)
            delay = formulas.build_turns(plan.state, site, producer) + 1
            best = max(
                best, self._realm.earnings(gain.income, delay) - self._purse.worth(gain.cost)
            )
        return best * plan.style.foresight
