"""A country's sheet: its pools, and where their points are."""

from collections.abc import Iterable
from typing import NamedTuple

from crownlands.core.prose import counted
from crownlands.games.nanoregent.engine import ending, pools
from crownlands.games.nanoregent.engine.state import Points, State


class SheetRow(NamedTuple):
    """One pool on a country's sheet."""

    pool: str
    points: int
    placed: list[tuple[str, int]]
    """Points that are not free, as (their card's numeral, how many). Used ones have no numeral."""
    note: str
    locked: bool


class CountrySheet(NamedTuple):
    """A country's pools by kind, with its score."""

    seat: str
    name: str
    score: int
    score_terms: dict[str, int]
    stats: list[SheetRow]
    holdings: list[SheetRow]
    aspects: list[SheetRow]


def sheet(state: State, seat: str, cards: Iterable[tuple[str, Points]] = ()) -> CountrySheet:
    """The seat's sheet, with the points of these cards, each after its numeral, marked on it."""
    country = state.countries[seat]
    claims = [("", country.used), *cards]

    def pool(name: str) -> SheetRow:
        held = left = pools.size(state, seat, name)
        placed = []
        for numeral, points in claims:
            if taken := min(left, points.get(name, 0)):
                placed.append((numeral, taken))
                left -= taken
        imposed = ":" in name and pools.label(name) in country.imposed
        pays = name == "cities" and state.phase != "over"
        note = _next_pay(country.cities) if pays else "Imposed by a rival" * imposed
        return SheetRow(name, held, placed, note, imposed)

    return CountrySheet(
        seat,
        country.name,
        ending.score(state.rules, country),
        ending.score_terms(state.rules, country),
        [pool(stat) for stat in country.stats],
        [pool(holding) for holding in state.holdings],
        [pool(aspect) for aspect in pools.aspect_pools(state, seat)],
    )


def _next_pay(countdowns: list[int]) -> str:
    if not countdowns:
        return ""
    paying, months = countdowns.count(countdowns[0]), countdowns[0]
    when = {1: "this month", 2: "next month"}.get(months, f"in {counted(months - 1, 'month')}")
    verb = "pays" if paying == 1 else "pay"
    return f"{verb.capitalize()} {when}" if paying == len(countdowns) else f"{paying} {verb} {when}"
