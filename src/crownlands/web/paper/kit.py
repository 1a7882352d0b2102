"""What a game provides in order to be printed, and is given. This protocol is provisional."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from markupsafe import Markup

from crownlands.core.game import Engine, Game
from crownlands.core.maps.board import Board
from crownlands.web.views.heraldry import Arms


class Size(NamedTuple):
    """A size of paper, in millimetres inside its margins, as in `static/paper/<name>.css`."""

    name: str
    label: str
    width: int
    height: int


SIZES = {"a4": Size("a4", "A4", 190, 276), "letter": Size("letter", "Letter", 195, 258)}
FOOT = 7
"""The millimetres that a sheet's caption and credit take."""


class Seat(NamedTuple):
    """A player for whom the kit has sheets and counters."""

    name: str
    """Empty if the players are to write it in."""
    arms: Arms


@dataclass(frozen=True)
class Kit:
    """What is to be printed: a game under some rules, for some seats, on some size of paper."""

    game: Game
    engine: Engine[Any]
    """Only for its rules."""
    seats: Sequence[Seat]
    board: Board | None
    size: Size
    tiled: bool
    credit: str
    house_rules: Sequence[str]


class Part(NamedTuple):
    """One part of a kit that can be printed or left out, such as the board."""

    name: str
    label: str
    draw: Callable[[], Markup]
    """Gives whole sheets, each made by `sheet` in `paper/sheets.html`."""


@dataclass(frozen=True)
class Paper:
    """The value of `Game.paper`: how a game is printed."""

    credit: str
    """For the foot of every sheet."""
    parts: Callable[[Kit], Sequence[Part]]
    styles: Sequence[str] = ()
    """Style sheets, under `/static/`."""
