"""Racing for a victory by `buildings` or `stock`."""

from math import ceil, inf
from typing import Final, final

from crownlands.games.colonise.bots.evaluate.chains import Chain
from crownlands.games.colonise.bots.evaluate.effects import Realm
from crownlands.games.colonise.bots.plan.building import BuildPlanner
from crownlands.games.colonise.bots.plan.turn import Reason, TurnPlan
from crownlands.games.colonise.engine import formulas, victories
from crownlands.games.colonise.engine.state import Counts, Province, add

_MOST_STEPS: Final = 12
"""In one turn."""
_SAFE: Final = 3
"""Borders from a rival beyond which one site is as safe as another."""
_MORE_LAND: Final = 2
"""The Provinces that a realm may count on gaining."""
_NEARLY: Final = 0.75
"""The share of a victory's land at which its other tests are worth meeting."""


@final
class Race:
    """What one victory still asks of a realm, and how soon it could be done."""

    def __init__(self, plan: TurnPlan, realm: Realm, name: str) -> None:
        self._plan, self._realm, self._purse, self._name = plan, realm, realm.purse, name
        self._victory = plan.state.tables.victories[name]
        self._finder = realm.finder
        self._chains: list[Chain] = []
        self._upgrades: list[tuple[Province, str]] = []
        """With the chains: the next thing to do for each of its tests."""
        self._cost: Counts = {}
        """Roughly, of all the building that is left."""
        self._works = 0.0
        """The turns that it would take."""
        self.wait = inf
        """The turns of saving that are left, or infinity if the victory is out of reach."""
        least = self._earnable(self._least())
        wait = self._purse.wait_for(least, self._patience())
        if wait < inf and self._survey():
            bill, longest = self._earnable(self._bill()), self._patience()
            known = bill == least and wait <= longest
            self.wait = wait if known else self._purse.wait_for(bill, longest)
        self.sprinting = self.wait <= plan.style.sprint
        """Whether it comes before all spending but a defence."""
        held = victories.claim(plan.state, plan.seat, name)
        self.turns = (
            max(self.wait + self._works, float(self._victory.round - plan.state.round))
            + self._victory.turns
            - held
        )
        """Until it would win."""

    def begin(self) -> None:
        """Value what it needs, and guard what it has."""
        realm, purse = self._realm, self._purse
        purse.want(self._bill())
        if self.sprinting:
            for site in realm.provinces:
                if any(_levels(site, kind) for kind in self._victory.buildings):
                    realm.treasured.append(site)
        if self.turns <= self._plan.style.sprint and not self._cost:
            self._gather()
            purse.lock(self._hoard())

    def run(self, builder: BuildPlanner) -> None:
        """Take the steps that can be paid for, and save for the rest."""
        reason: Reason = ("victory", self._name, 0)
        for _ in range(_MOST_STEPS):
            if not self._step(builder, reason) or not self._survey():
                break
        if not self._cost and self.turns > self._plan.style.sprint:
            self._gather()
            if not self.wait:
                self._purse.lock(self._hoard())
        goods = self._hoard()
        add(goods, self._cost)
        self._purse.save(goods)
        if any(goods.values()):
            self._plan.saving_for = self._name

    def _step(self, builder: BuildPlanner, reason: Reason) -> bool:
        for chain in self._chains:
            if len(builder.pursue(chain, reason, urgent=self.sprinting)) < len(chain):
                return True
        for site, kind in self._upgrades:
            if builder.start(site, kind, reason, urgent=self.sprinting):
                return True
        return False

    def _least(self) -> Counts:
        """The least that it could cost, which is quicker to work out than how."""
        plan, least = self._plan, self._victory.stock.copy()
        for kind, need in self._victory.buildings.items():
            cost = formulas.build_cost(plan.state, plan.realm[0], kind)
            add(least, cost, max(0, self._missing(kind, need)))
        return least

    def _earnable(self, goods: Counts) -> Counts:
        """Those that saving could bring. A chain must first lead to a producer of the rest."""
        finite = self._finder.finite(goods)
        return {name: n for name, n in goods.items() if name not in finite} if finite else goods

    def _missing(self, kind: str, need: int) -> int:
        """The levels that the team has still to begin."""
        state, seat = self._plan.state, self._plan.seat
        for place in state.places:
            if place.owner == seat or state.allied(seat, place.owner):
                need -= _levels(place, kind)
        return need

    def _bill(self) -> Counts:
        bill = self._victory.stock.copy()
        add(bill, self._cost)
        return bill

    def _patience(self) -> float:
        """The longest that it would save."""
        plan = self._plan
        if limit := plan.state.tables.round_limit:
            left = limit - plan.state.round - self._works - self._victory.turns + 1
            return min(plan.style.race, left)
        return plan.style.race

    def _hoard(self, *, margin: bool = True) -> Counts:
        """The stock with which to end this turn, so that enough is left after the next roll."""
        worst = self._plan.rule_cache.fortune.worst
        hoard = {}
        for name, need in self._victory.stock.items():
            safe = ceil(need / (1 - worst[name])) if margin and worst[name] < 1 else need
            hoard[name] = max(0, safe - self._purse.surplus(name))
        return hoard

    def _gather(self) -> None:
        """Buy the rest of the stock, once that would complete it."""
        for hoard in (self._hoard(), self._hoard(margin=False)):
            if self._purse.can_pay(hoard, urgent=True):
                self._purse.cover(hoard, 1, ("victory", self._name, 0), urgent=True)
                return

    def _survey(self) -> bool:
        """Work out what is left to do. False if the victory is out of reach, or not yet due."""
        plan, victory = self._plan, self._victory
        self._chains, self._upgrades, self._cost, self._works = [], [], {}, 0.0
        if victory.share or victory.holds:
            for goal in victories.progress(plan.state, plan.seat, self._name):
                if goal.key in ("share", "holds") and goal.have < _NEARLY * goal.need:
                    return False
        for kind, need in victory.buildings.items():
            if not self._plan_levels(kind, need):
                return False
        for name, need in victory.stock.items():
            if self._purse.income[name] <= 0 and not self._add(self._finder.to_goods({name: need})):
                return False
        # A resource that the realm cannot earn yet is taken to come at one a turn.
        for name, need in self._finder.finite(self._bill()).items():
            self._works += max(0, need - plan.stock[name])
        return victory.round - plan.state.round <= plan.style.race + self._works + victory.turns

    def _add(self, chain: Chain | None) -> bool:
        if chain:
            self._chains.append(chain)
            add(self._cost, self._finder.cost(chain))
            self._works = max(self._works, float(self._finder.turns(chain)))
        return chain is not None

    def _plan_levels(self, kind: str, need: int) -> bool:
        """Plan the next level of a kind, by building or else by upgrading. False if neither can."""
        plan, state, finder = self._plan, self._plan.state, self._finder
        missing = self._missing(kind, need)
        if missing <= 0:
            return True
        top, most = state.tables.top_levels[kind], len(plan.realm) + _MORE_LAND
        most = min(most, state.tables.build_limits.get(kind, most))
        low = []
        for at in plan.realm:
            if level := _levels(at, kind):
                most -= 1
                if level < top and not state.cut_off(at):
                    low.append(at)
        if missing > max(0, most) * top + sum([top - _levels(at, kind) for at in low]):
            return False
        chain = self._to_site(kind)
        if low and self._realm.upgrades:
            site = min(low, key=lambda at: _levels(at, kind))
            if kind in site.buildings:
                self._upgrades.append((site, kind))
        elif low and chain is None:
            givers = state.rules.givers["upgrades"]
            ways = [way for each in givers if (way := finder.to_building(each, finder.sites))]
            chain = min(ways, key=finder.effort, default=None)
        if not self._add(chain) and not (low and self._realm.upgrades):
            return False
        planned = 1 if chain and chain[-1].kind == kind else 0
        add(self._cost, formulas.build_cost(state, plan.realm[0], kind), missing - planned)
        self._works += (missing - planned) / len(plan.realm)
        return True

    def _to_site(self, kind: str) -> Chain | None:
        """The way to one more of a kind, in a Province that could be held. The longer it must be
        held, the more work a safer one is worth."""
        realm, finder = self._realm, self._finder
        sites = [at for at in realm.provinces if not at.siege and realm.threats.safe(at)]
        quickest = finder.to_building(kind, sites)
        if not quickest:
            if not realm.rule_cache.ground_restricts:
                return None
            wider = finder.with_new_land()
            return wider.to_building(kind, [at for at in wider.sites if at.owner is None])
        site = quickest[-1].site
        safety = min(_SAFE, max([realm.front[at.index] for at in sites]))
        if (gap := safety - realm.front[site.index]) <= 0:
            return quickest
        safest = finder.to_building(kind, [at for at in sites if realm.front[at.index] >= safety])
        exposed = self._victory.turns - 1 + formulas.build_turns(self._plan.state, site, kind)
        if safest and finder.effort(safest) <= finder.effort(quickest) + gap * exposed / 2:
            return safest
        return quickest


def best_race(plan: TurnPlan, realm: Realm) -> Race | None:
    """Begin the race that could be won soonest, if any is near enough to save for."""
    best = None
    for name, victory in plan.state.tables.victories.items():
        if (victory.buildings or victory.stock) and victories.open_to(plan.state, plan.seat, name):
            race = Race(plan, realm, name)
            if race.wait < inf and (best is None or race.turns < best.turns):
                best = race
    if best:
        best.begin()
    return best


def _levels(place: Province, kind: str) -> int:
    """Finished or under way."""
    work = place.construction
    return place.buildings.get(kind, 0) + (work is not None and work.building == kind)
