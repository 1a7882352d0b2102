"""Chapter 14: edicts of your own design."""

from collections.abc import Sequence

from crownlands.core.errors import IllegalMove
from crownlands.core.prose import counted
from crownlands.core.shapes import quote, suggest
from crownlands.games.nanoregent.engine import pools
from crownlands.games.nanoregent.engine.burning import Price, PricePart
from crownlands.games.nanoregent.engine.moves import Edict, EdictChange
from crownlands.games.nanoregent.engine.ruleset import Rules
from crownlands.games.nanoregent.engine.state import Change, Points, State


def changeable(state: State, country: str) -> list[str]:
    """The pools of a country that an edict may change (N14.2)."""
    holdings = [holding for holding in state.holdings if holding != "cities"]
    return [*state.rules.setup.stats, *holdings, *pools.aspect_pools(state, country)]


def why_not(
    state: State, target: str | None, earlier: Sequence[EdictChange], change: EdictChange
) -> str | None:
    """Why a change to a changeable pool cannot follow these in one edict (N14.2)."""
    pool, holding = change.pool, change.pool in state.holdings
    for other in earlier:
        if other.pool == pool and other.country == change.country:
            return f"It changes the same country’s {pools.named(pool)} twice."
        if other.pool == pool and holding and other.amount == change.amount == 1:
            return f"It cannot raise {pools.label(pool)} for both countries."
    takes = holding and change.country == target and change.amount < 0
    if takes and pool not in state.rules.edicts.takes:
        return f"A rival’s {pools.label(pool)} cannot be lowered under these rules."
    return None


def is_sacrifice(change: EdictChange, target: str | None) -> bool:
    """Whether it lowers one of the declarer's own Stats or Holdings (N14.3)."""
    return change.amount < 0 and change.country != target and ":" not in change.pool


def sacrifices(edict: Edict) -> Points:
    """The points that the edict takes up without allocating them (N14.4)."""
    return given_up(edict.changes or [], edict.target or None)


def given_up(changes: Sequence[EdictChange], target: str | None) -> Points:
    """The same, of an edict that is still being written."""
    return {change.pool: 1 for change in changes if is_sacrifice(change, target)}


def price_of(rules: Rules, change: EdictChange, target: str | None) -> int:
    """What one change adds to an edict's price. A sacrifice takes from it (N14.3)."""
    prices, pool = rules.price, change.pool
    if ":" in pool:
        return prices.increase
    each = {"territory": prices.territory, "resources": prices.resources}.get(pool, prices.stat)
    return -each if is_sacrifice(change, target) else each


def price(rules: Rules, changes: Sequence[EdictChange], target: str | None) -> Price:
    """The sum of its changes' prices, but at least 1 (N14.3)."""
    return [PricePart(max(1, sum([price_of(rules, change, target) for change in changes])))]


def check(state: State, seat: str, edict: Edict) -> None:
    changes, target = edict.changes or [], edict.target or None
    most = state.rules.edicts.changes
    if not 1 <= len(changes) <= most:
        allowed = "one change" if most == 1 else f"from 1 to {counted(most, 'change')}"
        raise IllegalMove(f"An edict of your own design has {allowed}, not {len(changes)}.")
    for index, change in enumerate(changes):
        country = state.country(change.country)
        if change.country not in (seat, target):
            raise IllegalMove(f"To change {country.name}, make it the edict’s target.")
        if change.pool not in (known := changeable(state, change.country)):
            raise IllegalMove(
                f"There is no pool {quote(change.pool)} that an edict can change in {country.name}."
                f" {suggest(change.pool, known)}"
            )
        if reason := why_not(state, target, changes[:index], change):
            raise IllegalMove(reason)


def lapse(state: State, seat: str, edict: Edict) -> str | None:
    """N14.5"""
    assert state.current is not None
    for change in edict.changes or []:
        if ":" in change.pool and not pools.size(state, seat, change.pool):
            return "the Aspect is gone"
    for pool in sacrifices(edict):
        if pools.size(state, seat, pool) <= state.current.points.get(pool, 0):
            return f"there is no {pools.label(pool)} left to give up"
    return None


def effect(state: State, seat: str, edict: Edict) -> list[Change]:
    """N14.6"""
    return [
        pools.change_within_limits(state, change.country, change.pool, change.amount)
        for change in edict.changes or []
    ]
