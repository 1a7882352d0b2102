"""What the rivals could do before our next turn."""

from crownlands.games.colonise.bots.evaluate.rule_cache import Force, distances, rule_cache_of
from crownlands.games.colonise.bots.style import Style
from crownlands.games.colonise.engine.state import Counts, Province, State


class Threats:
    """The rivals' land and armies, and the danger that they put each Province in."""

    def __init__(self, state: State, seat: str, style: Style) -> None:
        self._state, self._style = state, style
        self._rule_cache = rule_cache = rule_cache_of(state.rules)
        self.lands: list[Province] = []
        """The rivals' Provinces."""
        self.foes: dict[str, Force] = {}
        """The rivals' armies, by Province."""
        self._ready: Counts = {}
        for name, province in state.provinces.items():
            if province.owner is not None and province.owner != seat:
                self.lands.append(province)
            army = province.army
            if army is not None and army.owner != seat:
                self.foes[name] = whole = rule_cache.stationed(state, province, army)
                ready = rule_cache.force(army.ready) if army.spent or army.routed else whole
                self._ready[name] = ready.strength
        self.estates = {at.name: rule_cache.survey(at) for at in self.lands}
        self.distance = distances(state.board, tuple(self.estates))
        """Borders from each Province to the nearest rival land."""
        self._drilled: Counts = {}
        """The strength that could be summoned in each Province and march at once."""
        recruits: Counts = {}
        for at in self.lands:
            estate = self.estates[at.name]
            if estate.summons and at.owner and (estate.drills or self._about_to_drill(at)):
                if at.owner not in recruits:
                    recruits[at.owner] = self._recruits(at.owner, at)
                self._drilled[at.name] = recruits[at.owner]
        self._reach: Counts = {}
        self.danger: Counts = {}
        """The strongest party that could attack each Province, where any could."""
        self.strongest = 0
        """The most that any one rival army is worth in defence."""
        self._assess()

    def entered(self, province: str) -> None:
        """Look again, after one of our armies has attacked the Province."""
        if province in self.foes or province in self._drilled:
            self.foes.pop(province, None)
            self._ready.pop(province, None)
            self._assess()

    def danger_without(self, province: str, beaten: str) -> int:
        """The danger to a Province once the army in another is gone."""
        reach = self._reach | {beaten: self._drilled.get(beaten, 0)}
        return max([reach.get(name, 0) for name in self._state.board.neighbours[province]])

    def safe(self, province: Province) -> bool:
        """Whether our units there, if any, would outlast any attack."""
        danger = self.danger.get(province.name)
        if not danger:
            return True
        if (army := province.army) is None:
            return False
        return self._rule_cache.stationed(self._state, province, army).defending >= danger

    def _assess(self) -> None:
        reach = self._ready.copy()
        for name, recruits in self._drilled.items():
            if not self._state.provinces[name].siege:
                reach[name] = reach.get(name, 0) + recruits
        if self._style.caution != 1:
            reach = {
                name: round(strength * self._style.caution) for name, strength in reach.items()
            }
        neighbours = self._state.board.neighbours
        self._reach, self.danger = reach, {}
        for name, strength in reach.items():
            for near in neighbours[name] if strength else ():
                if near not in self.danger or self.danger[near] < strength:
                    self.danger[near] = strength
        self.strongest = max([foe.defending for foe in self.foes.values()], default=0)

    def _about_to_drill(self, province: Province) -> bool:
        work = province.construction
        if work is None or work.turns > 1:
            return False
        return self._rule_cache.gain(work.building, 0).drills

    def _recruits(self, rival: str, home: Province) -> int:
        """The strength that the rival could summon in its next turn."""
        state, rule_cache = self._state, self._rule_cache
        estates = [self.estates[at.name] for at in self.lands if at.owner == rival]
        stock = state.stocks[rival].copy()
        for name, income in rule_cache.income(estates).items():
            if income and name in rule_cache.money:
                stock[name] = min(stock[name], int(self._style.rival_savings * income))
            stock[name] += income
        return rule_cache.recruits(stock, state, home)
