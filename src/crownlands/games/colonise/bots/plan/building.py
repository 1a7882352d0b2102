"""What to build and what to upgrade. Every worth here is in turns of income."""

from typing import Final, final

from mypy_extensions import mypyc_attr

from crownlands.games.colonise.bots.evaluate.chains import LAND, Chain
from crownlands.games.colonise.bots.evaluate.effects import Prospect, Realm, prospects
from crownlands.games.colonise.bots.evaluate.resources import Purse
from crownlands.games.colonise.bots.plan.ranking import ranked
from crownlands.games.colonise.bots.plan.turn import Reason, TurnPlan
from crownlands.games.colonise.engine import buildings, formulas
from crownlands.games.colonise.engine.moves import Build, Upgrade
from crownlands.games.colonise.engine.state import Counts, Province

_MOST_UPGRADES: Final = 12
"""In one turn. A ruleset may allow any number, for nothing."""


@final
class Credit:
    """What a building is worth in one site for the sake of what it leads to."""

    def __init__(self, worth: float, reason: Reason) -> None:
        self.worth, self.reason = worth, reason


Credits = dict[str, dict[int, Credit]]
"""By the kind of building, and then the index of the site."""


@final
@mypyc_attr(acyclic=True)
class Project:
    """A construction or an upgrade that is worth its cost."""

    __slots__ = ("level", "profit", "prospect", "reason", "site", "spent")

    def __init__(
        self, profit: float, prospect: Prospect, site: Province, reason: Reason, spent: int
    ) -> None:
        self.profit, self.prospect, self.site, self.reason = profit, prospect, site, reason
        self.level = site.buildings.get(prospect.kind, 0)
        """That which it raises: 0 for a construction."""
        self.spent = spent
        """How often the realm had spent when the profit was worked out."""

    def beats(self, other: "Project") -> bool:
        if self.profit != other.profit:
            return self.profit > other.profit
        return (self.prospect.kind, self.level) < (other.prospect.kind, other.level)


