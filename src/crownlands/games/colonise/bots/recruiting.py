"""Summoning troops and Heroes."""

from collections.abc import Callable

from crownlands.games.colonise.bots.plan import Plan
from crownlands.games.colonise.bots.purse import Purse, worth
from crownlands.games.colonise.bots.threats import Threats
from crownlands.games.colonise.engine import units
from crownlands.games.colonise.engine.battles import defending_strength, strength
from crownlands.games.colonise.engine.moves import Summon
from crownlands.games.colonise.engine.ruleset import Rules
from crownlands.games.colonise.engine.state import Counts, Province, add

Measure = Callable[[Rules, Counts], int]

_OVERWHELMING = 3
_LARGEST_HOST = 10**12
"""Rivals with free troops would otherwise outbid each other without end."""


def strongholds(plan: Plan) -> list[Province]:
    """Where units can be summoned now."""
    return [
        province
        for province in plan.state.realm(plan.seat)
        if not province.siege and units.can_summon(plan.rules, province)
    ]


def garrison(plan: Plan, purse: Purse, threats: Threats) -> None:
    """Hold the last stronghold against an army at its gates, whatever that costs."""
    homes = strongholds(plan)
    if len(homes) == 1 and (danger := threats.danger.get(homes[0].name, 0)):
        missing = danger - defending_strength(plan.rules, _stationed(homes[0]))
        _enlist(plan, purse, homes[0], defending_strength, missing, urgent=True)


def keep_pace(plan: Plan, purse: Purse, threats: Threats) -> bool:
    """Match the most menacing rival, counting distant armies for less. False if it cannot."""
    realm = plan.state.realm(plan.seat)
    menace: dict[str, float] = {}
    for foe in threats.foes:
        far = plan.state.board.distances(foe.province.name)
        steps = min(far[province.name] for province in realm)
        menace[foe.owner] = menace.get(foe.owner, 0) + foe.strength / max(1, steps / 2)
    wanted = min(_LARGEST_HOST, int(max(menace.values(), default=0) * plan.style.vigilance))
    cornered = len(strongholds(plan)) == 1
    measure = defending_strength if cornered else strength
    missing = wanted - measure(plan.rules, _host(plan))
    if missing > 0 and (muster := _muster(plan, purse, threats)):
        _enlist(plan, purse, muster, measure, missing, urgent=cornered)
    return missing <= 0 or measure(plan.rules, _host(plan)) >= wanted * plan.style.nerve


def shortfall(plan: Plan, threats: Threats) -> int:
    """The strength still needed to overwhelm every rival army and Province at once."""
    rivals = sum(foe.defending for foe in threats.foes)
    rivals += len(threats.lands) + sum(threats.defences.values())
    return min(_LARGEST_HOST, _OVERWHELMING * rivals) - strength(plan.rules, _host(plan))


def spend_the_rest(plan: Plan, purse: Purse, threats: Threats) -> None:
    muster = _muster(plan, purse, threats)
    if muster is None:
        return
    rules, host = plan.rules, _host(plan)
    if strength(rules, host) > threats.strongest:
        breach = min(_LARGEST_HOST, 2 * max(threats.defences.values()))
        _enlist(plan, purse, muster, units.attack, breach - units.attack(rules, host))
    _enlist(plan, purse, muster, strength, shortfall(plan, threats))
    _appoint_guardians(plan, purse, threats, muster)


def _appoint_guardians(plan: Plan, purse: Purse, threats: Threats, muster: Province) -> None:
    """Give an army that has something to fear one of each Hero that helps it defend."""
    if threats.strongest and units.troops(plan.rules, _stationed(muster)):
        for kind, unit in plan.rules.units.items():
            if unit.role == "hero" and unit.defence and kind not in _host(plan):
                summon(plan, purse, muster, kind, 1)


def summon(
    plan: Plan, purse: Purse, home: Province, kind: str, wanted: int, *, urgent: bool = False
) -> None:
    """Summon as many as are wanted, allowed and can be paid for."""
    cost = plan.rules.units[kind].cost
    count = purse.most(cost, wanted, urgent=urgent)
    if count > 0 and (count := min(count, units.room_for(plan.state, plan.seat, kind))):
        purse.cover(cost, count)
        plan.play(Summon(plan.seat, home.name, kind, count))


def _muster(plan: Plan, purse: Purse, threats: Threats) -> Province | None:
    """The stronghold nearest the main army, of those where recruits would live to join it."""
    rules = plan.rules
    most = max(
        [
            strength(rules, {kind: units.most_summoned(plan.state, plan.seat, kind)})
            for kind in rules.troop_kinds
        ],
        default=0,
    )
    homes = [
        home
        for home in strongholds(plan)
        if defending_strength(rules, _stationed(home)) + most >= threats.danger.get(home.name, 0)
    ]
    if len(homes) < 2:
        return homes[0] if homes else None
    armies = plan.state.armies(plan.seat)
    main = max(armies, key=lambda pair: strength(rules, pair[1].units), default=None)
    far = plan.state.board.distances(main[0].name) if main else threats.distance

    def remoteness(home: Province) -> float:
        return far[home.name] + threats.distance[home.name] / 2 - units.drills(rules, home)

    return min(homes, key=remoteness)


def _enlist(
    plan: Plan,
    purse: Purse,
    home: Province,
    measure: Measure,
    missing: int,
    *,
    urgent: bool = False,
) -> None:
    """Raise the measure of the army at home by `missing`, with the best bargains first."""
    if missing <= 0 or not plan.rules.troop_kinds:
        return
    rules, rates = plan.rules, purse.rates()
    target = measure(rules, _stationed(home)) + missing
    # A Hero counts for nothing alone, so each kind is measured beside one troop.
    escort = {rules.troop_kinds[0]: 1}
    alone = measure(rules, escort)
    gains = {
        kind: measure(rules, escort | {kind: escort.get(kind, 0) + 1}) - alone
        for kind, unit in rules.units.items()
        if unit.role != "settler"
    }

    def price(kind: str) -> tuple[float, int]:
        unit = rules.units[kind]
        return worth(rates, unit.cost) / (gains[kind] + unit.attack / 10), -unit.attack

    kinds = sorted((kind for kind in gains if gains[kind] > 0), key=price)
    if not units.troops(rules, _stationed(home)):
        kinds = _troop_first(plan, purse, kinds, urgent)
    for kind in kinds:
        missing = target - measure(rules, _stationed(home))
        if missing <= 0:
            return
        summon(plan, purse, home, kind, -(-missing // gains[kind]), urgent=urgent)


def _troop_first(plan: Plan, purse: Purse, kinds: list[str], urgent: bool) -> list[str]:
    """The kinds in the same order, but with Heroes last, or left out if no troop is affordable."""
    rules = plan.rules
    troops = [kind for kind in kinds if kind in rules.troop_kinds]
    if not any(purse.most(rules.units[kind].cost, 1, urgent=urgent) for kind in troops):
        return []
    return troops + [kind for kind in kinds if kind not in troops]


def _stationed(province: Province) -> Counts:
    return province.army.units if province.army else {}


def _host(plan: Plan) -> Counts:
    """All of the realm's units."""
    host: Counts = {}
    for _, army in plan.state.armies(plan.seat):
        add(host, army.units)
    return host
