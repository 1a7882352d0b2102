"""What all NanoRegent bots do alike: second a vote, tell their stories, draw their lots."""

# Not compiled: menus read a bot's docstring, and anyone may subclass it.

from abc import ABC, abstractmethod
from random import Random

from crownlands.core.errors import IllegalMove
from crownlands.core.match import Seen
from crownlands.core.moves import Move, as_dict
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.bots.text import narrating
from crownlands.games.nanoregent.engine import court_of, view
from crownlands.games.nanoregent.engine.moves import Finish
from crownlands.games.nanoregent.engine.state import State


class BaseBot(ABC):
    """A bot with no memory: its random choices depend only on its seed and the position."""

    def __init__(self, seed: int | None = None) -> None:
        self._salt = Random(seed).getrandbits(64)

    def choose(self, seen: Seen) -> Json:
        state, seat = awaited(seen), seen.seat
        if vote := _seconded(state, seat):
            return as_dict(vote)
        return self.decide(seen, state, self._rng(state, seat))

    def react(self, seen: Seen) -> Json | None:
        state, seat = court_of(seen.peek()), seen.seat
        if seat not in state.seats:
            return None
        move = _seconded(state, seat) or narrating.next_story(state, seat, self._salt)
        return None if move is None else as_dict(move)

    @abstractmethod
    def decide(self, seen: Seen, state: State, rng: Random) -> Json:
        """The move for which the seat is awaited. Rivals' sealed edicts in `state` are made up."""

    def _rng(self, state: State, seat: str) -> Random:
        country = state.countries.get(seat)
        chores = country and (country.income, country.shifts, country.free_aspects)
        return Random(f"{self._salt} {seat} {state.month} {len(state.chronicle)} {chores}")


def awaited(seen: Seen) -> State:
    """The game, if the seat must move. Rivals' sealed edicts in it are made up."""
    state = court_of(seen.peek())
    if seen.seat not in state.seats or seen.seat not in view.awaiting(state):
        raise IllegalMove("This seat has no move to make now.")
    return state


def _seconded(state: State, seat: str) -> Move | None:
    """A vote to finish, if another seat has proposed that."""
    proposed = state.phase != "over" and not state.finish.isdisjoint(state.seats)
    return Finish(seat) if proposed and seat not in state.finish else None
