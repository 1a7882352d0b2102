"""The engine's questions: what a thing costs, yields or is worth in a given place.

Each formula of the rules is written here once, and the rest of the engine, the bots and all that
players see ask for it. A question gives its total. Given a list as `terms`, it also appends the
terms that add up to that total; hot paths give none, and so build none. A cost may be the
ruleset's own table, so never change one.

A building's effect is a key of `ruleset.Building` and a rule here, which reads it with `in_place`
or `in_realm` and adds it to the question that it bears on.
"""

from typing import Final, NamedTuple

from crownlands.games.colonise.engine import bonuses
from crownlands.games.colonise.engine.moves import MAX_COUNT
from crownlands.games.colonise.engine.state import Counts, Province, State, add, scaled
from crownlands.games.colonise.engine.tables import BonusRule

BASE: Final = ""
"""The source of a term that is the rule's own figure, such as the tax."""
BONUS: Final = "bonus"
"""The kind of a term whose source is a bonus."""
FLOOR: Final = "floor"
"""The kind of a term that lifts a total to 0, when bonuses would take it lower (C17.7)."""


class Contribution(NamedTuple):
    """One term of a total. Its source is a kind of building or unit, a bonus, or else `BASE`."""

    source: str
    amount: int
    resource: str = ""
    kind: str = ""


Terms = list[Contribution] | None


def in_place(state: State, place: Province, effect: str, terms: Terms = None) -> int:
    """How much of an effect the Province's finished buildings give: so much for each level."""
    total = 0
    for kind, each in state.tables.givers[effect]:
        if kind in place.buildings:
            amount = each * place.buildings[kind]
            total += amount
            if terms is not None:
                terms.append(Contribution(kind, amount))
    return total


def in_realm(state: State, seat: str | None, effect: str, terms: Terms = None) -> int:
    """The same for a whole realm, less the Provinces that are cut off (C9.7)."""
    total = 0
    for kind, each in state.tables.givers[effect]:
        for place in state.places:
            if (
                place.owner == seat
                and kind in place.buildings
                and not (place.siege and state.cut_off(place))
            ):
                amount = each * place.buildings[kind]
                total += amount
                if terms is not None:
                    terms.append(Contribution(kind, amount))
    return total


def _itemise(terms: list[Contribution], source: str, goods: Counts, times: int = 1) -> None:
    terms += [Contribution(source, amount, name) for name, amount in scaled(goods, times).items()]


def _with_bonuses(
    state: State,
    total: int,
    rules: dict[str, list[BonusRule]],
    seat: str | None,
    place: Province,
    terms: Terms,
    group: Counts | None = None,
    against: Counts | None = None,
    side: str = "",
) -> int:
    """A total with each bonus whose condition holds, and at least 0 (C17.1, C17.7)."""
    for bonus in bonuses.on_terrain(rules, place):
        if amount := bonuses.amount(state, bonus, seat, place, group, against, side):
            total += amount
            if terms is not None:
                terms.append(Contribution(bonus.name, amount, kind=BONUS))
    if total < 0 and terms is not None:
        terms.append(Contribution(BASE, -total, kind=FLOOR))
    return max(total, 0)


def build_cost(state: State, place: Province, kind: str, terms: Terms = None) -> Counts:
    """What it costs to begin a building (C4.1)."""
    cost = state.tables.build_costs[kind]
    if terms is not None:
        _itemise(terms, BASE, cost)
    return cost


def build_turns(state: State, place: Province, kind: str, terms: Terms = None) -> int:
    """The turns that a construction takes (C4.3)."""
    turns = state.tables.build_turns[kind]
    if terms is not None:
        terms.append(Contribution(BASE, turns))
    return turns


def upgrade_cost(state: State, place: Province, kind: str, terms: Terms = None) -> Counts:
    """What it costs to add a level to a building that stands in the Province (C4.6)."""
    cost, level = state.tables.build_costs[kind], place.buildings[kind]
    if level > 1:
        cost = scaled(cost, level)
    if terms is not None:
        _itemise(terms, BASE, cost)
    return cost


def upgrades_allowed(state: State, seat: str, terms: Terms = None) -> int:
    """How many upgrades a realm may make in one turn (C4.5)."""
    return in_realm(state, seat, "upgrades", terms)


def price(state: State, seat: str, resource: str, terms: Terms = None) -> Counts:
    """What a realm pays to buy one of a resource (C2.4)."""
    cost = state.tables.prices[resource]
    if terms is not None:
        _itemise(terms, BASE, cost)
    return cost


def income(state: State, place: Province, terms: Terms = None) -> Counts:
    """What a Province gives its owner each turn (C2.2)."""
    return _income(state, [place], place.owner, terms)


def realm_income(state: State, seat: str, terms: Terms = None) -> Counts:
    """What all of a realm's Provinces give."""
    return _income(state, state.places, seat, terms)


def _income(state: State, places: list[Province], seat: str | None, terms: Terms) -> Counts:
    paying = [at for at in places if at.owner == seat and not (at.siege and state.cut_off(at))]
    total = _tax_and_products(state, paying, terms)
    if state.tables.income_bonuses:
        for place in paying:
            _add_income_bonuses(state, place, total, terms)
    return total


def _add_income_bonuses(state: State, place: Province, total: Counts, terms: Terms) -> None:
    """Add one Province's bonuses, which cannot take what it gives below 0 (C17.3, C17.7)."""
    extra: Counts | None = None
    for bonus in bonuses.on_terrain(state.tables.income_bonuses, place):
        if amount := bonuses.amount(state, bonus, place.owner, place):
            if extra is None:
                extra = {}
            extra[bonus.resource] = extra.get(bonus.resource, 0) + amount
            if terms is not None:
                terms.append(Contribution(bonus.name, amount, bonus.resource, BONUS))
    if extra is None:
        return
    for resource, amount in extra.items():
        if amount < 0:
            below = -amount - _tax_and_products(state, [place], None).get(resource, 0)
            if below > 0:
                extra[resource] += below
                if terms is not None:
                    terms.append(Contribution(BASE, below, resource, FLOOR))
    add(total, extra)


