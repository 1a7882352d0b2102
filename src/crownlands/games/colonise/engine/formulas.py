"""The engine's questions: what a thing costs, yields or is worth in a given place.

Each formula of the rules is written here once, and the rest of the engine, the bots and all that
players see ask for it. A question gives its total. Given a list as `terms`, it also appends the
terms that add up to that total; hot paths give none, and so build none. A cost may be the
ruleset's own table, so never change one.

A building's effect is a key of `ruleset.Building` and a rule here, which reads it with `in_place`
or `in_realm` and adds it to the question that it bears on.
"""

from collections.abc import Iterable
from typing import NamedTuple

from crownlands.games.colonise.engine.moves import MAX_COUNT
from crownlands.games.colonise.engine.ruleset import Rules
from crownlands.games.colonise.engine.state import Counts, Province, State, add, scaled

BASE = ""
"""The source of a term that is the rule's own figure, such as the tax."""


class Contribution(NamedTuple):
    """One term of a total. Its source is a kind of building or unit, or else `BASE`."""

    source: str
    amount: int
    resource: str = ""


Terms = list[Contribution] | None


def in_place(state: State, place: Province, effect: str, terms: Terms = None) -> int:
    """How much of an effect the Province's finished buildings give: so much for each level."""
    total, givers = 0, state.rules.givers[effect]
    for kind in givers:
        if kind in place.buildings:
            amount = givers[kind] * place.buildings[kind]
            total += amount
            if terms is not None:
                terms.append(Contribution(kind, amount))
    return total


def in_realm(state: State, seat: str | None, effect: str, terms: Terms = None) -> int:
    """The same for a whole realm, less the Provinces that are cut off (C9.7)."""
    total = 0
    for kind, each in state.rules.givers[effect].items():
        for place in state.provinces.values():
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


def build_cost(state: State, place: Province, kind: str, terms: Terms = None) -> Counts:
    """What it costs to begin a building (C4.1)."""
    cost = state.rules.buildings[kind].cost
    if terms is not None:
        _itemise(terms, BASE, cost)
    return cost


def build_turns(state: State, place: Province, kind: str, terms: Terms = None) -> int:
    """The turns that a construction takes (C4.3)."""
    turns = state.rules.buildings[kind].turns
    if terms is not None:
        terms.append(Contribution(BASE, turns))
    return turns


def upgrade_cost(state: State, place: Province, kind: str, terms: Terms = None) -> Counts:
    """What it costs to add a level to a building that stands in the Province (C4.6)."""
    cost, level = state.rules.buildings[kind].cost, place.buildings[kind]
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
    cost = state.rules.prices[resource]
    if terms is not None:
        _itemise(terms, BASE, cost)
    return cost


def income(state: State, place: Province, terms: Terms = None) -> Counts:
    """What a Province gives its owner each turn (C2.2)."""
    return _income(state, (place,), place.owner, terms)


def realm_income(state: State, seat: str, terms: Terms = None) -> Counts:
    """What all of a realm's Provinces give."""
    return _income(state, state.provinces.values(), seat, terms)


def _income(state: State, places: Iterable[Province], seat: str | None, terms: Terms) -> Counts:
    producers, paying = state.rules.givers["produces"], 0
    levels: Counts = {}
    for place in places:
        if place.owner == seat and not (place.siege and state.cut_off(place)):
            paying += 1
            for kind in place.buildings:
                if kind in producers:
                    level = place.buildings[kind]
                    levels[kind] = levels[kind] + level if kind in levels else level
    total = scaled(state.rules.tax, paying)
    if terms is not None:
        _itemise(terms, BASE, total)
    for kind, level in levels.items():
        add(total, producers[kind], level)
        if terms is not None:
            _itemise(terms, kind, producers[kind], level)
    return total


def can_summon(state: State, place: Province) -> bool:
    """Whether the Province has a building that summons (C5.1)."""
    return not state.rules.givers["summons"].keys().isdisjoint(place.buildings)


def drills(state: State, place: Province) -> bool:
    """Whether troops summoned in the Province are ready at once (C5.2)."""
    return not state.rules.givers["drill"].keys().isdisjoint(place.buildings)


def summon_cost(state: State, place: Province, kind: str, terms: Terms = None) -> Counts:
    """What it costs to summon one unit (C5.1)."""
    cost = state.rules.units[kind].cost
    if terms is not None:
        _itemise(terms, BASE, cost)
    return cost


def recruits(state: State, place: Province, kind: str, paid_for: int) -> int:
    """How many units one summons brings (C5.1)."""
    return paid_for


def unit_limit(state: State, seat: str, kind: str) -> int:
    """The most of a kind that a realm may have, or 0 for no limit (C5.3)."""
    return state.rules.units[kind].limit


def room_for(state: State, place: Province, kind: str) -> int:
    """How many more of a kind the Province's owner may summon there."""
    seat = place.owner
    assert seat is not None
    room = unit_limit(state, seat, kind)
    if not room:
        return MAX_COUNT
    for province in state.provinces.values():
        army = province.army
        if army and (kind in army.ready or kind in army.spent or kind in army.routed):
            room -= army.count(kind) if army.owner == seat else 0
            if room <= 0:
                return 0
    return room


def troops(rules: Rules, group: Counts) -> int:
    """How many of a group's units are troops."""
    total = 0
    for kind in rules.troop_kinds:
        if kind in group:
            total += group[kind]
    return total


def attack(rules: Rules, group: Counts, terms: Terms = None) -> int:
    """A group's own attack, wherever it is. One with no troop has none (C5.4)."""
    total = 0
    if troops(rules, group):
        for kind in group:
            amount = rules.units[kind].attack * group[kind]
            total += amount
            if amount and terms is not None:
                terms.append(Contribution(kind, amount))
    return total


def strength(
    state: State,
    place: Province,
    seat: str,
    group: Counts,
    against: Counts,
    terms: Terms = None,
    *,
    defending: bool,
) -> int:
    """The strength of a seat's group in a battle in the Province (C8.1, C8.5, C12.2)."""
    rules = state.rules
    total = troops(rules, group)
    if not total:
        return 0
    if rules.battle.compare == "attack":
        total = attack(rules, group)
    if terms is not None:
        terms.append(Contribution(BASE, total))
    if defending:
        for kind in rules.defences:
            if kind in group:
                amount = rules.defences[kind] * group[kind]
                total += amount
                if terms is not None:
                    terms.append(Contribution(kind, amount))
    return total


def siege_attack(
    state: State, place: Province, seat: str, group: Counts, terms: Terms = None
) -> int:
    """The attack of a seat's group in a siege test against the Province (C9.2)."""
    return attack(state.rules, group, terms)


def defence(state: State, place: Province, terms: Terms = None) -> int:
    """What a besieger's attack must beat (C9.1)."""
    return in_place(state, place, "defence", terms)


def siege_turns(state: State, place: Province) -> int:
    """The tests that a siege must pass before the Province falls: at least one (C9.4)."""
    siege = state.rules.siege
    return max(1, siege.fortified_turns if defence(state, place) > 0 else siege.open_turns)
