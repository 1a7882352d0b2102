"""A question with a list of options: how it is shown, and what picks one."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from crownlands.core.prose import listed
from crownlands.terminal.io import answers
from crownlands.terminal.io.answers import Mistyped
from crownlands.terminal.io.screen import Part, TextScreen

T = TypeVar("T")


@dataclass(frozen=True)
class MenuItem(Generic[T]):
    """One entry of a menu."""

    value: T
    label: str
    note: str = ""
    also: Sequence[str] = ()
    """Other names for it."""
    why_not: str | None = None
    """An option that is closed keeps its number, so that numbers can be learnt."""


class Menu(Generic[T]):
    """Options to pick by number or name. One that is closed is shown only if it has a note."""

    def __init__(self, options: Sequence[MenuItem[T]], default: T | None) -> None:
        self._options = options
        self.names = [[option.label, *option.also] for option in options]
        self._open = [option for option in options if option.why_not is None]
        self._shown = [n for n, each in enumerate(options) if each.why_not is None or each.note]
        self.usual = next((option for option in self._open if option.value == default), None)
        # Where a Province is called 2, that must not also mean the second in the list.
        labels = {option.label for option in options}
        self._numbered = len(labels) < len(options) or not any(map(str.isdecimal, labels))

    @property
    def only(self) -> MenuItem[T] | None:
        """The option that needs no asking for."""
        return self.usual or (self._open[0] if len(self._open) == 1 else None)

    def read(self, typed: str) -> tuple[MenuItem[T], str]:
        """The option that a line picks, and the rest of the line. Raises Mistyped."""
        if not typed and self.usual is not None:
            return self.usual, ""
        if not typed:
            raise Mistyped("Type a number or a name, or ? for help.")
        words = typed.split()
        number = answers.whole(words[0]) if self._numbered else None
        if number is None or (len(words) > 1 and answers.spells(words, self.names)):
            index, rest = answers.named(words, self.names, self._shown)
        elif 1 <= number <= len(self._options):
            index, rest = number - 1, words[1:]
        elif len(self._shown) == len(self._options):
            raise Mistyped(f"The numbers go from 1 to {len(self._options)}.")
        else:
            raise Mistyped(f"Choose from {listed((str(n + 1) for n in self._shown), 'or')}.")
        if reason := self._options[index].why_not:
            raise Mistyped(reason)
        return self._options[index], " ".join(rest)

    def spelling(self, value: T) -> str:
        """Text from which `recall` finds the value again, though other options come and go."""
        return next(text for text, option in self._spelt().items() if option.value == value)

    def recall(self, spelling: str) -> T:
        if (option := self._spelt().get(spelling)) is None:
            raise Mistyped(f"{spelling} is no longer open.")
        return option.value

    def _spelt(self) -> dict[str, MenuItem[T]]:
        spelt: dict[str, MenuItem[T]] = {}
        for number, option in enumerate(self._open, 1):
            spelt[f"{option.label} ({number})" if option.label in spelt else option.label] = option
        return spelt

    def show(self, screen: TextScreen) -> None:
        shown = [(str(n + 1) * self._numbered, self._options[n]) for n in self._shown]

        def note(option: MenuItem[T]) -> Part:
            return (f"Not now. {option.why_not}", "dim") if option.why_not else option.note

        if screen.plain:
            for n, each in shown:
                screen.say(n and f"{n}, ", each.label, ": " if each.note else "", note(each))
        elif any(option.note for option in self._options):
            rows = [
                [(n and f"{n:>2}", "cyan"), (each.label, "dim" if each.why_not else ""), note(each)]
                for n, each in shown
            ]
            screen.table(("", "", ""), rows)
        else:
            screen.flow([[(n and f"{n} ", "cyan"), each.label] for n, each in shown])
