"""The answers given so far in a run of questions, which is how `back` and resuming work.

A dialogue is a function that asks questions. To go back, it is run again from its start, in
silence, and is given its earlier answers but the last. To resume, it is given the saved ones.
"""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Generic, NamedTuple, TypeVar

from crownlands.core.errors import IllegalMove
from crownlands.terminal.drafts import GivenAnswer, SavedDraft
from crownlands.terminal.io.answers import Mistyped
from crownlands.terminal.io.menu import Menu

T = TypeVar("T")


class Back(Exception):
    """The player wants the question before, or the first one."""

    def __init__(self, *, to_start: bool = False) -> None:
        self.to_start = to_start


class Prompt(NamedTuple, Generic[T]):
    """How one question is shown, and how its answer is read."""

    text: str
    read: Callable[[str], T]
    default: str = ""
    preface: Callable[[], None] | None = None
    """Prints what goes before the text."""
    menu: Menu[T] | None = None
    free: bool = False
    """Whether the answer is free text."""
    final: bool = False
    """Whether its default may be beyond undo, so that a bounce of Enter must not take it."""


class Answered(NamedTuple):
    """An answer's value, and the text that would give it again."""

    value: Any
    said: GivenAnswer


class _OutOfAnswers(Exception):
    """The saved answers have run out, or do not fit the next question."""


class Progress:
    """How far one dialogue has got. With a `draft`, its answers are saved as they are given."""

    def __init__(self, draft: SavedDraft | None = None) -> None:
        self.given: list[Answered] = []
        self.offered: GivenAnswer | None = None
        """The last answer of a move that was not made, which is not given again unasked."""
        self.before_line = 0
        """How many answers came before the line that was last typed."""
        self._draft = draft
        self._again: deque[Answered] = deque()
        self._resuming = False
        self._saved: deque[GivenAnswer] | None = None

    @property
    def replaying(self) -> bool:
        """Whether the next question is answered from memory, and so is not shown."""
        return self._resuming or bool(self._again)

    def resume(self, dialogue: Callable[[], object]) -> None:
        """Take as many of the saved answers as still fit, short of making the move."""
        self._resuming = True
        try:
            with suppress(_OutOfAnswers):
                dialogue()
                self.offered = self.given.pop().said if self.given else None
        except Back:
            self.given.clear()
        self._resuming = False

    def restart(self) -> None:
        """Prepare for the dialogue to be run again, with the answers that it has."""
        self._again, self.given = deque(self.given), []

    def keep(self, answers: list[Answered]) -> None:
        """Make these the answers so far."""
        self.given = answers
        if self._draft is not None:
            self._draft.keep([each.said for each in answers])

    def replay(self, question: Prompt[Any]) -> Any:
        """The question's answer from memory, while `replaying`."""
        self.given.append(self._read_saved(question) if self._resuming else self._again.popleft())
        return self.given[-1].value

    def was_volunteered(self, question: str) -> bool:
        """Whether the next answer in memory is to this question, which needed none."""
        coming = self._saved_for(question) if self._resuming else [self._again[0].said]
        return bool(coming) and coming[0].volunteered and coming[0].question == question

    def _read_saved(self, question: Prompt[Any]) -> Answered:
        saved = self._saved_for(question.text)
        if saved and saved[0].question == question.text:
            said, read = saved.popleft(), question.menu.recall if question.menu else question.read
            with suppress(Mistyped, IllegalMove):
                return Answered(read(said.answer), said)
        raise _OutOfAnswers

    def _saved_for(self, question: str) -> deque[GivenAnswer]:
        if self._saved is None:
            self._saved = deque(self._draft.open(question) if self._draft else ())
        return self._saved
