"""What the bots ask the engine once for a ruleset, and remember."""

from typing import Final, final

from mypy_extensions import mypyc_attr

from crownlands.core.maps.board import MAX_PROVINCES
from crownlands.games.colonise.bots.evaluate.estates import OWNER, Estate, Gain, Setting, make_room
from crownlands.games.colonise.bots.evaluate.mentions import Mentions
from crownlands.games.colonise.bots.evaluate.supplies import Fortune
from crownlands.games.colonise.engine import economy, formulas, units
from crownlands.games.colonise.engine.ruleset import TROOPS, Rules
from crownlands.games.colonise.engine.state import Army, Counts, Province, State, add

NO_UNITS: Final[Counts] = {}
ESCORT: Final = 20
"""Each kind is measured beside so many troops: a Hero counts for nothing alone, and a penalty can
hold a small group at 0."""
_LEAST_DEMAND: Final = 0.02
TURNS_KEPT: Final = 5
"""The turns of upkeep that count in what troops cost."""
_BITS: Final = 10
"""For the count of each kind, in the number by which a group is remembered."""


@final
@mypyc_attr(acyclic=True)
class Force:
    """A group of units in figures."""

    __slots__ = ("attack", "defending", "strength", "troops", "units")

    def __init__(
        self, troops: int, strength: int, defending: int, attack: int, units: Counts
    ) -> None:
        self.troops = troops
        self.strength = strength
        self.defending = defending
        self.attack = attack
        self.units = units
        """Never change them."""


NOBODY: Final = Force(0, 0, 0, 0, NO_UNITS)


