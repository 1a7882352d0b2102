"""A country's sheet: its pools, and where their points are."""

from collections.abc import Sequence

from crownlands.core.prose import counted
from crownlands.games.nanoregent.engine import ending, pools
from crownlands.games.nanoregent.engine.state import Points, State

Claims = Sequence[tuple[str, Points]]
"""Points that are spoken for, each after the numeral of its card, if it has one."""
PLEDGED = "P"
"""What marks a pledge's points, in place of a numeral."""


class SheetRow:
    """One pool on a country's sheet, with the points that these claims take from it."""

    def __init__(self, state: State, seat: str, pool: str, claims: Claims) -> None:
        country = state.countries[seat]
        self.pool = pool
        self.points = self.free = pools.size(state, seat, pool)
        self.placed: list[tuple[str, int]] = []
        """The points that are not free, as (their card's numeral, how many)."""
        for numeral, points in (("", country.used), *claims):
            if taken := min(self.free, points.get(pool, 0)):
                self.placed.append((numeral, taken))
                self.free -= taken
        self.locked = ":" in pool and pools.label(pool) in country.imposed
        pays = pool == "cities" and state.phase != "over"
        self.note = _next_pay(country.cities) if pays else "Imposed by a rival" * self.locked


class CountrySheet:
    """A country's pools by kind, with its score."""

    def __init__(self, state: State, seat: str, claims: Claims = ()) -> None:
        country = state.countries[seat]
        self.seat, self.score = seat, ending.score(state.rules, country)
        self.pledged = any(numeral == PLEDGED for numeral, _ in claims)
        self.score_terms = ending.score_terms(state.rules, country)
        self.stats, self.holdings, self.aspects = (
            [SheetRow(state, seat, pool, claims) for pool in kind]
            for kind in (country.stats, state.holdings, pools.aspect_pools(state, seat))
        )


def _next_pay(countdowns: list[int]) -> str:
    if not countdowns:
        return ""
    paying, months = countdowns.count(countdowns[0]), countdowns[0]
    when = {1: "this month", 2: "next month"}.get(months, f"in {counted(months - 1, 'month')}")
    verb = "pays" if paying == 1 else "pay"
    return f"{verb.capitalize()} {when}" if paying == len(countdowns) else f"{paying} {verb} {when}"
