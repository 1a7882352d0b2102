"""Choosing the units for a job."""

from crownlands.games.colonise.bots.evaluate.rule_cache import RuleCache
from crownlands.games.colonise.bots.plan.turn import TurnPlan
from crownlands.games.colonise.engine import formulas, losses
from crownlands.games.colonise.engine.moves import MAX_COUNT
from crownlands.games.colonise.engine.state import Counts


def fighters(rule_cache: RuleCache, group: Counts) -> Counts:
    """The troops and Heroes of a group, as many as one move can take."""
    kinds = rule_cache.fighters
    return {kind: n if n < MAX_COUNT else MAX_COUNT for kind, n in group.items() if kind in kinds}


def breaches(plan: TurnPlan, group: Counts, defence: int) -> bool:
    """Whether the group would keep up a siege, even after the worst problem."""
    if not defence:
        return True
    rule_cache = plan.rule_cache
    force = rule_cache.force(group)
    if rule_cache.plague and force.troops >= rule_cache.plague and force.attack > defence:
        dead = losses.weakest(plan.state, group, force.troops // rule_cache.plague)
        force = rule_cache.force(losses.without(group, dead))
    return force.attack > defence


def smallest_party(plan: TurnPlan, group: Counts, strength: int, defence: int) -> Counts | None:
    """The fewest troops that have the strength and would keep up a siege against the defence.

    Against a defence they are those with most attack, with any Hero that saves a troop.
    """
    rule_cache = plan.rule_cache
    bound = max(strength // rule_cache.troop_strength, defence // rule_cache.troop_attack + 1)
    alone = _fewest(plan, group, {}, bound, strength, defence)
    if not defence:
        return alone
    gains, troops = rule_cache.fighters, plan.state.tables.troops
    heroes = {kind: n for kind, n in group.items() if kind not in troops and gains[kind].attack}
    led = _fewest(plan, group, heroes, 1, strength, defence) if heroes else None
    if led and (alone is None or rule_cache.force(led).troops < rule_cache.force(alone).troops):
        return led
    return alone


def _fewest(
    plan: TurnPlan, group: Counts, heroes: Counts, least: int, strength: int, defence: int
) -> Counts | None:
    """A binary search for the number of troops, which tries the least first."""
    kinds = plan.state.tables.troop_kinds
    if defence or plan.state.tables.compares_attack:
        kinds = kinds[::-1]
    best, count, most = None, least, formulas.troops(plan.state, group)
    while least <= most:
        party, missing = heroes.copy(), count
        for kind in kinds:
            if missing and kind in group:
                taken = party[kind] = min(missing, group[kind])
                missing -= taken
        if plan.rule_cache.force(party).strength >= strength and breaches(plan, party, defence):
            best, most = party, count - 1
        else:
            least = count + 1
        count = (least + most + 1) // 2
    return best
