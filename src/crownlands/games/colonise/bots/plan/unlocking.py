"""Building for the sake of what a building leads to: a unit, a resource or another building."""

from functools import lru_cache
from typing import Final, final

from crownlands.games.colonise.bots.evaluate.chains import LAND, Chain
from crownlands.games.colonise.bots.evaluate.effects import Prospect, Realm, prospects
from crownlands.games.colonise.bots.evaluate.rule_cache import RuleCache
from crownlands.games.colonise.bots.evaluate.troops import Rating
from crownlands.games.colonise.bots.plan.building import BuildPlanner, Credit, Credits
from crownlands.games.colonise.bots.plan.turn import Reason, TurnPlan
from crownlands.games.colonise.engine import buildings, formulas, units
from crownlands.games.colonise.engine.state import Counts, Province

_MOST_GAIN: Final = 3.0
"""The most times as good a buy that a new troop is taken to be."""


@final
class _Locks:
    """What a ruleset keeps a realm from having at once."""

    def __init__(self, rule_cache: RuleCache) -> None:
        rules = rule_cache.rules
        self._given: set[str] = set()
        """The resources that every realm can get, from its tax or by purchase."""
        if not rule_cache.land.penalties:
            self._given.update(rule_cache.bare.goods)
        for _ in rule_cache.prices:
            for name, price in rule_cache.prices.items():
                if self._at_hand(price):
                    self._given.add(name)
        self.buildings: list[Prospect] = []
        """Those that do some good, and may need another first."""
        for prospect in prospects(rule_cache):
            gain, only = rule_cache.gain(prospect.kind, 0), rules.buildings[prospect.kind].only
            # Only income is worth founding a stronghold for.
            required = prospect.requires and (
                prospect.requires != rules.setup.building or gain.income or prospect.bonus
            )
            locked = required or "building" in only or "owns" in only
            if prospect.useful and (locked or not self._at_hand(gain.cost)):
                self.buildings.append(prospect)
        self.supplied = {
            kind
            for kind, unit in rules.units.items()
            if self._at_hand(unit.cost) and self._at_hand(unit.upkeep)
        }
        """The units that every realm could pay for."""
        self.units = (
            not rule_cache.gain(rules.setup.building, 0).summons
            or any(prospect.summons for prospect in self.buildings)
            or len(self.supplied) < len(rules.units)
            or bool(rules.tables.summon_only)
        )
        """Whether some unit may need a building first."""

    def _at_hand(self, cost: Counts) -> bool:
        return all(name in self._given for name, amount in cost.items() if amount)


@lru_cache(maxsize=8)
def _locks(rule_cache: RuleCache) -> _Locks:
    return _Locks(rule_cache)


