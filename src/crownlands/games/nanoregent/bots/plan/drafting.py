"""Turning planned edicts into legal ones, with real pools and titles."""

from collections.abc import Sequence
from random import Random

from msgspec import UNSET
from msgspec.structs import replace

from crownlands.core.support import lots
from crownlands.games.nanoregent.bots.evaluate.designs import Design
from crownlands.games.nanoregent.bots.evaluate.evaluator import Evaluator
from crownlands.games.nanoregent.bots.evaluate.model import (
    COMMONS,
    NEW_COMMONS,
    STAT,
    FundedEdict,
    PlannedEdict,
)
from crownlands.games.nanoregent.bots.plan import designing, usable
from crownlands.games.nanoregent.bots.plan.funding import fund
from crownlands.games.nanoregent.bots.text import naming
from crownlands.games.nanoregent.engine import burning, custom, declaring, pools
from crownlands.games.nanoregent.engine.moves import Edict
from crownlands.games.nanoregent.engine.ruleset import CUSTOM, HOLDINGS
from crownlands.games.nanoregent.engine.state import WORLD, Points, State
from crownlands.games.nanoregent.presentation import allocator


def draft(evaluator: Evaluator, planned: Sequence[PlannedEdict], rng: Random) -> list[Edict]:
    """Titled edicts in the planned order, less any that the real pools cannot pay for."""
    state, seat = evaluator.state, evaluator.seat
    funded = fund(evaluator, seat, planned)
    hand: dict[int, Edict] = {}
    # Every price is set aside before any padding, and first of all an Aspect's own.
    for index in sorted(range(len(funded)), key=lambda n: funded[n].outcome != "increase"):
        earlier = list(hand.values())
        if (design := evaluator.model.designed(funded[index].outcome)) is not None:
            edict = _designed(state, seat, funded[index], design, earlier, rng)
        else:
            edict = _priced(state, seat, funded[index], earlier, rng)
        if edict:
            hand[index] = edict
    for index, edict in hand.items():
        spent = declaring.allocated(hand.values())
        free = usable.for_edict(state, seat, edict.target or None, edict.outcome, spent)
        # Resources pad last: held back, they can pay for a defence more cheaply than land can.
        order = sorted(usable.cheapest_first(state, seat, free), key="resources".__eq__)
        share = _share(seat, funded[index], order, free, edict.points)
        points = allocator.padded(state, edict.points, list(share), share, funded[index].points)
        hand[index] = replace(edict, points=points)
    return naming.titled(state, seat, [hand[index] for index in sorted(hand)], rng)


def _priced(
    state: State, seat: str, funded: FundedEdict, hand: list[Edict], rng: Random
) -> Edict | None:
    """The edict with just its price behind it, if the rest of the hand leaves that."""
    outcome, target, aspect = funded.outcome, funded.target, ""
    country = state.countries[seat]
    if outcome in (COMMONS, NEW_COMMONS):
        return _for_the_world(state, seat, outcome[1:], hand, rng)
    if outcome == STAT:
        outcome = lots.choice(rng, state.rules.setup.stats)
    elif outcome == "create":
        aspect = naming.new_aspect(state, seat, target or seat, rng)
    elif outcome == "increase":
        grown, own = [other.aspect for other in hand], country.own_aspects()
        sizes = {name: points + grown.count(name) for name, points in own.items()}
        if not sizes:
            return None
        aspect = min(sizes, key=sizes.__getitem__)
    free = usable.for_edict(state, seat, target or None, outcome, declaring.allocated(hand))
    queue = usable.cheapest_first(state, seat, free)
    if outcome == "increase":
        # Paying with the Aspect itself makes room under the ceiling (N6.6).
        queue.sort(key=lambda pool: pool != f"{seat}:{aspect}")
    elif outcome == "cities":
        queue.sort(key=lambda pool: pool not in country.stats)
    else:
        free = _share(seat, funded, queue, free, {})
        queue = list(free)
    price = allocator.payment(state, queue, free, state.outcomes[outcome].price)
    if price is None or ruinous(price):
        return None
    return paid_edict(state, outcome, price, target, aspect)


def _designed(
    state: State, seat: str, funded: FundedEdict, design: Design, hand: list[Edict], rng: Random
) -> Edict | None:
    """The same, for an edict of its own design."""
    target, spent = funded.target, declaring.allocated(hand)
    changes = designing.changes(state, seat, target, design, spent, rng)
    # Half a design may be a sacrifice for nothing.
    if not changes or (len(changes) < len(design.steps) and not design.harms):
        return None
    declaring.count_in(spent, custom.given_up(changes, target or None))
    free = usable.for_edict(state, seat, target or None, CUSTOM, spent)
    free = _share(seat, funded, usable.cheapest_first(state, seat, free), free, {})
    due = custom.price(state.rules, changes, target or None)
    price = allocator.payment(state, list(free), free, due)
    if price is None or ruinous(price):
        return None
    return replace(paid_edict(state, CUSTOM, price, target, ""), changes=changes)


def _for_the_world(
    state: State, seat: str, outcome: str, hand: list[Edict], rng: Random
) -> Edict | None:
    """The same, for a new Aspect of the world's, or an increase of its smallest, which pays."""
    if outcome == "create":
        aspect = naming.new_aspect(state, seat, WORLD, rng)
    elif state.world:
        aspect = min(state.world, key=state.world.__getitem__)
    else:
        return None
    free = usable.for_edict(state, seat, None, outcome, declaring.allocated(hand))
    queue = sorted(usable.cheapest_first(state, seat, free), key=f":{aspect}".__ne__)
    price = allocator.payment(state, queue, free, state.outcomes[outcome].price)
    if price is None or ruinous(price):
        return None
    return replace(paid_edict(state, outcome, price, "", aspect), world=True)


def ruinous(price: Points) -> bool:
    """Whether paying it would burn land or a City."""
    return "territory" in price or "cities" in price


def paid_edict(state: State, outcome: str, price: Points, target: str, aspect: str) -> Edict:
    """An untitled edict that burns just these points.

    A free one names no point to burn, since a ruleset with `extra_burn` would then burn it.
    """
    burn = allocator.burn_list(price) if burning.total(state.outcomes[outcome].price) else UNSET
    return Edict("", price, outcome, target or UNSET, aspect or UNSET, burn)


def _share(seat: str, funded: FundedEdict, order: list[str], free: Points, held: Points) -> Points:
    """What the edict may hold of each free pool, within its share of each kind of pool."""
    holdings = funded.holdings + funded.resources
    quotas = [funded.theirs, funded.aspects, funded.stats, holdings, funded.world]
    for pool, count in held.items():
        quotas[_kind(seat, pool)] -= count
    share = {}
    for pool in order:
        if (more := min(free[pool], quotas[kind := _kind(seat, pool)])) > 0:
            share[pool] = held.get(pool, 0) + more
            quotas[kind] -= more
    return share


def _kind(seat: str, pool: str) -> int:
    """Which of those five quotas the pool belongs to."""
    if (holder := pools.holder_of(pool)) is None:
        return 2 + (pool in HOLDINGS)
    return int(holder == seat) if holder else 4
