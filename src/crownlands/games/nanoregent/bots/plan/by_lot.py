"""Drawing a move by lot, with only a few points at stake."""

from collections.abc import Sequence
from random import Random
from typing import Final, TypeVar, final

from msgspec import UNSET

from crownlands.core.moves import as_dict
from crownlands.core.shapes import Json
from crownlands.core.support import lots
from crownlands.games.nanoregent.bots.plan import contests, pledging, usable
from crownlands.games.nanoregent.bots.text import naming
from crownlands.games.nanoregent.bots.turn import Turn
from crownlands.games.nanoregent.engine import burning, choices, custom, declaring
from crownlands.games.nanoregent.engine.burning import Price
from crownlands.games.nanoregent.engine.change_choices import Design
from crownlands.games.nanoregent.engine.moves import Allow, Claim, Edict, Oppose, Pledge, Reveal
from crownlands.games.nanoregent.engine.outcomes import is_custom, room_for_city
from crownlands.games.nanoregent.engine.state import WORLD, Points, State
from crownlands.games.nanoregent.presentation import allocator

T = TypeVar("T")

SELFISHNESS: Final = 0.7
"""The chance of claiming an Aspect for itself and not a rival."""
HOSTILITY: Final = 0.3
"""The chance that an edict has a target."""
WORLDLINESS: Final = 0.3
"""The chance that an Aspect which it creates or increases is the world's."""
GENEROSITY: Final = 0.3
"""The chance of making a pledge."""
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
        hand = naming.titled(state, seat, hand, rng)
        return as_dict(pledging.declaration(seat, hand, _pledges(state, seat, hand, rng)))
    if verb == "oppose":
        if contests.is_gift(state):
            return as_dict(Allow(seat))
        free = _loose(state, usable.for_defence(state, seat))
        points = _points(state, free, burning.defence_price(state.rules), rng)
        if call := list(contests.aid_on_offer(state, seat)):
            return as_dict(Oppose(seat, points or {}, call=call))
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


def _pledges(state: State, seat: str, hand: list[Edict], rng: Random) -> list[Pledge]:
    if not state.rules.edicts.pledges or rng.random() >= GENEROSITY:
        return []
    friend, size = lots.choice(rng, state.rivals(seat)), lots.between(rng, 1, MOST_POINTS)
    pledge = pledging.written(state, seat, friend, size, hand, [])
    return [pledge] if pledge else []


def _designed(
    state: State, seat: str, target: str | None, outcome: str, spent: Points, rng: Random
) -> Edict | None:
    design = Design(state, seat, target, spent)
    design.compose("", _Picker(rng).pick)
    taken = spent.copy()
    declaring.count_in(taken, custom.given_up(design.changes, target))
    free = _loose(state, usable.for_edict(state, seat, target, outcome, taken))
    points = _points(state, free, design.price(), rng) if design.changes else None
    return Edict("", points, outcome, target or UNSET, changes=design.changes) if points else None


def _for_the_world(state: State, seat: str, outcome: str, points: Points, rng: Random) -> Edict:
    if outcome == "create":
        aspect = naming.new_aspect(state, seat, WORLD, rng)
    else:
        aspect = lots.choice(rng, list(state.world))
    return Edict("", points, outcome, aspect=aspect, world=True)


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
        if is_custom(state.rules, outcome):
            if edict := _designed(state, seat, target, outcome, spent, rng):
                return edict
            continue
        free = usual
        if outcome == "cities":
            free = _loose(state, usable.for_edict(state, seat, target, outcome, spent), "resources")
        if points := _points(state, free, state.outcomes[outcome].price, rng):
            if state.rules.aspects.world and not target:
                possible = outcome == "create" or (outcome == "increase" and state.world)
                if possible and rng.random() < WORLDLINESS:
                    return _for_the_world(state, seat, outcome, points, rng)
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
