"""Chapters 1 and 7: pools, text, limits and losses."""

import re
from bisect import insort
from collections.abc import Collection
from itertools import count
from typing import Final

from crownlands.core.errors import IllegalMove
from crownlands.core.prose import counted, title
from crownlands.core.shapes import quote, suggest
from crownlands.games.nanoregent.engine.moves import Adjust
from crownlands.games.nanoregent.engine.ruleset import NO_LIMIT, Rules
from crownlands.games.nanoregent.engine.state import WORLD, Change, Country, Points, State

_PLAIN_ASPECTS: Final = ("Proud", "Devout", "Restless", "Learned", "Wary", "Bold")
_SURROGATE: Final = re.compile(r"[\ud800-\udfff]")


def check_text(text: str, most: int, what: str) -> None:
    """Refuse free text that is blank, too long or not Unicode (N1.5)."""
    if not text.strip():
        raise IllegalMove(f"{what} cannot be blank.")
    if len(text) > most:
        raise IllegalMove(f"{what} has {len(text)} characters; the limit is {most}.")
    if not text.isascii() and _SURROGATE.search(text):
        raise IllegalMove(f"{what} is not valid Unicode.")


def check_aspect_name(state: State, name: str) -> None:
    check_text(name, state.rules.table.name_length, "An Aspect’s name")


def unused_name(taken: Collection[str]) -> str:
    """A plain name for a new Aspect."""
    for name in _PLAIN_ASPECTS:
        if name not in taken:
            return name
    return next(f"Aspect {number}" for number in count(1) if f"Aspect {number}" not in taken)


def holder_of(pool: str) -> str | None:
    """The seat that holds an Aspect, or `WORLD`; None for a Stat or a Holding (N1.4)."""
    return pool.partition(":")[0] if ":" in pool else None


def is_foreign(pool: str, seat: str) -> bool:
    """Whether the pool is another seat's Aspect."""
    return ":" in pool and not is_worlds(pool) and holder_of(pool) != seat


def is_worlds(pool: str) -> bool:
    """Whether the pool is one of the world's Aspects (N16.1)."""
    return pool.startswith(":")


def label(pool: str) -> str:
    """A pool's name as players read it, without its holder."""
    return pool.partition(":")[2] or title(pool)


def named(pool: str) -> str:
    """A pool as a refusal names it. An Aspect may be any phrase, so it is quoted."""
    return f"“{label(pool)}”" if ":" in pool else label(pool)


def points_of(pool: str, number: int) -> str:
    """So many of a pool, likewise."""
    return (
        f"{counted(number, 'point')} of {named(pool)}" if ":" in pool else f"{number} {label(pool)}"
    )


def aspect_pools(state: State, holder: str) -> list[str]:
    return [f"{holder}:{name}" for name in state.aspects_of(holder)]


def every_pool(state: State, seat: str) -> list[str]:
    """The seat's own pools, then its rivals' Aspects and the world's."""
    holders = [seat, *state.rivals(seat), WORLD]
    aspects = [pool for holder in holders for pool in aspect_pools(state, holder)]
    return [*state.rules.setup.stats, *state.holdings, *aspects]


def size(state: State, seat: str, pool: str) -> int:
    """What the pool holds now, as the seat names it. An Aspect that is gone holds nothing."""
    if ":" not in pool:
        return own_size(state.countries[seat], pool)
    holder, _, name = pool.partition(":")
    return state.aspects_of(holder).get(name, 0) if holder in state.countries or not holder else 0


def own_size(country: Country, pool: str) -> int:
    """What one of the country's Stats or Holdings holds."""
    if pool == "territory":
        return country.territory
    if pool == "resources":
        return country.resources
    return len(country.cities) if pool == "cities" else country.stats[pool]


def cut(state: State, seat: str, points: Points) -> Points:
    """What is left of sealed points, by what the pools now hold and the seat has used (N4.2)."""
    used, left = state.countries[seat].used, {}
    for pool, sealed in points.items():
        if (free := size(state, seat, pool) - used.get(pool, 0)) > 0:
            left[pool] = min(sealed, free)
    return left


def check_pool(state: State, seat: str, pool: str) -> None:
    if pool in state.countries[seat].stats or pool in state.holdings:
        return
    if ":" not in pool or not size(state, seat, pool):
        advice = suggest(pool, list(every_pool(state, seat)))
        raise IllegalMove(f"There is no pool {quote(pool)}. {advice}")


