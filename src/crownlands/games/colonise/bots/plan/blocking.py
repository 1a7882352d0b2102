"""Stopping an enemy who would win as its next turn begins, whatever that costs.

A victory is tested before its realm can act (C20.2), so even a siege that is doomed spoils it.
"""

from typing import Final

from crownlands.games.colonise.bots.evaluate import claims, fights
from crownlands.games.colonise.bots.evaluate.claims import Bid
from crownlands.games.colonise.bots.evaluate.threats import Threats
from crownlands.games.colonise.bots.plan.parties import (
    ON_FOOT,
    Job,
    march,
    rides,
    smallest_party,
    spare,
)
from crownlands.games.colonise.bots.plan.turn import TurnPlan
from crownlands.games.colonise.engine import foresight, victories
from crownlands.games.colonise.engine.moves import March
from crownlands.games.colonise.engine.state import Counts, Province, State
from crownlands.games.colonise.engine.ways import Via

_WORTH_ASKING: Final = 2.0
"""A bid that looks farther off than so many turns cannot win at its next test."""

Strike = tuple[Province, Counts, Province, Via]
"""Where a party sets out from, its units, its target and its way."""


def block(plan: TurnPlan, threats: Threats) -> dict[int, Counts]:
    """Make the attacks that stop such an enemy. Give the besiegers who must not leave."""
    state, leader = plan.state, threats.aims.leader
    pinned: dict[int, Counts] = {}
    if leader is None or leader.turns > _WORTH_ASKING or not plan.style.spite:
        return pinned
    for rival in state.survivors:
        if not claims.on_side(state, plan.seat, rival):
            for bid in claims.bids(state, rival):
                if bid.turns <= _WORTH_ASKING:
                    for move in _strikes(plan, bid, pinned):
                        plan.play(move, ("stop", bid.seat, 0))
                        threats.entered(state.provinces[move.to])
                    _pin(plan, bid, pinned)
                    _storm(plan, threats, bid)
    return pinned


def _wins(state: State, bid: Bid) -> bool:
    return foresight.countdowns(state, bid.seat).get(bid.victory) == 1


def _strikes(plan: TurnPlan, bid: Bid, pinned: dict[int, Counts]) -> list[March]:
    """The cheapest attacks that together stop the bid. None at all, if they would not."""
    if not _wins(plan.state, bid):
        return []
    trial = TurnPlan(plan.state.scratch(), plan.style, plan.likings)
    threats, held = Threats(trial), pinned.copy()
    _hold_sieges(trial, bid, held)
    while strike := _cheapest(trial, threats, bid, held):
        origin, party, target, via = strike
        march(trial, threats, origin, party, target, via, ("stop", bid.seat, 0))
        if not _wins(trial.state, bid):
            return [move for move in trial.moves if isinstance(move, March)]
    return []


def _cheapest(plan: TurnPlan, threats: Threats, bid: Bid, held: dict[int, Counts]) -> Strike | None:
    """A siege of a Province that the bid rests on, or a battle with its side's besiegers."""
    state = plan.state
    targets = [place.index for place in claims.rests_on(state, bid) if place.siege is None]
    for camp, _ in threats.camps:
        if camp.siege and claims.on_side(state, bid.seat, camp.army_of("").owner):
            targets.append(camp.index)
    keys = [place.index for place in claims.key_provinces(state, bid)]
    best, least = None, (True, True, 0)
    for origin, army in state.armies(plan.seat):
        free = spare(plan, army.ready, held.get(origin.index))
        near = [(state.places[index], ON_FOOT) for index in plan.routes.neighbours[origin.index]]
        for group in [free, *fights.faster_parts(state, free)]:
            for target, via in (near if group is free else []) + rides(plan, origin, group):
                if target.index in targets:
                    danger, defence = threats.danger[target.index], threats.defence(target.index)
                    safe = smallest_party(plan, threats, group, Job(target, danger, defence))
                    party = safe or _forlorn_hope(plan, threats, group, target)
                    if party:
                        price = (target.index not in keys, not safe, sum(party.values()))
                        if best is None or price < least:
                            best, least = (origin, party, target, via), price
    return best


def _forlorn_hope(
    plan: TurnPlan, threats: Threats, group: Counts, target: Province
) -> Counts | None:
    """The fewest troops that could begin a siege, whether or not they could keep it up."""
    defence, force = threats.defence(target.index), plan.rule_cache.force(group)
    left = fights.victors(plan, force, target) if force.troops else None
    if left is None or 0 < defence >= fights.attack_on(plan, target, left):
        return None
    return smallest_party(plan, threats, group, Job(target, 0, defence)) or group


def _storm(plan: TurnPlan, threats: Threats, bid: Bid) -> None:
    """Attack an enemy who has held out to its last round, though the attack must fail.

    The game is lost either way, and a besieger that never once attacks looks broken.
    """
    state, victory = plan.state, plan.state.tables.victories[bid.victory]
    if not (victory.holds and victory.round and len(state.survivors) == 2):
        return
    goals = victories.progress(state, bid.seat, bid.victory)
    in_doubt = victory.stock or any(not goal.met and goal.key != "round" for goal in goals)
    if in_doubt or not _wins(state, bid):
        return
    for target in claims.key_provinces(state, bid):
        for origin, army in state.armies(plan.seat):
            party = spare(plan, army.ready, None)
            beside = target.index in plan.routes.neighbours[origin.index]
            if beside and plan.rule_cache.force(party).troops:
                march(plan, threats, origin, party, target, ON_FOOT, ("storm", bid.seat, 0))
                return


def _hold_sieges(plan: TurnPlan, bid: Bid, pinned: dict[int, Counts]) -> None:
    """Keep one troop in each of our sieges that the bid feels."""
    for place in claims.rests_on(plan.state, bid):
        if place.army and place.army.owner == plan.seat:
            troops = [kind for kind in plan.state.tables.troop_kinds if kind in place.army.ready]
            if troops:
                pinned[place.index] = {troops[0]: 1}


def _pin(plan: TurnPlan, bid: Bid, pinned: dict[int, Counts]) -> None:
    """The same, but only if the bid would win without them."""
    sieges: dict[int, Counts] = {}
    _hold_sieges(plan, bid, sieges)
    if sieges and not _wins(plan.state, bid):
        lifted = plan.state.scratch()
        for index in sieges:
            lifted.places[index].army = lifted.places[index].siege = None
        if _wins(lifted, bid):
            pinned.update(sieges)
