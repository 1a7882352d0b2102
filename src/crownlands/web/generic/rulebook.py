"""A game's rulebook, made from its package's docstring and the ruleset in force."""

import inspect
import re
from importlib import import_module
from typing import Any, NamedTuple

from crownlands.core.game import Engine, Game
from crownlands.web.generic.outline import Node, Outliner

_NUMBER = r"[A-Z]{1,3}[0-9]+(?:\.[0-9]+)*(?= )"
"""A rule's number at the start of a line, such as A1 or C4.2."""


class Description(NamedTuple):
    """What a game's docstring says of it."""

    summary: str
    paragraphs: list[tuple[str, str]]
    """Each one's rule number, which may be empty, and its text."""


def described(game: Game) -> Description:
    """Split the docstring at blank lines, and wherever a line opens with a rule's number."""
    docstring = inspect.getdoc(import_module(game.package)) or ""
    paragraphs = []
    for text in filter(None, map(str.strip, re.split(rf"\n(?:\s*\n|(?={_NUMBER}))", docstring))):
        number = found[0] if (found := re.match(_NUMBER, text)) else ""
        paragraphs.append((number, " ".join(text.removeprefix(number).split())))
    summary = paragraphs.pop(0)[1] if paragraphs and not paragraphs[0][0] else ""
    return Description(summary, paragraphs)


class Rulebook(NamedTuple):
    """What the rulebook and How to play show."""

    description: Description
    ruleset: Node

    @classmethod
    def of(cls, description: Description, engine: Engine[Any]) -> "Rulebook":
        return cls(description, Outliner(page_size=None).outline("rules", engine.rules))
