"""What a game tells the Workshop about its ruleset. This protocol is provisional.

Whether a value is written or a ruling is read from its comment in `rules.toml`, and so is its
rule, if the comment has one in brackets.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from crownlands.core.shapes import Json

Path = tuple[str, ...]


class Term(NamedTuple):
    """The description of one value. Its type in the standard rules decides how it is edited."""

    label: str
    meaning: str
    rule: str = ""
    words: Mapping[Any, str] = {}
    """What values are called. Text, and the items of a list, are chosen from among these."""
    names: str = ""
    """The dotted path of a table or list whose names are choices too, or are its amounts' keys."""
    grows: str = ""
    """What a designer may add to a table of amounts: "resource"."""


@dataclass(frozen=True)
class Chapter:
    """A group of values that the editor shows under one heading."""

    title: str
    icon: str
    terms: Mapping[str, Term]
    """By dotted path. With `kinds`, by their key in an entry, and "" is the whole entry."""
    kinds: str = ""
    """The table whose entries it lists. Any of them may be removed."""
    new: Mapping[str, Json] = field(default_factory=dict)
    """What may be added to `kinds`, and how it begins, with every key."""


class Founding(NamedTuple):
    """How the seats choose where on the map they start."""

    order: Sequence[str]
    spacing: int
    """The fewest borders between two starts."""


@dataclass(frozen=True)
class Glossary:
    """A game's description of its ruleset. The chapters of its `bases` follow its own."""

    chapters: Sequence[Chapter]
    idle: Sequence[str] = ()
    """The dotted paths of tables and values that have no effect, and are not shown."""
    icons: Mapping[str, str] = field(default_factory=dict)
    """By an entry's name. Any other has the icon of that name, or else its chapter's."""
    loops: Callable[[Json], Iterable[tuple[Path, str]]] = lambda rules: ()
    """Where a valid ruleset lets a seat repeat a move for ever at no cost, and how."""
    length: str = ""
    """The dotted path of the value that limits how long a game lasts. At 0 there is no limit."""
    founding: Callable[[Any], Founding] | None = None
    """Asked of an engine before its first move. Without it, the seats choose in turn order."""
