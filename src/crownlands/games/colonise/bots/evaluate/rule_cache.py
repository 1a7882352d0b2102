"""What the bots work out once for a ruleset, and remember."""

from collections.abc import Mapping
from functools import lru_cache

from msgspec import Struct

from crownlands.core.board import Board
from crownlands.games.colonise.engine import battles, economy, sieges, units
from crownlands.games.colonise.engine.ruleset import TROOPS, Rules
from crownlands.games.colonise.engine.state import Counts, Province, State

_MOST_REMEMBERED = 5000
_LEAST_DEMAND = 0.02


class Force(Struct, frozen=True, gc=False):
    """A group of units in figures."""

    troops: int
    strength: int
    defending: int
    attack: int


class Estate(Struct, frozen=True, gc=False):
    """A Province's finished buildings in figures."""

    income: tuple[int, ...]
    """With the tax, in the order of `Lore.resources`."""
    levels: int
    defence: int
    siege_turns: int
    summons: bool
    drills: bool
    upgrades: int


class RuleCache:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.resources = tuple(rules.start)
        self._forces: dict[tuple[tuple[str, int], ...], Force] = {}
        self._estates: dict[tuple[tuple[str, int], ...], Estate] = {}
        self._demands: dict[tuple[float, float], dict[str, float]] = {}
        self.gains = self._gains()
        """What one more troop or Hero of each kind adds to an army."""
        self.prices = {
            good: price
            for good, price in rules.prices.items()
            if not any(amount and name in rules.prices for name, amount in price.items())
        }
        """Paying with something that can itself be bought could trade in circles."""
        self.money = tuple(
            name for name in self.resources if any(name in each for each in self.prices.values())
        )
        troops = [self.gains[kind] for kind in rules.troop_kinds]
        self.troop_strength = max([1, *(troop.strength for troop in troops)])
        self.troop_attack = max([1, *(troop.attack for troop in troops)])
        """Of the best troop, as is the strength."""
        self.siege_delay = min(2, max(0, rules.siege.fortified_turns - rules.siege.open_turns) / 2)
        """How much longer a fortified Province holds out: 1 under the default rules."""
        self.improvable = [
            (kind, each)
            for kind, each in rules.buildings.items()
            if each.produces and each.max_level > 1
        ]
        self.unlocks: dict[str, list[str]] = {}
        """The producers that require each kind of building."""
        for kind, each in rules.buildings.items():
            if each.requires and each.produces:
                self.unlocks.setdefault(each.requires, []).append(kind)
        odds = [each.lose_one_in.get(TROOPS, 0) for each in rules.problems.values()]
        self.plague = min((max(2, one_in) for one_in in odds if one_in), default=0)
        """The worst problem kills one troop in so many; 0 if none kills."""

    def force(self, group: Mapping[str, int]) -> Force:
        key = tuple(group.items())
        known = self._forces.get(key)
        if known is None:
            if len(self._forces) > _MOST_REMEMBERED:
                self._forces.clear()
            rules = self.rules
            known = self._forces[key] = Force(
                units.troops(rules, group),
                battles.strength(rules, group),
                battles.defending_strength(rules, group),
                units.attack(rules, group),
            )
        return known

    def estate(self, buildings: Counts) -> Estate:
        key = tuple(buildings.items())
        known = self._estates.get(key)
        if known is None:
            if len(self._estates) > _MOST_REMEMBERED:
                self._estates.clear()
            known = self._estates[key] = self._survey(buildings)
        return known

    def recruits(self, stock: Counts, state: State, seat: str) -> int:
        """The strength that the stock would summon. It is used up."""
        strength = 0
        for kind in reversed(self.rules.troop_kinds):
            unit = self.rules.units[kind]
            count = economy.affordable(stock, unit.cost)
            if count and unit.limit:
                count = min(count, units.room_for(state, seat, kind))
            strength += count * self.gains[kind].strength
            for resource, amount in unit.cost.items():
                stock[resource] -= amount * count
        return strength

    def demand(self, arms_share: float, avarice: float) -> dict[str, float]:
        """Each resource's share of what a realm of that `Style` wants. Do not change it."""
        if (arms_share, avarice) not in self._demands:
            wants = {
                name: max(_LEAST_DEMAND, arms_share * arms + (1 - arms_share) * works)
                * (avarice if name in self.money else 1)
                for name, arms, works in zip(
                    self.resources, self._arms(), self._works(), strict=True
                )
            }
            self._demands[arms_share, avarice] = dict(zip(wants, _shares(wants), strict=True))
        return self._demands[arms_share, avarice]

    def _survey(self, buildings: Counts) -> Estate:
        rules, province = self.rules, Province("", buildings=dict(buildings))
        kinds = [(rules.buildings[kind], level) for kind, level in buildings.items()]
        return Estate(
            tuple(
                rules.tax.get(name, 0)
                + sum(kind.produces.get(name, 0) * level for kind, level in kinds)
                for name in self.resources
            ),
            sum(min(level, 3) for _, level in kinds),
            sieges.defence(rules, province),
            sieges.turns_needed(rules, province),
            units.can_summon(rules, province),
            units.drills(rules, province),
            sum(kind.upgrades * level for kind, level in kinds),
        )

    def _gains(self) -> dict[str, Force]:
        gains = {}
        # A Hero counts for nothing alone, so each kind is measured beside one troop.
        for escort in self.rules.troop_kinds[:1]:
            alone = self.force({escort: 1})
            for kind, unit in self.rules.units.items():
                if unit.role != "settler":
                    both = self.force({escort: 1} | {kind: 1 + (kind == escort)})
                    gains[kind] = Force(
                        both.troops - alone.troops,
                        both.strength - alone.strength,
                        both.defending - alone.defending,
                        both.attack - alone.attack,
                    )
        return gains

    def _arms(self) -> list[float]:
        """Each resource's share of what troops cost. Cheap troops count for most."""
        bill = dict.fromkeys(self.resources, 0.0)
        for kind in self.rules.troop_kinds:
            cost = self.rules.units[kind].cost
            total = max(1, sum(cost.values()))
            for name, amount in cost.items():
                bill[name] += amount / total * (self.gains[kind].strength / total) ** 2
        return _shares(bill)

    def _works(self) -> list[float]:
        """Each resource's share of what the buildings that produce or summon cost."""
        bill = dict.fromkeys(self.resources, 0.0)
        for building in self.rules.buildings.values():
            if building.produces or building.summons:
                for name, amount in building.cost.items():
                    bill[name] += amount / max(1, sum(building.cost.values())) ** 0.5
        return _shares(bill)


def _shares(bill: dict[str, float]) -> list[float]:
    total = sum(bill.values()) or 1
    return [amount / total for amount in bill.values()]


_recent: list[RuleCache] = []


def rule_cache_of(rules: Rules) -> RuleCache:
    """Rules cannot be hashed, so the last few are searched."""
    recent = _recent[:]
    for rule_cache in recent:
        if rule_cache.rules is rules:
            return rule_cache
    rule_cache = RuleCache(rules)
    _recent[:] = [rule_cache, *recent[:7]]
    return rule_cache


@lru_cache(maxsize=256)
def distances(board: Board, origins: tuple[str, ...]) -> dict[str, int]:
    """Borders from each Province to the nearest of the origins. Do not change it."""
    known = dict.fromkeys(origins, 0)
    queue, neighbours = list(origins), board.neighbours
    for name in queue:
        steps = known[name] + 1
        for neighbour in neighbours[name]:
            if neighbour not in known:
                known[neighbour] = steps
                queue.append(neighbour)
    return known