@final
class Unlocker:
    """Finds what a realm cannot do without, and what else a building would open to it."""

    def __init__(self, plan: TurnPlan, realm: Realm, locks: _Locks, unowned: bool) -> None:
        self._plan, self._realm, self._locks = plan, realm, locks
        self._chains: dict[str, Chain | None] = {}
        self._needs: list[tuple[str, Chain]] = []
        if locks.units:
            ratings = realm.rater.ratings
            able = [e.kind for e in ratings if e.troop and e.strength > 0 and e.attack > 0]
            if not self._need(able):
                self._need([each.kind for each in ratings if each.troop])
            if unowned and len(plan.realm) < plan.style.most_land:
                self._need(list(plan.state.tables.settler_kinds))

    def meet_needs(self, builder: BuildPlanner) -> None:
        """Go on towards a first kind of troop and of Settler, and keep back what that needs."""
        purse, finder = self._realm.purse, self._realm.finder
        for kind, chain in self._needs:
            rest = builder.pursue(chain, ("unlock unit", kind, 0), urgent=True)
            purse.lock(finder.finite(finder.cost(rest)))
            if purse.wait_for(cost := finder.cost(rest[:1]), self._plan.style.race) > 0:
                purse.want(cost)
            if purse.wait_for(cost, self._plan.style.sprint) <= self._plan.style.sprint:
                purse.save(cost)
            else:
                builder.save_later(cost)

    def credits(self) -> Credits:
        """What the first step of each chain is worth, for the sake of its end."""
        credits: Credits = {}
        if self._locks.units and self._realm.provinces:
            self._credit_units(credits)
        for prospect in self._locks.buildings:
            for site in self._realm.provinces:
                if not site.construction and prospect.kind not in site.buildings:
                    self._credit_building(credits, prospect, site)
        return credits

    def _homes(self) -> list[Province]:
        """Where units might be summoned: the strongholds first, and those nearest the front."""
        realm = self._realm
        rest = [at for at in realm.provinces if not realm.estates[at.index].summons]
        return realm.homes[::-1] + rest[::-1]

    def _at_hand(self, kind: str) -> bool:
        """Whether a kind plainly needs no chain, which saves a search."""
        if kind in self._locks.supplied:
            for home in self._realm.homes:
                if units.allowed(self._plan.state, home, kind):
                    return True
        return False

    def _chain(self, kind: str) -> Chain | None:
        if self._at_hand(kind):
            return []
        if kind not in self._chains:
            self._chains[kind] = self._realm.finder.to_unit(kind, self._homes())
        return self._chains[kind]

    def _need(self, kinds: list[str]) -> bool:
        """Note the quickest way to any of the kinds, unless one is at hand. False if none is."""
        state, seat = self._plan.state, self._plan.seat
        # One of which a realm may have only a few will not do, if there is any other.
        kinds = [kind for kind in kinds if not formulas.unit_limit(state, seat, kind)] or kinds
        for kind in kinds:
            if self._at_hand(kind):
                return True
        ways = []
        for kind in kinds:
            if (chain := self._chain(kind)) is not None:
                if not chain:
                    return True
                ways.append((kind, chain))
        if not ways:
            finder = self._realm.finder.with_new_land()
            for kind in kinds:
                if chain := finder.to_unit(kind, finder.sites):
                    ways.append((kind, chain))
        if ways:
            efforts = [self._realm.finder.effort(chain) for _, chain in ways]
            self._needs.append(ways[efforts.index(min(efforts))])
        return bool(ways)

    def _credit_units(self, credits: Credits) -> None:
        """A better troop makes all later spending on arms go further, and a fair one is a choice
        worth having."""
        realm, style, home = self._realm, self._plan.style, self._realm.provinces[-1]
        best = 0.0
        doubtful: list[tuple[Rating, float]] = []
        for rating in realm.rater.ratings:
            bargain = realm.rater.bargain(rating, home)
            if not self._at_hand(rating.kind):
                doubtful.append((rating, bargain))
            elif rating.troop:
                best = max(best, bargain)
        for rating, bargain in doubtful:
            if rating.troop and bargain > best and self._chain(rating.kind) == []:
                best = bargain
        for rating, bargain in doubtful:
            if 0 < style.novelty * best < bargain and (chain := self._chain(rating.kind)):
                ratio, spending = min(_MOST_GAIN, bargain / best), style.arms_share * realm.horizon
                if limit := formulas.unit_limit(self._plan.state, self._plan.seat, rating.kind):
                    spending = min(spending, 2 * limit * realm.purse.unit_price(home, rating.kind))
                worth = spending * (ratio - style.novelty) / max(1.0, ratio)
                self._credit(credits, chain, chain, worth, ("unlock unit", rating.kind, 0))

    def _credit_building(self, credits: Credits, prospect: Prospect, site: Province) -> None:
        state, realm = self._plan.state, self._realm
        if buildings.at_limit(state, self._plan.seat, prospect.kind):
            return
        chain = self._realm.finder.to_building(prospect.kind, [site])
        if chain and len(chain) > 1:
            worth = realm.appraise(prospect, site, 1.0)[0]
            self._credit(credits, chain, chain[:-1], worth, ("unlock", prospect.kind, 0))

    def _credit(
        self, credits: Credits, chain: Chain, before: Chain, worth: float, reason: Reason
    ) -> None:
        """Credit a chain's first step. The worth comes once the steps `before` it are done."""
        realm, first = self._realm, chain[0]
        worth *= max(0.0, 1 - self._realm.finder.turns(before) / realm.horizon)
        worth = (
            worth - realm.purse.worth(self._realm.finder.cost(chain[1:]))
        ) * realm.style.foresight
        if worth > 0 and first.kind != LAND:
            sites = credits.setdefault(first.kind, {})
            held = sites.get(first.site.index)
            if held is None or held.worth < worth:
                sites[first.site.index] = Credit(worth, reason)


def unlocker_for(plan: TurnPlan, realm: Realm, unowned: bool) -> Unlocker | None:
    """None under rules by which nothing is worth planning for."""
    locks = _locks(plan.rule_cache)
    return Unlocker(plan, realm, locks, unowned) if locks.units or locks.buildings else None
