"""Questions. Each is asked until its answer will do, and `back` returns to the one before."""

import time
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar, cast

from crownlands.core.errors import IllegalMove
from crownlands.core.shapes import quote
from crownlands.terminal.drafts import GivenAnswer, SavedDraft
from crownlands.terminal.io import answers
from crownlands.terminal.io.answers import Mistyped
from crownlands.terminal.io.keyboard import Keyboard
from crownlands.terminal.io.menu import Menu, Option
from crownlands.terminal.io.screen import TextScreen

T = TypeVar("T")

_HOW = (
    "Answer with a number, a name or the start of a name. Enter takes the answer in [brackets]. "
    "Several answers may go on one line. These words work at any question:"
)


class Back(Exception):
    """The player wants the question before, or the first one."""

    def __init__(self, *, to_start: bool = False) -> None:
        self.to_start = to_start


class Quit(Exception):
    """The player is leaving."""


class Command(NamedTuple):
    """It prints something, or raises to end the dialogue."""

    meaning: str
    run: Callable[[], None]
    asks: bool = False
    """Whether it has a question, which the rest of the line may answer."""


class _Resumed(Exception):
    """The saved answers have run out, or do not fit the next question."""


class _Given(NamedTuple):
    value: Any
    said: GivenAnswer


@dataclass
class _Progress:
    """How far one dialogue has got."""

    draft: SavedDraft | None = None
    given: list[_Given] = field(default_factory=list)
    again: deque[_Given] = field(default_factory=deque)
    """The answers that a silent rerun has yet to reach."""
    resuming: bool = False
    saved: deque[GivenAnswer] | None = None
    before_line: int = 0
    """How many answers came before the line that was last typed."""
    offered: GivenAnswer | None = None
    """The last answer of a move that was not made, which is not given again unasked."""

    def keep(self) -> None:
        if self.draft is not None:
            self.draft.keep([each.said for each in self.given])


