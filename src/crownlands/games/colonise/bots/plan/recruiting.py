"""Summoning troops and Heroes."""

from crownlands.games.colonise.bots.evaluate.resources import Purse
from crownlands.games.colonise.bots.evaluate.rule_cache import NOBODY, Force, distances
from crownlands.games.colonise.bots.evaluate.threats import Threats
from crownlands.games.colonise.bots.plan.turn import Reason, TurnPlan
from crownlands.games.colonise.bots.style import NO_LIMIT
from crownlands.games.colonise.engine import formulas
from crownlands.games.colonise.engine.moves import Summon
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
    plan.order(Summon(plan.seat, home.name, kind, count), reason)
    recruits = formulas.recruits(plan.state, home, kind, count)
    if recruits != count:  # Two such orders may bring more than their sum would.
        plan.open_orders()
    return recruits


class Recruiter:
    """Chooses the troops and Heroes of one turn, all of which are summoned in one stronghold."""

    def __init__(self, plan: TurnPlan, purse: Purse, threats: Threats) -> None:
        self._plan, self._purse, self._threats = plan, purse, threats
        self._armies = {
            at.name: plan.rule_cache.stationed(plan.state, at, army)
            for at, army in plan.state.armies(plan.seat)
        }
        self._troops = self._strength = self._attack = 0
        for force in self._armies.values():
            self._troops += force.troops
            self._strength += force.strength
            self._attack += force.attack
        homes = plan.strongholds()
        self._cornered = len(homes) == 1
        self._home = self._muster(homes) if homes and plan.rule_cache.fighters else None
        self._early = plan.state.round < plan.style.arms_in_round
        self._defences = [estate.defence for estate in threats.estates.values()]

    @property
    def dominant(self) -> bool:
        """Whether the realm is far stronger than all its rivals."""
        return self._strength > self._plan.style.dominance * self._rivals()

    def _rivals(self) -> int:
        return sum([foe.defending for foe in self._threats.foes.values()])

    def _shortfall(self) -> int:
        """The strength still needed to overwhelm every rival army and Province at once."""
        style = self._plan.style
        rivals = self._rivals() + len(self._defences) + int(sum(self._defences) * style.ramparts)
        # Rivals with free troops would otherwise outbid each other without end.
        return min(NO_LIMIT, int(style.overkill * rivals)) - self._strength

    def garrison(self) -> None:
        """Hold the place of muster against an army at its gates, whatever that costs."""
        if self._home and (danger := self._threats.danger.get(self._home.name, 0)):
            if self._strength > self._plan.style.overkill * danger and self._shortfall() <= 0:
                return
            missing = min(NO_LIMIT, danger) - self._stationed(self._home).defending
            reason: Reason = ("garrison", "", danger)
            self._enlist(missing, reason, shield=1, urgent=True)

    def keep_pace(self) -> bool:
        """Match the most menacing rival, counting distant armies for less. False if it cannot."""
        plan, foes = self._plan, self._threats.foes
        if not foes:
            return True
        far = distances(plan.state.board, tuple(plan.estates))
        if self._early and min(map(far.__getitem__, foes)) > 1:
            return True
        menace: dict[str, float] = {}
        for name, foe in foes.items():
            rival = plan.state.provinces[name].army_of("").owner
            menace[rival] = menace.get(rival, 0) + foe.strength / max(
                1, far[name] / plan.style.reach
            )
        rival = max(menace, key=menace.__getitem__)
        wanted = min(NO_LIMIT, int(menace[rival] * plan.style.vigilance))
        shield = 1 if self._cornered else 0
        ours = sum([each.defending for each in self._armies.values()]) if shield else self._strength
        missing = wanted - ours
        missing = self._enlist(missing, ("keep pace", rival, 0), shield, urgent=self._cornered)
        return wanted - missing >= wanted * plan.style.nerve

    def spend_the_rest(self) -> None:
        plan, home = self._plan, self._home
        if home is None or self._early:
            return
        # Hoarding is for a search to try: it keeps the choice of where to summon.
        if plan.fork(2, "hoard"):
            return
        strongest, defence = self._threats.strongest, max(self._defences)
        if self._strength > strongest and plan.style.breach * defence >= self._attack:
            self._breach(home, defence)
        self._enlist(self._shortfall(), ("outgrow", "", strongest), shield=0)

    def _breach(self, home: Province, defence: int) -> None:
        """Summon the Hero that would add most attack for its price, if no troop would add more."""
        plan, gains = self._plan, self._plan.rule_cache.fighters
        kind = max(gains, key=lambda kind: gains[kind].attack / self._price(home, kind))
        if gains[kind].attack and not gains[kind].troops and self._stationed(home).troops:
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
        if not self._stationed(home).troops:
            # A Hero counts for nothing alone, so one troop comes first.
            troops = (kind for kind in kinds if plan.rule_cache.fighters[kind].troops)
            if not any(self._summon(home, kind, 1, reason, urgent=urgent) for kind in troops):
                return missing
            first = self._stationed(home)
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
        defence = shield or (style.shield if self._threats.strongest else 0)
        attack = style.siegecraft if any(self._defences) else style.keenness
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
            army = home.army_of(plan.seat)
            self._armies[home.name] = plan.rule_cache.stationed(plan.state, home, army)
            self._troops += count * gain.troops
            self._strength += count * gain.strength
            self._attack += count * gain.attack
        return count

    def _stationed(self, home: Province) -> Force:
        return self._armies.get(home.name, NOBODY)

    def _muster(self, homes: list[Province]) -> Province | None:
        """The stronghold where recruits would do most, of those where they would live."""
        plan, threats, style = self._plan, self._threats, self._plan.style
        if self._cornered and not threats.danger.get(homes[0].name):
            return homes[0]
        most = plan.rule_cache.recruits(plan.stock.copy(), plan.state, homes[0])
        if self._cornered:
            missing = threats.danger[homes[0].name] - self._stationed(homes[0]).defending
            return homes[0] if missing <= self._last_stand(homes[0], most) else None
        armies, board = self._armies, plan.state.board
        main = max(armies, key=lambda name: armies[name].strength, default=None)
        far = board.distances(main) if main else threats.distance
        rated = []
        for index, home in enumerate(homes):
            name, there = home.name, self._stationed(home)
            danger = threats.danger.get(name, 0)
            use = -far[name] - style.muster * threats.distance[name]
            if plan.estates[name].drills:
                use += style.readiness
                for foe in map(threats.foes.get, board.neighbours[name]):
                    if foe and there.strength <= foe.defending < there.strength + most:
                        use += style.sally * (1 + foe.troops)
            if there.defending < danger:
                if there.defending + most < danger:
                    continue
                use += style.hold
            rated.append((use, -index))
        if not rated:
            return None
        rated.sort(reverse=True)
        return homes[-rated[plan.fork(len(rated), "muster")][1]]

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
