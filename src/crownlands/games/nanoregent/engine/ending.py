"""Chapter 9: the end."""

from crownlands.core.seats import GM
from crownlands.games.nanoregent.engine.moves import Finish
from crownlands.games.nanoregent.engine.ruleset import NO_LIMIT, Rules
from crownlands.games.nanoregent.engine.state import Country, State


def point_score(rules: Rules, pool: str) -> int:
    """What one point of a pool scores (N9.3)."""
    worth = rules.score
    match pool:
        case "territory":
            return worth.territory
        case "cities":
            return worth.cities
        case "resources":
            return worth.resources
    return worth.aspect if ":" in pool else worth.stat


def score_terms(rules: Rules, country: Country) -> dict[str, int]:
    """What each kind of pool adds to a country's score. Unplaced income counts as Stats (N9.3)."""
    worth = rules.score
    return {
        "stats": worth.stat * (sum(country.stats.values()) + country.income),
        "territory": worth.territory * country.territory,
        "cities": worth.cities * len(country.cities),
        "resources": worth.resources * country.resources,
        "aspects": worth.aspect * sum(country.aspects.values()),
    }


def score(rules: Rules, country: Country) -> int:
    """A country's score (N9.3)."""
    return sum(score_terms(rules, country).values())


def months_left(state: State) -> int:
    """The months still to be played, this one included, or NO_LIMIT (N9.2)."""
    return state.last_month - state.month + 1 if state.last_month else NO_LIMIT


def vote(state: State, move: Finish) -> None:
    agree = move.agree is not False
    state.finish = state.finish | {move.by} if agree else state.finish - {move.by}
    state.tell("voted", "N9.1", move.by, agree=agree)


def agreed(state: State) -> bool:
    """Whether the game master, or every seat, has voted to finish (N9.1)."""
    votes = state.finish
    return bool(votes) and (GM in votes or votes.issuperset(state.seats))


def finish(state: State, rule: str) -> None:
    state.phase, state.edicts, state.pledges = "over", {}, {}
    if state.rules.end.scored:
        scores = {seat: score(state.rules, state.countries[seat]) for seat in state.seats}
        state.winners = tuple(seat for seat in scores if scores[seat] == max(scores.values()))
    state.tell("ended", rule, None, winners=list(state.winners))
