"""What a game provides for `crownlands puzzles`, and for playing a puzzle."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple, Protocol

from crownlands.core.game import Setup
from crownlands.core.match import Match
from crownlands.core.shapes import Json


class Verdict(NamedTuple):
    """What a search found out about one puzzle."""

    proved: bool
    """Whether the player can force a win. A search that reached its limit proves nothing."""
    lines: list[str]
    """The findings, in words."""


class Mined(NamedTuple):
    """A proved puzzle from a bot game."""

    record: Json
    summary: str
    """One line: its grade, its goal and its figures."""


class Puzzles(Protocol):
    """The module that `Game.puzzles` names. No search may visit more than `limit` positions."""

    def prove(self, match: Match, limit: int) -> Verdict:
        """Raises InvalidRecord if the match is no puzzle."""

    def mine(self, seed: str, limit: int) -> Iterator[Mined]:
        """The puzzles in one bot game. The same seed gives the same ones."""

    def is_puzzle(self, setup: Setup, bots: Mapping[str, str]) -> bool:
        """Whether the rules set a puzzle, and these bots defend it exactly."""

    def failure(self, setup: Setup, moves: list[Json], name: Callable[[str], str]) -> str | None:
        """Which reply has beaten a try, in words, if one has. `name` says what a seat is called."""
