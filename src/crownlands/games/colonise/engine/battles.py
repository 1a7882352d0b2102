"""Chapter 8: battles."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from crownlands.games.colonise.engine import losses
from crownlands.games.colonise.engine.ruleset import Rules
from crownlands.games.colonise.engine.state import Counts
from crownlands.games.colonise.engine.units import attack, troops


class Clash(NamedTuple):
    """A battle or a siege test, from the attackers' side."""

    result: Literal["won", "drawn", "lost"]
    ours: int
    theirs: int
    lost: Counts


def strength(rules: Rules, units: Mapping[str, int]) -> int:
    """C8.1, or C12.2."""
    return attack(rules, units) if rules.battle.compare == "attack" else troops(rules, units)


def defending_strength(rules: Rules, units: Mapping[str, int]) -> int:
    """C8.5"""
    if not troops(rules, units):
        return 0
    bonus = sum(rules.units[kind].defence * count for kind, count in units.items())
    return strength(rules, units) + bonus


def battle(rules: Rules, invader: Mapping[str, int], defender: Mapping[str, int]) -> Clash:
    ours, theirs = strength(rules, invader), defending_strength(rules, defender)
    if ours > theirs or not troops(rules, defender):
        return Clash("won", ours, theirs, {})
    if ours < theirs:
        return Clash("lost", ours, theirs, losses.half(rules, invader, rules.battle.loss_percent))
    # Our ruling (C8.4): the printed game says nothing of equal armies.
    return Clash("drawn", ours, theirs, {})
