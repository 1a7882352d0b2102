"""What to build and what to upgrade. Every worth here is in turns of income."""

from typing import Final, final

from mypy_extensions import mypyc_attr

from crownlands.games.colonise.bots.evaluate.effects import Prospect, Realm, prospects
from crownlands.games.colonise.bots.evaluate.resources import Purse
from crownlands.games.colonise.bots.evaluate.threats import Threats
from crownlands.games.colonise.bots.plan.ranking import ranked
from crownlands.games.colonise.bots.plan.turn import TurnPlan
from crownlands.games.colonise.engine import formulas
from crownlands.games.colonise.engine.moves import Build, Upgrade
from crownlands.games.colonise.engine.state import Counts, Province

_MOST_UPGRADES: Final = 12
"""In one turn. A ruleset may allow any number, for nothing."""


@final
@mypyc_attr(acyclic=True)
class Project:
    """A construction or an upgrade that is worth its cost."""

    __slots__ = ("cost", "effect", "level", "profit", "prospect", "site", "spent")

    def __init__(
        self,
        profit: float,
        prospect: Prospect,
        site: Province,
        level: int,
        cost: Counts,
        effect: str,
        spent: int,
    ) -> None:
        self.profit, self.prospect, self.site, self.cost = profit, prospect, site, cost
        self.level = level
        """That which it raises: 0 for a construction."""
        self.effect = effect
        """The effect that is worth most, or "" if it is a step to another building."""
        self.spent = spent
        """How often the realm had spent when the profit was worked out."""

    def beats(self, other: "Project") -> bool:
        if self.profit != other.profit:
            return self.profit > other.profit
        return (self.prospect.kind, self.level) < (other.prospect.kind, other.level)


@final
class BuildPlanner:
    """Chooses the constructions and upgrades of one turn."""

    def __init__(self, plan: TurnPlan, purse: Purse, threats: Threats) -> None:
        self._plan, self._purse = plan, purse
        self._realm = Realm(plan, purse, threats)
        self._idle = [at for at in self._realm.provinces if not at.construction]
        self._allowance = min(formulas.upgrades_allowed(plan.state, plan.seat), _MOST_UPGRADES)
        self._spent, self._stock = 0, plan.stock.copy()
        self._queue: list[Project] = []
        """The best last. Spending lowers profits, so only that one need be worked out again."""
        for prospect in prospects(plan.rule_cache):
            self._consider_building(prospect)
            if self._allowance and prospect.top_level > 1:
                self._consider_upgrading(prospect)

    def develop(self, most: int) -> None:
        """Start the best projects, until `most` are under way or none is worth its cost."""
        plan, queue = self._plan, self._queue
        if plan.stock != self._stock:
            self._spent += 1
        while queue and len(self._realm.provinces) - len(self._idle) < most:
            if not self._idle and plan.state.upgrades >= self._allowance:
                break
            project = queue.pop()
            if project.spent == self._spent:
                if plan.fork(2, "skip", project.prospect.kind, "upgrade" if project.level else ""):
                    continue
                self._start(project)
            if project.level:
                self._consider_upgrading(project.prospect)
            else:
                self._consider_building(project.prospect)
        self._stock = plan.stock.copy()

    def _start(self, project: Project) -> None:
        plan, purse, site, effect = self._plan, self._purse, project.site, project.effect
        kind, level = project.prospect.kind, project.level
        gain = plan.rule_cache.gain(kind, level)
        purse.cover(project.cost, 1, kind)
        move = (Upgrade if level else Build)(plan.seat, site.name, kind)
        plan.play(move, ("effect" if effect else "unlock", effect, self._realm.front[site.index]))
        if not level:
            self._idle = [at for at in self._idle if at is not site]
            self._realm.count(site, gain)
        elif gain.reprices:
            plan.open_orders()
        purse.expect(gain.income)
        purse.revalue()
        self._spent += 1

    def _consider_building(self, prospect: Prospect) -> None:
        if not self._idle:
            return
        purse, state, kind, required = (
            self._purse,
            self._plan.state,
            prospect.kind,
            prospect.requires,
        )
        urgent = prospect.summons and not self._realm.homes
        usual = formulas.build_cost(state, self._idle[0], kind)
        if not purse.can_pay(usual, urgent=urgent):
            return
        sites = []
        for at in self._idle:
            if kind not in at.buildings and (not required or required in at.buildings):
                sites.append(at)
                if not prospect.local:
                    break
        if not sites:
            return
        site = self._best_site(prospect, sites) if prospect.local else sites[0]
        cost = formulas.build_cost(state, site, kind)
        if cost is usual or purse.can_pay(cost, urgent=urgent):
            self._weigh(prospect, site, 0, cost, self._share(site) if prospect.local else 1.0)

    def _consider_upgrading(self, prospect: Prospect) -> None:
        """Of the kind's lowest level: nearest the front if its worth is local, or else safest."""
        state, provinces, kind = self._plan.state, self._realm.provinces, prospect.kind
        if state.upgrades >= self._allowance:
            return
        site, lowest = None, prospect.top_level
        for at in provinces[::-1] if prospect.upgraded_at_front else provinces:
            if 0 < (level := at.buildings.get(kind, 0)) < lowest:
                site, lowest = at, level
                if lowest == 1:
                    break
        if site is not None and self._purse.can_pay(
            cost := formulas.upgrade_cost(state, site, kind)
        ):
            self._weigh(prospect, site, lowest, cost, 1.0)

    def _weigh(
        self, prospect: Prospect, site: Province, level: int, cost: Counts, share: float
    ) -> None:
        """Queue one more level if it would pay, counting on a share of its local effects."""
        plan, kind = self._plan, prospect.kind
        profit, most, best = -self._purse.worth(cost), 0.0, ""
        if not level and prospect.unlocks:
            most = self._unlocked(prospect, site)
            profit += most
        for benefit in prospect.benefits(level):
            valuation = benefit.valuation
            worth = valuation.worth(self._realm, site, kind, benefit.more)
            if valuation.local:
                worth *= share
            profit += worth
            if worth > most:
                most, best = worth, benefit.effect
        if not level:
            profit /= formulas.build_turns(plan.state, site, kind)
        if profit > plan.style.margin:
            self._enqueue(Project(profit, prospect, site, level, cost, best, self._spent))

    def _enqueue(self, project: Project) -> None:
        low, high = 0, len(self._queue)
        while low < high:
            middle = (low + high) // 2
            if self._queue[middle].beats(project):
                high = middle
            else:
                low = middle + 1
        self._queue.insert(low, project)

    def _best_site(self, prospect: Prospect, sites: list[Province]) -> Province:
        worths = []
        for site in sites:
            total = 0.0
            for benefit in prospect.local:
                total += benefit.valuation.worth(self._realm, site, prospect.kind, benefit.more)
            worths.append(total and total * self._share(site))
        return sites[ranked(worths, self._plan.fork(len(sites), "site", prospect.kind))]

    def _share(self, site: Province) -> float:
        """How much of a local worth to count on, since a siege would stop the work."""
        return self._plan.style.exposure if self._realm.threats.danger[site.index] else 1.0

    def _unlocked(self, prospect: Prospect, site: Province) -> float:
        """A share of the profit of the best producer that requires this kind."""
        plan, best = self._plan, 0.0
        for producer in prospect.unlocks:
            gain = plan.rule_cache.gain(producer, 0)
            delay = formulas.build_turns(plan.state, site, producer) + 1
            best = max(
                best, self._realm.earnings(gain.income, delay) - self._purse.worth(gain.cost)
            )
        return best * plan.style.foresight
