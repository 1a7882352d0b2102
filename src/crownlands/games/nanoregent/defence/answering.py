"""The move that defence orders give, for each question that is asked once the cards are sealed."""

from collections.abc import Callable
from typing import Any, NamedTuple

from crownlands.core.match import Seen
from crownlands.core.moves import Move, as_dict
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.bots.evaluate.evaluator import Evaluator
from crownlands.games.nanoregent.bots.plan import contests, usable
from crownlands.games.nanoregent.defence.orders import SENSIBLE, DefenceOrders
from crownlands.games.nanoregent.engine import court_of, pledges, settling
from crownlands.games.nanoregent.engine.moves import Allow, Edict, Oppose, Press, Reveal, Withdraw
from crownlands.games.nanoregent.engine.odds import odds
from crownlands.games.nanoregent.engine.state import State
from crownlands.games.nanoregent.presentation.allocation import Allocation
from crownlands.games.nanoregent.presentation.defence import Defences, has_land, is_gift


class Judgement(NamedTuple):
    """How a game decides what orders leave open. Both are given that game's own `State`."""

    evaluator: Callable[[Any, str], Evaluator]
    """Makes its `normal` bot's evaluator for a seat."""
    invades: Callable[[Any, Edict], bool]
    """Whether an edict would take from its target what must never be had for free."""


def takes_holdings(state: State, edict: Edict) -> bool:
    """Whether a success would cost the edict's target a Holding."""
    return edict.outcome in state.rules.edicts.takes or any(
        change.country == edict.target and change.amount < 0 and change.pool in state.holdings
        for change in edict.changes or ()
    )


def answer(seen: Seen, orders: DefenceOrders, judgement: Judgement) -> Json:
    """The move of the seat that is awaited while edicts are resolved."""
    return as_dict(_answer(court_of(seen.peek()), seen.seat, orders, judgement))


def _answer(state: State, seat: str, orders: DefenceOrders, judgement: Judgement) -> Move:
    current = state.current
    if current is None:
        return Reveal(seat, 0)
    if current.step == "oppose":
        return _Defender(state, seat, orders, judgement).answer()
    if isinstance(orders.withdraw, str):
        return contests.answer(judgement.evaluator(state, seat))
    wins, rolls = odds(state.rules, settling.strength(current), settling.defence_strength(current))
    return Withdraw(seat) if 100 * wins < orders.withdraw * rolls else Press(seat)


class _Defender:
    """A seat that must oppose or allow the edict on the table."""

    def __init__(
        self, state: State, seat: str, orders: DefenceOrders, judgement: Judgement
    ) -> None:
        self._state = state = state.shallow_copy()
        pledges.spend(state, seat, [s for s in state.seats if orders.call_on(s) == "never"])
        self._seat, self._orders, self._judgement = seat, orders, judgement
        self._current = settling.on_table(state)
        self._means = contests.defence_means(state, seat)
        self._defences = Defences(Allocation(state, seat, usable.for_defence(state, seat), {}))
        self._always = [s for s in self._defences.friends if orders.call_on(s) == "always"]

    def answer(self) -> Move:
        strength = self._orders.strength_against(self._current.by)
        if strength == "allow" or is_gift(self._state):
            return Allow(self._seat)
        # An edict that only borrows one of its Aspects is not the attack that the orders meant.
        if self._current.edict.target != self._seat:
            return self._judged()
        if strength == SENSIBLE:
            return self._sensible()
        if isinstance(strength, int):
            return self._with(strength)
        return self._with(self._means.most if self._means else 0)

    def _judged(self) -> Move:
        return contests.answer(self._judgement.evaluator(self._state, self._seat))

    def _sensible(self) -> Move:
        """What the bot would do, but it resists every invasion that could fail."""
        judged = self._judged()
        if isinstance(judged, Oppose):
            call = list(dict.fromkeys([*(judged.call or ()), *self._always]))
            return self._move(sum(judged.points.values()), call)
        if self._judgement.invades(self._state, self._current.edict):
            stand = self._with(self._defences.points_needed())
            if isinstance(stand, Oppose) and self._lowers_odds(stand):
                return stand
        return self._move(0, self._always)

    def _with(self, size: int) -> Move:
        """So many points, or as many as are free, and the pledges that they leave a need for."""
        means = self._means
        # Burning land to oppose would lose as much as any edict could take.
        if means is None or has_land(means.price):
            size = 0
        points = means.oppose(self._state, self._seat, size).points if means and size else {}
        call = self._defences.friends_needed(points, self._always)
        hopeless = not self._lowers_odds(Oppose(self._seat, points, call=call))
        return self._move(size, self._always if hopeless else call)

    def _lowers_odds(self, move: Oppose) -> bool:
        defences = self._defences
        opposed = defences.option(defences.calling(move.call or (), move.points))
        return opposed.odds.chance < defences.odds().chance

    def _move(self, size: int, call: list[str]) -> Move:
        return contests.defence(self._state, self._seat, self._means, size, call)
