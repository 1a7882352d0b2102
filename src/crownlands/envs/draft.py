"""Building one move from numbered actions, a field at a time."""

from collections.abc import Sequence
from operator import index
from typing import Any, final

from greenlet import getcurrent, greenlet

from crownlands.core.errors import IllegalMove
from crownlands.core.shapes import Json, quote
from crownlands.envs.encoding import Cells
from crownlands.envs.layout import FEWEST, LARGEST, MOST, Layout


@final
class Draft:
    """A move that a seat is building. Its engine must not change until the move is finished.

    The engine's `compose` runs in a greenlet, which waits at each field for the answer. To run it
    again from the start for each action would take three times as long.
    """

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
        self._marks: dict[int, int] = {}
        """The answers, as what they put in cells of an observation."""
        self._sight: Cells | None = None
        self._composer: Any = None

    def go_on(self, skip: bool = True) -> Json | None:
        """Open the next field, skipping any with no choice. With none left, give the move."""
        composer, here = self._composer, getcurrent()
        if not composer or composer.parent is not here:
            # A greenlet can be neither copied nor moved to another thread, so a new one catches up.
            composer = self._composer = greenlet(self.engine.compose)
            reached = composer.switch(self.seat, here.switch)
        elif self.field in self.answers:
            reached = composer.switch(self.answers[self.field])
        else:
            return None
        while composer:
            field, options = reached
            if field not in self.answers:
                self._offer(field, options)
                if len(self.choices) > 1 or not skip:
                    return None
                if self.choices:
                    self.answer(next(iter(self.choices)))
                else:
                    self.answers[field] = options[0]
            reached = composer.switch(self.answers[field])
        move: Json = reached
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
        counted = action <= MOST
        cell = self.layout.drafted[self._key][0 if counted else action]
        self._marks[cell] = self._marks.get(cell, 0) + (value if counted else 1)

    def observe(self) -> Cells:
        """The seat's observation, with what it is asked and what it has answered."""
        if self._sight is None:
            self._sight = self.layout.sight(self.engine, self.seat)
        cells = self._sight[:]
        cells[self.layout.asked[self._key]] = 1
        for cell, amount in self._marks.items():
            cells[cell] = amount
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
        twin.__setstate__(self.__getstate__())
        return twin

    def _offer(self, field: str, options: Sequence[Any]) -> None:
        encoding = self.layout.encoding
        key, names = encoding.question(self.engine, self.seat, self.answers, field, options)
        self.field, self._key = field, key
        actions = self.layout.actions.get(key)
        if actions is None:
            self.choices = {}
        elif actions:
            self.choices = {
                actions[name]: option
                for name, option in zip(names, options, strict=False)
                if name in actions
            }
        else:
            self.choices = _counts(options[0], options[-1])

    def __getstate__(self) -> tuple[Any, ...]:
        return self.answers.copy(), self._marks.copy(), self.field, self.choices, self._key

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self.answers, self._marks, self.field, self.choices, self._key = state

    def __reduce__(self) -> tuple[Any, ...]:
        return Draft, (self.layout, self.engine, self.seat), self.__getstate__()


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
