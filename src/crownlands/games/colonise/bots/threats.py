"""What the rivals could do before our next turn."""

from functools import cache
from typing import NamedTuple

from crownlands.games.colonise.engine import economy, sieges, units
from crownlands.games.colonise.engine.battles import defending_strength, strength
from crownlands.games.colonise.engine.state import Counts, Province, State, add


class Foe(NamedTuple):
    province: Province
    owner: str
    troops: int
    strength: int
    defending: int


class Threats:
    def __init__(self, state: State, seat: str) -> None:
        self._state = state
        self._seat = seat
        self.lands = [at for at in state.provinces.values() if at.owner not in (None, seat)]
        """The rivals' Provinces."""
        self.defences = {at.name: sieges.defence(state.rules, at) for at in self.lands}
        recruits = cache(self._recruits)
        self.drilled = {
            at.name: recruits(at.owner)
            for at in self.lands
            if at.owner
            and not at.siege
            and units.drills(state.rules, at)
            and units.can_summon(state.rules, at)
        }
        """The strength that could be summoned in each Province and march at once."""
        self.distance = self._distances()
        """Borders from each Province to the nearest rival land."""
        self.foes: list[Foe] = []
        self._reach: Counts = {}
        self.danger: Counts = {}
        """The strongest party that could attack each Province, where any could."""
        self.strongest = 0
        """The most that any one rival army is worth in defence."""
        self.update()

    def update(self) -> None:
        """Look again, after a battle."""
        state, rules = self._state, self._state.rules
        self.foes, self._reach, self.danger = [], {}, {}
        for name, province in state.provinces.items():
            army = province.army
            reach = 0
            if army is None or army.owner != self._seat:
                reach = self.drilled.get(name, 0)
            if army is not None and army.owner != self._seat:
                all_units = army.units
                self.foes.append(
                    Foe(
                        province,
                        army.owner,
                        units.troops(rules, all_units),
                        strength(rules, all_units),
                        defending_strength(rules, all_units),
                    )
                )
                reach += strength(rules, army.ready)
            if reach:
                self._reach[name] = reach
                for neighbour in state.board.neighbours[name]:
                    if reach > self.danger.get(neighbour, 0):
                        self.danger[neighbour] = reach
        self.strongest = max([foe.defending for foe in self.foes], default=0)

    def danger_without(self, province: str, beaten: str) -> int:
        """The danger to a Province once the army in another is gone."""
        return max(
            (self.drilled if name == beaten else self._reach).get(name, 0)
            for name in self._state.board.neighbours[province]
        )

    def safe(self, province: str, defenders: Counts) -> bool:
        danger = self.danger.get(province, 0)
        return not danger or defending_strength(self._state.rules, defenders) >= danger

    def _recruits(self, rival: str) -> int:
        """The strength that the rival could summon in its next turn."""
        state, rules = self._state, self._state.rules
        stock = state.stocks[rival].copy()
        for resource, amount in economy.income(state, rival).items():
            stock[resource] += amount
        recruits: Counts = {}
        for kind in reversed(rules.troop_kinds):
            cost = rules.units[kind].cost
            count = min(economy.affordable(stock, cost), units.room_for(state, rival, kind))
            add(recruits, {kind: count})
            for resource, amount in cost.items():
                stock[resource] -= amount * count
        return strength(rules, recruits)

    def _distances(self) -> dict[str, int]:
        known = {province.name: 0 for province in self.lands}
        queue = list(known)
        for name in queue:
            for neighbour in self._state.board.neighbours[name]:
                if neighbour not in known:
                    known[neighbour] = known[name] + 1
                    queue.append(neighbour)
        return known
