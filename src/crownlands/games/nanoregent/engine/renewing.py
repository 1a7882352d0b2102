"""Chapter 8: renewal."""

from crownlands.core.errors import IllegalMove
from crownlands.core.prose import counted
from crownlands.core.shapes import quote, suggest
from crownlands.games.nanoregent.engine import events, pools
from crownlands.games.nanoregent.engine.moves import Renew, Shift
from crownlands.games.nanoregent.engine.ruleset import Rules
from crownlands.games.nanoregent.engine.state import Country, State


def paying_cities(country: Country) -> int:
    """How many of the country's Cities pay at the end of this month (N8.1)."""
    return country.cities.count(1)


def relief(rules: Rules, stat_points: int) -> int:
    """The extra income of a country whose Stats total so many points (N8.1)."""
    return int(stat_points < rules.renew.relief)


def income_terms(rules: Rules, country: Country, paying: int) -> dict[str, int]:
    """What a renewal brings a country with so many paying Cities, by its source (N8.1)."""
    return {
        "cities": paying * rules.renew.income,
        "relief": relief(rules, sum(country.stats.values())),
    }


def monthly_income(rules: Rules, cities: int = 1) -> float:
    """What so many Cities pay in an average month."""
    return cities * rules.renew.income / rules.renew.interval


def count_down(state: State) -> dict[str, int]:
    """Advance every City's countdown (N8.1). Gives how many of each seat's Cities pay."""
    paying = {}
    for seat, country in state.countries.items():
        paying[seat] = paying_cities(country)
        country.cities = [left - 1 or state.rules.renew.interval for left in country.cities]
        country.cities.sort()
    return paying


def renew_countries(state: State, paying: dict[str, int]) -> None:
    """Pay each country for its `paying` Cities, free its points and turn the month (N8.1)."""
    for seat, country in state.countries.items():
        terms = income_terms(state.rules, country, paying[seat])
        if income := sum(terms.values()):
            country.income += income
            state.tell("income", "N8.1", seat, points=income, relief=bool(terms["relief"]))
        country.shifts, country.used = state.rules.renew.shifts, {}
    state.edicts = {}
    if state.pledges:
        state.pledges = {}
    state.month += 1


def begin_month(state: State) -> None:
    """Begin a month after setup or a renewal, with its events (N17.5)."""
    state.phase = "declare"
    name_month(state)
    if state.rules.timeline:
        events.follow_timeline(state)


def name_month(state: State) -> None:
    state.tell("month", "N3.1", None, month=state.month)


def check_renew(state: State, move: Renew) -> None:
    country = state.countries[move.by]
    if not country.income:
        raise IllegalMove("You have no income to place.")
    if len(move.stats) != country.income:
        raise IllegalMove(f"Name a Stat for each of your {counted(country.income, 'point')}.")
    for stat in move.stats:
        if stat not in country.stats:
            raise IllegalMove(f"There is no Stat {quote(stat)}. {suggest(stat, country.stats)}")


def renew(state: State, move: Renew) -> None:
    country = state.countries[move.by]
    country.income = 0
    for stat in move.stats:
        country.stats[stat] += 1
    placed = {stat: count for stat in country.stats if (count := move.stats.count(stat))}
    state.tell("renewed", "N8.2", move.by, points=placed)


def shiftable(state: State, seat: str) -> list[str]:
    """The pools that may be either end of a shift (N8.3, N8.4)."""
    country = state.countries[seat]
    names = country.own_aspects() if state.rules.aspects.lock_imposed else country.aspects
    return list(country.stats) + [f"{seat}:{name}" for name in names]


def why_no_shift(state: State, seat: str, source: str, to: str) -> str | None:
    if source == to:
        return "Shift a point between two different pools."
    if not pools.size(state, seat, source):
        return f"You have no {pools.named(source)} to shift."
    if pools.is_full(state, seat, to):
        return f"No Aspect can rise above {state.rules.aspects.max}."
    if (":" in source) != (":" in to) and not state.rules.renew.cross:
        return "A point moves only from Stat to Stat, or from Aspect to Aspect."
    return None


def check_shift(state: State, move: Shift) -> None:
    if not state.countries[move.by].shifts:
        raise IllegalMove("You have no shift left this month.")
    ends = shiftable(state, move.by)
    for pool in (move.source, move.to):
        pools.check_pool(state, move.by, pool)
        if pool not in ends:
            if pools.holder_of(pool) == move.by:
                raise IllegalMove(
                    f"The Aspect {pools.named(pool)} was imposed on you, and cannot be shifted."
                )
            raise IllegalMove("Only your own Stats and Aspects can be shifted.")
    if reason := why_no_shift(state, move.by, move.source, move.to):
        raise IllegalMove(reason)


def shift(state: State, move: Shift) -> None:
    state.countries[move.by].shifts -= 1
    pools.add(state, move.by, move.source, -1)
    pools.add(state, move.by, move.to, 1)
    state.tell("shifted", "N8.3", move.by, source=move.source, to=move.to)
    pools.apply_limits(state)