class Prompter:
    """Asks questions at the keyboard, and remembers the answers of the dialogue under way."""

    def __init__(self, screen: TextScreen, keyboard: Keyboard) -> None:
        self.screen = screen
        self.keyboard = keyboard
        self.commands: Mapping[str, Command] = {}
        self.heard: Callable[[], None] = lambda: None
        """Called after each line but free text, and may raise to end the dialogue."""
        self._progress = _Progress()
        self._ahead = ""

    def run(self, dialogue: Callable[[], T], draft: SavedDraft | None = None) -> T:
        """To go back, the dialogue is run again in silence, so it must change nothing itself.

        With a `draft` it goes on from the answers saved there, and saves each new one.
        """
        outer, self._progress = self._progress, _Progress(draft)
        progress = self._progress
        try:
            if draft is not None:
                self._resume(dialogue)
            while True:
                progress.again, progress.given = deque(progress.given), []
                self.screen.muted = bool(progress.again)
                try:
                    result = dialogue()
                    if not self._ahead:
                        return result
                    self.complain(f"Nothing was done, as {quote(self._ahead)} was left over.")
                    del progress.given[progress.before_line :]
                except Back as back:
                    if not progress.given:
                        raise
                    del progress.given[0 if back.to_start else -1 :]
                self._ahead = ""
                progress.keep()
        finally:
            self._progress, self._ahead, self.screen.muted = outer, "", False

    def _resume(self, dialogue: Callable[[], object]) -> None:
        """Take as many of the saved answers as still fit, short of making the move."""
        progress = self._progress
        progress.resuming = self.screen.muted = True
        try:
            dialogue()
            progress.offered = progress.given.pop().said if progress.given else None
        except _Resumed:
            pass
        except Back:
            progress.given.clear()
        progress.resuming = self.screen.muted = False
        if progress.given:
            so_far = "; ".join(each.said.answer for each in progress.given if each.said.answer)
            self.screen.say(f"You had begun this move: {so_far}. Type back to change an answer.")

    def choose(
        self,
        question: str,
        options: Sequence[Option[T]],
        default: T | None = None,
        *,
        obvious: bool = False,
        final: bool = False,
    ) -> T:
        """If `obvious`, it is asked only when several are open and there is no default."""
        menu = Menu(question, options, default)

        def read(typed: str) -> T:
            option, self._ahead = menu.read(typed)
            return option.value

        asked = _Question(question, partial(menu.show, self.screen), read, menu=menu, final=final)
        if obvious and (only := menu.only):
            return self._unasked(only.value, menu.names, asked)
        return self._answer(asked._replace(default=menu.usual.label if menu.usual else ""))

    def confirm(self, question: str, *, default: bool) -> bool:
        def read(typed: str) -> bool:
            return answers.named(typed.split(), [["yes"], ["no"]])[0] == 0 if typed else default

        usual = "yes" if default else "no"
        return self.ask(f"{question} Yes or no?", read, usual, final=default)

    def number(self, question: str, allowed: range, default: int | None = None) -> int:
        first, last = allowed[0], allowed[-1]
        usual = first if default is None else default

        def read(typed: str) -> int:
            word, _, rest = (typed or str(usual)).partition(" ")
            number = last if word.lower() in ("all", "most") else answers.whole(word)
            if number is None or number not in allowed:
                wanted = f"a number from {first} to {last}" if first < last else f"{first}"
                raise Mistyped(f"Type {wanted}, not {quote(word)}.")
            self._ahead = rest.strip()
            return number

        question = f"{question} From {first} to {last}."
        if first == last:
            return self._unasked(first, None, _Question(question, None, read))
        return self.ask(question, read, str(usual))

    def text(
        self, question: str, default: str = "", check: Callable[[str], object] = lambda _: None
    ) -> str:
        """Free text. Quotation marks let it be a word such as "back"."""

        def read(typed: str) -> str:
            bare = typed[1:-1] if typed.lower() in ('"back"', '"help"', '"quit"', '"?"') else typed
            check(bare or default)
            return bare or default

        if (offered := self._progress.offered) and offered.question == question:
            default = offered.answer or default
        return self._answer(_Question(question, None, read, default, free=True))

    def ask(
        self,
        question: str,
        read: Callable[[str], T],
        default: str = "",
        *,
        preface: Callable[[], None] = lambda: None,
        final: bool = False,
    ) -> T:
        """`read` refuses with Mistyped or IllegalMove. `preface` is shown with the question."""

        def pose() -> None:
            preface()
            self.screen.say((question, "bold"))

        return self._answer(_Question(question, pose, read, default, final=final))

    def complain(self, reason: str) -> None:
        self.screen.say((reason, "yellow"))

    def _answer(self, question: "_Question[T]", *, volunteered: bool = False) -> T:
        progress = self._progress
        if progress.resuming:
            given = self._saved_answer(question)
        elif progress.again:
            given = progress.again.popleft()
            self.screen.muted = bool(progress.again)
        else:
            value, answer = self._new_answer(question)
            progress.given.append(_Given(value, GivenAnswer(question.text, answer, volunteered)))
            progress.keep()
            return value
        progress.given.append(given)
        return cast(T, given.value)

    def _saved_answer(self, question: "_Question[T]") -> _Given:
        saved = self._saved(question.text)
        if not saved or saved[0].question != question.text:
            raise _Resumed
        said = saved.popleft()
        try:
            read = question.menu.recall if question.menu else question.read
            return _Given(read(said.answer), said)
        except (Mistyped, IllegalMove):
            raise _Resumed from None
        finally:
            self._ahead = ""

    def _saved(self, question: str) -> deque[GivenAnswer]:
        progress = self._progress
        if progress.saved is None:
            progress.saved = deque(progress.draft.open(question) if progress.draft else ())
        return progress.saved

    def _new_answer(self, question: "_Question[T]") -> tuple[T, str]:
        """The value, and the text that would give it again."""
        posed, since = False, time.monotonic()
        while True:
            typed, self._ahead = self._ahead, ""
            if not typed:
                if not posed:
                    question.pose() if question.pose else self.screen.say((question.text, "bold"))
                typed = self.keyboard.read(f"[{question.default}] > " if question.default else "> ")
                self._progress.before_line = len(self._progress.given)
                if not question.free:
                    self.heard()
                posed = not self._obeyed(typed.lower(), free=question.free)
                if not posed:
                    continue
                if question.final and not typed and self.keyboard.bounced(since):
                    self.complain("That Enter came too soon. Press it again if you mean it.")
                    continue
            try:
                value = question.read(typed)
            except (Mistyped, IllegalMove) as error:
                self._ahead = ""
                self.complain(str(error))
                continue
            if question.menu:
                return value, question.menu.spelling(value)
            own = " ".join(typed.split()[: -len(self._ahead.split())]) if self._ahead else typed
            return value, own or question.default * question.free

    def _unasked(
        self, value: T, names: Sequence[Sequence[str]] | None, question: "_Question[T]"
    ) -> T:
        """A question that answers itself, unless the rest of the line seems to answer it."""
        progress = self._progress
        if progress.resuming or progress.again:
            coming = self._saved(question.text) if progress.resuming else [progress.again[0].said]
            answered = (
                bool(coming) and coming[0].volunteered and coming[0].question == question.text
            )
        else:
            answered = answers.begins(self._ahead.split(), names)
        return self._answer(question, volunteered=True) if answered else value

    def _obeyed(self, word: str, *, free: bool) -> bool:
        first, _, rest = word.partition(" ")
        if first in self.commands and self.commands[first].asks and not free:
            word, self._ahead = first, rest.strip()
        if word == "back":
            raise Back
        if word == "quit":
            raise Quit
        if word in ("?", "help"):
            self._help()
        elif word in self.commands and not free:
            self.commands[word].run()
        else:
            return False
        self.screen.gap()
        return True

    def _help(self) -> None:
        self.screen.gap()
        self.screen.say(_HOW)
        meanings = {word: command.meaning for word, command in self.commands.items()}
        meanings |= {"back": "The question before", "quit": "Leave. Every move and answer is saved"}
        self.screen.table(("", ""), [((word, "bold"), text) for word, text in meanings.items()])


class _Question(NamedTuple, Generic[T]):
    text: str
    pose: Callable[[], None] | None
    """Shows it, where that takes more than its text."""
    read: Callable[[str], T]
    default: str = ""
    menu: Menu[T] | None = None
    free: bool = False
    """Whether the answer is free text."""
    final: bool = False
    """Whether its default may be beyond undo, so that a bounce of Enter must not take it."""
