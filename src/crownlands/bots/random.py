"""A bot that picks each field of its move at random."""

from collections.abc import Sequence
from random import Random
from typing import Any, Final, TypeVar

from mypy_extensions import mypyc_attr

from crownlands.core.ask import LazyOptions
from crownlands.core.errors import IllegalMove
from crownlands.core.match import Seen
from crownlands.core.shapes import Json
from crownlands.core.support.lots import below

T = TypeVar("T")

_NEVER: Final = ("resign", "finish")
_NO_MOVE: Final = "This seat has no move to make now."


@mypyc_attr(allow_interpreted_subclasses=True)
class RandomBot:
    """Plays any game by chance, but never resigns or votes to finish."""

    def __init__(self, seed: Any = None) -> None:
        self._rng = Random(seed)

    def choose(self, seen: Seen) -> Json:
        return seen.compose(self._pick)

    def _pick(self, field: str, options: Sequence[T], /) -> T:
        if field == "do":
            if isinstance(options, LazyOptions):
                verb: T = self._verb_that_holds(options)
                return verb
            options = [verb for verb in options if verb not in _NEVER]
        count = len(options)
        if not count:
            raise IllegalMove(_NO_MOVE)
        return options[below(self._rng, count) if count > 1 else 0]

    def _verb_that_holds(self, options: LazyOptions[Any]) -> Any:
        """Drawing until one holds gives each the same chance as listing them all would."""
        left = list(options.candidates)
        while left:
            verb = left.pop(int(self._rng.random() * len(left)))
            if verb not in _NEVER and options.holds(verb):
                return verb
        raise IllegalMove(_NO_MOVE)
