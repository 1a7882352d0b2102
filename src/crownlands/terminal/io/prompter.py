"""Asking questions. Each is repeated until its answer will do; `back` goes to the one before."""

import time
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeVar, cast

from crownlands.core.errors import IllegalMove
from crownlands.core.shapes import quote
from crownlands.terminal.drafts import GivenAnswer, SavedDraft
from crownlands.terminal.io import answers
from crownlands.terminal.io.answers import Mistyped
from crownlands.terminal.io.keyboard import Keyboard
from crownlands.terminal.io.menu import Menu, MenuItem
from crownlands.terminal.io.progress import Answered, Back, Progress, Prompt
from crownlands.terminal.io.screen import TextScreen

__all__ = ["Back", "Command", "Prompter", "Quit"]

T = TypeVar("T")

_HOW = (
    "Answer with a number, a name or the start of a name. Enter takes the answer in [brackets]. "
    "Several answers may go on one line. These words work at any question:"
)


class Quit(Exception):
    """The player is leaving."""


class Command(NamedTuple):
    """A word that can be typed at any question. It prints, or raises to end the dialogue."""

    meaning: str
    run: Callable[[], None]
    asks: bool = False
    """Whether it has a question, which the rest of the line may answer."""


class Prompter:
    """Asks questions at the keyboard, and obeys the commands that are typed in place of answers."""

    def __init__(self, screen: TextScreen, keyboard: Keyboard) -> None:
        self.screen = screen
        self.keyboard = keyboard
        self._progress = Progress()
        self._ahead = ""
        """The rest of the line, which answers the next questions."""
        self.offer({})

    def offer(
        self, commands: Mapping[str, Command], check: Callable[[], None] = lambda: None
    ) -> None:
        """Set the commands. `check` is called after each line but free text, and may raise."""
        self._commands, self._check = commands, check

    def run(self, dialogue: Callable[[], T], draft: SavedDraft | None = None) -> T:
        """Run a function that asks questions. `back` runs it again, so it must change nothing.

        With a `draft` it goes on from the answers saved there, and saves each new one.
        """
        outer, self._progress = self._progress, Progress(draft)
        progress = self._progress
        try:
            if draft is not None:
                self._resume(dialogue)
            while True:
                progress.restart()
                self.screen.muted = progress.replaying
                try:
                    result = dialogue()
                    if not self._ahead:
                        return result
                    self.complain(f"Nothing was done, as {quote(self._ahead)} was left over.")
                    progress.keep(progress.given[: progress.before_line])
                except Back as back:
                    if not progress.given:
                        raise
                    progress.keep([] if back.to_start else progress.given[:-1])
                self._ahead = ""
        finally:
            self._progress, self._ahead, self.screen.muted = outer, "", False

    def _resume(self, dialogue: Callable[[], object]) -> None:
        self.screen.muted = True
        self._progress.resume(dialogue)
        self.screen.muted = False
        if given := self._progress.given:
            so_far = "; ".join(each.said.answer for each in given if each.said.answer)
            self.screen.say(f"You had begun this move: {so_far}. Type back to change an answer.")

    def choose(
        self,
        question: str,
        options: Sequence[MenuItem[T]],
        default: T | None = None,
        *,
        obvious: bool = False,
        final: bool = False,
    ) -> T:
        """Pick from a menu. If `obvious`, a default or a lone open option is taken unasked."""
        menu = Menu(options, default)

        def read(typed: str) -> T:
            option, self._ahead = menu.read(typed)
            return option.value

        asked = Prompt(question, read, menu=menu, final=final)
        if obvious and (only := menu.only):
            return self._unasked(only.value, menu.names, asked)
        return self._answer(asked._replace(default=menu.usual.label if menu.usual else ""))

    def confirm_or_cancel(self, question: str) -> None:
        """Ask whether to go on. Anything but a yes begins the dialogue again."""
        if not self.confirm(question, default=False):
            raise Back(to_start=True)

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
            return self._unasked(first, None, Prompt(question, read))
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
        return self._answer(Prompt(question, read, default, free=True))

    def ask(
        self,
        question: str,
        read: Callable[[str], T],
        default: str = "",
        *,
        preface: Callable[[], None] | None = None,
        final: bool = False,
    ) -> T:
        """Ask anything. `read` refuses with Mistyped or IllegalMove; `preface` prints first."""
        return self._answer(Prompt(question, read, default, preface, final=final))

    def complain(self, reason: str) -> None:
        self.screen.say((reason, "yellow"))

    def _answer(self, question: Prompt[T], *, volunteered: bool = False) -> T:
        progress = self._progress
        if progress.replaying:
            try:
                return cast(T, progress.replay(question))
            finally:
                self.screen.muted, self._ahead = progress.replaying, ""
        value, text = self._new_answer(question)
        said = GivenAnswer(question.text, text, volunteered)
        progress.keep([*progress.given, Answered(value, said)])
        return value

    def _new_answer(self, question: Prompt[T]) -> tuple[T, str]:
        """The value, and the text that would give it again."""
        posed, since = False, time.monotonic()
        while True:
            typed, self._ahead = self._ahead, ""
            if not typed:
                if not posed:
                    self._show(question)
                typed = self.keyboard.read(f"[{question.default}] > " if question.default else "> ")
                self._progress.before_line = len(self._progress.given)
                if not question.free:
                    self._check()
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

    def _show(self, question: Prompt[T]) -> None:
        if question.preface:
            question.preface()
        self.screen.say((question.text, "bold"))
        if question.menu:
            question.menu.show(self.screen)

    def _unasked(self, value: T, names: Sequence[Sequence[str]] | None, question: Prompt[T]) -> T:
        """A question that answers itself, unless the rest of the line seems to answer it."""
        if self._progress.replaying:
            answered = self._progress.was_volunteered(question.text)
        else:
            answered = answers.begins(self._ahead.split(), names)
        return self._answer(question, volunteered=True) if answered else value

    def _obeyed(self, word: str, *, free: bool) -> bool:
        first, _, rest = word.partition(" ")
        if first in self._commands and self._commands[first].asks and not free:
            word, self._ahead = first, rest.strip()
        if word == "back":
            raise Back
        if word == "quit":
            raise Quit
        if word in ("?", "help"):
            self._help()
        elif word in self._commands and not free:
            self._commands[word].run()
        else:
            return False
        self.screen.gap()
        return True

    def _help(self) -> None:
        self.screen.gap()
        self.screen.say(_HOW)
        meanings = {word: command.meaning for word, command in self._commands.items()}
        meanings |= {"back": "The question before", "quit": "Leave. Every move and answer is saved"}
        self.screen.table(("", ""), [((word, "bold"), text) for word, text in meanings.items()])
