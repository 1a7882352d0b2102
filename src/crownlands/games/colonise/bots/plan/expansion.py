"""Claiming unowned land."""

from typing import Final

from crownlands.games.colonise.bots.evaluate.resources import Purse
from crownlands.games.colonise.bots.evaluate.threats import Threats
from crownlands.games.colonise.bots.plan.parties import ON_FOOT, march
from crownlands.games.colonise.bots.plan.recruiting import summon
from crownlands.games.colonise.bots.plan.turn import TurnPlan
from crownlands.games.colonise.engine import economy, formulas, ways
from crownlands.games.colonise.engine.moves import Settle
from crownlands.games.colonise.engine.state import Counts, Province
from crownlands.games.colonise.engine.units import allowed, ready_settler
from crownlands.games.colonise.engine.ways import Via

_LONGEST_TREK: Final = 6

Trek = tuple[float, int, list[int]]
"""Its effort, the index of its site, and for each Province on the way the one before it."""


def settle(plan: TurnPlan) -> None:
    for province in plan.state.places:
        if province.army and not province.owner and ready_settler(plan.state, plan.seat, province):
            plan.play(Settle(plan.seat, province.name), ("settle", "", 0))
            plan.realm.append(province)
            plan.estates[province.index] = plan.rule_cache.survey(plan.state, province)


def travel(plan: TurnPlan, threats: Threats) -> None:
    """Send each ready Settler towards a site of its own."""
    places = plan.state.places
    parties: dict[tuple[int, int, Via], tuple[Counts, int]] = {}
    for province, kind, ready, (_, site, before) in _assignments(plan, threats):
        if ready and site != province.index:
            step, via = _stride(plan, province, kind, site, before)
            if places[step].garrison is None:
                party = parties.setdefault((province.index, step, via), ({}, site))[0]
                party[kind] = party.get(kind, 0) + 1
    for (origin, step, via), (party, site) in parties.items():
        march(
            plan, threats, places[origin], party, places[step], via, ("trek", places[site].name, 0)
        )


def _stride(
    plan: TurnPlan, start: Province, kind: str, site: int, before: list[int]
) -> tuple[int, Via]:
    """The farthest Province on the way to a site that a Settler can reach now, and how."""
    state, step = plan.state, site
    fast = state.tables.speeds[kind] > 1
    reach = ways.routes(state, plan.seat, start, {kind: 1}) if fast else None
    while before[step] != start.index:
        if reach and (found := reach.get(state.places[step].name)):
            return step, found[0]
        step = before[step]
    return step, ON_FOOT


def summon_settlers(plan: TurnPlan, purse: Purse, threats: Threats, *, dare: bool) -> None:
    places = plan.state.places
    kinds = _cheapest_first(plan, purse)
    if not kinds:
        return
    most = _most_afoot(plan, threats, kinds[0]) if dare else 0
    afoot = sum(count for _, _, _, count in _settlers(plan))
    wanted = max(0, min(most, plan.style.most_land - len(plan.realm)) - afoot)
    choices = [wanted, wanted + 1, 0, 1]
    wanted = choices[plan.fork(2 + min(wanted, 2), "settlers")]
    if not wanted:
        return
    claimed = {trek[1] for _, _, _, trek in _assignments(plan, threats)}
    treks = [
        (effort, site, home.index)
        for home in plan.strongholds()
        if threats.safe(home) and any(allowed(plan.state, home, kind) for kind in kinds)
        for effort, site, _ in _treks(plan, threats, home, wanted, claimed)
    ]
    treks.sort()
    for _, site, start in treks:
        if wanted and site not in claimed:
            claimed.add(site)
            wanted -= 1
            for kind in kinds:
                if summon(plan, purse, places[start], kind, 1, ("expand", places[site].name, 0)):
                    break


def _cheapest_first(plan: TurnPlan, purse: Purse) -> list[str]:
    """The kinds of Settler that can be paid for."""
    rated = []
    for kind in plan.state.tables.settler_kinds:
        if purse.can_pay(cost := formulas.summon_cost(plan.state, plan.realm[0], kind)):
            rated.append((purse.worth(cost), kind))
    rated.sort()
    return [kind for _, kind in rated]


def _most_afoot(plan: TurnPlan, threats: Threats, kind: str) -> int:
    style = plan.style
    peace = min([threats.distance[at.index] for at in plan.realm]) - style.wariness
    spare = economy.affordable(plan.stock, formulas.summon_cost(plan.state, plan.realm[0], kind))
    most = style.settlers + style.sprawl * len(plan.realm) + style.leisure * max(0.0, peace)
    most += style.land_rush * threats.aims.land_hunger
    return max(1, round(most + style.riches * min(float(spare), style.opulence)))


def _settlers(plan: TurnPlan) -> list[tuple[Province, str, bool, int]]:
    """Where the realm's Settlers are, their kind, whether they are ready, and how many."""
    groups = []
    for province in plan.state.places:
        army = province.army
        if army and army.owner == plan.seat:
            for kind in plan.state.tables.settler_kinds:
                if kind in army.ready:
                    groups.append((province, kind, True, army.ready[kind]))
                if kind in army.spent:
                    groups.append((province, kind, False, army.spent[kind]))
    return groups


def _turn_to_choose(group: tuple[Province, str, bool, int]) -> int:
    """Settlers on unowned land choose their sites first, and then those that are ready."""
    return (2 if group[0].owner else 0) + (0 if group[2] else 1)


def _assignments(plan: TurnPlan, threats: Threats) -> list[tuple[Province, str, bool, Trek]]:
    """Each Settler that has a site to go to: where it is, its kind and whether it is ready."""
    groups = _settlers(plan)
    if len(groups) > 1:
        groups.sort(key=_turn_to_choose)
    claimed: set[int] = set()
    assignments = []
    for province, kind, ready, count in groups:
        treks = _treks(plan, threats, province, count, claimed)
        first = 0
        if ready and len(treks) > count:
            first = plan.fork(len(treks) - count + 1, "trek", province.name)
        for trek in treks[first : first + count]:
            claimed.add(trek[1])
            assignments.append((province, kind, ready, trek))
    return assignments


def _treks(
    plan: TurnPlan, threats: Threats, start: Province, wanted: int, claimed: set[int]
) -> list[Trek]:
    """The nearest unclaimed sites that a Settler can walk to in safety, the best first."""
    places, neighbours = plan.state.places, plan.routes.neighbours
    style, aims, treks = plan.style, threats.aims, []
    before = [-1] * len(places)
    before[start.index] = start.index
    ring, further = [start.index], aims.lookout
    for steps in range(_LONGEST_TREK + 1):
        for index in ring:
            if places[index].owner is None and index not in claimed:
                effort = steps + style.frontier * threats.distance[index] - plan.likings[index]
                treks.append((effort - style.detour * aims.lure(places[index]), index, before))
        if len(treks) >= wanted:
            further -= 1
        if further < 0 or not ring:
            break
        outer = []
        for index in ring:
            if places[index].garrison is None:
                for onward in neighbours[index]:
                    if before[onward] < 0:
                        before[onward] = index
                        place = places[onward]
                        if _open_to_settlers(plan, threats, place):
                            outer.append(onward)
        ring = outer
    treks.sort()
    return treks


def _open_to_settlers(plan: TurnPlan, threats: Threats, place: Province) -> bool:
    """Whether one could stand there in safety, at least once our army has cleared it."""
    return (place is threats.aims.site or not ways.hostile(plan.seat, place)) and threats.safe(
        place
    )
