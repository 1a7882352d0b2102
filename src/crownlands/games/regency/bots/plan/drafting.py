"""Writing a month's cards: the decrees, and support edicts that win points for later ones."""

from random import Random

from msgspec import UNSET
from msgspec.structs import replace

from crownlands.games.nanoregent.bots.evaluate.model import STAT, rule_model
from crownlands.games.nanoregent.bots.plan import usable
from crownlands.games.nanoregent.bots.plan.drafting import paid_edict
from crownlands.games.nanoregent.bots.text import naming
from crownlands.games.nanoregent.engine import custom, declaring, pools
from crownlands.games.nanoregent.engine.moves import Edict, EdictChange
from crownlands.games.nanoregent.engine.ruleset import CUSTOM
from crownlands.games.nanoregent.engine.state import WORLD, Points
from crownlands.games.nanoregent.presentation import allocator
from crownlands.games.regency.bots.plan.alliances import runaway
from crownlands.games.regency.bots.plan.budget import DecreeBudget, price_of
from crownlands.games.regency.bots.style import Style
from crownlands.games.regency.bots.text import narrating
from crownlands.games.regency.engine.month import months_left
from crownlands.games.regency.engine.state import State

_Support = tuple[float, str, Points, str, str]
"""A support edict's gain in Stat points, and its outcome, price, target and Aspect."""


def draft(state: State, seat: str, style: Style, budget: DecreeBudget, rng: Random) -> list[Edict]:
    """The hand, in the order of revealing: supports first, before the Aspects are gone."""
    cards = sum(rng.random() >= style.idleness for _ in range(state.rules.edicts.per_month))
    chosen = budget.chosen[:cards]
    hand = [each.aim.edict("", price_of(state, each.decree), each.decree) for each in chosen]
    while len(hand) < cards and months_left(state) > 1:
        supports = _supports(state, seat, style, hand)
        gains = [support[0] for support in supports]
        if not gains or max(gains) <= 0:
            break
        _, outcome, price, target, aspect = supports[gains.index(max(gains))]
        if outcome == STAT:
            gained = sum([_stats_gained(state, seat, edict) for edict in hand])
            wanted = budget.next_stats(gained + len(state.rules.setup.stats))[gained:]
            if design := _design(state, seat, style, hand, target, wanted):
                hand.append(design)
                continue
            outcome = wanted[0]
        elif outcome == "create":
            aspect = naming.new_aspect(state, seat, seat, rng)
        hand.append(paid_edict(state, outcome, price, target, aspect))
    for index, edict in enumerate(hand):
        hand[index] = replace(edict, points=_padded(state, seat, style, edict, hand))
    first = naming.titled(state, seat, hand[len(chosen) :], rng) if len(hand) > len(chosen) else []
    return first + [narrating.titled(state, seat, each, rng) for each in hand[: len(chosen)]]


def _stats_gained(state: State, seat: str, edict: Edict) -> int:
    raised = [change for change in edict.changes or [] if change.country == seat]
    return len(raised) + (edict.outcome in state.rules.setup.stats)


def _design(
    state: State, seat: str, style: Style, hand: list[Edict], target: str, wanted: list[str]
) -> Edict | None:
    """A support that turns several Aspect points into Stats at once, if the rules allow one.

    At the expense of a runaway leader, it also sabotages that rival's best Stat.
    """
    rules = state.rules
    if not rules.edicts.changes:
        return None
    free = usable.for_edict(state, seat, target or None, CUSTOM, declaring.allocated(hand))
    fuel = _held_by(target, free) if target else _held_by(seat, free) | _held_by(WORLD, free)
    # Its own last point is kept to grow from.
    spare = sum(fuel.values()) - (not target and months_left(state) > style.cards.growing_months)
    count = min(
        rules.edicts.changes, declaring.most_points(rules, spare) // (rules.price.stat or 1)
    )
    stats = list(dict.fromkeys([*wanted, *rules.setup.stats]))
    changes = [EdictChange(seat, stat, 1) for stat in stats]
    if target and target == runaway(state, seat, style):
        theirs = state.countries[target].stats
        if theirs[best := max(theirs, key=theirs.__getitem__)]:
            changes.insert(1, EdictChange(target, best, -1))
    changes = changes[: max(0, count)]
    if len(changes) < 2:
        return None
    order = allocator.cheapest_first(state, seat, fuel)
    paid = allocator.payment(state, order, fuel, custom.price(rules, changes, target or None))
    if paid is None:
        return None
    burn = allocator.burn_list(paid)
    return Edict("", paid, CUSTOM, target or UNSET, burn=burn, changes=changes)


