"""Choosing the units for a job."""

from crownlands.games.colonise.engine import losses, sieges, units
from crownlands.games.colonise.engine.battles import strength
from crownlands.games.colonise.engine.moves import MAX_COUNT
from crownlands.games.colonise.engine.ruleset import TROOPS, Rules
from crownlands.games.colonise.engine.state import Counts, Province


def fighters(rules: Rules, group: Counts) -> Counts:
    """The troops and Heroes of a group, as many as one move can take; none without a troop."""
    if not units.troops(rules, group):
        return {}
    return {
        kind: min(count, MAX_COUNT)
        for kind, count in group.items()
        if kind not in rules.settler_kinds
    }


def after_plague(rules: Rules, group: Counts) -> Counts:
    """What the worst problem would leave of the group."""
    odds = [
        each.lose_one_in[TROOPS] for each in rules.problems.values() if each.lose_one_in.get(TROOPS)
    ]
    if not odds:
        return group
    dead = units.troops(rules, group) // max(2, min(odds))
    return losses.without(group, losses.weakest(rules, group, dead))


def smallest_party(rules: Rules, group: Counts, target: Province, least: int) -> Counts | None:
    """The fewest troops that have `least` strength and would keep up a siege of the target."""

    def enough(count: int) -> bool:
        party = _strongest(rules, group, count)
        return strength(rules, party) >= least and (
            not fortified
            or sieges.siege_test(rules, after_plague(rules, party), target).result == "won"
        )

    fortified = sieges.defence(rules, target) > 0
    low, high = 1, units.troops(rules, group)
    if high and enough(low):
        return _strongest(rules, group, low)
    if not high or not enough(high):
        return None
    while low < high:
        middle = (low + high) // 2
        if enough(middle):
            high = middle
        else:
            low = middle + 1
    return _strongest(rules, group, high)


def _strongest(rules: Rules, group: Counts, count: int) -> Counts:
    party: Counts = {}
    for kind in reversed(rules.troop_kinds):
        if taken := min(count, group.get(kind, 0)):
            party[kind] = taken
            count -= taken
    return party
