"""What a force of ours would do in a given Province, by the engine's answers."""

from crownlands.games.colonise.bots.evaluate.rule_cache import Force
from crownlands.games.colonise.bots.plan.turn import TurnPlan
from crownlands.games.colonise.engine import battles, formulas, losses, upkeep
from crownlands.games.colonise.engine.state import Army, Counts, Province, State


def faster_parts(state: State, group: Counts) -> list[Counts]:
    """The troops that could outrun the rest of a group: one party for each speed."""
    parts: list[Counts] = []
    speeds, troops = state.tables.speeds, state.tables.troops
    for speed in range(formulas.speed(state, group) + 1, state.tables.top_speed + 1):
        part = {kind: n for kind, n in group.items() if kind in troops and speeds[kind] >= speed}
        if part and formulas.speed(state, part) == speed:
            parts.append(part)
    return parts


def defended(plan: TurnPlan, place: Province) -> bool:
    """Whether entering the Province means a battle."""
    return place.garrison is not None or (place.army is not None and place.army.owner != plan.seat)


def victors(plan: TurnPlan, party: Force, target: Province) -> Force | None:
    """What is left of a party once it has entered the Province. None if it would not get in."""
    if not defended(plan, target):
        return party
    fight = battles.battle(plan.state, target, plan.seat, party.units, target.army)
    if fight.result != "won":
        return None
    return plan.rule_cache.force(losses.without(party.units, fight.lost)) if fight.lost else party


def defending(plan: TurnPlan, place: Province, force: Force, against: Counts) -> int:
    """The strength with which a force of ours would meet an attack on the Province."""
    if plan.rule_cache.fights_vary:
        return formulas.strength(plan.state, place, plan.seat, force.units, against, defending=True)
    return force.defending


def attack_on(plan: TurnPlan, place: Province, force: Force) -> int:
    """What a force of ours would bring to a siege of the Province."""
    if plan.rule_cache.fights_vary:
        return formulas.siege_attack(plan.state, place, plan.seat, force.units)
    return force.attack


def breaches(plan: TurnPlan, force: Force, place: Province, defence: int) -> bool:
    """Whether the force would keep up a siege, even after desertion and the worst problem."""
    if not defence:
        return True
    rule_cache = plan.rule_cache
    if attack_on(plan, place, force) <= defence:
        return False
    if plan.starving():
        gone = upkeep.deserters(plan.state, Army(plan.seat, force.units))
        force = rule_cache.force(losses.without(force.units, gone))
    if rule_cache.plague and force.troops >= rule_cache.plague:
        dead = losses.weakest(plan.state, force.units, force.troops // rule_cache.plague)
        force = rule_cache.force(losses.without(force.units, dead))
    return attack_on(plan, place, force) > defence
