"""Works out what could ever stand, be summoned or be earned in a game that begins with founding.

It errs on one side only: what it calls impossible is so, but not all the rest can come about.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from math import inf
from typing import NamedTuple

from crownlands.core.maps.board import Board
from crownlands.games.colonise.engine.ruleset import Bonus, Condition, Rules


class Gifts(NamedTuple):
    """What a game that builds on Colonise hands out besides."""

    units: Collection[str] = ()
    upgrades: bool = False
    land: bool = False


class Prospects:
    """What a ruleset allows on one map or, without one, on any."""

    def __init__(self, rules: Rules, board: Board | None, gifts: Gifts) -> None:
        self.rules, self.board, self.gifts = rules, board, gifts
        self.provinces = Counter(map(board.terrain_of, board.provinces)) if board else None
        """How many have each terrain."""
        self.terrains = set(self.provinces or rules.terrains)
        self.garrisons = {n: each.garrison for n, each in rules.terrain.items() if each.garrison}
        self.sites: dict[str, set[str]] = {kind: set() for kind in rules.buildings}
        """The terrains on which each building could stand."""
        self.sites[rules.setup.building] = self.terrains - self.garrisons.keys()
        self.most: dict[str, float] = {name: self._first_stock(name) for name in rules.start}
        """The most of each resource that a realm could have."""
        while self._widen():
            pass
        self.units = {kind for kind in rules.units if kind in gifts.units or self._summonable(kind)}
        """The kinds that some realm could have."""

    def ground(self, condition: Condition) -> set[str]:
        """The terrains on which a condition's `terrain`, `building` and `owns` could all hold."""
        if "owns" in condition and not self.standing(condition["owns"]):
            return set()
        ground = self.terrains.intersection(condition.get("terrain", self.terrains))
        return ground & self.standing(condition["building"]) if "building" in condition else ground

    def standing(self, kinds: Iterable[str]) -> set[str]:
        """The terrains on which any of these buildings could stand."""
        return set().union(*(self.sites[kind] for kind in kinds))

    def lacking(self, cost: Mapping[str, int]) -> list[str]:
        """The resources of which a realm could never have enough."""
        return [name for name, amount in cost.items() if amount > self.most[name]]

    def fielded_by(self, factions: Collection[str] | None) -> set[str]:
        """The kinds of unit that a realm of one of these factions, or of any, could have."""
        return {
            kind
            for kind in self.units
            if not factions
            or kind in self.gifts.units
            or not set(self.rules.units[kind].only.get("faction", factions)).isdisjoint(factions)
        }

    def guarding(self, terrains: Iterable[str]) -> set[str]:
        """The kinds of unit in the garrisons of these terrains."""
        return {kind for terrain in terrains for kind in self.garrisons.get(terrain, ())}

    def top_level(self, kind: str) -> int:
        upgrades = self.gifts.upgrades or self.standing(self.rules.givers["upgrades"])
        return self.rules.buildings[kind].max_level if upgrades else 1

    def can_grow(self) -> bool:
        """Whether any Province could be owned besides those in which realms are founded."""
        return self.gifts.land or not self.units.isdisjoint(self.rules.settler_kinds)

    def _first_stock(self, name: str) -> int:
        rules = self.rules
        late = rules.setup.late_bonus.get(name, 0) * (rules.game.max_seats - 1)
        extra = max((each.start.get(name, 0) for each in rules.factions.values()), default=0)
        return rules.start[name] + late + extra

    def _widen(self) -> bool:
        """Add what has become possible, and say whether anything has."""
        grown = False
        for name in self._earned():
            grown |= self.most[name] < inf
            self.most[name] = inf
        for kind, building in self.rules.buildings.items():
            ground = set() if self.lacking(building.cost) else self.ground(building.only)
            ground &= self.sites[building.requires] if building.requires else ground
            grown |= not ground <= self.sites[kind]
            self.sites[kind] |= ground
        return grown

    def _earned(self) -> set[str]:
        rules = self.rules
        sources = [
            rules.tax,
            *(each.gain for each in rules.problems.values() if each.faces),
            *(each.produces for kind, each in rules.buildings.items() if self.sites[kind]),
            *({each.resource: each.add} for each in rules.bonuses.values() if self._pays(each)),
            {name: 1 for name, price in rules.prices.items() if not self.lacking(price)},
        ]
        return {name for source in sources for name, amount in source.items() if amount > 0}

    def _pays(self, bonus: Bonus) -> bool:
        return bonus.to == "income" and bool(self.ground(bonus.when))

    def _summonable(self, kind: str) -> bool:
        unit, homes = self.rules.units[kind], self.standing(self.rules.givers["summons"])
        return not self.lacking(unit.cost) and bool(homes & self.ground(unit.only))
