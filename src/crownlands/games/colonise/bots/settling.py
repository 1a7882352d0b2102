"""Claiming unowned land."""

from collections.abc import Iterator
from typing import NamedTuple

from crownlands.games.colonise.bots.plan import Plan
from crownlands.games.colonise.bots.purse import Purse, worth
from crownlands.games.colonise.bots.recruiting import strongholds, summon
from crownlands.games.colonise.bots.threats import Threats
from crownlands.games.colonise.engine import units
from crownlands.games.colonise.engine.marching import hostile
from crownlands.games.colonise.engine.moves import March, Settle
from crownlands.games.colonise.engine.state import Counts, Province, add

_LONGEST_TREK = 6


class Trek(NamedTuple):
    effort: float
    site: str
    first_step: str


def settle(plan: Plan) -> None:
    for province, _ in plan.state.armies(plan.seat):
        if province.owner is None and units.ready_settler(plan.state, plan.seat, province):
            plan.play(Settle(plan.seat, province.name))


def travel(plan: Plan, threats: Threats) -> None:
    """Send each ready Settler towards a site of its own."""
    parties: dict[tuple[str, str], Counts] = {}
    for province, kind, ready, trek in _assignments(plan, threats):
        if ready and trek.first_step != province.name:
            add(parties.setdefault((province.name, trek.first_step), {}), {kind: 1})
    for (origin, step), party in parties.items():
        plan.play(March(plan.seat, origin, step, party))


def summon_settlers(plan: Plan, purse: Purse, threats: Threats) -> None:
    rules, state = plan.rules, plan.state
    if not any(at.owner is None for at in state.provinces.values()):
        return
    capital, *others = state.realm(plan.seat)
    exposed = not others and threats.distance[capital.name] <= plan.style.wariness
    most = 1 if exposed else plan.style.settlers
    rates = purse.rates()
    kinds = sorted(rules.settler_kinds, key=lambda kind: worth(rates, rules.units[kind].cost))
    for kind in kinds:
        afoot = sum(
            army.units.get(each, 0) for _, army in state.armies(plan.seat) for each in kinds
        )
        wanted = most - afoot
        if wanted <= 0 or not purse.most(rules.units[kind].cost, 1):
            continue
        claimed = {trek.site for *_, trek in _assignments(plan, threats)}
        treks = sorted(
            (trek.effort, trek.site, home.name)
            for home in strongholds(plan)
            if threats.safe(home.name, home.army.units if home.army else {})
            for trek in _treks(plan, threats, home)
        )
        orders: Counts = {}
        for _, site, home in treks:
            if site not in claimed and sum(orders.values()) < wanted:
                claimed.add(site)
                add(orders, {home: 1})
        for home, count in orders.items():
            summon(plan, purse, state.provinces[home], kind, count)


def _assignments(plan: Plan, threats: Threats) -> Iterator[tuple[Province, str, bool, Trek]]:
    """Each Settler that has a site to go to: where it is, its kind and whether it is ready."""
    kinds = plan.rules.settler_kinds
    groups = [
        (province, kind, ready, counts[kind])
        for province, army in plan.state.armies(plan.seat)
        for ready, counts in ((True, army.ready), (False, army.spent))
        for kind in kinds
        if kind in counts
    ]
    groups.sort(key=lambda group: (group[0].owner is not None, not group[2]))
    claimed: set[str] = set()
    for province, kind, ready, count in groups:
        treks = [trek for trek in _treks(plan, threats, province) if trek.site not in claimed]
        for trek in sorted(treks)[:count]:
            claimed.add(trek.site)
            yield province, kind, ready, trek


def _treks(plan: Plan, threats: Threats, start: Province) -> list[Trek]:
    """The unowned Provinces that a Settler can walk to in safety."""
    state = plan.state
    treks = []
    seen = {start.name}
    queue = [(start, start.name, 0)]
    for province, first_step, steps in queue:
        if province.owner is None:
            treks.append(Trek(steps * plan.liking(province.name), province.name, first_step))
        if steps == _LONGEST_TREK:
            continue
        for name in state.board.neighbours[province.name]:
            if name not in seen:
                seen.add(name)
                onward = state.provinces[name]
                if not hostile(plan.seat, onward) and threats.safe(
                    name, onward.army.units if onward.army else {}
                ):
                    queue.append((onward, first_step if steps else name, steps + 1))
    return treks
