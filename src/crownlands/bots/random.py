"""A bot that picks each field of its move at random."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

from crownlands.core.errors import IllegalMove
from crownlands.core.match import Seen
from crownlands.core.shapes import Json

T = TypeVar("T")


class RandomBot:
    def __init__(self, seed: int | None = None) -> None:
        self._rng = Random(seed)

    def choose(self, seen: Seen) -> Json:
        return seen.compose(self._pick)

    def _pick(self, field: str, options: Sequence[T], /) -> T:
        if field == "do":
            options = [verb for verb in options if verb not in ("resign", "finish")]
        if not options:
            raise IllegalMove("This seat has no move to make now.")
        return self._rng.choice(options)
