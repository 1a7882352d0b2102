"""Choosing the units for a job, and the ways that they can take."""

from typing import Final, final

from msgspec import UNSET
from mypy_extensions import mypyc_attr

from crownlands.games.colonise.bots.evaluate import fights
from crownlands.games.colonise.bots.evaluate.threats import Threats
from crownlands.games.colonise.bots.plan.turn import Reason, TurnPlan
from crownlands.games.colonise.engine import formulas, ways
from crownlands.games.colonise.engine.moves import MAX_COUNT, March
from crownlands.games.colonise.engine.state import Counts, Province
from crownlands.games.colonise.engine.ways import Via

ON_FOOT: Final[Via] = ()
"""The way to a neighbour."""


def spare(plan: TurnPlan, ready: Counts, pinned: Counts | None) -> Counts:
    """The troops and Heroes of a group that are free to march, as many as one move can take."""
    kinds = plan.rule_cache.fighters
    free = {kind: n if n < MAX_COUNT else MAX_COUNT for kind, n in ready.items() if kind in kinds}
    if pinned is None:
        return free
    return {kind: n - pinned.get(kind, 0) for kind, n in free.items() if n > pinned.get(kind, 0)}


def rides(plan: TurnPlan, origin: Province, party: Counts) -> list[tuple[Province, Via]]:
    """Where a fast party could go beyond its neighbours, and by which ways."""
    state = plan.state
    if state.tables.top_speed == 1 or formulas.speed(state, party) == 1:
        return []
    found = ways.routes(state, plan.seat, origin, party)
    return [(state.provinces[name], via) for name, each in found.items() if each[0] for via in each]


def march(
    plan: TurnPlan,
    threats: Threats,
    origin: Province,
    party: Counts,
    target: Province,
    via: Via,
    reason: Reason,
    withdraw: bool = False,
) -> None:
    way = list(via) if via else UNSET
    plan.play(March(plan.seat, origin.name, target.name, party, withdraw or UNSET, way), reason)
    threats.entered(target)


@final
@mypyc_attr(acyclic=True)
class Job:
    """Getting into a Province, and then outlasting some danger and besieging some defence there."""

    __slots__ = ("danger", "defence", "place")

    def __init__(self, place: Province, danger: int, defence: int) -> None:
        self.place, self.danger, self.defence = place, danger, defence


def can_do(plan: TurnPlan, threats: Threats, party: Counts, job: Job) -> bool:
    left = fights.victors(plan, plan.rule_cache.force(party), job.place)
    return (
        left is not None
        and (not job.danger or threats.defending(job.place, left) >= job.danger)
        and fights.breaches(plan, left, job.place, job.defence)
    )


def smallest_party(plan: TurnPlan, threats: Threats, group: Counts, job: Job) -> Counts | None:
    """The fewest troops that could do the job.

    Against a defence they are those with most attack, with any Hero that saves a troop.
    """
    rule_cache, bound = plan.rule_cache, 1
    if not rule_cache.fights_vary:
        foe = threats.foes[job.place.index]
        strength = max(job.danger, foe.defending + 1 if foe else 0)
        bound += job.defence // rule_cache.troop_attack
        bound = max(bound, strength // rule_cache.troop_strength)
    alone = _fewest(plan, threats, group, {}, bound, job)
    if not job.defence:
        return alone
    gains, troops = rule_cache.fighters, plan.state.tables.troops
    heroes = {kind: n for kind, n in group.items() if kind not in troops and gains[kind].attack}
    led = _fewest(plan, threats, group, heroes, 1, job) if heroes else None
    if led and (alone is None or rule_cache.force(led).troops < rule_cache.force(alone).troops):
        return led
    return alone


def _fewest(
    plan: TurnPlan, threats: Threats, group: Counts, heroes: Counts, least: int, job: Job
) -> Counts | None:
    """A binary search for the number of troops, which tries the least first."""
    kinds = _first_to_go(plan, group, job)
    best, count, most = None, least, formulas.troops(plan.state, group)
    while least <= most:
        party, missing = heroes.copy(), count
        for kind in kinds:
            if missing:
                taken = party[kind] = min(missing, group[kind])
                missing -= taken
        if can_do(plan, threats, party, job):
            best, most = party, count - 1
        else:
            least = count + 1
        count = (least + most + 1) // 2
    return best


def _first_to_go(plan: TurnPlan, group: Counts, job: Job) -> list[str]:
    """A group's kinds of troop: the best for the job first, or else those least missed."""
    state = plan.state
    kinds = [kind for kind in state.tables.troop_kinds if kind in group]
    if job.defence or state.tables.compares_attack:
        kinds.reverse()
    if job.defence and plan.rule_cache.fights_vary:
        attacks = {
            kind: formulas.siege_attack(state, job.place, plan.seat, {kind: 1}) for kind in kinds
        }
        kinds.sort(key=attacks.__getitem__, reverse=True)
    return kinds