def ceiling(rules: Rules) -> int:
    """The most points that a gain can bring an Aspect to (N7.1)."""
    return rules.aspects.max or NO_LIMIT


def is_full(state: State, seat: str, pool: str) -> bool:
    """Whether the pool is an Aspect that can rise no further (N7.1)."""
    return ":" in pool and size(state, seat, pool) >= ceiling(state.rules)


def gain(rules: Rules, held: int, amount: int) -> int:
    """How much of a gain an Aspect keeps, if it holds so many points (N7.1)."""
    return max(0, min(amount, ceiling(rules) - held))


def new_countdown(rules: Rules, *, resolving: bool) -> int:
    """The months until a new City first pays. One that is built does not count its own (N8.1)."""
    return rules.renew.interval + resolving


def add(state: State, seat: str, pool: str, amount: int) -> int:
    """Add to a pool or take from it. Gives by how much it changed."""
    if ":" in pool:
        holder, _, name = pool.partition(":")
        if not holder:
            state.world = state.world.copy()
        aspects = state.aspects_of(holder)
        held = aspects.get(name, 0)
        if amount > 0:
            amount = gain(state.rules, held, amount)
        aspects[name] = held + amount
        return amount
    country = state.countries[seat]
    if pool == "territory":
        country.territory += amount
    elif pool == "resources":
        country.resources += amount
    elif pool != "cities":
        country.stats[pool] += amount
    elif amount < 0:
        del country.cities[amount:]
    else:
        for _ in range(amount):
            insort(country.cities, new_countdown(state.rules, resolving=state.phase == "resolve"))
    return amount


def change(state: State, seat: str, pool: str, amount: int) -> Change:
    """The same, for an outcome, which must say what it did."""
    holder = holder_of(pool)
    return Change(seat if holder is None else holder, pool, add(state, seat, pool, amount))


def change_within_limits(state: State, seat: str, pool: str, amount: int) -> Change:
    """The same, where a loss stops at an empty pool (N14.6, N17.3)."""
    return change(state, seat, pool, max(amount, -size(state, seat, pool)))


def create_aspect(state: State, maker: str, holder: str, name: str) -> Change:
    """Give the holder a new Aspect, which is imposed if a rival made it (N6.5, N16.1)."""
    if holder not in (maker, WORLD) and name not in state.aspects_of(holder):
        insort(state.countries[holder].imposed, name)
    return change(state, holder, f"{holder}:{name}", state.rules.aspects.create)


def apply_limits(state: State) -> None:
    """Remove empty Aspects (N7.2), and Cities that have no Territory (N7.3)."""
    if state.world and 0 in state.world.values():
        state.world = {name: points for name, points in state.world.items() if points}
    for seat, country in state.countries.items():
        if country.aspects and 0 in country.aspects.values():
            country.aspects = {name: points for name, points in country.aspects.items() if points}
            country.imposed = [name for name in country.imposed if name in country.aspects]
        if (excess := len(country.cities) - country.territory) > 0:
            add(state, seat, "cities", -excess)
            state.tell("cities_lost", "N7.3", seat, count=excess)


def check_adjust(state: State, move: Adjust) -> None:
    """N7.5"""
    if state.current is not None:
        raise IllegalMove("Pools are adjusted only while no edict is on the table.")
    country, holder = state.country(move.country), holder_of(move.pool)
    if holder is None:
        check_pool(state, move.country, move.pool)
    elif holder != move.country:
        raise IllegalMove(f"{quote(move.pool)} is not an Aspect of {country.name}.")
    else:
        check_aspect_name(state, move.pool.partition(":")[2])
    held = size(state, move.country, move.pool)
    if move.amount < 0 and not held:
        raise IllegalMove(f"There is no point of {named(move.pool)} to take from {country.name}.")
    if move.amount > 0 and is_full(state, move.country, move.pool):
        raise IllegalMove(f"No Aspect can rise above {state.rules.aspects.max}.")


def adjust(state: State, move: Adjust) -> None:
    add(state, move.country, move.pool, move.amount)
    state.tell(
        "adjusted", "N7.5", move.by, country=move.country, pool=move.pool, amount=move.amount
    )
    apply_limits(state)
