"""What comes before declaring: founding a country, income, free Aspects and the shift."""

from random import Random

from crownlands.core.moves import Move
from crownlands.core.shapes import Json
from crownlands.core.support import lots
from crownlands.games.nanoregent.bots.evaluate.evaluator import Evaluator
from crownlands.games.nanoregent.bots.evaluate.model import rule_model
from crownlands.games.nanoregent.bots.style import Style
from crownlands.games.nanoregent.bots.text import naming
from crownlands.games.nanoregent.engine.moves import Claim, Renew, Shift
from crownlands.games.nanoregent.engine.state import State


def found(state: State, seat: str, rng: Random) -> Json:
    """A ready-made country with as many Cities as it can hold, since nothing else earns."""
    cities, odd = divmod(state.rules.setup.holding_points, 2)
    holdings = {"territory": cities + odd, "cities": cities, "resources": 0}
    return naming.setup(state, seat, rng) | {"holdings": holdings}


def next_chore(state: State, seat: str, style: Style, rng: Random) -> Move | None:
    """The next of those moves that is due this month, if any is."""
    country = state.countries[seat]
    if country.income:
        # Favouring what is already strong keeps a country's character.
        weights = [points + 1 for points in country.stats.values()]
        return Renew(seat, rng.choices(list(country.stats), weights, k=country.income))
    if country.free_aspects:
        return Claim(seat, naming.new_aspect(state, seat, seat, rng))
    return _shift(state, seat, style, rng) if country.shifts else None


def _shift(state: State, seat: str, style: Style, rng: Random) -> Move | None:
    """Shift an Aspect point to a Stat, which scores and which no rival can burn."""
    own = state.countries[seat].own_aspects()
    if not own or not rule_model(state.rules).shift_pays:
        return None
    source = max(own, key=own.__getitem__)
    # Its last point is the seed from which an Aspect grows again.
    if len(own) == own[source] == 1 and Evaluator(state, seat, style).keeps_seed:
        return None
    return Shift(seat, f"{seat}:{source}", lots.choice(rng, state.rules.setup.stats))
