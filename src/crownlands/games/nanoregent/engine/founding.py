"""Chapter 2: setup."""

from collections.abc import Collection, Mapping

from msgspec import UNSET

from crownlands.core.errors import IllegalMove
from crownlands.core.shapes import quote, suggest
from crownlands.games.nanoregent.engine import pools
from crownlands.games.nanoregent.engine.moves import SetUp
from crownlands.games.nanoregent.engine.state import Country, State


def check_setup(state: State, move: SetUp) -> None:
    rules = state.rules.setup
    if move.by in state.countries:
        raise IllegalMove("You already have a country.")
    if move.name is not UNSET:
        pools.check_text(move.name, state.rules.table.name_length, "A country’s name")
    _check_spread(move.stats, rules.stats, rules.stat_points, "Stat")
    if (move.holdings is UNSET) == bool(state.holdings):
        raise IllegalMove(
            "A setup needs 'holdings'." if state.holdings else "There are no Holdings."
        )
    if move.holdings is not UNSET:
        _check_spread(move.holdings, state.holdings, rules.holding_points, "Holding")
        if move.holdings.get("cities", 0) > move.holdings.get("territory", 0):
            raise IllegalMove("A country can have no more Cities than Territory.")
    for name, points in move.aspects.items():
        pools.check_aspect_name(state, name)
        if points > rules.aspect_max:
            raise IllegalMove(f"An Aspect starts with at most {rules.aspect_max} points.")
    _check_spread(move.aspects, move.aspects, rules.aspect_points, "Aspect")


def _check_spread(points: Mapping[str, int], known: Collection[str], total: int, what: str) -> None:
    for name in points:
        if name not in known:
            raise IllegalMove(f"There is no {what} {quote(name)}. {suggest(name, known)}")
    if (spread := sum(points.values())) != total:
        raise IllegalMove(f"Spread exactly {total} points over {what}s; you have spread {spread}.")


def set_up(state: State, move: SetUp) -> None:
    stats = {stat: move.stats.get(stat, 0) for stat in state.rules.setup.stats}
    state.countries[move.by] = Country(move.name or move.by, stats, aspects=dict(move.aspects))
    state.countries = {
        seat: state.countries[seat] for seat in state.seats if seat in state.countries
    }
    for holding, points in (move.holdings or {}).items():
        pools.add(state, move.by, holding, points)
    state.tell("founded", "N2.1", move.by, aspects=list(move.aspects))
