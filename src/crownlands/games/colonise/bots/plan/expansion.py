"""Claiming unowned land."""

from crownlands.games.colonise.bots.evaluate.resources import Purse
from crownlands.games.colonise.bots.evaluate.threats import Threats
from crownlands.games.colonise.bots.plan.recruiting import summon
from crownlands.games.colonise.bots.plan.turn import TurnPlan
from crownlands.games.colonise.engine import economy, formulas
from crownlands.games.colonise.engine.marching import hostile
from crownlands.games.colonise.engine.moves import March, Settle
from crownlands.games.colonise.engine.state import Counts, Province
from crownlands.games.colonise.engine.units import ready_settler

_LONGEST_TREK = 6

Trek = tuple[float, str, str]
"""Its effort, its site and its first step."""


def settle(plan: TurnPlan) -> None:
    for name, province in plan.state.provinces.items():
        if province.army and not province.owner and ready_settler(plan.state, plan.seat, province):
            plan.play(Settle(plan.seat, name), ("settle", "", 0))
            plan.realm.append(province)
            plan.estates[name] = plan.rule_cache.survey(province)


def travel(plan: TurnPlan, threats: Threats) -> None:
    """Send each ready Settler towards a site of its own."""
    parties: dict[tuple[str, str], tuple[Counts, str]] = {}
    for province, kind, ready, (_, site, step) in _assignments(plan, threats):
        if ready and step != province.name:
            party, _ = parties.setdefault((province.name, step), ({}, site))
            party[kind] = party.get(kind, 0) + 1
    for (origin, step), (party, site) in parties.items():
        plan.play(March(plan.seat, origin, step, party), ("trek", site, 0))


def summon_settlers(plan: TurnPlan, purse: Purse, threats: Threats, *, dare: bool) -> None:
    state, style, first = plan.state, plan.style, plan.realm[0]
    costs = {kind: formulas.summon_cost(state, first, kind) for kind in plan.rules.settler_kinds}
    kinds = [kind for kind in costs if purse.can_pay(costs[kind])]
    if not kinds:
        return
    kinds.sort(key=lambda kind: purse.worth(costs[kind]))
    most = _most_afoot(plan, threats, costs[kinds[0]]) if dare else 0
    afoot = sum(count for *_, count in _settlers(plan))
    wanted = max(0, min(most, style.most_land - len(plan.realm)) - afoot)
    choices = [wanted, wanted + 1, *range(min(wanted, 2))]
    wanted = choices[plan.fork(len(choices), "settlers")]
    if not wanted:
        return
    claimed = {trek[1] for *_, trek in _assignments(plan, threats)}
    treks = sorted(
        (effort, site, home.name)
        for home in plan.strongholds()
        if threats.safe(home)
        for effort, site, _ in _treks(plan, threats, home, wanted, claimed)
    )
    for _, site, home in treks:
        if wanted and site not in claimed:
            claimed.add(site)
            wanted -= 1
            for kind in kinds:
                if summon(plan, purse, state.provinces[home], kind, 1, ("expand", site, 0)):
                    break


def _most_afoot(plan: TurnPlan, threats: Threats, cost: Counts) -> int:
    style = plan.style
    peace = min([threats.distance[at.name] for at in plan.realm]) - style.wariness
    spare = economy.affordable(plan.stock, cost)
    most = style.settlers + style.sprawl * len(plan.realm) + style.leisure * max(0, peace)
    return max(1, round(most + style.riches * min(spare, style.opulence)))


def _settlers(plan: TurnPlan) -> list[tuple[Province, str, bool, int]]:
    """Where the realm's Settlers are, their kind, whether they are ready, and how many."""
    return [
        (province, kind, counts is army.ready, counts[kind])
        for province, army in plan.state.armies(plan.seat)
        for kind in plan.rules.settler_kinds
        for counts in (army.ready, army.spent)
        if kind in counts
    ]


def _assignments(plan: TurnPlan, threats: Threats) -> list[tuple[Province, str, bool, Trek]]:
    """Each Settler that has a site to go to: where it is, its kind and whether it is ready."""
    groups = _settlers(plan)
    groups.sort(key=lambda group: (group[0].owner is not None, not group[2]))
    claimed: set[str] = set()
    assignments = []
    for province, kind, ready, count in groups:
        treks = _treks(plan, threats, province, count, claimed)
        if ready and len(treks) > count:
            del treks[: plan.fork(len(treks) - count + 1, "trek", province.name)]
        for trek in treks[:count]:
            claimed.add(trek[1])
            assignments.append((province, kind, ready, trek))
    return assignments


def _treks(
    plan: TurnPlan, threats: Threats, start: Province, wanted: int, claimed: set[str]
) -> list[Trek]:
    """The nearest unclaimed sites that a Settler can walk to in safety, the best first."""
    provinces, neighbours = plan.state.provinces, plan.state.board.neighbours
    frontier, treks = plan.style.frontier, []
    first_steps = {start.name: start.name}
    ring = [start.name]
    for steps in range(_LONGEST_TREK + 1):
        for name in ring:
            if provinces[name].owner is None and name not in claimed:
                effort = steps + frontier * threats.distance[name] - plan.liking(name)
                treks.append((effort, name, first_steps[name]))
        if len(treks) >= wanted or not ring:
            break
        outer = []
        for name in ring:
            for onward in neighbours[name]:
                if onward not in first_steps:
                    first_steps[onward] = first_steps[name] if steps else onward
                    if not hostile(plan.seat, provinces[onward]) and threats.safe(
                        provinces[onward]
                    ):
                        outer.append(onward)
        ring = outer
    treks.sort()
    return treks
