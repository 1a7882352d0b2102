"""Summoning troops and Heroes."""

from typing import final

from crownlands.games.colonise.bots.evaluate.aims import Need
from crownlands.games.colonise.bots.evaluate.resources import Purse
from crownlands.games.colonise.bots.evaluate.rule_cache import NOBODY, Force
from crownlands.games.colonise.bots.evaluate.threats import Threats
from crownlands.games.colonise.bots.evaluate.troops import Rating, UnitRater
from crownlands.games.colonise.bots.plan.ranking import ranked
from crownlands.games.colonise.bots.plan.turn import Reason, TurnPlan
from crownlands.games.colonise.bots.style import NO_LIMIT
from crownlands.games.colonise.engine import formulas, units
from crownlands.games.colonise.engine.state import Province, add


def summon(
    plan: TurnPlan,
    purse: Purse,
    home: Province,
    kind: str,
    wanted: int,
    reason: Reason,
    *,
    urgent: bool = False,
) -> int:
    """Summon as many as are wanted, allowed and can be paid for and fed; give their number."""
    if not units.allowed(plan.state, home, kind):
        return 0
    cost = formulas.summon_cost(plan.state, home, kind)
    count = purse.most(cost, wanted, urgent=urgent)
    if count <= 0 or not (count := min(count, formulas.room_for(plan.state, home, kind))):
        return 0
    # Keeping pace may be urgent, but its troops must last.
    turns = plan.style.rations if urgent and reason[0] != "keep pace" else plan.style.provisions
    if not (count := purse.most_fed(kind, cost, count, turns, urgent=urgent)):
        return 0
    purse.cover(cost, count, ("buy", kind, 0), urgent=urgent)
    plan.summon(home, kind, count, reason)
    recruits = formulas.recruits(plan.state, home, kind, count)
    if (upkeep := plan.rule_cache.upkeeps.get(kind)) is not None:
        purse.keep(upkeep, recruits)
        purse.feed(("buy", kind, 0))
    if recruits != count:  # Two such orders may bring more than their sum would.
        plan.open_orders()
    return recruits


