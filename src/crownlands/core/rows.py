"""A value of a ruleset that is a list of small tables, which an editor shows as rows of cells."""

import re
from collections.abc import Mapping
from typing import NamedTuple, Protocol

from crownlands.core.shapes import Json


class Cell(NamedTuple):
    """One field of a row. With `choices` it is a menu, whose words are given by their values."""

    key: str
    label: str
    text: str
    choices: Mapping[str, str] = {}
    number: bool = False
    hint: str = ""
    """What it means while it is empty."""


class Rows(Protocol):
    """How a game shows and edits such a list. Neither the rules nor the rows need be valid."""

    noun: str
    most: int
    model: Json
    """A row that has every key, each with a value of its type: "" if it may be left out."""

    def new(self, rules: Json) -> Json:
        """The row that is added."""

    def cells(self, rules: Json, row: Json, seats: Mapping[str, str]) -> list[Cell]:
        """`seats` gives what each seat is called. It is empty unless it is known who will play."""

    def filled(self, row: Json, key: str, typed: int | str) -> Json:
        """The row once one of its cells has been changed."""

    def words(self, row: Json, seats: Mapping[str, str]) -> str:
        """What the row does, as part of a sentence."""


def typed_number(text: str) -> int | str:
    """The whole number that was typed, or else the text, for the game to refuse."""
    digits = text.replace("−", "-")
    return int(digits) if re.fullmatch(r"[-+]?[0-9]{1,18}", digits) else text
