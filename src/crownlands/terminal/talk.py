"""Questions. Each is asked until its answer will do, and `back` returns to the one before."""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from crownlands.core.errors import IllegalMove
from crownlands.core.shapes import quote
from crownlands.terminal import answers
from crownlands.terminal.answers import Mistyped
from crownlands.terminal.keyboard import Keyboard
from crownlands.terminal.screen import Part, Screen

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


@dataclass(frozen=True)
class Option(Generic[T]):
    value: T
    label: str
    note: str = ""
    also: Sequence[str] = ()
    """Other names for it."""
    why_not: str | None = None
    """An option that is closed keeps its number, so that numbers can be learnt."""


class Command(NamedTuple):
    """It prints something, or raises to end the dialogue."""

    meaning: str
    run: Callable[[], None]
    asks: bool = False
    """Whether it has a question, which the rest of the line may answer."""


class Talk:
    def __init__(self, screen: Screen, keyboard: Keyboard) -> None:
        self.screen = screen
        self.keyboard = keyboard
        self.commands: Mapping[str, Command] = {}
        self.heard: Callable[[], None] = lambda: None
        """Called after each line, and may raise to end the dialogue."""
        self._given: list[Any] = []
        self._again: deque[Any] = deque()
        self._ahead = ""

    def run(self, dialogue: Callable[[], T]) -> T:
        """To go back, the dialogue is run again in silence, so it must change nothing itself."""
        outer, self._given = self._given, []
        try:
            while True:
                self._again, self._given = deque(self._given), []
                self.screen.muted = bool(self._again)
                try:
                    result = dialogue()
                    if not self._ahead:
                        return result
                    self.complain(f"Nothing was done, as {quote(self._ahead)} was left over.")
                    self._given, self._ahead = [], ""
                except Back as back:
                    if not self._given:
                        raise
                    self._ahead = ""
                    del self._given[0 if back.to_start else -1 :]
        finally:
            self._given, self._ahead, self.screen.muted = outer, "", False

    def choose(
        self,
        question: str,
        options: Sequence[Option[T]],
        default: T | None = None,
        *,
        obvious: bool = False,
    ) -> T:
        """If `obvious`, it is asked only when several are open and there is no default."""
        names = [[option.label, *option.also] for option in options]
        open_ = [option for option in options if option.why_not is None]
        usual = next((option for option in open_ if option.value == default), None)

        def read(typed: str) -> T:
            if not typed and usual is not None:
                return usual.value
            if not typed:
                raise Mistyped("Type a number or a name, or ? for help.")
            words = typed.split()
            if (number := answers.whole(words[0])) is None:
                index, rest = answers.named(words, names)
            elif 1 <= number <= len(options):
                index, rest = number - 1, words[1:]
            else:
                raise Mistyped(f"The numbers go from 1 to {len(options)}.")
            if reason := options[index].why_not:
                raise Mistyped(reason)
            self._ahead = " ".join(rest)
            return options[index].value

        if obvious and (only := usual or (open_[0] if len(open_) == 1 else None)):
            return self._unasked(only.value, names, read, lambda: self._list(question, options))
        return self.ask(lambda: self._list(question, options), read, usual.label if usual else "")

    def confirm(self, question: str, *, default: bool) -> bool:
        def read(typed: str) -> bool:
            return answers.named(typed.split(), [["yes"], ["no"]])[0] == 0 if typed else default

        return self.ask(f"{question} Yes or no?", read, "yes" if default else "no")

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
            return self._unasked(first, None, read, lambda: self.screen.say((question, "bold")))
        return self.ask(question, read, str(usual))

    def text(
        self, question: str, default: str = "", check: Callable[[str], object] = lambda _: None
    ) -> str:
        """Free text. Quotation marks let it be a word such as "back"."""

        def read(typed: str) -> str:
            bare = typed[1:-1] if typed.lower() in ('"back"', '"help"', '"quit"', '"?"') else typed
            check(bare or default)
            return bare or default

        return self.ask(question, read, default, free=True)

    def ask(
        self,
        question: str | Callable[[], None],
        read: Callable[[str], T],
        default: str = "",
        *,
        free: bool = False,
    ) -> T:
        """`read` refuses with Mistyped or IllegalMove."""
        if self._again:
            value: T = self._again.popleft()
            self._given.append(value)
            self.screen.muted = bool(self._again)
            return value
        posed = False
        while True:
            typed, self._ahead = self._ahead, ""
            if not typed:
                if not posed:
                    self.screen.say((question, "bold")) if isinstance(question, str) else question()
                typed = self.keyboard.read(f"[{default}] > " if default else "> ")
                self.heard()
                posed = not self._obeyed(typed.lower(), free=free)
                if not posed:
                    continue
            try:
                value = read(typed)
            except (Mistyped, IllegalMove) as error:
                self._ahead = ""
                self.complain(str(error))
            else:
                self._given.append(value)
                return value

    def complain(self, reason: str) -> None:
        self.screen.say((reason, "yellow"))

    def _unasked(
        self,
        value: T,
        names: Sequence[Sequence[str]] | None,
        read: Callable[[str], T],
        question: Callable[[], None],
    ) -> T:
        """A question that answers itself, unless the rest of the line seems to answer it."""
        if self._again:
            answered = isinstance(self._again[0], _Volunteered) and self._again[0].names == names
        else:
            answered = answers.begins(self._ahead.split(), names)
        if answered:
            value = self.ask(question, lambda typed: _Volunteered(names, read(typed))).value
        return value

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
        meanings |= {"back": "The question before", "quit": "Leave. Every move is already saved"}
        self.screen.table(("", ""), [((word, "bold"), text) for word, text in meanings.items()])

    def _list(self, question: str, options: Sequence[Option[T]]) -> None:
        screen = self.screen
        screen.say((question, "bold"))
        numbered = list(enumerate(options, 1))
        noted = any(option.note for option in options)
        if screen.plain or not noted:
            numbered = [(n, o) for n, o in numbered if o.why_not is None or o.note]

        def note(option: Option[T]) -> Part:
            return (f"Not now. {option.why_not}", "dim") if option.why_not else option.note

        if screen.plain:
            for n, option in numbered:
                screen.say(f"{n}, {option.label}", ": " if option.note else "", note(option))
        elif noted:
            rows = [
                [(f"{n:>2}", "cyan"), (o.label, "dim" if o.why_not else ""), note(o)]
                for n, o in numbered
                if o.why_not is None or o.note
            ]
            screen.table(("", "", ""), rows)
        else:
            screen.flow([[(str(n), "cyan"), f" {option.label}"] for n, option in numbered])


class _Volunteered(NamedTuple):
    """The answer to a question that would not have been asked."""

    names: Sequence[Sequence[str]] | None
    value: Any
