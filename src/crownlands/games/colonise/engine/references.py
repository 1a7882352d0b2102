"""Checks that the buildings, units, terrains and Provinces that a ruleset names exist."""

# Not compiled: it runs once for each ruleset.

from collections.abc import Collection
from typing import TYPE_CHECKING

from crownlands.core.errors import InvalidRecord
from crownlands.core.maps.board import Board
from crownlands.core.shapes import only_known, quote, suggest

if TYPE_CHECKING:
    from crownlands.games.colonise.engine.ruleset import Bonus, Condition, Rules

MAX_NAMES = 200
"""The most names in one list of a condition."""

PLACE_KEYS = ("terrain", "building", "owns", "faction")
"""The keys that any condition may have (C15.1)."""
BONUS_KEYS = {
    "income": PLACE_KEYS,
    "defence": PLACE_KEYS,
    "siege": (*PLACE_KEYS, "unit"),
    "strength": (*PLACE_KEYS, "unit", "against", "side", "land"),
}
"""The keys that a bonus's condition may have, by what the bonus adds to."""
PER_KEYS = {"unit": "unit", "level": "building"}
"""The key of its condition that a bonus's `per` counts (C17.2)."""


def condition_names(rules: "Rules") -> dict[str, tuple[str, Collection[str]]]:
    """For each key of a condition, what it names, and the names that it may have."""
    return {
        "terrain": ("terrain", rules.terrains),
        "building": ("building", rules.buildings),
        "owns": ("building", rules.buildings),
        "faction": ("faction", rules.factions),
        "unit": ("unit", rules.units),
        "against": ("unit", rules.units),
        "side": ("side", ("invader", "defender")),
        "land": ("land", ("own", "unowned", "foreign")),
    }


def check_references(rules: "Rules", where: str) -> None:
    """Refuse an unknown name. Mend keys' letter case, and give each condition lists of names."""
    _check_requirements(rules, where)
    for name, building in rules.buildings.items():
        _check_condition(rules, building.only, PLACE_KEYS, f"{where}.buildings.{name}.only")
    for name, unit in rules.units.items():
        _check_condition(rules, unit.only, PLACE_KEYS, f"{where}.units.{name}.only")
    for name, bonus in rules.bonuses.items():
        _check_bonus(rules, bonus, f"{where}.bonuses.{name}")
    for name, terrain in rules.terrain.items():
        garrison, place = terrain.garrison, f"{where}.terrain.{name}.garrison"
        _check_keys(garrison, rules.units, "unit", place)
        if garrison and garrison.keys().isdisjoint(rules.troop_kinds):
            raise InvalidRecord(f"{place}: a garrison needs at least one troop.")
    for name, victory in rules.victory.items():
        place = f"{where}.victory.{name}.buildings"
        _check_keys(victory.buildings, rules.buildings, "building", place)


def check_map(rules: "Rules", board: Board, where: str) -> None:
    """Refuse a map that has an unknown terrain (C16.2), or lacks a victory's Province (C20.1)."""
    if rules.terrain:
        for province, terrain in board.terrain.items():
            _check_name(terrain, rules.terrains, "terrain", f"map.terrain.{province}")
    for name, victory in rules.victory.items():
        for province in victory.holds:
            _check_name(province, board.neighbours, "Province", f"{where}.victory.{name}.holds")


def _check_name(name: object, known: Collection[str], what: str, place: str) -> None:
    if not isinstance(name, str):
        raise InvalidRecord(f"{place}: expected a name, got {quote(name)}.")
    if name not in known:
        raise InvalidRecord(f"{place}: there is no {what} {quote(name)}. {suggest(name, known)}")


def _check_keys(table: "Condition", known: Collection[str], what: str, place: str) -> None:
    mended = only_known(table, known, what, place)
    table.clear()
    table.update(mended)


def _check_condition(
    rules: "Rules", condition: "Condition", allowed: Collection[str], place: str
) -> None:
    if not condition:
        return
    known = condition_names(rules)
    _check_keys(condition, known, "key", place)
    for key, given in condition.items():
        if key not in allowed:
            raise InvalidRecord(
                f"{place}: {quote(key)} cannot be tested here. "
                f"Choose from {', '.join(map(quote, allowed))}."
            )
        names = given if isinstance(given, list) else [given]
        if not 1 <= len(names) <= MAX_NAMES:
            raise InvalidRecord(f"{place}.{key}: give from 1 to {MAX_NAMES} names.")
        what, options = known[key]
        for name in names:
            _check_name(name, options, what, f"{place}.{key}")
        condition[key] = list(dict.fromkeys(names))


def _check_bonus(rules: "Rules", bonus: "Bonus", place: str) -> None:
    _check_condition(rules, bonus.when, BONUS_KEYS[bonus.to], f"{place}.when")
    if bonus.to == "income" and not bonus.resource:
        raise InvalidRecord(f"{place}: a bonus to income needs a 'resource'.")
    if bonus.resource:
        if bonus.to != "income":
            raise InvalidRecord(f"{place}.resource: only a bonus to income has a resource.")
        _check_name(bonus.resource, rules.start, "resource", f"{place}.resource")
    if bonus.per and (key := PER_KEYS[bonus.per]) not in bonus.when:
        raise InvalidRecord(
            f"{place}.per: a bonus for each {bonus.per} needs {quote(key)} in its condition."
        )


def _check_requirements(rules: "Rules", where: str) -> None:
    _check_name(rules.setup.building, rules.buildings, "building", f"{where}.setup.building")
    for name, building in rules.buildings.items():
        if building.requires:
            place = f"{where}.buildings.{name}.requires"
            _check_name(building.requires, rules.buildings, "building", place)
    for name in rules.buildings:
        chain = [name]
        while (required := rules.buildings[chain[-1]].requires) not in ("", rules.setup.building):
            if required in chain:
                raise InvalidRecord(
                    f"{where}.buildings.{name}.requires: it can never be built, as "
                    f"{' requires '.join([*chain, required])}."
                )
            chain.append(required)
