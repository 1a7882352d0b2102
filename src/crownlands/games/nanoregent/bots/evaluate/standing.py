"""Each seat's chance of winning, from public facts."""

from math import exp

from crownlands.games.nanoregent.engine import NanoRegent, ending

HORIZON = 8
"""Months taken to be left in a game with no last month."""
POINT = 0.22
"""What a point of a Stat or an Aspect adds to a country's prospects, besides its score."""
INCOME = 0.35
"""What a point of the income still to come adds."""
SPREAD, DOUBT = 1.6, 0.25
"""A lead of SPREAD × (months left) ** DOUBT makes a seat e times as likely to win as another."""


def standing(engine: NanoRegent) -> dict[str, float]:
    """The chances sum to 1, and are the result itself once the game is over."""
    state = engine.court
    if state.phase in ("setup", "over"):
        sharers = state.winners or state.seats
        return {seat: (seat in sharers) / len(sharers) for seat in state.seats}
    rules = state.rules
    months = state.last_month - state.month + 1 if state.last_month else HORIZON
    prospects = {}
    for seat, country in state.countries.items():
        points = sum(country.stats.values()) + country.income + sum(country.aspects.values())
        income = len(country.cities) * rules.renew.income * months / rules.renew.interval
        score = ending.score(rules, country) / (rules.score.stat or 1)
        prospects[seat] = score + INCOME * income + POINT * points
    best, spread = max(prospects.values()), SPREAD * months**DOUBT
    odds = {seat: exp((prospect - best) / spread) for seat, prospect in prospects.items()}
    total = sum(odds.values())
    return {seat: share / total for seat, share in odds.items()}
