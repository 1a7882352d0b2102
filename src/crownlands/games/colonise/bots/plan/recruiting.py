"""Summoning troops and Heroes."""

from typing import final

from crownlands.games.colonise.bots.evaluate.resources import Purse
from crownlands.games.colonise.bots.evaluate.rule_cache import NOBODY
from crownlands.games.colonise.bots.evaluate.threats import Threats
from crownlands.games.colonise.bots.plan.ranking import ranked
from crownlands.games.colonise.bots.plan.turn import Reason, TurnPlan
from crownlands.games.colonise.bots.style import NO_LIMIT
from crownlands.games.colonise.engine import formulas
from crownlands.games.colonise.engine.state import Province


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
    """Summon as many as are wanted, allowed and can be paid for, and give their number."""
    cost = formulas.summon_cost(plan.state, home, kind)
    count = purse.most(cost, wanted, urgent=urgent)
    if count <= 0 or not (count := min(count, formulas.room_for(plan.state, home, kind))):
        return 0
    purse.cover(cost, count, kind)
    plan.summon(home, kind, count, reason)
    recruits = formulas.recruits(plan.state, home, kind, count)
    if recruits != count:  # Two such orders may bring more than their sum would.
        plan.open_orders()
    return recruits


@final
class Recruiter:
    """Chooses the troops and Heroes of one turn, all of which are summoned in one stronghold."""

    def __init__(self, plan: TurnPlan, purse: Purse, threats: Threats) -> None:
        self._plan, self._purse, self._threats = plan, purse, threats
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
        for land in threats.lands:
            if defence := plan.estates[land.index].defence:
                self._defences += defence
                self._best_defence = max(self._best_defence, defence)
        homes = plan.strongholds()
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

    def _breach(self, home: Province, defence: int) -> None:
        """Summon the Hero that would add most attack for its price, if no troop would add more."""
        plan, gains = self._plan, self._plan.rule_cache.fighters
        bargains = [gain.attack / self._price(home, kind) for kind, gain in gains.items()]
        kind = list(gains)[ranked(bargains, 0)]
        if gains[kind].attack and not gains[kind].troops and self._armies[home.index].troops:
            wanted = (
                min(NO_LIMIT, int(plan.style.breach * defence) - self._attack) // gains[kind].attack
            )
            self._summon(home, kind, max(1, wanted), ("breach", "", defence), urgent=False)

    def _enlist(self, missing: int, reason: Reason, shield: int, *, urgent: bool = False) -> int:
        """Add strength, with the best bargains first, and give what is still missing.

        With `shield` 1, defence counts as strength.
        """
        home = self._home
        if home is None or missing <= 0:
            return missing
        plan = self._plan
        kinds = self._bargains(home, shield)
        if not self._armies[home.index].troops:
            # A Hero counts for nothing alone, so one troop comes first.
            troops = [kind for kind in kinds if plan.rule_cache.fighters[kind].troops]
            if not any(self._summon(home, kind, 1, reason, urgent=urgent) for kind in troops):
                return missing
            first = self._armies[home.index]
            missing -= first.defending if shield else first.strength
        for kind in kinds:
            if missing <= 0:
                break
            gain = plan.rule_cache.fighters[kind]
            each = gain.defending if shield else gain.strength
            wanted = -(-missing // each) if each else 1 - home.army_of(plan.seat).count(kind)
            missing -= each * self._summon(home, kind, wanted, reason, urgent=urgent)
        return missing

    def _bargains(self, home: Province, shield: int) -> list[str]:
        """The kinds worth their price, best first. A Hero must be a better buy than any troop."""
        plan, style = self._plan, self._plan.style
        defence = 1.0 if shield else style.shield if self._threats.strongest else 0.0
        attack = style.siegecraft if self._defences else style.keenness
        rated, best = [], 0.0
        for kind, gain in plan.rule_cache.fighters.items():
            use = gain.strength + defence * (gain.defending - gain.strength) + attack * gain.attack
            bargain = use / self._price(home, kind)
            rated.append((bargain, kind, gain.troops))
            if (
                gain.troops
                and bargain > best
                and not formulas.unit_limit(plan.state, plan.seat, kind)
            ):
                best = bargain
        rated.sort(reverse=True)
        # Troops that cost nothing of worth must not hide the others.
        least = min(best * style.thrift, style.bargain)
        return [kind for bargain, kind, troop in rated if bargain > (least if troop else best)]

    def _price(self, home: Province, kind: str) -> float:
        """The worth of what a unit costs. It is never 0, as it is divided by."""
        return self._purse.worth(formulas.summon_cost(self._plan.state, home, kind)) + 1e-9

    def _summon(
        self, home: Province, kind: str, wanted: int, reason: Reason, *, urgent: bool
    ) -> int:
        plan, gain = self._plan, self._plan.rule_cache.fighters[kind]
        if gain.troops:
            most = min(NO_LIMIT, plan.style.troops_per_province * len(plan.realm))
            wanted = min(wanted, most - self._troops)
        count = summon(plan, self._purse, home, kind, wanted, reason, urgent=urgent)
        if count:
            force = plan.rule_cache.stationed(plan.state, home, home.army_of(plan.seat))
            self._defending += force.defending - self._armies[home.index].defending
            self._armies[home.index] = force
            self._troops += count * gain.troops
            self._strength += count * gain.strength
            self._attack += count * gain.attack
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
        sound, uses = [], []
        for home in homes:
            index = home.index
            there, danger = self._armies[index], threats.danger[index]
            use = -far[index] - style.muster * threats.distance[index]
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
        for kind, gain in plan.rule_cache.fighters.items():
            count = min(
                self._purse.most(
                    formulas.summon_cost(plan.state, home, kind), NO_LIMIT, urgent=True
                ),
                formulas.room_for(plan.state, home, kind),
            )
            if gain.troops:
                most.append(count * gain.defending)
            else:
                heroes += count * gain.defending
        return max(most) + heroes
