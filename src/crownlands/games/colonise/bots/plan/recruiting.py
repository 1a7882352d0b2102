"""Summoning troops and Heroes."""

from crownlands.games.colonise.bots.evaluate.resources import Purse
from crownlands.games.colonise.bots.evaluate.rule_cache import Force, distances
from crownlands.games.colonise.bots.evaluate.threats import Threats
from crownlands.games.colonise.bots.plan.turn import Reason, TurnPlan
from crownlands.games.colonise.bots.style import NO_LIMIT
from crownlands.games.colonise.engine import units
from crownlands.games.colonise.engine.moves import Summon
from crownlands.games.colonise.engine.state import Province

_OVERWHELMING = 3
_POOR_BARGAIN = 0.3
"""A troop that gives less than this share of the best one's worth for its price is passed over."""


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
    unit = plan.rules.units[kind]
    count = purse.most(unit.cost, wanted, urgent=urgent)
    if count > 0 and unit.limit:
        count = min(count, units.room_for(plan.state, plan.seat, kind))
    if count <= 0:
        return 0
    purse.cover(unit.cost, count, kind)
    plan.order(Summon(plan.seat, home.name, kind, count), reason)
    return count


class Levy:
    """The recruiting of one turn, all of which is done in one stronghold."""

    def __init__(self, plan: TurnPlan, purse: Purse, threats: Threats) -> None:
        self._plan, self._purse, self._threats = plan, purse, threats
        self._armies = {
            at.name: plan.rule_cache.force(army.units) for at, army in plan.state.armies(plan.seat)
        }
        self._troops = self._strength = self._attack = 0
        for force in self._armies.values():
            self._troops += force.troops
            self._strength += force.strength
            self._attack += force.attack
        homes = plan.strongholds()
        self._cornered = len(homes) == 1
        self._home = self._muster(homes) if homes and plan.rule_cache.gains else None
        self._early = plan.state.round < plan.style.arms_in_round
        self._defences = [estate.defence for estate in threats.estates.values()]

    @property
    def dominant(self) -> bool:
        """Whether the realm has twice the strength of all its rivals."""
        return self._strength > 2 * sum([foe.defending for foe in self._threats.foes.values()])

    def _shortfall(self) -> int:
        """The strength still needed to overwhelm every rival army and Province at once."""
        rivals = sum([foe.defending for foe in self._threats.foes.values()])
        rivals += len(self._defences) + sum(self._defences) // 2
        # Rivals with free troops would otherwise outbid each other without end.
        return min(NO_LIMIT, _OVERWHELMING * rivals) - self._strength

    def garrison(self) -> None:
        """Hold the place of muster against an army at its gates, whatever that costs."""
        if self._home and (danger := self._threats.danger.get(self._home.name, 0)):
            if self._strength > _OVERWHELMING * danger and self._shortfall() <= 0:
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
            menace[rival] = menace.get(rival, 0) + foe.strength / max(1, far[name] / 2)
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
        strongest = self._threats.strongest
        if self._strength > strongest and (defence := max(self._defences)) >= self._attack / 2:
            self._breach(home, defence)
        self._enlist(self._shortfall(), ("outgrow", "", strongest), shield=0)

    def _breach(self, home: Province, defence: int) -> None:
        """Summon the Hero that would add most attack for its price, if no troop would add more."""
        plan, worth = self._plan, self._purse.worth
        gains, kinds = plan.rule_cache.gains, plan.rules.units
        kind = max(gains, key=lambda kind: gains[kind].attack / (worth(kinds[kind].cost) + 1e-9))
        if gains[kind].attack and not gains[kind].troops and self._stationed(home).troops:
            wanted = min(NO_LIMIT, 2 * defence - self._attack) // gains[kind].attack
            self._summon(home, kind, max(1, wanted), ("breach", "", defence), urgent=False)

    def _enlist(self, missing: int, reason: Reason, shield: int, *, urgent: bool = False) -> int:
        """Add strength, with the best bargains first, and give what is still missing.

        With `shield` 1, defence counts as strength.
        """
        home = self._home
        if home is None or missing <= 0:
            return missing
        plan = self._plan
        kinds = self._bargains(shield)
        if not self._stationed(home).troops:
            kinds = self._after_one_troop(home, kinds, reason, urgent)
            first = self._stationed(home)
            missing -= first.defending if shield else first.strength
        for kind in kinds:
            if missing <= 0:
                break
            gain = plan.rule_cache.gains[kind]
            each = gain.defending if shield else gain.strength
            wanted = -(-missing // each) if each else 1 - home.army_of(plan.seat).count(kind)
            missing -= each * self._summon(home, kind, wanted, reason, urgent=urgent)
        return missing

    def _after_one_troop(
        self, home: Province, kinds: list[str], reason: Reason, urgent: bool
    ) -> list[str]:
        """A Hero counts for nothing alone. Gives the kinds, or none if no troop can be had."""
        gains = self._plan.rule_cache.gains
        for kind in kinds:
            if gains[kind].troops and self._summon(home, kind, 1, reason, urgent=urgent):
                return kinds
        return []

    def _bargains(self, shield: int) -> list[str]:
        """The kinds worth their price, best first. A Hero must be a better buy than any troop."""
        plan, style, worth = self._plan, self._plan.style, self._purse.worth
        defence = shield or (style.shield if self._threats.strongest else 0)
        attack = style.siegecraft if any(self._defences) else 0.01
        rated, best = [], 0.0
        for kind, gain in plan.rule_cache.gains.items():
            use = gain.strength + defence * (gain.defending - gain.strength) + attack * gain.attack
            bargain = use / (worth(plan.rules.units[kind].cost) + 1e-9)
            rated.append((bargain, kind, gain.troops))
            if gain.troops and bargain > best and not plan.rules.units[kind].limit:
                best = bargain
        rated.sort(reverse=True)
        # Troops that cost nothing of worth must not hide the others.
        least = min(best * _POOR_BARGAIN, 1.0)
        return [kind for bargain, kind, troop in rated if bargain > (least if troop else best)]

    def _summon(
        self, home: Province, kind: str, wanted: int, reason: Reason, *, urgent: bool
    ) -> int:
        plan, gain = self._plan, self._plan.rule_cache.gains[kind]
        if gain.troops:
            most = min(NO_LIMIT, plan.style.troops_per_province * len(plan.realm))
            wanted = min(wanted, most - self._troops)
        count = summon(plan, self._purse, home, kind, wanted, reason, urgent=urgent)
        if count:
            self._armies[home.name] = plan.rule_cache.force(home.army_of(plan.seat).units)
            self._troops += count * gain.troops
            self._strength += count * gain.strength
            self._attack += count * gain.attack
        return count

    def _stationed(self, home: Province) -> Force:
        return self._armies.get(home.name, _NOBODY)

    def _muster(self, homes: list[Province]) -> Province | None:
        """The stronghold where recruits would do most, of those where they would live."""
        plan, threats, style = self._plan, self._threats, self._plan.style
        if self._cornered and not threats.danger.get(homes[0].name):
            return homes[0]
        most = self._affordable()
        if self._cornered:
            missing = threats.danger[homes[0].name] - self._stationed(homes[0]).defending
            return homes[0] if missing <= self._last_stand() else None
        armies, board = self._armies, plan.state.board
        main = max(armies, key=lambda name: armies[name].strength, default=None)
        far = board.distances(main) if main else threats.distance
        rated = []
        for index, home in enumerate(homes):
            name, there = home.name, self._stationed(home)
            danger = threats.danger.get(name, 0)
            use = -far[name] - style.muster * threats.distance[name]
            if plan.estates[name].drills:
                use += 1
                for foe in map(threats.foes.get, board.neighbours[name]):
                    if foe and there.strength <= foe.defending < there.strength + most:
                        use += 1 + foe.troops
            if there.defending < danger:
                if there.defending + most < danger:
                    continue
                use += style.hold
            rated.append((use, -index))
        if not rated:
            return None
        rated.sort(reverse=True)
        return homes[-rated[plan.fork(len(rated), "muster")][1]]

    def _affordable(self) -> int:
        """The strength that the stock would pay for."""
        plan = self._plan
        return plan.rule_cache.recruits(plan.stock.copy(), plan.state, plan.seat)

    def _last_stand(self) -> int:
        """Roughly, the defence that could be raised with goods bought and Heroes summoned."""
        plan, most = self._plan, [self._affordable()]
        heroes = 0
        for kind, gain in plan.rule_cache.gains.items():
            count = min(
                self._purse.most(plan.rules.units[kind].cost, NO_LIMIT, urgent=True),
                units.room_for(plan.state, plan.seat, kind),
            )
            if gain.troops:
                most.append(count * gain.defending)
            else:
                heroes += count * gain.defending
        return max(most) + heroes


_NOBODY = Force(0, 0, 0, 0)
