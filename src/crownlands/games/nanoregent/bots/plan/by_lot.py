"""Drawing a move by lot, with only a few points at stake."""

from collections.abc import Sequence
from random import Random
from typing import Final, TypeVar, final

from msgspec import UNSET

from crownlands.core.moves import as_dict
from crownlands.core.shapes import Json
from crownlands.core.support import lots
from crownlands.games.nanoregent.bots.plan import usable
from crownlands.games.nanoregent.bots.text import naming
from crownlands.games.nanoregent.bots.turn import Turn
from crownlands.games.nanoregent.engine import burning, choices, declaring
from crownlands.games.nanoregent.engine.burning import Price
from crownlands.games.nanoregent.engine.moves import Allow, Claim, Declare, Edict, Oppose, Reveal
from crownlands.games.nanoregent.engine.outcomes import room_for_city
from crownlands.games.nanoregent.engine.state import Points, State
from crownlands.games.nanoregent.presentation import allocator

T = TypeVar("T")

SELFISHNESS: Final = 0.7
"""The chance of claiming an Aspect for itself and not a rival."""
HOSTILITY: Final = 0.3
"""The chance that an edict has a target."""
MOST_POINTS: Final = 5


def move(turn: Turn, keenness: float) -> Json:
    """The move for which the seat is awaited. `keenness` is the chance of writing each edict."""
    state, seat = turn.state, turn.seat
    if state.phase == "setup":
        return naming.setup(state, seat, turn.rng)
    if state.countries[seat].free_aspects and state.phase == "declare":
        rng = turn.rng
        holder = seat if rng.random() < SELFISHNESS else lots.choice(rng, state.rivals(seat))
        return as_dict(Claim(seat, naming.new_aspect(state, seat, holder, rng), holder))
    verbs = choices.main_verbs(state, seat)
    if verbs == ["allow"] or (verbs == ["reveal"] and len(state.edicts[seat]) == 1):
        return as_dict(Allow(seat) if state.current else Reveal(seat, 0))
    rng = turn.rng
    verb = lots.choice(rng, verbs)
    # `compose` has no titles for cards, and would use any Aspect for them and for defences.
    if verb == "declare":
        hand = _hand(state, seat, keenness, rng)
        return as_dict(Declare(seat, naming.titled(state, seat, hand, rng)))
    if verb == "oppose":
        free = _loose(state, usable.for_defence(state, seat))
        points = _points(state, free, burning.defence_price(state.rules), rng)
        return as_dict(Oppose(seat, points) if points else Allow(seat))
    return {"by": seat, "do": verb, **choices.fields(state, seat, verb, _Picker(rng).pick)}


@final
class _Picker:
    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def pick(self, field: str, options: Sequence[T], /) -> T:
        return options[lots.below(self._rng, len(options))]


def _hand(state: State, seat: str, keenness: float, rng: Random) -> list[Edict]:
    hand: list[Edict] = []
    for _ in range(state.rules.edicts.per_month):
        if rng.random() < keenness and (edict := _edict(state, seat, hand, rng)):
            hand.append(edict)
    return hand


def _edict(state: State, seat: str, hand: list[Edict], rng: Random) -> Edict | None:
    target = lots.choice(rng, state.rivals(seat)) if rng.random() < HOSTILITY else None
    country, holder = state.countries[seat], target or seat
    imposed = set(country.imposed)
    held = [name for name in state.countries[holder].aspects if name not in imposed]
    outcomes, spent = list(state.outcomes), declaring.allocated(hand)
    if not held:
        outcomes.remove("increase")
    if target or not room_for_city(country):
        outcomes.remove("cities")
    usual = _loose(state, usable.for_edict(state, seat, target, "", spent))
    for outcome in lots.shuffled(rng, outcomes):
        free = usual
        if outcome == "cities":
            free = _loose(state, usable.for_edict(state, seat, target, outcome, spent), "resources")
        if points := _points(state, free, state.outcomes[outcome].price, rng):
            aspect = None
            if outcome == "create":
                aspect = naming.new_aspect(state, seat, holder, rng)
            elif outcome == "increase":
                aspect = lots.choice(rng, held)
            return Edict("", points, outcome, target or UNSET, aspect or UNSET)
    return None


def _loose(state: State, free: Points, needed: str = "") -> Points:
    """Take out the Holdings, which nobody would stake on a whim, but for one that is `needed`."""
    for holding in state.holdings:
        if holding != needed and holding in free:
            del free[holding]
    return free


def _points(state: State, free: Points, price: Price, rng: Random) -> Points | None:
    """A few of the free points, if they can pay the price."""
    order = lots.shuffled(rng, list(free))
    paid = allocator.payment(state, order, free, price)
    return paid and allocator.padded(state, paid, order, free, lots.between(rng, 2, MOST_POINTS))
