"""A seat's goals in a scenario, in words that pages and terminals both show."""

from collections.abc import Callable
from typing import Any, NamedTuple

from crownlands.core.game import Engine, Setup


class Goal(NamedTuple):
    """One way in which a scenario ends for a seat, and how near that is."""

    name: str
    """A word or two, for where the text has no room."""
    text: str
    figure: str = ""
    """How things stand: "1/3"."""
    welcome: bool = True
    """Whether it is a way to win, rather than a limit or a rival's way."""
    note: str = ""
    """Its designer's own words, for the briefing."""
    deadline: int = 0
    """For a limit of time, the last round in which a win can come."""

    @property
    def told(self) -> str:
        """As one line of plain text."""
        return f"{self.text} ({self.figure})" if self.figure else self.text


Namer = Callable[[str], str]
"""Gives what a seat is called at the table."""

Goals = Callable[[Setup, Engine[Any], str, Namer], list[Goal]]
"""The value of `Game.goals`. It gives a seat's goals, and reads nothing secret."""
