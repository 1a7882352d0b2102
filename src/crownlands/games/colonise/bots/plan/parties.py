"""Choosing the units for a job."""

from bisect import bisect_left

from crownlands.games.colonise.bots.evaluate.rule_cache import RuleCache
from crownlands.games.colonise.engine import losses
from crownlands.games.colonise.engine.moves import MAX_COUNT
from crownlands.games.colonise.engine.state import Counts


def fighters(rule_cache: RuleCache, group: Counts) -> Counts:
    """The troops and Heroes of a group, as many as one move can take."""
    kinds = rule_cache.fighters
    return {kind: n if n < MAX_COUNT else MAX_COUNT for kind, n in group.items() if kind in kinds}


def breaches(rule_cache: RuleCache, group: Counts, defence: int) -> bool:
    """Whether the group would keep up a siege, even after the worst problem."""
    if not defence:
        return True
    force = rule_cache.force(group)
    if rule_cache.plague and force.troops >= rule_cache.plague and force.attack > defence:
        dead = losses.weakest(rule_cache.rules, group, force.troops // rule_cache.plague)
        force = rule_cache.force(losses.without(group, dead))
    return force.attack > defence


def smallest_party(
    rule_cache: RuleCache, group: Counts, strength: int, defence: int
) -> Counts | None:
    """The fewest troops that have the strength and would keep up a siege against the defence.

    Against a defence they are those with most attack, with any Hero that saves a troop.
    """
    force, kinds = rule_cache.force, rule_cache.rules.troop_kinds
    if defence or rule_cache.rules.battle.compare == "attack":
        kinds = kinds[::-1]
    troops = force(group).troops

    def fewest(heroes: Counts, least: int) -> Counts | None:
        def party(count: int) -> Counts:
            chosen = heroes.copy()
            for kind in kinds:
                if count and kind in group:
                    chosen[kind] = min(count, group[kind])
                    count -= chosen[kind]
            return chosen

        def enough(count: int) -> bool:
            chosen = party(count)
            return force(chosen).strength >= strength and breaches(rule_cache, chosen, defence)

        if least <= troops and not enough(least):
            least = bisect_left(range(troops + 1), True, lo=least + 1, key=enough)
        return party(least) if least <= troops else None

    bound = max(strength // rule_cache.troop_strength, defence // rule_cache.troop_attack + 1)
    alone = fewest({}, bound)
    if not defence:
        return alone
    gains = rule_cache.fighters
    heroes = {kind: n for kind, n in group.items() if kind not in kinds and gains[kind].attack}
    led = fewest(heroes, 1) if heroes else None
    return led if led and (alone is None or force(led).troops < force(alone).troops) else alone
