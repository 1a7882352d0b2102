"""One value of a ruleset: how it is shown, typed and put into words."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import blake2s
from typing import Any, Literal

from crownlands.core.glossary import Path, Term
from crownlands.core.prose import apart, counted, listed
from crownlands.core.rows import Cell, typed_number

InputKind = Literal[
    "number", "switch", "choice", "amounts", "several", "numbers", "words", "text", "icon", "rows"
]

_SWITCH = {"yes": True, "true": True, "no": False, "false": False}


@dataclass
class RuleNode:
    """A chapter, entry or value in the editor, beside which an error or warning can be shown."""

    path: Path
    problem: str = field(default="", init=False)
    caution: str = field(default="", init=False)

    @cached_property
    def id(self) -> str:
        return "at-" + blake2s(ascii(self.path).encode(), digest_size=6).hexdigest()


@dataclass
class RuleValue(RuleNode):
    """One value that a designer can edit, with its standard setting and its description."""

    term: Term
    name: str
    """Its label, after that of its entry."""
    form: InputKind
    now: Any
    standard: Any
    """In an entry that the designer added, what it began with."""
    added: bool
    choices: dict[Any, str]
    origin: str
    rule: str
    rulebook: str
    """The game in whose rulebook `rule` is."""
    root: Path = ()
    """Where the ruleset of its game is."""
    names: Path = ()
    """The table whose names it holds, if any."""
    counts: bool = False
    """Whether its amounts are numbers of things, as in "3 Warriors", and not "3 gold"."""
    cells: list[list[Cell]] = field(default_factory=list)
    """Those of each of its rows."""
    seats: Mapping[str, str] = field(default_factory=dict)
    """What the seats that its rows may name are called."""

    @property
    def optional(self) -> bool:
        return self.term.unset is not None

    @property
    def held(self) -> list[Any]:
        """Those of its choices that it names."""
        if self.form in ("amounts", "several"):
            return list(self.now)
        return [self.now] if self.form in ("choice", "icon") else []

    @property
    def changed(self) -> bool:
        return not self.added and self._plain(self.now) != self._plain(self.standard)

    @property
    def text(self) -> str:
        return ", ".join(map(str, self.now)) if isinstance(self.now, list) else str(self.now)

    @property
    def reset_drops(self) -> str:
        """The warning before it is set back, if it holds more than one number or choice."""
        if self.form not in ("words", "amounts", "rows"):
            return ""
        return f"{self.name} will be {self.in_words(self.standard)}, not {self.in_words(self.now)}."

    @property
    def in_effect(self) -> bool:
        return bool(self._plain(self.now)) and self.now != self.term.unset

    def in_words(self, value: Any) -> str:
        if self.term.rows:
            return listed(self.term.rows.words(row, self.seats) for row in value)
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, dict):
            named = ((n, self.choices.get(key) or key) for key, n in value.items() if n)
            return listed(
                apart(counted(n, word)) if self.counts else f"{n} {apart(word)}"
                for n, word in named
            )
        if isinstance(value, list):
            return listed(map(self.in_words, value))
        return apart(self.choices.get(value, str(value) or "blank"))

    def read(self, text: str) -> object:
        """What was typed. Nonsense is kept as text, for the game to refuse in its own words."""
        text = text.strip()
        if self.form == "number" and self.optional and not text:
            return self.term.unset
        if self.form in ("number", "amounts"):
            return typed_number(text)
        if self.form == "switch":
            return _SWITCH.get(text.lower(), text)
        if self.form in ("choice", "text", "icon"):
            called = {word.casefold(): choice for choice, word in self.choices.items()}
            return text if text in self.choices else called.get(text.casefold(), text)
        items = re.split(r"[,\s]+" if self.form == "numbers" else r"\s*,\s*", text)
        if self.form == "several":
            return self.ticked(filter(None, items))
        return [typed_number(item) if self.form == "numbers" else item for item in items if item]

    def ticked(self, items: Iterable[str]) -> list[Any]:
        """Several of its choices, from the text of each."""
        choices = {str(choice): choice for choice in self.choices}
        return [choices.get(item, item) for item in items]

    def _plain(self, value: Any) -> Any:
        if isinstance(value, dict) and not self.term.grows:
            return {key: amount for key, amount in value.items() if amount}
        return sorted(value, key=str) if self.form == "several" else value


def input_kind(standard: object, term: Term) -> InputKind:
    """The kind of input that edits a value, judged by its standard setting."""
    match standard:
        case bool():
            return "switch"
        case int():
            return "number"
        case dict():
            return "amounts"
        case list() if term.rows:
            return "rows"
        case list() if term.words or term.names:
            return "several"
        case [int(), *_]:
            return "numbers"
        case list():
            return "words"
    return "choice" if term.words or term.names else "text"