@final
class BuildPlanner:
    """Chooses the constructions and upgrades of one turn."""

    def __init__(self, plan: TurnPlan, purse: Purse, realm: Realm, credits: Credits) -> None:
        self._plan, self._purse, self._realm, self._credits = plan, purse, realm, credits
        self._idle = [at for at in self._realm.provinces if not at.construction]
        self._allowance = min(formulas.upgrades_allowed(plan.state, plan.seat), _MOST_UPGRADES)
        self._spent, self._stock = 0, plan.stock.copy()
        self._later: list[Counts] = []
        self._queue: list[Project] = []
        """The best last. Spending lowers profits, so only that one need be worked out again."""
        for prospect in prospects(plan.rule_cache):
            if prospect.useful or prospect.kind in credits:
                self._consider_building(prospect)
            if self._allowance and prospect.top_level > 1:
                self._consider_upgrading(prospect)

    def develop(self, most: int) -> None:
        """Start the best projects, until `most` are under way or none is worth its cost."""
        plan, queue = self._plan, self._queue
        if plan.stock != self._stock or self._purse.keeps_back:
            self._spent += 1
        while queue and len(self._realm.provinces) - len(self._idle) < most:
            if not self._idle and plan.state.upgrades >= self._allowance:
                break
            project = queue.pop()
            prospect = project.prospect
            if project.spent == self._spent:
                if plan.fork(2, "skip", prospect.kind, "upgrade" if project.level else ""):
                    continue
                urgent = not project.level and self._urgent(prospect)
                self._start(project.site, prospect.kind, project.reason, urgent)
            if project.level:
                self._consider_upgrading(prospect)
            else:
                self._consider_building(prospect)
        self._stock = plan.stock.copy()
        while self._later:
            self._purse.save(self._later.pop())

    def save_later(self, cost: Counts) -> None:
        """Save for something that is far off, once the best projects have had their turn."""
        self._later.append(cost)

    def pursue(self, chain: Chain, reason: Reason, *, urgent: bool) -> Chain:
        """Start the steps of a chain in order, as far as it can, and give the rest."""
        for done, step in enumerate(chain):
            work = step.site.construction
            if step.kind == LAND:
                self._plan.coveted.add(step.site.terrain)
                return chain[done:]
            if not (work and work.building == step.kind) and not self.start(
                step.site, step.kind, reason, urgent=urgent
            ):
                return chain[done:]
        return []

    def start(self, site: Province, kind: str, reason: Reason, *, urgent: bool) -> bool:
        """Build or upgrade a kind whatever its profit, if that is allowed and can be paid for."""
        state = self._plan.state
        if kind in site.buildings:
            allowed = state.upgrades < self._allowance
        else:
            required = state.rules.buildings[kind].requires
            allowed = not site.construction and self._allowed(site, kind, required)
        if allowed and self._purse.can_pay(self._cost(site, kind), urgent=urgent):
            self._start(site, kind, reason, urgent)
            return True
        return False

    def _allowed(self, site: Province, kind: str, required: str) -> bool:
        return (
            kind not in site.buildings
            and (not required or required in site.buildings)
            and buildings.allowed(self._plan.state, site, kind)
        )

    def _urgent(self, prospect: Prospect) -> bool:
        return prospect.summons and not self._realm.homes

    def _cost(self, site: Province, kind: str) -> Counts:
        if kind in site.buildings:
            return formulas.upgrade_cost(self._plan.state, site, kind)
        return formulas.build_cost(self._plan.state, site, kind)

    def _start(self, site: Province, kind: str, reason: Reason, urgent: bool) -> None:
        plan, purse, level = self._plan, self._purse, site.buildings.get(kind, 0)
        gain = self._realm.gain(site, kind)
        purse.cover(self._cost(site, kind), 1, ("buy", kind, 0), urgent=urgent)
        plan.play((Upgrade if level else Build)(plan.seat, site.name, kind), reason)
        if not level:
            self._idle = [at for at in self._idle if at is not site]
            self._realm.count(site, gain)
        else:
            if plan.rule_cache.land.any:
                self._realm.upgraded[site.index] = plan.rule_cache.survey(plan.state, site)
            if gain.reprices:
                plan.open_orders()
        purse.expect(gain.income)
        purse.revalue()
        self._spent += 1

    def _consider_building(self, prospect: Prospect) -> None:
        if not self._idle:
            return
        purse, state, kind = self._purse, self._plan.state, prospect.kind
        urgent = self._urgent(prospect)
        usual = formulas.build_cost(state, self._idle[0], kind)
        if not purse.can_pay(usual, urgent=urgent):
            return
        choosy = prospect.local or prospect.situated or kind in self._credits
        sites = []
        for at in self._idle:
            if self._allowed(at, kind, prospect.requires):
                sites.append(at)
                if not choosy:
                    break
        if not sites:
            return
        site = self._best_site(prospect, sites) if choosy and len(sites) > 1 else sites[0]
        cost = formulas.build_cost(state, site, kind)
        if cost is usual or purse.can_pay(cost, urgent=urgent):
            self._weigh(prospect, site, cost, self._share(site))

    def _consider_upgrading(self, prospect: Prospect) -> None:
        """Of the kind's lowest level: nearest the front if its worth is local, or else safest.
        Where bonuses bear on it, every site is weighed."""
        state, provinces, kind = self._plan.state, self._realm.provinces, prospect.kind
        if state.upgrades >= self._allowance:
            return
        site, lowest, most = None, prospect.top_level, 0.0
        for at in provinces[::-1] if prospect.upgraded_at_front else provinces:
            if not 0 < (level := at.buildings.get(kind, 0)) < lowest:
                continue
            if not prospect.situated:
                site, lowest = at, level
                if lowest == 1:
                    break
            elif self._purse.can_pay(cost := formulas.upgrade_cost(state, at, kind)):
                profit = self._realm.appraise(prospect, at, 1.0)[0] - self._purse.worth(cost)
                if profit > most:
                    site, most = at, profit
        if site is not None and self._purse.can_pay(
            cost := formulas.upgrade_cost(state, site, kind)
        ):
            self._weigh(prospect, site, cost, 1.0)

    def _weigh(self, prospect: Prospect, site: Province, cost: Counts, share: float) -> None:
        """Queue one more level if it would pay, counting on a share of its local effects."""
        plan, kind = self._plan, prospect.kind
        worth, motive, name = self._realm.appraise(prospect, site, share)
        profit, credit = worth - self._purse.worth(cost), None
        if kind not in site.buildings:
            if credit := self._credit(kind, site):
                profit += credit.worth
            profit /= formulas.build_turns(plan.state, site, kind)
        if profit > plan.style.margin:
            reason: Reason = (motive, name, self._realm.front[site.index])
            if credit and credit.worth > worth:
                reason = credit.reason
            self._enqueue(Project(profit, prospect, site, reason, self._spent))

    def _credit(self, kind: str, site: Province) -> Credit | None:
        sites = self._credits.get(kind) if self._credits else None
        return None if sites is None else sites.get(site.index)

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
            worth = self._realm.appraise(prospect, site, self._share(site))[0]
            credit = self._credit(prospect.kind, site)
            worths.append(worth + credit.worth if credit else worth)
        return sites[ranked(worths, self._plan.fork(len(sites), "site", prospect.kind))]

    def _share(self, site: Province) -> float:
        """How much of a local worth to count on, since a siege would stop the work."""
        return self._plan.style.exposure if self._realm.threats.danger[site.index] else 1.0
