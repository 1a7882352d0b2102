"""The manners that all NanoRegent bots share (section 13)."""

from abc import ABC, abstractmethod
from random import Random

from crownlands.core.errors import IllegalMove
from crownlands.core.match import Seen
from crownlands.core.moves import Move, plain
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.bots.text import narrating
from crownlands.games.nanoregent.engine import NanoRegent, pools, view
from crownlands.games.nanoregent.engine.moves import Finish
from crownlands.games.nanoregent.engine.state import Points, State


class BaseBot(ABC):
    """A bot with no memory: its luck comes from its seed and the position."""

    def __init__(self, seed: int | None = None) -> None:
        self._salt = Random(seed).getrandbits(64)

    def choose(self, seen: Seen) -> Json:
        state, seat = court(seen), seen.seat
        if seat not in state.seats or seat not in view.awaiting(state):
            raise IllegalMove("This seat has no move to make now.")
        if vote := _seconded(state, seat):
            return plain(vote)
        return self.decide(seen, state, self._rng(state, seat))

    def react(self, seen: Seen) -> Json | None:
        state, seat = court(seen), seen.seat
        if seat not in state.seats:
            return None
        move = _seconded(state, seat) or narrating.next_story(state, seat, self._salt)
        return None if move is None else plain(move)

    @abstractmethod
    def decide(self, seen: Seen, state: State, rng: Random) -> Json:
        """The move for which the seat is awaited. Rivals' sealed edicts in `state` are made up."""

    def _rng(self, state: State, seat: str) -> Random:
        country = state.countries.get(seat)
        chores = country and (country.income, country.shifts, country.free_aspects)
        return Random(f"{self._salt} {seat} {state.month} {len(state.chronicle)} {chores}")


def court(seen: Seen) -> State:
    engine = seen.imagine(0).engine
    assert isinstance(engine, NanoRegent)
    return engine.court


def relevant(state: State, seat: str, opponent: str | None, points: Points) -> Points:
    """The pools that a bot may use, since it cannot judge whether an Aspect is relevant."""
    imposed = [f"{seat}:{name}" for name in state.countries[seat].imposed]
    return {
        pool: count
        for pool, count in points.items()
        if pools.holder_of(pool) in (None, seat, opponent) and pool not in imposed
    }


def _seconded(state: State, seat: str) -> Move | None:
    proposed = state.phase != "over" and not state.finish.isdisjoint(state.seats)
    return Finish(seat) if proposed and seat not in state.finish else None