def _tax_and_products(state: State, paying: list[Province], terms: Terms) -> Counts:
    total = scaled(state.tables.tax, len(paying))
    if terms is not None:
        _itemise(terms, BASE, total)
    for kind, goods in state.tables.producers:
        levels = 0
        for place in paying:
            levels += place.buildings.get(kind, 0)
        if levels:
            add(total, goods, levels)
            if terms is not None:
                _itemise(terms, kind, goods, levels)
    return total


def upkeep(state: State, seat: str, terms: Terms = None) -> Counts:
    """What all of a realm's units cost to keep each turn (C18.5)."""
    total: Counts = {}
    if state.tables.upkeeps:
        units: Counts = {}
        for place in state.places:
            if (army := place.army) is not None and army.owner == seat:
                add(units, army.ready)
                if army.spent or army.routed:
                    add(units, army.spent)
                    add(units, army.routed)
        total = group_upkeep(state, units, terms)
    return total


def group_upkeep(state: State, group: Counts, terms: Terms = None) -> Counts:
    """The same for one group of units."""
    total: Counts = {}
    for kind, count in group.items():
        if (each := state.tables.upkeeps.get(kind)) is not None:
            add(total, each, count)
            if terms is not None:
                _itemise(terms, kind, each, count)
    return total


def speed(state: State, party: Counts) -> int:
    """The most borders that a party may cross: its slowest troop's or Settler's speed (C18.3)."""
    slowest = state.tables.top_speed
    for kind in party:
        slowest = min(slowest, state.tables.speeds.get(kind, slowest))
    return slowest


def can_summon(state: State, place: Province) -> bool:
    """Whether the Province has a building that summons (C5.1)."""
    return in_place(state, place, "summons") > 0


def drills(state: State, place: Province) -> bool:
    """Whether troops summoned in the Province are ready at once (C5.2)."""
    return in_place(state, place, "drill") > 0


def summon_cost(state: State, place: Province, kind: str, terms: Terms = None) -> Counts:
    """What it costs to summon one unit (C5.1)."""
    cost = state.tables.unit_costs[kind]
    if terms is not None:
        _itemise(terms, BASE, cost)
    return cost


def recruits(state: State, place: Province, kind: str, paid_for: int) -> int:
    """How many units one summons brings (C5.1)."""
    return paid_for


def unit_limit(state: State, seat: str, kind: str) -> int:
    """The most of a kind that a realm may have, or 0 for no limit (C5.3)."""
    return state.tables.limits[kind]


def room_for(state: State, place: Province, kind: str) -> int:
    """How many more of a kind the Province's owner may summon there."""
    seat = place.owner
    assert seat is not None
    room = unit_limit(state, seat, kind)
    if not room:
        return MAX_COUNT
    for province in state.places:
        army = province.army
        if army and army.owner == seat:
            room -= army.count(kind)
            if room <= 0:
                return 0
    return room


def troops(state: State, group: Counts) -> int:
    """How many of a group's units are troops."""
    total = 0
    for kind, count in group.items():
        if kind in state.tables.troops:
            total += count
    return total


def attack(state: State, group: Counts, terms: Terms = None) -> int:
    """A group's own attack, wherever it is. One with no troop has none (C5.4)."""
    total = 0
    if troops(state, group):
        for kind, count in group.items():
            amount = state.tables.attacks[kind] * count
            total += amount
            if amount and terms is not None:
                terms.append(Contribution(kind, amount))
    return total


def strength(
    state: State,
    place: Province,
    seat: str | None,
    group: Counts,
    against: Counts,
    terms: Terms = None,
    *,
    defending: bool,
) -> int:
    """The strength of a seat's group, or a garrison's, in a battle there (C8.1, C8.5, C17.6)."""
    total = troops(state, group)
    if not total:
        return 0
    if state.tables.compares_attack:
        total = attack(state, group)
    if terms is not None:
        terms.append(Contribution(BASE, total))
    if defending:
        for kind, each in state.tables.defences:
            if kind in group:
                amount = each * group[kind]
                total += amount
                if terms is not None:
                    terms.append(Contribution(kind, amount))
    if rules := state.tables.strength_bonuses:
        side = "defender" if defending else "invader"
        return _with_bonuses(state, total, rules, seat, place, terms, group, against, side)
    return total


def siege_attack(
    state: State, place: Province, seat: str, group: Counts, terms: Terms = None
) -> int:
    """The attack of a seat's group in a siege test against the Province (C9.2, C17.5)."""
    total = attack(state, group, terms)
    if (rules := state.tables.siege_bonuses) and troops(state, group):
        return _with_bonuses(state, total, rules, seat, place, terms, group)
    return total


def defence(state: State, place: Province, terms: Terms = None) -> int:
    """What a besieger's attack must beat (C9.1, C17.4)."""
    total = in_place(state, place, "defence", terms)
    if (rules := state.tables.defence_bonuses) and place.owner is not None:
        return _with_bonuses(state, total, rules, place.owner, place, terms)
    return total


def siege_turns(state: State, place: Province) -> int:
    """The tests that a siege must pass before the Province falls: at least one (C9.4)."""
    siege = state.rules.siege
    return max(1, siege.fortified_turns if defence(state, place) > 0 else siege.open_turns)
