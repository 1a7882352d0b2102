"""An episode's public events, month by month, with the lands that each one moved."""

from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import NamedTuple

from crownlands.core.events import Event
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.engine import ending, pools
from crownlands.games.nanoregent.engine.state import Country, State
from crownlands.games.nanoregent.history import transfers
from crownlands.games.nanoregent.history.lands import Lands, Transfer


class Happening(NamedTuple):
    """A public event, and what it did to lands and Cities."""

    event: Event
    transfers: tuple[Transfer, ...]
    among: Sequence[Event]
    """All the events of its move, such as the roll that settled an edict."""


class Standing(NamedTuple):
    """The countries at one moment. In Regency, which has no score, `scores` is empty."""

    lands: Lands
    countries: dict[str, Country]
    scores: dict[str, int]

    @classmethod
    def of(cls, lands: Lands, state: State) -> "Standing":
        countries = {seat: country.copy() for seat, country in state.countries.items()}
        scored = countries if state.holdings else {}
        return cls(lands, countries, {s: ending.score(state.rules, c) for s, c in scored.items()})


class Month(NamedTuple):
    """One month, or with the number 0, all that came before the episode's first."""

    number: int
    happenings: tuple[Happening, ...]
    start: Standing
    end: Standing
    finished: bool
    """Whether it is over. If not, its `end` is the present."""


class Annals(NamedTuple):
    """An episode up to some move. Each move makes a new one, which shares the old one's parts."""

    seats: tuple[str, ...]
    lands: Lands
    start: Standing
    """How the running month began."""
    past: tuple[Month, ...] = ()
    number: int = 0
    happenings: tuple[Happening, ...] = ()

    @classmethod
    def begin(cls, state: State, carried: Lands | None = None) -> "Annals":
        """The annals before any move, with the lands that an earlier episode left, if any."""
        lands = transfers.at_start(state, carried or Lands())
        return cls(state.seats, lands, Standing.of(lands, state))

    def after(self, move: Json, events: Sequence[Event], state: Callable[[], State]) -> "Annals":
        """With one more move. The `state` after it is asked for only if it begins a month."""
        seats, lands, start, past, number, happenings = self
        for event in events:
            if event.kind == "month":
                opening = not (number or happenings)
                end = start if opening else Standing.of(lands, _before_timeline(state(), events))
                past = (*past, Month(number, happenings, start, end, True))
                start, number, happenings = end, event.facts["month"], ()
            elif event.only is None:
                lands, moved = transfers.follow(lands, seats, move, event)
                happenings = (*happenings, Happening(event, moved, events))
        return Annals(seats, lands, start, past, number, happenings)

    def running(self, state: State) -> Month:
        """The month that is being played, or an episode's last."""
        now = Standing.of(self.lands, state)
        return Month(self.number, self.happenings, self.start, now, state.phase == "over")

    def months(self, state: State) -> list[Month]:
        return [*self.past, self.running(state)]


def _before_timeline(state: State, events: Sequence[Event]) -> State:
    """The state as the old month left it. The same move may go on to the new month's events."""
    state = state.copy()
    for event in takewhile(lambda event: event.kind != "month", reversed(events)):
        if event.kind == "cities_lost" and event.seat:
            pools.add(state, event.seat, "cities", event.facts["count"])
        elif event.kind == "happened":
            for seat, pool, amount in reversed(event.facts["changes"]):
                pools.add(state, seat, pool, -amount)
    return state