@final
class Recruiter:
    """Chooses the troops and Heroes of one turn, all of which are summoned in one stronghold."""

    def __init__(self, plan: TurnPlan, purse: Purse, threats: Threats, rater: UnitRater) -> None:
        self._plan, self._purse, self._threats, self._rater = plan, purse, threats, rater
        self._armies = [NOBODY] * len(plan.state.places)
        self._main: Province | None = None
        self._troops = self._strength = self._defending = self._attack = 0
        for at in plan.state.places:
            if at.army and at.army.owner == plan.seat:
                force = self._armies[at.index] = plan.rule_cache.stationed(plan.state, at, at.army)
                self._troops += force.troops
                self._strength += force.strength
                self._defending += force.defending
                self._attack += force.attack
                if self._main is None or force.strength > self._armies[self._main.index].strength:
                    self._main = at
        self._rivals = self._defences = self._best_defence = 0
        for _, foe in threats.camps:
            self._rivals += foe.defending
        fortress = None
        for land in threats.lands:
            if defence := plan.estates[land.index].defence:
                self._defences += defence
                if defence > self._best_defence:
                    fortress, self._best_defence = land, defence
        if fortress and plan.state.tables.siege_bonuses:
            self._attack = 0
            for force in self._armies:
                self._attack += formulas.siege_attack(plan.state, fortress, plan.seat, force.units)
        homes = plan.strongholds()
        self._offers: dict[int, list[Rating]] = {}
        """The kinds that each stronghold may summon, if the rules restrict any."""
        if plan.state.tables.summon_only:
            for home in homes:
                allowed = [e for e in rater.ratings if units.allowed(plan.state, home, e.kind)]
                self._offers[home.index] = allowed
            homes = [home for home in homes if _any_troop(self._offers[home.index])]
        self._cornered = len(homes) == 1
        self._early = plan.state.round < plan.style.arms_in_round
        self._home = self._muster(homes) if homes and plan.rule_cache.fighters else None

    @property
    def dominant(self) -> bool:
        """Whether the realm is far stronger than all its rivals."""
        return self._strength > self._plan.style.dominance * self._rivals

    def _shortfall(self) -> int:
        """The strength still needed to overwhelm every rival army and Province at once."""
        style = self._plan.style
        rivals = self._rivals + len(self._threats.lands) + int(self._defences * style.ramparts)
        # Rivals with free troops would otherwise outbid each other without end.
        return min(NO_LIMIT, int(style.overkill * rivals)) - self._strength

    def garrison(self) -> None:
        """Hold the place of muster against an army at its gates, whatever that costs."""
        if self._home and (danger := self._threats.danger[self._home.index]):
            if self._strength > self._plan.style.overkill * danger and self._shortfall() <= 0:
                return
            missing = min(NO_LIMIT, danger) - self._armies[self._home.index].defending
            reason: Reason = ("garrison", "", danger)
            self._enlist(missing, reason, shield=1, urgent=True)

    def answer(self, need: Need, *, urgent: bool) -> None:
        """Raise what the armies that could gather lack, in order to take or hold a Province."""
        home, place = self._home, need.place
        if home is None:
            return
        reason: Reason = (need.motive, place.name, need.strength)
        shield = need.motive == "protect" and not place.siege
        force = self._gathered(home, place)
        missing = min(NO_LIMIT, need.strength) - (force.defending if shield else force.strength)
        self._enlist(missing, reason, int(shield), urgent=urgent, only_strength=True)
        if need.attack:
            missing = min(NO_LIMIT, need.attack) - self._gathered(home, place).attack
            self._add_attack(home, missing, reason, urgent=urgent)

    def _add_attack(self, home: Province, missing: int, reason: Reason, *, urgent: bool) -> None:
        for rating in self._by_attack(home):
            if missing > 0 and (rating.troop or self._armies[home.index].troops):
                each = _whole(rating.attack)
                missing -= each * self._summon(
                    home, rating, -(-missing // each), reason, urgent=urgent
                )

    def _gathered(self, home: Province, place: Province) -> Force:
        """The main army, the recruits and any army in the Province, as they would fight there."""
        plan, group = self._plan, self._armies[home.index].units.copy()
        if place is not home:
            add(group, self._armies[place.index].units)
        if self._main and self._main is not home and self._main is not place:
            add(group, self._armies[self._main.index].units)
        return plan.rule_cache.force_at(plan.state, place, plan.seat, group)

    def keep_pace(self) -> bool:
        """Match the most menacing rival, counting distant armies for less. False if it cannot."""
        plan, camps = self._plan, self._threats.camps
        if not camps:
            return True
        far = plan.routes.to_nearest(plan.realm)
        if self._early and all(far[camp.index] > 1 for camp, _ in camps):
            return True
        menace: dict[str, float] = {}
        for camp, foe in camps:
            rival = camp.army_of("").owner
            strength = foe.strength / max(1.0, far[camp.index] / plan.style.reach)
            menace[rival] = menace.get(rival, 0.0) + strength
        rival = max(menace, key=menace.__getitem__)
        wanted = min(NO_LIMIT, int(menace[rival] * plan.style.vigilance))
        shield = 1 if self._cornered else 0
        missing = wanted - (self._defending if shield else self._strength)
        missing = self._enlist(missing, ("keep pace", rival, 0), shield, urgent=self._cornered)
        return wanted - missing >= wanted * plan.style.nerve

    def spend_the_rest(self) -> None:
        plan, home = self._plan, self._home
        if home is None or self._early:
            return
        # Hoarding is for a search to try: it keeps the choice of where to summon.
        if plan.fork(2, "hoard"):
            return
        strongest, defence = self._threats.strongest, self._best_defence
        if self._strength > strongest and plan.style.breach * defence >= self._attack:
            self._breach(home, defence)
        self._enlist(self._shortfall(), ("outgrow", "", strongest), shield=0)
        # Troops that are strong in battle may still be too weak for any siege.
        if (missing := self._attack_missing(defence)) > 0 and self._shortfall() <= 0:
            self._add_attack(home, missing, ("breach", "", defence), urgent=False)

    def _attack_missing(self, defence: int) -> int:
        return min(NO_LIMIT, int(self._plan.style.breach * defence)) - self._attack

    def _breach(self, home: Province, defence: int) -> None:
        """Summon the kind that adds most attack for its price, if it is a Hero or a troop made for
        sieges. Other troops are bought for their strength."""
        plan, ratings = self._plan, self._by_attack(home)
        if not ratings:
            return
        best = ratings[0]
        if best.troop:
            usual = [each for each in self._bargains(home, 0) if each.troop][:1]
            if not usual or best.attack < plan.style.engine * usual[0].attack:
                return
        elif not self._armies[home.index].troops:
            return
        wanted = max(1, self._attack_missing(defence) // _whole(best.attack))
        self._summon(home, best, wanted, ("breach", "", defence), urgent=False)

    def _by_attack(self, home: Province) -> list[Rating]:
        """The kinds that add attack and have room, with the most for its price first."""
        rated = [
            (-each.attack / self._purse.unit_price(home, each.kind), number, each)
            for number, each in enumerate(self._offered(home))
            if each.attack > 0 and formulas.room_for(self._plan.state, home, each.kind)
        ]
        rated.sort()
        return [each for _, _, each in rated]

    def _enlist(
        self,
        missing: int,
        reason: Reason,
        shield: int,
        *,
        urgent: bool = False,
        only_strength: bool = False,
    ) -> int:
        """Add strength, with the best bargains first, and give what is still missing.

        With `shield` 1, defence counts as strength. Unless `only_strength`, it also takes one of
        any kind that is a bargain for its attack alone.
        """
        home = self._home
        if home is None or missing <= 0:
            return missing
        ratings = self._bargains(home, shield)
        if not self._armies[home.index].troops:
            # A Hero counts for nothing alone, so one troop comes first.
            troops = [rating for rating in ratings if rating.troop]
            if not any(self._summon(home, troop, 1, reason, urgent=urgent) for troop in troops):
                return missing
            first = self._armies[home.index]
            missing -= first.defending if shield else first.strength
        for rating in ratings:
            if missing <= 0:
                break
            each = _whole(rating.defending if shield else rating.strength)
            if only_strength and not each:
                continue
            there = home.army_of(self._plan.seat)
            wanted = -(-missing // each) if each else 1 - there.count(rating.kind)
            missing -= each * self._summon(home, rating, wanted, reason, urgent=urgent)
        return missing

    def _offered(self, home: Province) -> list[Rating]:
        return self._offers[home.index] if self._offers else self._rater.ratings

    def _choice(self, homes: list[Province]) -> list[float]:
        """For each stronghold, its best troop's share of the best bargain in any."""
        first = self._offered(homes[0])
        if not self._offers or all(self._offered(home) == first for home in homes):
            return [0.0] * len(homes)
        bargains = {each.kind: self._rater.bargain(each, homes[0]) for each in self._rater.ratings}
        bests = [max([bargains[e.kind] for e in self._offered(home) if e.troop]) for home in homes]
        return [best / max(1e-9, *bests) for best in bests]

    def _bargains(self, home: Province, shield: int) -> list[Rating]:
        """The kinds worth their price, best first. A Hero must be a better buy than any troop."""
        plan, style = self._plan, self._plan.style
        rated, best = [], 0.0
        for rating in self._offered(home):
            bargain = self._rater.bargain(rating, home, shield)
            rated.append((bargain, rating.kind, rating))
            if (
                rating.troop
                and bargain > best
                and not formulas.unit_limit(plan.state, plan.seat, rating.kind)
            ):
                best = bargain
        rated.sort(reverse=True)
        # Troops that cost nothing of worth must not hide the others.
        least = min(best * style.thrift, style.bargain)
        return [each for bargain, _, each in rated if bargain > (least if each.troop else best)]

    def _summon(
        self, home: Province, rating: Rating, wanted: int, reason: Reason, *, urgent: bool
    ) -> int:
        plan = self._plan
        if rating.troop:
            most = min(NO_LIMIT, plan.style.troops_per_province * len(plan.realm))
            wanted = min(wanted, most - self._troops)
        count = summon(plan, self._purse, home, rating.kind, wanted, reason, urgent=urgent)
        if count:
            force = plan.rule_cache.stationed(plan.state, home, home.army_of(plan.seat))
            self._defending += force.defending - self._armies[home.index].defending
            self._armies[home.index] = force
            self._troops += count * rating.troop
            self._strength += count * _whole(rating.strength)
            self._attack += count * _whole(rating.attack)
        return count

    def _muster(self, homes: list[Province]) -> Province | None:
        """The stronghold where recruits would do most, of those where they would live."""
        plan, threats, style, first = self._plan, self._threats, self._plan.style, homes[0]
        if self._cornered and not threats.danger[first.index]:
            return first
        most = plan.rule_cache.recruits(plan.stock.copy(), plan.state, first)
        if self._cornered:
            missing = threats.danger[first.index] - self._armies[first.index].defending
            return first if missing <= self._last_stand(first, most) else None
        far = plan.routes.to(self._main.index) if self._main else threats.distance
        sound, uses, choices = [], [], self._choice(homes)
        for number, home in enumerate(homes):
            index = home.index
            there, danger = self._armies[index], threats.danger[index]
            use = -far[index] - style.muster * threats.distance[index]
            use += style.choice * choices[number]
            if need := threats.need:
                haste = 1.0 if need.motive == "clear" else style.errand
                use -= haste * plan.routes.to(need.place.index)[index]
            if plan.estates[index].drills:
                use += style.readiness
                for near in plan.routes.neighbours[index]:
                    foe = threats.foes[near]
                    if foe and there.strength <= foe.defending < there.strength + most:
                        use += style.sally * (1 + foe.troops)
            if there.defending < danger:
                if there.defending + most < danger:
                    continue
                use += style.hold
            sound.append(home)
            uses.append(use)
        return sound[ranked(uses, plan.fork(len(uses), "muster"))] if sound else None

    def _last_stand(self, home: Province, affordable: int) -> int:
        """Roughly, the defence that could be raised with goods bought and Heroes summoned."""
        plan, most = self._plan, [affordable]
        heroes = 0
        for rating in self._offered(home):
            cost = formulas.summon_cost(plan.state, home, rating.kind)
            count = min(
                self._purse.most(cost, NO_LIMIT, urgent=True),
                formulas.room_for(plan.state, home, rating.kind),
            )
            if rating.troop:
                most.append(count * _whole(rating.defending))
            else:
                heroes += count * _whole(rating.defending)
        return max(most) + heroes


def _any_troop(ratings: list[Rating]) -> bool:
    return any(rating.troop for rating in ratings)


def _whole(rating: float) -> int:
    """What to count on from each unit, in whole points."""
    return max(1, int(rating)) if rating > 0 else 0
