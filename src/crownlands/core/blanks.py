"""A rule written as a sentence with blanks in it, which a book prints and an editor fills in."""

from collections.abc import Collection, Sequence
from typing import NamedTuple


class Blank(NamedTuple):
    """The words of a sentence that stand for one value of a ruleset."""

    key: str
    """The value's dotted path in its entry: one of its chapter's terms."""
    text: str = ""
    """Empty while the value is left out. An editor then offers to add it."""
    allowed: Collection[object] | None = None
    """The choices that the rest of the sentence leaves, if those are not all of its term's."""


Part = str | Blank


class RuleSentence(NamedTuple):
    """Fixed words and blanks, in the order in which they are read."""

    parts: Sequence[Part]

    @property
    def blanks(self) -> list[Blank]:
        return [part for part in self.parts if isinstance(part, Blank)]

    def punctuated(self) -> list[tuple[Part, str]]:
        """The parts that have words, each blank with any comma or stop that must stay beside it."""
        found: list[tuple[Part, str]] = []
        for part in self.parts:
            if isinstance(part, Blank):
                found += [(part, "")] if part.text else []
            elif part.startswith((",", ".")) and found and isinstance(found[-1][0], Blank):
                found[-1:] = [(found[-1][0], part[0]), (part[1:], "")]
            elif part:
                found.append((part, ""))
        return found

    def __str__(self) -> str:
        return "".join(part if isinstance(part, str) else part.text for part in self.parts)


def clause(before: str, blank: Blank, after: str = "") -> list[Part]:
    """A blank with the words around it, which are left out with it."""
    return [before, blank, after] if blank.text else [blank]
