"""What all NanoRegent bots do alike: second a vote and tell their stories."""

# Not compiled: menus read a bot's docstring, and anyone may subclass it.

from abc import ABC, abstractmethod
from random import Random

from crownlands.core.match import Seen
from crownlands.core.moves import as_dict
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.bots.text import narrating
from crownlands.games.nanoregent.bots.turn import Turn, seconded
from crownlands.games.nanoregent.engine import court_of


class BaseBot(ABC):
    """A bot with no memory: its random choices depend only on its seed and the position."""

    def __init__(self, seed: int | None = None) -> None:
        self._salt = Random(seed).getrandbits(64)

    def choose(self, seen: Seen) -> Json:
        turn = Turn(seen, self._salt)
        vote = seconded(turn.state, turn.seat)
        return self.decide(turn) if vote is None else as_dict(vote)

    def react(self, seen: Seen) -> Json | None:
        state, seat = court_of(seen.peek()), seen.seat
        if seat not in state.seats:
            return None
        move = seconded(state, seat) or narrating.next_story(state, seat, self._salt)
        return None if move is None else as_dict(move)

    @abstractmethod
    def decide(self, turn: Turn) -> Json:
        """The move for which the seat is awaited."""
