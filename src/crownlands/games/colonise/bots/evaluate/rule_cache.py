"""What the bots ask the engine once for a ruleset, and remember.

The questions are put about a model game of one Province. So the answers are estimates wherever the
rest of a realm bears on them, and whatever decides if a move is legal is asked of the real game.
"""

from typing import Any, Final, final

from crownlands.core.maps.board import MAX_PROVINCES, Board
from crownlands.games.colonise.engine import economy, formulas
from crownlands.games.colonise.engine.ruleset import TROOPS, Rules
from crownlands.games.colonise.engine.state import Army, Counts, Province, State, add, scaled

_MOST_REMEMBERED: Final = 5000
_LEAST_DEMAND: Final = 0.02
_OWNER: Final = "us"
_NOBODY_ELSE: Final[Counts] = {}
_BITS: Final = 10
"""For the count of each kind, in the number by which a group is remembered."""
_MODEL_MAP: Final = Board([("home", "wilds")])


@final
class Force:
    """A group of units in figures."""

    __slots__ = ("attack", "defending", "strength", "troops")

    def __init__(self, troops: int, strength: int, defending: int, attack: int) -> None:
        self.troops = troops
        self.strength = strength
        self.defending = defending
        self.attack = attack


NOBODY: Final = Force(0, 0, 0, 0)


@final
class Estate:
    """A Province and its finished buildings in figures."""

    __slots__ = ("defence", "drills", "income", "levels", "siege_turns", "summons", "upgrades")

    def __init__(
        self,
        income: tuple[int, ...],
        levels: int,
        defence: int,
        siege_turns: int,
        summons: bool,
        drills: bool,
        upgrades: int,
    ) -> None:
        self.income = income
        """With the tax, in the order of `RuleCache.resources`."""
        self.levels = levels
        self.defence = defence
        self.siege_turns = siege_turns
        self.summons = summons
        self.drills = drills
        self.upgrades = upgrades


@final
class Gain:
    """What one more level of a building usually costs, and what it adds to a Province."""

    __slots__ = ("cost", "defence", "drills", "income", "reprices", "summons", "upgrades")

    def __init__(
        self,
        cost: Counts,
        income: Counts,
        defence: int,
        summons: bool,
        drills: bool,
        upgrades: int,
        reprices: bool,
    ) -> None:
        self.cost = cost
        self.income = income
        self.defence = defence
        self.summons = summons
        self.drills = drills
        self.upgrades = upgrades
        self.reprices = reprices
        """Whether it changes what buying or summoning costs or brings."""


