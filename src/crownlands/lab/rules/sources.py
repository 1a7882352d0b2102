"""Where each standard value comes from, by its comment in the game's `rules.toml`."""

import re
from functools import cache, lru_cache
from importlib import resources
from typing import NamedTuple

from crownlands.core.game import Game
from crownlands.core.glossary import Path

WRITTEN, PARTLY, RULING = "written", "partly written", "our ruling"

_HEADER = re.compile(r"\[([\w.]+)\]")
_VALUE = re.compile(r"(\w+) *=[^#]*# *((written|ruling).*)")
_RULE = re.compile(r"\(([A-Z]\d+\.\d+)\)")


class ValueSource(NamedTuple):
    """What a value's comment says: whether it is written or a ruling, and under which rule."""

    marks: frozenset[str]
    rule: str
    game: str
    """Whose rulebook holds that rule."""


@cache
def _sources(game: Game) -> dict[Path, ValueSource]:
    found = {
        (base.name, *path): source for base in game.bases for path, source in _sources(base).items()
    }
    table: Path = ()
    for line in (resources.files(game.package) / "rules.toml").read_text("utf-8").splitlines():
        if header := _HEADER.match(line):
            table = tuple(header[1].split("."))
        elif value := _VALUE.match(line):
            marks = frozenset(re.findall("written|ruling", value[2]))
            rule = _RULE.search(value[2])
            found[*table, value[1]] = ValueSource(marks, rule[1] if rule else "", game.name)
    return found


@lru_cache(maxsize=4096)
def origin(game: Game, path: Path) -> str:
    """WRITTEN, PARTLY or RULING, or nothing for a value that the standard rules leave out."""
    marks = {
        mark
        for node, source in _sources(game).items()
        if node[: len(path)] == path
        for mark in source.marks
    }
    if "written" in marks:
        return PARTLY if "ruling" in marks else WRITTEN
    return RULING if marks else ""


def cited(game: Game, path: Path) -> ValueSource | None:
    """The value's comment, if that names a rule."""
    source = _sources(game).get(path)
    return source if source and source.rule else None
