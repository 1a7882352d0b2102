"""The map editor. The server keeps each browser's draft, which is always a valid, drawn map."""

import json
import secrets
from typing import Annotated, Literal

import msgspec
from fastapi import APIRouter, Depends, HTTPException, Request, Response

from crownlands import catalog, files
from crownlands.atlas import editing, islands
from crownlands.atlas.generate import FEWEST, MOST, generate
from crownlands.atlas.layout import MAX_DRAWN, lay_out
from crownlands.core.board import Board
from crownlands.core.errors import InvalidRecord
from crownlands.core.game import Game
from crownlands.core.geometry import Spot
from crownlands.core.shapes import FORMAT, Json, fit, plain_copy
from crownlands.tables.designs import DRAFT, Designs
from crownlands.web.api import json_response
from crownlands.web.game_pages import game_named, pages_of
from crownlands.web.rendering import templates
from crownlands.web.requests import Body, body, read_json
from crownlands.web.workshop.maps_easel import Easel, Selection
from crownlands.web.workshop.shell import designs_of, workshop_page

router = APIRouter(prefix="/workshop/{name}/map")

MAX_BORDERS = 10 * MAX_DRAWN


class _Edit(msgspec.Struct, forbid_unknown_fields=True):
    """Each edit reads the fields that it needs."""

    do: Literal["rename", "remove", "open", "close", "add"]
    province: str = ""
    other: str = ""
    name: str = ""
    at: Spot = (0, 0)


class _Island(msgspec.Struct, forbid_unknown_fields=True):
    provinces: int
    seed: Annotated[int, msgspec.Meta(ge=0, le=10**18 - 1)] | None = None


class _Name(msgspec.Struct, forbid_unknown_fields=True):
    name: str


def _mapped(name: str) -> Game:
    game = game_named(name)
    if not game.has_map:
        raise HTTPException(404, f"{game.title} has no map.")
    return game


Mapped = Annotated[Game, Depends(_mapped)]


def _maps(request: Request, game: Mapped) -> Designs:
    return designs_of(request, game, "map")


Maps = Annotated[Designs, Depends(_maps)]


def _given(data: Body) -> Json:
    given: Json = plain_copy(read_json(data), "request")
    return given


Given = Annotated[Json, Depends(_given)]


@router.get("")
def editor(request: Request, game: Mapped, maps: Maps) -> Response:
    context = _context(game, maps, _board(maps.get(DRAFT)), Selection())
    return workshop_page(request, "workshop/map.html", game, "map", **context)


@router.post("/select")
def select(game: Mapped, maps: Maps, given: Given) -> Response:
    return _regions(game, maps, _board(maps.get(DRAFT)), fit(given, Selection, "request"))


@router.post("/edit")
def edit(game: Mapped, maps: Maps, given: Given) -> Response:
    wanted, chosen = fit(given, _Edit, "request"), ""

    def apply(draft: Json | None) -> Json:
        nonlocal chosen
        before = _board(draft)
        after = _checked(_edited(before, wanted))
        chosen = min({*after.provinces} - {*before.provinces}, default=wanted.province)
        return after.dump()

    board = Board.read(maps.change(DRAFT, apply))
    return _regions(game, maps, board, Selection(chosen))


@router.post("/generate")
def generate_island(game: Mapped, maps: Maps, given: Given) -> Response:
    wanted = fit(given, _Island, "island")
    seed = secrets.randbelow(10**6) if wanted.seed is None else wanted.seed
    return _begin(game, maps, generate(wanted.provinces, seed))


@router.post("/open")
def open_map(game: Mapped, maps: Maps, given: Given) -> Response:
    key = fit(given, _Name, "request").name
    if key in islands.NAMES:
        return _begin(game, maps, islands.island(key))
    return _begin(game, maps, _saved(maps, key.removeprefix("saved:")))


@router.post("/import")
def import_file(game: Mapped, maps: Maps, data: Annotated[bytes, Depends(body("map"))]) -> Response:
    return _begin(game, maps, lay_out(_checked(Board.read(files.parse(data, "map")))))


@router.post("/save")
def save(game: Mapped, maps: Maps, given: Given) -> Response:
    name, draft = fit(given, _Name, "request").name.strip(), _board(maps.get(DRAFT))
    board = Board(draft.borders, name, draft.geometry)
    maps.save(name, board.dump())
    return _begin(game, maps, board)


@router.post("/delete")
def delete(game: Mapped, maps: Maps, given: Given) -> Response:
    """The map stays in the editor, so that it can be saved again."""
    name = fit(given, _Name, "request").name
    board = _saved(maps, name)
    maps.save(DRAFT, board.dump())
    maps.delete(name)
    return _regions(game, maps, board, Selection())


@router.get("/export")
def export_file(maps: Maps, saved: str | None = None) -> Response:
    board = _board(maps.get(DRAFT)) if saved is None else _saved(maps, saved)
    lines = (
        f" {json.dumps(key)}: {json.dumps(value, ensure_ascii=False)}"
        for key, value in {"format": FORMAT, **board.dump()}.items()
    )
    return Response(
        "{\n" + ",\n".join(lines) + "\n}\n",
        media_type="application/json",
        headers={"Content-Disposition": 'attachment; filename="map.json"'},
    )


def _board(draft: Json | None) -> Board:
    return catalog.board() if draft is None else Board.read(draft)


def _saved(maps: Designs, name: str) -> Board:
    found = maps.get(name) if name != DRAFT else None
    if found is None:
        raise HTTPException(404, "There is no such map. It may have been deleted.")
    return Board.read(found)


def _checked(board: Board) -> Board:
    if len(board.borders) > MAX_BORDERS:
        raise InvalidRecord(
            f"The map has {len(board.borders)} borders; the editor takes up to {MAX_BORDERS}."
        )
    return board


def _edited(board: Board, edit: _Edit) -> Board:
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


def _begin(game: Game, maps: Designs, board: Board) -> Response:
    maps.save(DRAFT, board.dump())
    return _regions(game, maps, board, Selection())


def _context(game: Game, maps: Designs, board: Board, selection: Selection) -> Json:
    names, file = maps.names(), board.dump()
    return {
        "easel": Easel(board, selection),
        "file": file,
        "saved": sorted(names, key=str.casefold),
        "is_saved": board.name in names and maps.get(board.name or DRAFT) == file,
        "islands": {slug: islands.island(slug).name for slug in islands.NAMES},
        "sizes": (FEWEST, MOST),
        "order": pages_of(game).quick_start,
    }


def _regions(game: Game, maps: Designs, board: Board, selection: Selection) -> Response:
    context = {"game": game, **_context(game, maps, board, selection)}
    module = templates().get_template("workshop/map_regions.html").make_module(context)
    names = ("drawing", "pins", "tools", "province", "fairness", "keeping")
    regions = [str(vars(module)[name]()) for name in names]
    return json_response({"regions": regions, "map": context["file"]})
