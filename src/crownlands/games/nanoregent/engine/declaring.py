"""Chapter 3: declaring edicts, and pledges with them (N15.1)."""

from collections.abc import Iterable

from msgspec import UNSET

from crownlands.core.errors import IllegalMove
from crownlands.core.events import Event
from crownlands.core.prose import counted
from crownlands.core.seats import GM
from crownlands.core.shapes import quote, suggest
from crownlands.games.nanoregent.engine import burning, custom, outcomes, pools
from crownlands.games.nanoregent.engine.burning import Price
from crownlands.games.nanoregent.engine.moves import Declare, Edict, Pledge
from crownlands.games.nanoregent.engine.ruleset import NO_LIMIT, Rules
from crownlands.games.nanoregent.engine.state import WORLD, Points, State


def allocated(edicts: Iterable[Edict], pledges: Iterable[Pledge] = ()) -> Points:
    """The points that these edicts, their sacrifices and these pledges take together, by pool."""
    total: Points = {}
    for edict in edicts:
        count_in(total, edict.points)
        if edict.changes:
            count_in(total, custom.sacrifices(edict))
    for pledge in pledges:
        count_in(total, pledge.points)
    return total


def count_in(total: Points, points: Points) -> None:
    for pool, count in points.items():
        total[pool] = total.get(pool, 0) + count


def holding_allowed(rules: Rules, holding: str, outcome: str) -> bool:
    """Whether a Holding may back an edict, or with no `outcome`, a defence (N3.3, N6.4)."""
    return holding in rules.edicts.holdings or (holding == "resources" and outcome == "cities")


def bystanders_allowed(rules: Rules) -> bool:
    """Whether a seat may use Aspects that are neither its own nor its opponent's (N3.4)."""
    return rules.aspects.foreign == "any"


def why_barred(
    state: State, seat: str, pool: str, opponent: str | None, outcome: str
) -> str | None:
    """Why the ruleset keeps a pool off an edict, or with no `outcome`, off a defence."""
    if ":" in pool:
        if not bystanders_allowed(state.rules) and (
            pools.holder_of(pool) not in (seat, opponent, WORLD)
        ):
            return f"{pools.named(pool)} is neither your own Aspect nor your opponent’s."
    elif pool in state.holdings and not holding_allowed(state.rules, pool, outcome):
        return f"{pools.label(pool)} cannot be allocated under these rules."
    return None


def usable(
    state: State, seat: str, opponent: str | None, outcome: str = "", *, bystanders: bool = True
) -> Points:
    """The size of each pool that the rules let the seat draw on: its own, then others' Aspects.

    Without `bystanders`, the only rival that counts is the opponent.
    """
    rules, country, held = state.rules, state.countries[seat], {}
    for stat in rules.setup.stats:
        if points := country.stats[stat]:
            held[stat] = points
    for holding in state.holdings:
        if (points := pools.own_size(country, holding)) and holding_allowed(
            rules, holding, outcome
        ):
            held[holding] = points
    holders = [seat]
    if bystanders and bystanders_allowed(rules):
        holders += state.rivals(seat)
    elif opponent is not None and opponent in state.countries:
        holders.append(opponent)
    if state.world:
        holders.append(WORLD)
    for holder in holders:
        for name, points in state.aspects_of(holder).items():
            held[f"{holder}:{name}"] = points
    return held


def take(free: Points, pool: str, count: int) -> None:
    """Take points out of those that are free, as far as they go."""
    if (left := free.get(pool, 0) - count) > 0:
        free[pool] = left
    elif pool in free:
        del free[pool]


def deduct(free: Points, points: Points) -> None:
    """The same, for each of these pools."""
    for pool, count in points.items():
        take(free, pool, count)


def free_points(
    state: State,
    seat: str,
    target: str | None,
    outcome: str,
    spent: Points,
    *,
    bystanders: bool = True,
) -> Points:
    """What an edict may draw on, once the seat's other edicts have `spent` their share (N3.3)."""
    free = usable(state, seat, target, outcome, bystanders=bystanders)
    deduct(free, spent)
    return free


def pledgeable(state: State, seat: str, spent: Points) -> Points:
    """What a pledge may draw on, once the seat's edicts and pledges have `spent` theirs (N15.1)."""
    free = free_points(state, seat, None, "", spent, bystanders=False)
    return {pool: count for pool, count in free.items() if ":" not in pool}


def most_points(rules: Rules, available: int = NO_LIMIT) -> int:
    """How many of so many available points one edict or defence may have (N3.3)."""
    limit = rules.edicts.max_points
    return limit if 0 < limit < available else available


def affordable(state: State, free: Points, price: Price) -> bool:
    """Whether some of these points can pay the price, within the limit for one edict."""
    most = most_points(state.rules)
    within = most == NO_LIMIT or burning.total(price) <= most
    return bool(free) and within and not burning.lacking(free, price)


