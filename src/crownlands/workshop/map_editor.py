"""The map editor: applies a tab's edits, and opens, generates, imports and exports maps."""

import secrets
from typing import Annotated, Literal

import msgspec

from crownlands import catalog, files
from crownlands.atlas import editing, islands
from crownlands.atlas.generate.fair import generate_fair
from crownlands.atlas.generate.island import generate
from crownlands.atlas.layout.lay_out import MAX_DRAWN, lay_out
from crownlands.atlas.terrain.scatter import scattered
from crownlands.core.errors import InvalidRecord
from crownlands.core.maps.board import Board
from crownlands.core.maps.geometry import Spot
from crownlands.core.maps.terrain import Terrains
from crownlands.core.prose import counted
from crownlands.core.shapes import Json
from crownlands.core.support.slow import slow
from crownlands.core.text import distinct_names
from crownlands.storage.designs import LATEST_DRAFT, Designs
from crownlands.workshop.editor import Editor, NoSuchDesign, TabState, told_apart
from crownlands.workshop.map_state import SMALL

MAX_BORDERS = 10 * MAX_DRAWN


class MapEdit(msgspec.Struct, forbid_unknown_fields=True):
    """One change to a map. Each kind reads only the fields that it needs."""

    do: Literal["rename", "remove", "open", "close", "add", "paint", "scatter", "clear"]
    province: str = ""
    other: str = ""
    name: str = ""
    at: Spot = (0, 0)
    provinces: Annotated[list[str], msgspec.Meta(max_length=MAX_DRAWN)] = []
    terrain: str = ""


class IslandRequest(msgspec.Struct, forbid_unknown_fields=True):
    """A request for a generated island."""

    provinces: int
    seed: Annotated[int, msgspec.Meta(ge=0, le=10**18 - 1)] | None = None
    seats: int | None = None
    """The number of seats for which it is to be fair, if any."""
    again: bool = False
    """Whether the map on screen was itself just generated, and so holds nobody's work."""


class MapEditor(Editor):
    """Edits maps. Its draft is always a valid map that has been drawn."""

    noun = "map"

    def __init__(self, designs: Designs, tab: TabState, terrains: Terrains) -> None:
        """Islands and scattered terrain are fitted to the `terrains` of the rules in the editor."""
        self.terrains = terrains
        super().__init__(designs, tab)

    @property
    def board(self) -> Board:
        return Board.read(self.draft.body)

    def starting(self) -> Json:
        return catalog.board(None, self.terrains).dump()

    def built_in(self) -> dict[str, Json]:
        return {name: self._island(slug) for slug, name in island_names().items()}

    def read(self, shown: str) -> Json:
        return slow(_drawn, shown.encode(), keep=False).dump()

    def edit(self, edit: MapEdit) -> str:
        """Make the change, and give the Province to select after it."""
        before = self.board
        small = len(before.provinces) <= SMALL and edit.do != "open"
        after = _checked(
            slow(_edited, before, edit, self.terrains, _any_seed(), keep=False, small=small)
        )
        self.keep(after.dump())
        return min({*after.provinces} - {*before.provinces}, default=edit.province)

    def generate(self, wanted: IslandRequest) -> None:
        seed = _any_seed() if wanted.seed is None else wanted.seed
        if wanted.seats is None:
            board = slow(generate, wanted.provinces, seed, self.terrains, keep=False)
        else:
            board = slow(
                generate_fair, wanted.seats, wanted.provinces, seed, self.terrains, keep=False
            )
        self.replace(board.dump(), "Generate anyway", ask=not wanted.again)

    def open(self, key: str) -> None:
        if key in islands.EVERY:
            self.replace(self._island(key), "Open anyway")
        else:
            self.replace(saved_map(self.designs, key.removeprefix("saved:")), "Open anyway")

    def import_file(self, data: bytes) -> None:
        self.replace(slow(_drawn, data).dump(), "Import anyway")

    def restore(self, data: bytes) -> None:
        """Undo or redo. The page keeps the map that this replaces, so nothing is asked."""
        self.keep(slow(_drawn, data, keep=False).dump())

    def save_as(self, name: str) -> None:
        board, name = self.board, name.strip()
        self.save(name, Board(board.borders, name, board.geometry, board.terrain).dump())

    def _island(self, slug: str) -> Json:
        return islands.island(slug, self.terrains).dump()


def draft_name(draft: Json) -> str:
    """What another tab's unsaved map is called in a list."""
    size = counted(len({name for border in draft["borders"] for name in border}), "Province")
    return f"Unsaved: {', '.join(filter(None, (draft.get('name'), size)))}"


def map_names(maps: Designs) -> dict[str, str]:
    """The islands and the saved maps, by the keys that forms send."""
    built_in = island_names()
    return built_in | {f"saved:{n}": told_apart(n, built_in.values()) for n in maps.names()}


def island_names() -> dict[str, str]:
    return {slug: islands.island(slug).name or slug for slug in islands.EVERY}


def saved_map(maps: Designs, name: str) -> Json:
    found = maps.get(name) if name != LATEST_DRAFT else None
    if found is None:
        raise NoSuchDesign("map")
    return found


def _any_seed() -> int:
    return secrets.randbelow(10**6)


def _drawn(data: bytes) -> Board:
    board = _checked(files.import_map(data).board)
    distinct_names.check_map(board)
    return lay_out(board)


def _checked(board: Board) -> Board:
    if len(board.borders) > MAX_BORDERS:
        raise InvalidRecord(
            f"The map has {len(board.borders)} borders; the editor takes up to {MAX_BORDERS}."
        )
    return board


def _edited(board: Board, edit: MapEdit, terrains: Terrains, seed: int) -> Board:
    match edit.do:
        case "rename":
            return editing.rename(board, edit.province, edit.name.strip())
        case "remove":
            return editing.remove(board, edit.province)
        case "open":
            return editing.open_border(board, edit.province, edit.other)
        case "close":
            return editing.close_border(board, edit.province, edit.other)
        case "add":
            return editing.add(board, edit.at)
        case "paint":
            return editing.paint(board, edit.provinces, edit.terrain)
        case "scatter":
            return scattered(board, seed, terrains)
        case "clear":
            return board.with_terrain({})