def _padded(state: State, seat: str, style: Style, edict: Edict, hand: list[Edict]) -> Points:
    """The edict's price, made up with Aspects and then with Stats."""
    model, target, weights = rule_model(state.rules), edict.target or None, style.cards
    free = usable.for_edict(state, seat, target, edict.outcome, declaring.allocated(hand))
    free = {pool: count + edict.points.get(pool, 0) for pool, count in free.items()}
    order = allocator.cheapest_first(state, seat, free)
    aspects = [pool for pool in order if ":" in pool]
    total = model.most if target else model.sure
    points = allocator.padded(state, edict.points, aspects, free, total)
    if edict.outcome not in state.regency.in_force:
        # If a rival spent the Aspects first, a support's price would fall on the Stats.
        total = model.sure - round(weights.slack)
    elif not target:
        spare = sum(free[pool] for pool in order if pool not in aspects) - round(weights.reserve)
        total = min(total, max(total - 1, sum(points.values()) + spare))
    return allocator.padded(state, points, order, free, total)


def _supports(state: State, seat: str, style: Style, hand: list[Edict]) -> list[_Support]:
    """The edicts that turn Aspects into Stats, or grow Aspects for that, with what is left."""
    rules, worth, weights = state.rules, style.aspect, style.cards
    prices, months = rule_model(rules).prices, months_left(state)
    spent, raising = declaring.allocated(hand), rules.setup.stats[0]
    found: list[_Support] = []
    for rival in state.seats if style.poaches else ():
        if rival != seat and state.countries[rival].aspects:
            free = usable.for_edict(state, seat, rival, raising, spent)
            if price := _paid(state, seat, raising, _held_by(rival, free)):
                gain = weights.poaching + worth / (len(state.seats) - 1)
                found.append((gain, STAT, price, rival, ""))
    free = usable.for_edict(state, seat, None, raising, spent)
    if price := _paid(state, seat, raising, _held_by(WORLD, free)):
        # Nobody defends the world's Aspects, and what it leaves of them goes to a rival.
        found.append((1 + worth / (len(state.seats) - 1), STAT, price, "", ""))
    own = _held_by(seat, free)
    if not own and (state.countries[seat].own_aspects() or (hand and hand[-1].aspect)):
        return found
    # An Aspect grows at a profit, unless rivals help themselves to it.
    farming = months > weights.growing_months and not _poached(state, seat)
    if price := _paid(state, seat, raising, own):
        last = sum(own.values()) <= prices[STAT] and not any(edict.aspect for edict in hand)
        found.append((1 - worth * prices[STAT] - farming * last, STAT, price, "", ""))
    share = 1 if farming and sum(own.values()) <= rules.edicts.per_month else weights.idle_growth
    for pool in own:
        name, held = pools.label(pool), pools.size(state, seat, pool)
        if price := _paid(state, seat, "increase", {pool: own[pool]}):
            held += sum(rules.aspects.increase - 1 for edict in hand if edict.aspect == name)
            grown = pools.gain(rules, held - prices["increase"], rules.aspects.increase)
            gain = (grown - prices["increase"]) * worth * share
            found.append((gain, "increase", price, "", name))
    if not own and farming and months > weights.creating_months:
        profit = rules.aspects.increase - prices["increase"]
        if rules.aspects.create and (price := _paid(state, seat, "create", free)):
            gain = weights.harvests * profit * worth - prices["create"]
            found.append((gain, "create", price, "", ""))
    return found


def _paid(state: State, seat: str, outcome: str, free: Points) -> Points | None:
    """The cheapest of these points that pay for the outcome, if they can."""
    if not free:
        return None
    order = allocator.cheapest_first(state, seat, free)
    return allocator.payment(state, order, free, state.outcomes[outcome].price)


def _poached(state: State, seat: str) -> bool:
    """Whether a rival has lately been spending others' Aspects."""
    decrees = state.regency.in_force
    for entry in state.chronicle[-naming.MEMORY :]:
        by_rival = entry.defender and entry.by != seat and entry.by in state.seats
        if by_rival and entry.edict.outcome not in decrees:
            return True
    return False


def _held_by(holder: str, free: Points) -> Points:
    return {pool: count for pool, count in free.items() if pools.holder_of(pool) == holder}
