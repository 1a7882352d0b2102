"""What a game tells the Workshop about its ruleset. This protocol is provisional.

Whether a value is written or a ruling is read from its comment in `rules.toml`, and so is its
rule, if the comment has one in brackets.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from crownlands.core.blanks import RuleSentence
from crownlands.core.icon_sets import IconSet
from crownlands.core.maps.board import Board
from crownlands.core.rows import Rows
from crownlands.core.shapes import Json

Path = tuple[str, ...]

PROVINCES = "<map>"
"""As a term's `names`: the Provinces of whichever map is played."""
ICON = "icon"
"""The key of an entry that holds one of its chapter's `icons`."""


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
    unset: Any = None
    """For a value that may be left out, what it then is. This also decides how it is edited."""
    long: bool = False
    """Whether its text may run to paragraphs."""
    rows: Rows | None = None
    """How it is edited, if it is a list of tables."""
    by_seat: bool = False
    """Whether its `words` are for places in turn order, from 1."""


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
    """What may be added to `kinds`, and how it begins, with every key that has no `unset`."""
    about: str = ""
    """What its entries are for, if the standard rules have none to show it."""
    known: Sequence[str] = ()
    """Names that may be used without an entry, though an entry may describe them."""
    painted: bool = False
    """Whether its entries are the terrains that maps name."""
    icons: IconSet | None = None
    """Without it, an entry has the icon of its name, or else its chapter's."""
    blanks: Mapping[str, Term] = field(default_factory=dict)
    """The values of an entry that are edited in its `sentence`, by their dotted path in it."""
    sentence: Callable[[Json, str, Json], RuleSentence] | None = None
    """Words an entry, given the ruleset, its name and its table. They need not be valid."""
    tidy: Callable[[Json, Json], Json] = lambda rules, entry: entry
    """Gives an entry, after a blank is filled, with the values that depend on it put right."""
    titled: str = ""
    """The key that holds an entry's title. Entries are then named by number, as they are added."""
    summary: Callable[[Json, Mapping[str, str]], str] | None = None
    """Words an entry to follow its sort, as in "an event", given what the seats are called."""

    @property
    def every_term(self) -> dict[str, Term]:
        return {**self.terms, **self.blanks}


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
    loops: Callable[[Json], Iterable[tuple[Path, str]]] = lambda rules: ()
    """Where a valid ruleset lets a seat repeat a move for ever at no cost, and how."""
    dead: Callable[[Json, Board | None], Iterable[tuple[Path, str]]] = lambda rules, board: ()
    """The entries of a valid ruleset that can never count in a game on this map, or any, and why.

    It is not asked of a game's `bases`, since the game may bring their rules to life.
    """
    length: str = ""
    """The dotted path of the value that limits how long a game lasts. At 0 there is no limit."""
    founding: Callable[[Any], Founding] | None = None
    """Asked of an engine before its first move. Without it, the seats choose in turn order."""
    instead: Sequence[Chapter] = ()
    """Chapters that take the place of those of its `bases` that have the same titles."""
