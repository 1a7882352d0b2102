"""Choosing the units for a job."""

from bisect import bisect_left

from crownlands.games.colonise.bots.evaluate.rule_cache import Lore
from crownlands.games.colonise.engine import losses
from crownlands.games.colonise.engine.moves import MAX_COUNT
from crownlands.games.colonise.engine.state import Counts


def fighters(lore: Lore, group: Counts) -> Counts:
    """The troops and Heroes of a group, as many as one move can take."""
    return {kind: min(count, MAX_COUNT) for kind, count in group.items() if kind in lore.gains}


def breaches(lore: Lore, group: Counts, defence: int) -> bool:
    """Whether the group would keep up a siege, even after the worst problem."""
    if not defence:
        return True
    force = lore.force(group)
    if lore.plague and force.troops >= lore.plague and force.attack > defence:
        dead = losses.weakest(lore.rules, group, force.troops // lore.plague)
        force = lore.force(losses.without(group, dead))
    return force.attack > defence


def smallest_party(lore: Lore, group: Counts, strength: int, defence: int) -> Counts | None:
    """The fewest troops that have the strength and would keep up a siege against the defence.

    Against a defence they are those with most attack, with any Hero that saves a troop.
    """
    kinds = lore.rules.troop_kinds
    if defence or lore.rules.battle.compare == "attack":
        kinds = kinds[::-1]
    party = _fewest(lore, group, kinds, {}, strength, defence)
    if not defence:
        return party
    heroes = {kind: n for kind, n in group.items() if kind not in kinds and lore.gains[kind].attack}
    led = _fewest(lore, group, kinds, heroes, strength, defence) if heroes else None
    if led and (party is None or lore.force(led).troops < lore.force(party).troops):
        return led
    return party


def _fewest(
    lore: Lore, group: Counts, kinds: tuple[str, ...], heroes: Counts, strength: int, defence: int
) -> Counts | None:
    def party(count: int) -> Counts:
        chosen = heroes.copy()
        for kind in kinds:
            if count and kind in group:
                chosen[kind] = min(count, group[kind])
                count -= chosen[kind]
        return chosen

    def enough(count: int) -> bool:
        chosen = party(count)
        return lore.force(chosen).strength >= strength and breaches(lore, chosen, defence)

    troops = lore.force(group).troops
    least = (
        1 if heroes else max(1, strength // lore.troop_strength, defence // lore.troop_attack + 1)
    )
    if least > troops:
        return None
    if enough(least):
        return party(least)
    count = bisect_left(range(troops + 1), True, lo=least + 1, key=enough)
    return party(count) if count <= troops else None
