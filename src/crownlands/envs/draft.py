"""Building one move from numbered actions, a field at a time."""

from array import array
from collections.abc import Sequence
from operator import index
from typing import Any, TypeVar

from crownlands.core.ask import LazyOptions
from crownlands.core.errors import IllegalMove
from crownlands.core.shapes import Json, quote
from crownlands.envs.layout import FEWEST, LARGEST, MOST, Layout

T = TypeVar("T")


class _Open(Exception):
    """A field has more than one option."""


class Draft:
    """A move that a seat is building. Its engine must not change until the move is finished."""

    def __init__(self, layout: Layout, engine: Any, seat: str) -> None:
        self.layout = layout
        self.engine = engine
        self.seat = seat
        self.answers: Json = {}
        self.field = ""
        """The field that is open."""
        self.choices: dict[int, Any] = {}
        """What each legal action stands for."""
        self._key = ""
        self._marks: list[tuple[int, float]] = []
        """The answers, as what they add to cells of an observation."""
        self._sight: array[float] | None = None
        self._skips = True

    def go_on(self, *, skip: bool = True) -> Json | None:
        """Open the next field, skipping any with no choice. With none left, give the move."""
        self._skips = skip
        try:
            move: Json = self.engine.compose(self.seat, self._pick)
        except _Open:
            return None
        return move

    def answer(self, action: int) -> None:
        """Answer the open field, or raise IllegalMove and change nothing."""
        if action not in self.choices:
            names = self.layout.action_names
            legal = ", ".join([f"{each} ({names[each]})" for each in sorted(self.choices)])
            raise IllegalMove(
                f"{self.seat} is asked for {self._key!r} and may choose {legal}, but not {action}."
            )
        value = self.answers[self.field] = self.choices[action]
        if action <= MOST:
            self._marks.append((self.layout.drafted[self._key, None], value))
        else:
            self._marks.append((self.layout.drafted[self._key, action], 1))

    def observe(self) -> "array[float]":
        """The seat's observation, with what it is asked and what it has answered."""
        if self._sight is None:
            self._sight = self.layout.sight(self.engine, self.seat)
        cells = self._sight[:]
        cells[self.layout.asked[self._key]] = 1
        for cell, amount in self._marks:
            cells[cell] += amount
        return cells

    def mask(self) -> bytearray:
        """A 1 for each legal action, and a 0 for each other."""
        mask = bytearray(len(self.layout.action_names))
        for action in self.choices:
            mask[action] = 1
        return mask

    def copy(self, engine: Any) -> "Draft":
        """The same draft, on an engine that looks the same to its seat."""
        twin = Draft(self.layout, engine, self.seat)
        twin.answers, twin._marks = self.answers.copy(), self._marks.copy()
        twin.field, twin.choices, twin._key = self.field, self.choices, self._key
        twin._sight = self._sight
        return twin

    def _pick(self, field: str, options: Sequence[T], /) -> T:
        if field not in self.answers:
            self._offer(field, options)
            if len(self.choices) > 1 or not self._skips:
                raise _Open
            if self.choices:
                self.answer(next(iter(self.choices)))
            else:
                self.answers[field] = options[0]
        elif type(options) is LazyOptions:
            # Testing an option is what prepares the fields that follow it.
            options.holds(self.answers[field])
        value: T = self.answers[field]
        return value

    def _offer(self, field: str, options: Sequence[Any]) -> None:
        encoding = self.layout.encoding
        key, names = encoding.question(self.engine, self.seat, self.answers, field, options)
        self.field, self._key = field, key
        actions = self.layout.actions.get(key)
        if actions is None:
            self.choices = {}
        elif actions:
            pairs = zip(names, options, strict=True)
            self.choices = {actions[name]: option for name, option in pairs if name in actions}
        else:
            self.choices = _counts(options[0], options[-1])


def action_number(action: Any) -> int:
    """An action as an int, from whichever kind of integer a library uses. Raises IllegalMove."""
    try:
        return index(action)
    except TypeError:
        raise IllegalMove(f"An action is a whole number, not {quote(action)}.") from None


def _counts(fewest: int, most: int) -> dict[int, int]:
    choices = {count: count for count in range(fewest, min(most, LARGEST) + 1)}
    if LARGEST < fewest < most:
        choices[FEWEST] = fewest
    if most > LARGEST:
        choices[MOST] = most
    return choices
