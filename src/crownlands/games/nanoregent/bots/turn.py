"""One moment at which a bot must move: what it may know, and the lots that it draws."""

from random import Random
from typing import final

from crownlands.core.errors import IllegalMove
from crownlands.core.match import Seen
from crownlands.games.nanoregent.engine import court_of, view
from crownlands.games.nanoregent.engine.moves import Finish
from crownlands.games.nanoregent.engine.state import State


@final
class Turn:
    """The game as an awaited seat knows it."""

    def __init__(self, seen: Seen, salt: int) -> None:
        self.state = awaited(seen)
        self.seat = seen.seat
        self._salt = salt
        self._rng: Random | None = None

    @property
    def rng(self) -> Random:
        """Seeded by the bot's salt and the position. That is slow, so it waits to be needed."""
        if self._rng is None:
            state, chores = self.state, "None"
            if (country := state.countries.get(self.seat)) is not None:
                chores = f"({country.income}, {country.shifts}, {country.free_aspects})"
            moment = f"{state.month} {len(state.chronicle)} {chores}"
            self._rng = Random(f"{self._salt} {self.seat} {moment}")
        return self._rng


def awaited(seen: Seen) -> State:
    """The game, to read and never change, if the seat must move. Rivals' edicts are face down."""
    state = court_of(seen.peek())
    if seen.seat not in state.seats or seen.seat not in view.awaiting(state):
        raise IllegalMove("This seat has no move to make now.")
    return state


def seconded(state: State, seat: str) -> Finish | None:
    """A vote to finish, if another seat has proposed that."""
    if not state.finish or state.phase == "over" or seat in state.finish:
        return None
    return None if state.finish.isdisjoint(state.seats) else Finish(seat)
