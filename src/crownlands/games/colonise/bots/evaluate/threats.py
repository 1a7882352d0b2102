"""What the rivals could do before our next turn."""

from typing import final

from crownlands.games.colonise.bots.evaluate.rule_cache import Force
from crownlands.games.colonise.bots.plan.turn import TurnPlan
from crownlands.games.colonise.engine.state import Counts, Province


@final
class Threats:
    """The rivals' land and armies, and the danger that they put each Province in."""

    def __init__(self, plan: TurnPlan) -> None:
        self._plan = plan
        state, seat, rule_cache = plan.state, plan.seat, plan.rule_cache
        self.lands = [at for at in state.places if at.owner is not None and at.owner != seat]
        """The rivals' Provinces."""
        self.distance = plan.routes.to_nearest(self.lands)
        """Borders from each Province to the nearest of them."""
        self.camps: list[tuple[Province, Force]] = []
        """The rivals' armies."""
        self.foes: list[Force | None] = [None] * len(state.places)
        """The same, for each Province."""
        self._ready = [0] * len(state.places)
        for place in state.places:
            army = place.army
            if army is not None and army.owner != seat:
                self.foes[place.index] = foe = rule_cache.stationed(state, place, army)
                self.camps.append((place, foe))
                ready = rule_cache.force(army.ready) if army.spent or army.routed else foe
                self._ready[place.index] = ready.strength
        self._drilled = [0] * len(state.places)
        """The strength that could be summoned in each Province and march at once."""
        recruits: Counts = {}
        for land in self.lands:
            estate, rival = plan.estates[land.index], land.owner
            if estate.summons and rival and (estate.drills or self._about_to_drill(land)):
                if rival not in recruits:
                    recruits[rival] = self._recruits(rival, land)
                self._drilled[land.index] = recruits[rival]
        self._sources = [
            at for at in state.places if self._ready[at.index] or self._drilled[at.index]
        ]
        self._reach: list[int] = []
        self.danger: list[int] = []
        """The strongest party that could attack each Province."""
        self.strongest = 0
        """The most that any one rival army is worth in defence."""
        self._assess()

    def entered(self, place: Province) -> None:
        """Look again, after one of our armies has attacked the Province."""
        if self.foes[place.index] or self._drilled[place.index]:
            self.camps = [camp for camp in self.camps if camp[0] is not place]
            self.foes[place.index], self._ready[place.index] = None, 0
            self._assess()

    def danger_without(self, place: Province, beaten: Province) -> int:
        """The danger to a Province once the army in another is gone."""
        danger = 0
        for near in self._plan.routes.neighbours[place.index]:
            danger = max(danger, self._drilled[near] if near == beaten.index else self._reach[near])
        return danger

    def safe(self, place: Province) -> bool:
        """Whether our units there, if any, would outlast any attack."""
        plan, danger = self._plan, self.danger[place.index]
        if not danger:
            return True
        if (army := place.army) is None:
            return False
        return plan.rule_cache.stationed(plan.state, place, army).defending >= danger

    def _assess(self) -> None:
        caution, neighbours = self._plan.style.caution, self._plan.routes.neighbours
        self._reach = [0] * len(neighbours)
        self.danger = danger = [0] * len(neighbours)
        for source in self._sources:
            index = source.index
            strength = self._ready[index] + (0 if source.siege else self._drilled[index])
            if caution != 1:
                strength = round(strength * caution)
            self._reach[index] = strength
            for near in neighbours[index]:
                if danger[near] < strength:
                    danger[near] = strength
        self.strongest = 0
        for _, foe in self.camps:
            if foe.defending > self.strongest:
                self.strongest = foe.defending

    def _about_to_drill(self, place: Province) -> bool:
        work = place.construction
        if work is None or work.turns > 1:
            return False
        return self._plan.rule_cache.gain(work.building, 0).drills

    def _recruits(self, rival: str, home: Province) -> int:
        """The strength that the rival could summon in its next turn."""
        plan, rule_cache = self._plan, self._plan.rule_cache
        incomes = rule_cache.income(
            [plan.estates[at.index] for at in self.lands if at.owner == rival]
        )
        stock = plan.state.stocks[rival].copy()
        for index, name in enumerate(rule_cache.resources):
            held, income = stock[name], incomes[index]
            if income and name in rule_cache.money:
                held = min(held, int(plan.style.rival_savings * income))
            stock[name] = held + income
        return rule_cache.recruits(stock, plan.state, home)
