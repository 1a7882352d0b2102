"""What comes before declaring: founding a country, income, free Aspects and the shift."""

from random import Random

from crownlands.core.moves import Move
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.bots import naming
from crownlands.games.nanoregent.bots.judging import Judge
from crownlands.games.nanoregent.engine import choices, pools
from crownlands.games.nanoregent.engine.moves import Claim, Renew, Shift
from crownlands.games.nanoregent.engine.state import State


def found(state: State, seat: str, rng: Random) -> Json:
    """A ready-made country with as many Cities as it can hold, since nothing else earns."""
    move = naming.setup(state, seat, rng)
    if state.holdings:
        cities, odd = divmod(state.rules.setup.holding_points, 2)
        move["holdings"] = {"territory": cities + odd, "cities": cities, "resources": 0}
    return move


def next_chore(judge: Judge, rng: Random) -> Move | None:
    state, seat = judge.state, judge.seat
    country = state.countries[seat]
    if country.income:
        # Favouring what is already strong keeps a country's character.
        weights = [points + 1 for points in country.stats.values()]
        return Renew(seat, rng.choices(list(country.stats), weights, k=country.income))
    if country.free_aspects:
        return Claim(seat, naming.new_aspect(state, seat, seat, rng))
    return _shift(judge, rng) if country.shifts else None


def _shift(judge: Judge, rng: Random) -> Move | None:
    """Bank an Aspect point as a Stat, which scores and which no rival can burn."""
    state, seat = judge.state, judge.seat
    goals = choices.shifts(state, seat)
    aspects = [pool for pool in goals if pools.holder_of(pool)]
    if not aspects:
        return None
    source = max(aspects, key=lambda pool: pools.size(state, seat, pool))
    # Its last point is the seed from which an Aspect grows again.
    if judge.months and len(aspects) == pools.size(state, seat, source) == 1:
        return None
    stats = [pool for pool in goals[source] if not pools.holder_of(pool)]
    return Shift(seat, source, rng.choice(stats)) if stats else None
