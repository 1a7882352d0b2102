"""What a game provides so that its finished games can be reviewed. This protocol is provisional."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from crownlands.core.events import Event
from crownlands.core.prose import Sentence
from crownlands.core.shapes import Json


class Played(NamedTuple):
    """A move, with the events that it caused."""

    move: Json
    events: list[Event]


class Reviewable(Protocol):
    """What a game's `review` module provides. The game also needs `normal`, `hard` and `metrics`.

    A turn is all that a seat does in answer to one `Engine.question`.
    """

    HORIZON: int
    """How many periods past a turn's own are played out before the standing is judged."""
    TRIALS: int
    """How many times a costly turn is played out. Fewer suit a game whose bots are slow."""

    def called(self, engine: Any) -> str | None:
        """What to call a turn that begins here, such as "Round 9". None if it is not judged."""

    def situation(self, engine: Any, reader: str, players: Mapping[str, str]) -> Sentence | None:
        """What the turn that begins here had to answer, if that needs saying."""

    def tell(
        self, engine: Any, turn: Sequence[Played], reader: str, players: Mapping[str, str]
    ) -> Iterable[Sentence]:
        """A turn that begins here in sentences, without what came of it by luck or from rivals.

        The seat `reader` is "you", and `players` has the seats that go by another name.
        """