def check_points(
    state: State,
    seat: str,
    points: Points,
    burn: list[str],
    opponent: str | None,
    outcome: str = "",
    *,
    optional: bool = False,
) -> None:
    """Refuse points that no edict or defence of the seat's may have (N3.2 to N3.5)."""
    if not points and not optional:
        raise IllegalMove("It needs at least one point behind it.")
    for pool in points:
        pools.check_pool(state, seat, pool)
        if reason := why_barred(state, seat, pool, opponent, outcome):
            raise IllegalMove(reason)
    if (most := most_points(state.rules)) != NO_LIMIT and sum(points.values()) > most:
        raise IllegalMove(f"It may have at most {most} points, not {sum(points.values())}.")
    for pool in dict.fromkeys(burn) if burn else ():
        if burn.count(pool) > points.get(pool, 0):
            raise IllegalMove(f"It would burn more of {quote(pool)} than it allocates.")


def check_edict(state: State, seat: str, edict: Edict) -> None:
    limits = state.rules.table
    outcome = state.outcomes.get(edict.outcome)
    if outcome is None:
        advice = suggest(edict.outcome, state.outcomes)
        raise IllegalMove(f"There is no outcome {quote(edict.outcome)}. {advice}")
    pools.check_text(edict.title, limits.title_length, "An edict’s title")
    if edict.text is not UNSET:
        pools.check_text(edict.text, limits.text_length, "An edict’s text")
    if edict.target is not UNSET and state.country(edict.target) is state.countries[seat]:
        raise IllegalMove("An edict’s target must be another seat.")
    if edict.aspect is UNSET:
        if outcome.names_aspect:
            raise IllegalMove("Name the Aspect.")
    elif outcome.names_aspect:
        pools.check_aspect_name(state, edict.aspect)
    else:
        raise IllegalMove(f"The outcome {quote(edict.outcome)} takes no 'aspect'.")
    if edict.changes is not UNSET and not outcomes.is_custom(state.rules, edict.outcome):
        raise IllegalMove(f"The outcome {quote(edict.outcome)} takes no 'changes'.")
    if edict.world is not UNSET:
        _check_world(state, edict)
    if outcome.check is not None:
        outcome.check(state, seat, edict)
    check_points(state, seat, edict.points, edict.burn or [], edict.target or None, edict.outcome)
    price = outcomes.price(state, edict)
    if short := burning.lacking(edict.points, price):
        raise IllegalMove(f"Its price is {outcomes.in_words(price)}; it is {short} short.")


def _check_world(state: State, edict: Edict) -> None:
    """N16.2"""
    if not state.rules.aspects.world:
        raise IllegalMove("The world holds no Aspects under these rules.")
    if not edict.world or not state.outcomes[edict.outcome].names_aspect:
        raise IllegalMove("'world' can only be true, on an edict to create or increase an Aspect.")
    if edict.target is not UNSET:
        raise IllegalMove("An edict on one of the world’s Aspects has no target.")


def check_pledges(state: State, seat: str, pledges: list[Pledge]) -> None:
    """N15.1"""
    if not (most := state.rules.edicts.pledges):
        raise IllegalMove("These rules have no pledges.")
    if len(pledges) > most:
        raise IllegalMove(f"You may make at most {counted(most, 'pledge')} a month.")
    friends: list[str] = []
    for pledge in pledges:
        name = state.country(pledge.to).name
        if pledge.to == seat:
            raise IllegalMove("A pledge must be to another seat.")
        if pledge.to in friends:
            raise IllegalMove(f"You may make only one pledge to {name}.")
        friends.append(pledge.to)
        if any(":" in pool for pool in pledge.points):
            raise IllegalMove("An Aspect cannot be pledged.")
        check_points(state, seat, pledge.points, [], None)


def check_declare(state: State, move: Declare) -> None:
    if income := state.countries[move.by].income:
        raise IllegalMove(f"Place your {counted(income, 'point')} of income first.")
    if len(move.edicts) > (most := state.rules.edicts.per_month):
        raise IllegalMove(f"You may declare at most {counted(most, 'edict')} a month.")
    for edict in move.edicts:
        check_edict(state, move.by, edict)
    if move.pledges is not UNSET:
        check_pledges(state, move.by, move.pledges)
    for pool, count in allocated(move.edicts, move.pledges or ()).items():
        if count > (held := pools.size(state, move.by, pool)):
            raise IllegalMove(f"You allocate {pools.points_of(pool, count)}, but it holds {held}.")


def first_marker(state: State) -> int:
    """The index of the seat that reveals first this month (N4.1)."""
    return (state.month - 1) % len(state.seats)


def declare(state: State, move: Declare) -> None:
    if move.by in state.edicts:
        # Nobody else may learn even that the cards were rewritten (N11.1).
        state.events.append(Event("resealed", "N3.6", move.by, {}, only=[move.by, GM]))
    else:
        state.tell("sealed", "N3.1", move.by)
    state.edicts[move.by] = tuple(move.edicts)
    if move.pledges or move.by in state.pledges:
        every = state.pledges | {move.by: tuple(move.pledges or ())}
        state.pledges = {seat: made for seat, made in every.items() if made}
    country = state.countries[move.by]
    country.shifts = country.free_aspects = 0
    if len(state.edicts) == len(state.seats):
        state.phase = "resolve"
        state.marker = first_marker(state)
        counts = {seat: len(state.edicts[seat]) for seat in state.seats}
        state.tell("all_sealed", "N3.1", None, counts=counts)
        state.add_fact("pledging", state.rules.edicts.pledges > 0)