@final
class RuleCache:
    """The engine's answers about one ruleset's buildings and units."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.resources = tuple(rules.start)
        self.land = Mentions(rules, "income", "defence")
        self.fights = Mentions(rules, "strength", "siege")
        self.fights_vary = self.fights.any
        """Whether a group's figures may depend on where it fights, for whom and against what."""
        onlys = [*rules.tables.build_only.values(), *rules.tables.summon_only.values()]
        self.ground_restricts = any("terrain" in only for only in onlys)
        """Whether some building or unit needs a certain terrain."""
        self.ground_varies = self.ground_restricts or bool(self.land.terrains)
        """Whether one bare Province may be worth more than another."""
        self.terrain_matters = self.ground_varies or bool(self.fights.terrains)
        # A total stops at 0, so under a penalty any building can change what another adds.
        self._named = set(rules.buildings) if self.land.penalties else self.land.buildings
        self._owned = sorted(self.land.owned)
        self._plain = Setting(rules, self._named, "", "", ())
        self._settings = {("", "", self._plain.owned): self._plain}
        self._bare, self._home = self._plain.model({})
        self._digits = {kind: 1 << _BITS * place for place, kind in enumerate(rules.units)}
        self._forces: dict[int, Force] = {}
        self._latest: list[tuple[Counts, Estate] | None] = [None] * MAX_PROVINCES
        """The buildings last surveyed at each index. A Province's dict of them never changes."""
        self._gains: dict[str, dict[int, Gain]] = {kind: {} for kind in rules.buildings}
        self._demands: dict[tuple[float, float], list[float]] = {}
        self.bare = self._plain.estate({})
        """A Province with no building, on plain ground."""
        self.fighters = self._fighters()
        """What one more troop or Hero of each kind adds to an army, on plain ground."""
        dues = {kind: formulas.group_upkeep(self._bare, {kind: 1}) for kind in rules.units}
        self.upkeeps = {kind: due for kind, due in dues.items() if due}
        """What each unit needs in a turn, if anything."""
        self.must_feed = bool(self.upkeeps) and self._must_feed()
        """Whether unpaid troops desert, and there is some troop that could be paid."""
        self.prices = {good: formulas.price(self._bare, OWNER, good) for good in rules.prices}
        paid = {name for price in self.prices.values() for name, due in price.items() if due}
        self.money = [name for name in self.resources if name in paid and name not in self.prices]
        """What buys goods, and cannot itself be bought."""
        self.barters = len(paid) > len(self.money)
        """Whether some goods are paid for with others that can be bought."""
        troops = [self.fighters[kind] for kind in rules.troop_kinds]
        self.troop_strength = max([1, *(troop.strength for troop in troops)])
        self.troop_attack = max([1, *(troop.attack for troop in troops)])
        """Of the best troop, as is the strength."""
        self.siege_delay = min(2, max(0, rules.siege.fortified_turns - rules.siege.open_turns) / 2)
        """How much longer a fortified Province holds out: 1 under the default rules."""
        self.improvable = [
            (kind, self.gain(kind, 1))
            for kind, _ in rules.tables.improvable
            if self.gain(kind, 1).income or kind in self.land.buildings
        ]
        """The buildings whose first upgrade may bring income."""
        self.fortune = Fortune(rules)
        odds = [each.lose_one_in.get(TROOPS, 0) for each in rules.problems.values()]
        self.plague = min((max(2, one_in) for one_in in odds if one_in), default=0)
        """The worst problem kills one troop in so many; 0 if none kills."""

    def force(self, group: Counts) -> Force:
        """A group of no faction, on plain and unowned land."""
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
            formulas.strength(state, wilds, OWNER, group, NO_UNITS, defending=False),
            formulas.strength(state, wilds, OWNER, group, NO_UNITS, defending=True),
            formulas.siege_attack(state, wilds, OWNER, group),
            group.copy(),
        )

    def force_at(
        self,
        state: State,
        place: Province,
        seat: str | None,
        group: Counts,
        against: Counts = NO_UNITS,
    ) -> Force:
        """A seat's group, or a garrison, as it would invade, defend or besiege a Province."""
        plain = self.force(group)
        if not self.fights_vary:
            return plain
        attack = plain.attack
        if state.tables.siege_bonuses and seat is not None:
            attack = formulas.siege_attack(state, place, seat, group)
        return Force(
            plain.troops,
            formulas.strength(state, place, seat, group, against, defending=False),
            formulas.strength(state, place, seat, group, against, defending=True),
            attack,
            plain.units,
        )

    def stationed(self, state: State, place: Province, army: Army) -> Force:
        """An army, with the strength that it has in defence just where it stands."""
        group = whole(army)
        if self.fights_vary:
            return self.force_at(state, place, army.owner, group)
        force = self.force(group)
        defending = formulas.strength(state, place, army.owner, group, NO_UNITS, defending=True)
        if defending == force.defending:
            return force
        return Force(force.troops, force.strength, defending, force.attack, force.units)

    def setting(self, terrain: str, faction: str, owned: tuple[str, ...] = ()) -> Setting:
        """The one that all Provinces share whose bonuses would be the same."""
        key = (
            terrain if terrain in self.land.terrains else "",
            faction if faction in self.land.factions else "",
            owned,
        )
        setting = self._settings.get(key)
        if setting is None:
            make_room(self._settings)
            setting = self._settings[key] = Setting(self.rules, self._named, *key)
        return setting

    def _setting_of(self, state: State, place: Province, seat: str | None) -> Setting:
        if not self.land.any:
            return self._plain
        faction = "" if seat is None else state.factions.get(seat, "")
        return self.setting(place.terrain, faction, owned_of(state, seat, self._owned))

    def survey(self, state: State, place: Province) -> Estate:
        """The Province as it would be at peace."""
        return self.survey_for(state, place, place.owner)

    def survey_for(self, state: State, place: Province, seat: str | None) -> Estate:
        """The same, were it that seat's."""
        setting, latest = self._setting_of(state, place, seat), self._latest[place.index]
        if latest is not None and latest[0] is place.buildings and latest[1].setting is setting:
            return latest[1]
        estate = setting.estate(place.buildings)
        self._latest[place.index] = place.buildings, estate
        return estate

    def estate(self, state: State, place: Province, buildings: Counts) -> Estate:
        """The Province at peace, were these its buildings."""
        return self._setting_of(state, place, place.owner).estate(buildings)

    def gain(self, kind: str, level: int) -> Gain:
        """What raising a building from this level brings, alone on plain ground. From level 0,
        that is building it."""
        gains = self._gains[kind]
        gain = gains.get(level)
        if gain is None:
            make_room(gains)
            gain = gains[level] = self._plain.gain({kind: level} if level else {}, kind)
        return gain

    def gain_at(self, state: State, place: Province, kind: str) -> Gain:
        """What one more level of a building would bring to this very Province."""
        if self.land.any:
            return self.survey(state, place).gain(kind)
        return self.gain(kind, place.buildings.get(kind, 0))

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
            cost, each = formulas.summon_cost(state, home, kind), self.fighters[kind].strength
            count = economy.affordable(stock, cost)
            if count and each > 0 and units.allowed(state, home, kind):
                count = min(count, formulas.room_for(state, home, kind))
                strength += formulas.recruits(state, home, kind, count) * each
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

    def _fighters(self) -> dict[str, Force]:
        gains = {}
        for escort in self.rules.troop_kinds[:1]:
            alone = self.force({escort: ESCORT})
            for kind, unit in self.rules.units.items():
                if unit.role != "settler":
                    both = self.force({escort: ESCORT} | {kind: 1 + ESCORT * (kind == escort)})
                    gains[kind] = Force(
                        both.troops - alone.troops,
                        both.strength - alone.strength,
                        both.defending - alone.defending,
                        both.attack - alone.attack,
                        {kind: 1},
                    )
        return gains

    def _must_feed(self) -> bool:
        rules = self.rules
        incomes = [rules.tax, *[each.gain for each in rules.problems.values()]]
        incomes += [goods for _, goods in rules.tables.producers]
        incomes += [{each.resource: each.add} for each in rules.bonuses.values()]
        sources = {name for goods in incomes for name, amount in goods.items() if amount > 0}
        sources.update(rules.prices)
        return rules.game.desertion_percent > 0 and any(
            sources.issuperset(self.upkeeps.get(kind, {})) for kind in rules.troop_kinds
        )

    def _arms(self) -> list[float]:
        """Each resource's share of what troops cost. Cheap troops count for most."""
        bill = dict.fromkeys(self.resources, 0.0)
        for kind in self.rules.troop_kinds:
            cost = formulas.summon_cost(self._bare, self._home, kind).copy()
            add(cost, self.upkeeps.get(kind, {}), TURNS_KEPT)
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


def owned_of(state: State, seat: str | None, kinds: list[str]) -> tuple[str, ...]:
    """Those of the kinds that are finished anywhere in a realm."""
    if not kinds or seat is None:
        return ()
    owned = []
    for kind in kinds:
        for place in state.places:
            if place.owner == seat and kind in place.buildings:
                owned.append(kind)
                break
    return tuple(owned)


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