@final
class RuleCache:
    """The engine's answers about one ruleset's buildings and units."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.resources = tuple(rules.start)
        self._bare, self._home = self.model({})
        self._digits = {kind: 1 << _BITS * place for place, kind in enumerate(rules.units)}
        self._forces: dict[int, Force] = {}
        self._estates: dict[tuple[tuple[str, int], ...], Estate] = {}
        self._latest: list[tuple[Counts, Estate] | None] = [None] * MAX_PROVINCES
        """The buildings last surveyed at each index. A Province's dict of them never changes."""
        self._gains: dict[str, dict[int, Gain]] = {kind: {} for kind in rules.buildings}
        self._demands: dict[tuple[float, float], list[float]] = {}
        self.bare = self.estate({})
        """A Province with no building."""
        self.fighters = self._fighters()
        """What one more troop or Hero of each kind adds to an army."""
        prices = {good: formulas.price(self._bare, _OWNER, good) for good in rules.prices}
        self.wares = {
            good
            for good, price in prices.items()
            if not any(amount and name in prices for name, amount in price.items())
        }
        """What bots buy. Paying with something that can itself be bought could trade in circles."""
        self.money = [
            name for name in self.resources if any(name in prices[good] for good in self.wares)
        ]
        troops = [self.fighters[kind] for kind in rules.troop_kinds]
        self.troop_strength = max([1, *(troop.strength for troop in troops)])
        self.troop_attack = max([1, *(troop.attack for troop in troops)])
        """Of the best troop, as is the strength."""
        self.siege_delay = min(2, max(0, rules.siege.fortified_turns - rules.siege.open_turns) / 2)
        """How much longer a fortified Province holds out: 1 under the default rules."""
        self.improvable = [
            (kind, self.gain(kind, 1))
            for kind, _ in rules.tables.improvable
            if self.gain(kind, 1).income
        ]
        """The buildings whose first upgrade brings income."""
        self.unlocks: dict[str, list[str]] = {}
        """The producers that require each kind of building."""
        for kind, each in rules.buildings.items():
            if each.requires and self.gain(kind, 0).income:
                self.unlocks.setdefault(each.requires, []).append(kind)
        odds = [each.lose_one_in.get(TROOPS, 0) for each in rules.problems.values()]
        self.plague = min((max(2, one_in) for one_in in odds if one_in), default=0)
        """The worst problem kills one troop in so many; 0 if none kills."""

    def model(self, buildings: Counts) -> tuple[State, Province]:
        """A game whose one realm is one Province with these buildings, and that Province."""
        state = State.blank(self.rules, _MODEL_MAP, (_OWNER,))
        home = state.provinces["home"]
        home.owner = _OWNER
        home.buildings = scaled(buildings, 1)
        return state, home

    def force(self, group: Counts) -> Force:
        """A group on unowned land."""
        key = 0
        for kind, count in group.items():
            if count >> _BITS:
                return self._model_force(group)
            key += count * self._digits[kind]
        force = self._forces.get(key)
        if force is None:
            make_room(self._forces)
            force = self._forces[key] = self._model_force(group)
        return force

    def _model_force(self, group: Counts) -> Force:
        state, wilds = self._bare, self._bare.provinces["wilds"]
        return Force(
            formulas.troops(state, group),
            formulas.strength(state, wilds, _OWNER, group, _NOBODY_ELSE, defending=False),
            formulas.strength(state, wilds, _OWNER, group, _NOBODY_ELSE, defending=True),
            formulas.siege_attack(state, wilds, _OWNER, group),
        )

    def stationed(self, state: State, place: Province, army: Army) -> Force:
        """An army, with the strength that it has in defence just where it stands."""
        group = whole(army)
        force = self.force(group)
        defending = formulas.strength(state, place, army.owner, group, _NOBODY_ELSE, defending=True)
        if defending == force.defending:
            return force
        return Force(force.troops, force.strength, defending, force.attack)

    def survey(self, place: Province) -> Estate:
        """The Province as it would be at peace."""
        latest = self._latest[place.index]
        if latest is not None and latest[0] is place.buildings:
            return latest[1]
        estate = self.estate(place.buildings)
        self._latest[place.index] = place.buildings, estate
        return estate

    def estate(self, buildings: Counts) -> Estate:
        """Any Province with these buildings."""
        key = tuple(buildings.items())
        estate = self._estates.get(key)
        if estate is None:
            make_room(self._estates)
            estate = self._estates[key] = self._model_estate(buildings)
        return estate

    def gain(self, kind: str, level: int) -> Gain:
        """What raising a building from this level brings. From level 0, that is building it."""
        gains = self._gains[kind]
        gain = gains.get(level)
        if gain is None:
            make_room(gains)
            gain = gains[level] = self._gain(kind, level)
        return gain

    def _gain(self, kind: str, level: int) -> Gain:
        old, new = self.model({kind: level}), self.model({kind: level + 1})
        before, after, income = self.survey(old[1]), self.survey(new[1]), formulas.income(*new)
        add(income, formulas.income(*old), -1)
        return Gain(
            formulas.upgrade_cost(*old, kind) if level else formulas.build_cost(*old, kind),
            income,
            after.defence - before.defence,
            after.summons > before.summons,
            after.drills > before.drills,
            after.upgrades - before.upgrades,
            self._quotes(*old) != self._quotes(*new),
        )

    def income(self, estates: list[Estate]) -> list[int]:
        """The sum of their incomes, in the order of `resources`."""
        totals = []
        for index in range(len(self.resources)):
            total = 0
            for estate in estates:
                total += estate.income[index]
            totals.append(total)
        return totals

    def recruits(self, stock: Counts, state: State, home: Province) -> int:
        """The strength that the stock would summon in a Province. The stock is used up."""
        strength = 0
        for kind in state.tables.troop_kinds[::-1]:
            cost = formulas.summon_cost(state, home, kind)
            if count := economy.affordable(stock, cost):
                count = min(count, formulas.room_for(state, home, kind))
                strength += (
                    formulas.recruits(state, home, kind, count) * self.fighters[kind].strength
                )
                for resource, amount in cost.items():
                    stock[resource] -= amount * count
        return strength

    def demand(self, arms_share: float, avarice: float) -> list[float]:
        """Each resource's share of what a realm of that `Style` wants. Do not change it."""
        shares = self._demands.get((arms_share, avarice))
        if shares is None:
            bills = zip(self.resources, self._arms(), self._works(), strict=True)
            wants = {
                name: max(_LEAST_DEMAND, arms_share * arms + (1 - arms_share) * works)
                * (avarice if name in self.money else 1)
                for name, arms, works in bills
            }
            make_room(self._demands)
            shares = self._demands[arms_share, avarice] = _shares(wants)
        return shares

    def _model_estate(self, buildings: Counts) -> Estate:
        state, place = self.model(buildings)
        income = formulas.income(state, place)
        return Estate(
            tuple(income.get(name, 0) for name in self.resources),
            sum(min(level, 3) for level in place.buildings.values()),
            formulas.defence(state, place),
            formulas.siege_turns(state, place),
            formulas.can_summon(state, place),
            formulas.drills(state, place),
            formulas.upgrades_allowed(state, _OWNER),
        )

    def _quotes(self, state: State, place: Province) -> list[object]:
        return [
            *(formulas.price(state, _OWNER, name) for name in self.rules.prices),
            *(formulas.summon_cost(state, place, kind) for kind in self.rules.units),
            *(formulas.room_for(state, place, kind) for kind in self.rules.units),
            *(formulas.recruits(state, place, kind, 1) for kind in self.rules.units),
        ]

    def _fighters(self) -> dict[str, Force]:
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
            cost = formulas.summon_cost(self._bare, self._home, kind)
            total = max(1, sum(cost.values()))
            for name, amount in cost.items():
                bill[name] += amount / total * (self.fighters[kind].strength / total) ** 2
        return _shares(bill)

    def _works(self) -> list[float]:
        """Each resource's share of what the buildings that produce or summon cost."""
        bill = dict.fromkeys(self.resources, 0.0)
        for kind in self.rules.buildings:
            if (gain := self.gain(kind, 0)).income or gain.summons:
                for name, amount in gain.cost.items():
                    bill[name] += amount / max(1, sum(gain.cost.values())) ** 0.5
        return _shares(bill)


def whole(army: Army) -> Counts:
    """All of an army's units, to be read at once."""
    return army.units if army.spent or army.routed else army.ready


def make_room(remembered: dict[Any, Any]) -> None:
    """Empty a cache that is full."""
    if len(remembered) >= _MOST_REMEMBERED:
        remembered.clear()


def _shares(bill: dict[str, float]) -> list[float]:
    total = sum(bill.values()) or 1
    return [amount / total for amount in bill.values()]


_recent: Final[list[RuleCache]] = []


def rule_cache_of(rules: Rules) -> RuleCache:
    """The shared cache of a ruleset. Rules cannot be hashed, so the last few are searched."""
    for rule_cache in _recent:
        if rule_cache.rules is rules:
            return rule_cache
    rule_cache = RuleCache(rules)
    _recent[:] = [rule_cache, *_recent[:7]]
    return rule_cache
