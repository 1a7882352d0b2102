"""Chapter 9: the end."""

from crownlands.core.seats import GM
from crownlands.games.nanoregent.engine.moves import Finish
from crownlands.games.nanoregent.engine.pools import holder_of
from crownlands.games.nanoregent.engine.ruleset import Rules
from crownlands.games.nanoregent.engine.state import Country, State


def score(rules: Rules, country: Country) -> int:
    """N9.3"""
    worth = rules.score
    return (
        worth.stat * (sum(country.stats.values()) + country.income)
        + worth.territory * country.territory
        + worth.cities * len(country.cities)
        + worth.resources * country.resources
        + worth.aspect * sum(country.aspects.values())
    )


def vote(state: State, move: Finish) -> None:
    agree = move.agree is not False
    state.finish = state.finish | {move.by} if agree else state.finish - {move.by}
    state.tell("voted", "N9.1", move.by, agree=agree)


def agreed(state: State) -> bool:
    """N9.1"""
    return GM in state.finish or state.finish.issuperset(state.seats)


def remove_seat(state: State, seat: str) -> None:
    """Between two months' edicts, a country leaves with its Aspects. Its chronicle stays."""
    state.seats = tuple(other for other in state.seats if other != seat)
    del state.countries[seat]
    state.edicts.pop(seat, None)
    for country in state.countries.values():
        country.used = {p: n for p, n in country.used.items() if holder_of(p) != seat}


def finish(state: State, rule: str) -> None:
    state.phase, state.edicts = "over", {}
    if state.rules.end.scored:
        scores = {seat: score(state.rules, state.countries[seat]) for seat in state.seats}
        state.winners = tuple(seat for seat in scores if scores[seat] == max(scores.values()))
    state.tell("ended", rule, None, winners=list(state.winners))
