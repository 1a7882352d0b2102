"""A bot that picks each field of its move at random."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

from crownlands.core.ask import LazyOptions
from crownlands.core.errors import IllegalMove
from crownlands.core.match import Seen
from crownlands.core.shapes import Json

T = TypeVar("T")

_NEVER = ("resign", "finish")


class RandomBot:
    """Plays any game by chance, but never resigns or votes to finish."""

    def __init__(self, seed: int | None = None) -> None:
        self._rng = Random(seed)

    def choose(self, seen: Seen) -> Json:
        return seen.compose(self._pick)

    def _pick(self, field: str, options: Sequence[T], /) -> T:
        if field == "do":
            options = self._verbs(options)
        if not options:
            raise IllegalMove("This seat has no move to make now.")
        return self._rng.choice(options) if len(options) > 1 else options[0]

    def _verbs(self, options: Sequence[T]) -> list[T]:
        if not isinstance(options, LazyOptions):
            return [verb for verb in options if verb not in _NEVER]
        # Drawing until one holds gives each the same chance as listing them all would.
        left = list(options.candidates)
        while left:
            verb = left.pop(int(self._rng.random() * len(left)))
            if verb not in _NEVER and options.holds(verb):
                return [verb]
        return []
