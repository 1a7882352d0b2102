"""The `random` bot: aimless, but no more reckless than a newcomer."""

# Not compiled: menus read a bot's docstring, and anyone may subclass it.

from collections.abc import Sequence
from random import Random
from typing import TypeVar

from msgspec import UNSET

from crownlands.core.match import Seen
from crownlands.core.moves import as_dict
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.bots.base import BaseBot
from crownlands.games.nanoregent.bots.plan import usable
from crownlands.games.nanoregent.bots.text import naming
from crownlands.games.nanoregent.engine import burning, declaring
from crownlands.games.nanoregent.engine.burning import Price
from crownlands.games.nanoregent.engine.moves import Allow, Claim, Declare, Edict, Oppose
from crownlands.games.nanoregent.engine.outcomes import room_for_city
from crownlands.games.nanoregent.engine.ruleset import HOLDINGS
from crownlands.games.nanoregent.engine.state import Points, State
from crownlands.games.nanoregent.presentation import allocator

T = TypeVar("T")

KEENNESS = 0.7
"""The chance of writing each edict, and of claiming an Aspect for itself and not a rival."""
HOSTILITY = 0.3
"""The chance that an edict has a target."""
MOST_POINTS = 5

_AWAITED_FOR = ("renew", "declare", "shift", "reveal", "oppose", "allow", "press", "withdraw")


class CasualBot(BaseBot):
    """Makes legal moves by lot, and stakes only a few points on each."""

    keenness = KEENNESS

    def decide(self, seen: Seen, state: State, rng: Random) -> Json:
        seat = seen.seat
        if state.phase == "setup":
            return naming.setup(state, seat, rng)
        if state.countries[seat].free_aspects and state.phase == "declare":
            holder = seat if rng.random() < KEENNESS else rng.choice(_rivals(state, seat))
            return as_dict(Claim(seat, naming.new_aspect(state, seat, holder, rng), holder))
        verb = rng.choice([verb for verb in seen.ask().options if verb in _AWAITED_FOR])
        if verb == "declare":
            hand = _hand(state, seat, self.keenness, rng)
            return as_dict(Declare(seat, naming.titled(state, seat, hand, rng)))
        if verb == "oppose":
            free = usable.for_defence(state, seat)
            points = _points(state, free, burning.defence_price(state.rules), rng)
            return as_dict(Oppose(seat, points) if points else Allow(seat))

        # Cards and defences are drawn above, as `compose` has no titles and would use any Aspect.
        def pick(field: str, options: Sequence[T], /) -> T:
            return options[options.index(verb)] if field == "do" else rng.choice(options)

        return seen.compose(pick)


def _rivals(state: State, seat: str) -> list[str]:
    return [rival for rival in state.seats if rival != seat]


def _hand(state: State, seat: str, keenness: float, rng: Random) -> list[Edict]:
    hand: list[Edict] = []
    for _ in range(state.rules.edicts.per_month):
        if rng.random() < keenness and (edict := _edict(state, seat, hand, rng)):
            hand.append(edict)
    return hand


def _edict(state: State, seat: str, hand: list[Edict], rng: Random) -> Edict | None:
    target = rng.choice(_rivals(state, seat)) if rng.random() < HOSTILITY else None
    country, holder = state.countries[seat], target or seat
    held = [name for name in state.countries[holder].aspects if name not in country.imposed]
    futile = {"increase": not held, "cities": target or not room_for_city(country)}
    outcomes = [outcome for outcome in state.outcomes if not futile.get(outcome)]
    for outcome in rng.sample(outcomes, len(outcomes)):
        free = usable.for_edict(state, seat, target, outcome, declaring.allocated(hand))
        if points := _points(state, free, state.outcomes[outcome].price, rng, outcome):
            aspect = None
            if outcome == "create":
                aspect = naming.new_aspect(state, seat, holder, rng)
            elif outcome == "increase":
                aspect = rng.choice(held)
            return Edict("", points, outcome, target or UNSET, aspect or UNSET)
    return None


def _points(
    state: State, free: Points, price: Price, rng: Random, outcome: str = ""
) -> Points | None:
    """A few points from anywhere but its Holdings, which nobody would stake on a whim."""
    free = {
        pool: count
        for pool, count in free.items()
        if pool not in HOLDINGS or (pool, outcome) == ("resources", "cities")
    }
    order = rng.sample(list(free), len(free))
    paid = allocator.payment(state, order, free, price)
    return paid and allocator.padded(state, paid, order, free, rng.randint(2, MOST_POINTS))
