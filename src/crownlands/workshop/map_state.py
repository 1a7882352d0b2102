"""The map in the editor, with what is selected on it and how fair it is."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Literal, NamedTuple

import msgspec

from crownlands import catalog, setups
from crownlands.atlas import editing
from crownlands.atlas.fairness import first_shares, shares
from crownlands.core.errors import InvalidRecord
from crownlands.core.game import Game
from crownlands.core.glossary import Founding
from crownlands.core.maps.board import Board
from crownlands.core.maps.geometry import Spot
from crownlands.core.maps.terrain import Terrains
from crownlands.core.shapes import Json
from crownlands.core.support.slow import slow
from crownlands.lab.run.plan import SEATS

SMALL = 20
"""The most Provinces of a map that is surely quick to edit and to judge."""
MOST_JUDGED = {2: 60, 3: 30}
"""For each number of realms, the most Provinces that can be judged while the designer waits."""
EVEN, UNEVEN = 0.04, 0.08
"""The farthest that any share lies from an equal one."""


class MapSelection(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The Province that is chosen in the map editor, and the tool that is in use."""

    province: str = ""
    mode: Literal["", "adding", "joining"] = ""
    brush: str = ""
    """The terrain that is being painted, if any."""


class LandDivision(NamedTuple):
    """How the map would divide between some number of realms."""

    realms: int
    shares: tuple[float, ...]
    """By seat, in turn order. Empty if the map is too large to judge."""
    order: tuple[int, ...]
    """The seats, from 0, in the order in which they found."""

    @property
    def verdict(self) -> str:
        worst = max(abs(share - 1 / self.realms) for share in self.shares)
        return "Even" if worst <= EVEN else "A little uneven" if worst <= UNEVEN else "Uneven"


class MapState:
    """What the map editor shows of a map: the selection, the possible edits and the fairness."""

    most_judged = MOST_JUDGED

    def __init__(
        self, game: Game, changes: Json, board: Board, selection: MapSelection, terrains: Terrains
    ) -> None:
        self.board = board
        self.brush = selection.brush
        self.chosen = selection.province if selection.province in board.provinces else None
        self.adding = selection.mode == "adding"
        self.joining = selection.mode == "joining" and self.chosen is not None
        self.neighbours = board.neighbours.get(selection.province, ())
        self.borders = sum(map(len, board.neighbours.values())) // 2
        garrisoned = {kind.name for kind in terrains if kind.guarded}
        guarded = tuple(name for name in board.provinces if board.terrain_of(name) in garrisoned)
        foundings = tuple(_foundings(game, changes, len(board.provinces) - len(guarded)))
        small = not SMALL < len(board.provinces) <= MOST_JUDGED[2]
        self.divisions, self.starts = slow(
            _fairness, board.borders, guarded, foundings, small=small
        )

    @property
    def sites(self) -> list[Spot]:
        small = len(self.board.provinces) <= SMALL
        return slow(editing.sites, self.board, small=small) if self.adding else []

    @property
    def not_neighbours(self) -> list[str]:
        """The Provinces to which the chosen one could open a border."""
        return [p for p in self.board.provinces if p != self.chosen and p not in self.neighbours]


def _foundings(game: Game, changes: Json, provinces: int) -> Iterator[Founding]:
    """How realms are founded, for each number of them that the rules and the map allow."""
    asked = (catalog.glossary(each).founding for each in (game, *game.bases))
    founding = next(filter(None, asked), None)
    for seats in (SEATS[:realms] for realms in MOST_JUDGED if realms <= provinces):
        with suppress(InvalidRecord):
            engine = game.start(setups.arrange(game.name, seats, changes))
            yield founding(engine) if founding else Founding(seats, 1)


def _fairness(
    borders: tuple[tuple[str, str], ...], guarded: tuple[str, ...], foundings: tuple[Founding, ...]
) -> tuple[list[LandDivision], dict[str, float]]:
    board, divisions = Board(borders), []
    starts: dict[str, float] = {}
    for founders, spacing in foundings:
        realms, order = len(founders), tuple(map(SEATS.index, founders))
        by_seat: tuple[float, ...] = ()
        if len(board.provinces) <= MOST_JUDGED[realms]:
            found = shares(board, realms, spacing, guarded)
            by_seat = tuple(found[order.index(seat)] for seat in range(realms))
            starts = first_shares(board, spacing, guarded) if realms == 2 else starts
        divisions.append(LandDivision(realms, by_seat, order))
    return divisions, starts
