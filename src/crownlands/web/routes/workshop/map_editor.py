"""The map editor. The server keeps each tab's draft, which is always a valid, drawn map."""

import json
import secrets
from typing import Annotated, Literal

import msgspec
from fastapi import APIRouter, Depends, HTTPException, Request, Response

from crownlands import catalog, files
from crownlands.atlas import editing, islands
from crownlands.atlas.generate.island import FEWEST, MOST, generate
from crownlands.atlas.layout.lay_out import MAX_DRAWN, lay_out
from crownlands.core.board import Board
from crownlands.core.errors import InvalidRecord
from crownlands.core.game import Game
from crownlands.core.geometry import Spot
from crownlands.core.prose import counted
from crownlands.core.shapes import FORMAT, Json, fit
from crownlands.core.slow import slow
from crownlands.core.text import distinct_names
from crownlands.storage.designs import DRAFT, Designs
from crownlands.web.game_pages import game_named
from crownlands.web.http.forms import read_form
from crownlands.web.http.requests import Body, body
from crownlands.web.routes.api import json_response
from crownlands.web.routes.workshop import library
from crownlands.web.routes.workshop.consent import AskingRoute
from crownlands.web.routes.workshop.map_view import SMALL, MapView, Selection
from crownlands.web.routes.workshop.shell import designs_of, workshop_page
from crownlands.web.routes.workshop.tabs import Tab, told_apart
from crownlands.web.views.rendering import templates

router = APIRouter(prefix="/workshop/{name}/map", route_class=AskingRoute)

MAX_BORDERS = 10 * MAX_DRAWN


class _MapEdit(msgspec.Struct, forbid_unknown_fields=True):
    """Each edit reads the fields that it needs."""

    do: Literal["rename", "remove", "open", "close", "add"]
    province: str = ""
    other: str = ""
    name: str = ""
    at: Spot = (0, 0)


class _Island(msgspec.Struct, forbid_unknown_fields=True):
    provinces: int
    seed: Annotated[int, msgspec.Meta(ge=0, le=10**18 - 1)] | None = None
    again: bool = False
    """Whether the map on screen was itself just generated, and so holds nobody's work."""


class _Name(msgspec.Struct, forbid_unknown_fields=True):
    name: str


def _mapped(name: str) -> Game:
    game = game_named(name)
    if not game.has_map:
        raise HTTPException(404, f"{game.title} has no map.")
    return game


Mapped = Annotated[Game, Depends(_mapped)]


class _MapTab(Tab):
    noun = "map"

    def __init__(self, request: Request, game: Mapped) -> None:
        super().__init__(request, game, designs_of(request, game, "map"))

    def starting(self) -> Json:
        return catalog.board().dump()

    def built_in(self) -> dict[str, Json]:
        return {name: islands.island(slug).dump() for slug, name in _islands().items()}

    def read(self, shown: str) -> Json:
        return slow(_drawn, shown.encode(), keep=False).dump()


InTab = Annotated[_MapTab, Depends(_MapTab)]


def _given(tab: InTab, data: Body) -> Json:
    """The request's own fields, once the tab knows what is on its screen."""
    given = read_form(data)
    shown = given.pop("shown", None)
    tab.show(None if shown is None else fit(shown, str, "request.shown"))
    return given


Given = Annotated[Json, Depends(_given)]


@router.get("")
def editor(request: Request, game: Mapped, tab: InTab) -> Response:
    return workshop_page(request, "workshop/map.html", game, "map", **_context(tab, Selection()))


@router.post("/select")
def select(tab: InTab, given: Given) -> Response:
    return _regions(tab, fit(given, Selection, "request"))


@router.post("/keep")
def keep(tab: InTab, given: Given) -> Response:
    """Make the map on screen the latest draft, which is the one that other pages offer."""
    selection = fit(given, Selection, "request")
    tab.keep(tab.draft.body)
    return _regions(tab, selection)


@router.post("/edit")
def edit(tab: InTab, given: Given) -> Response:
    wanted, before = fit(given, _MapEdit, "request"), Board.read(tab.draft.body)
    small = len(before.provinces) <= SMALL and wanted.do != "open"
    after = _checked(slow(_edited, before, wanted, keep=False, small=small))
    tab.keep(after.dump())
    chosen = min({*after.provinces} - {*before.provinces}, default=wanted.province)
    return _regions(tab, Selection(chosen))


@router.post("/generate")
def generate_island(tab: InTab, given: Given) -> Response:
    wanted = fit(given, _Island, "island")
    seed = secrets.randbelow(10**6) if wanted.seed is None else wanted.seed
    board = slow(generate, wanted.provinces, seed, keep=False)
    tab.replace(board.dump(), "Generate anyway", ask=not wanted.again)
    return _regions(tab, Selection())


@router.post("/open")
def open_map(tab: InTab, given: Given) -> Response:
    key = fit(given, _Name, "request").name
    saved = key not in islands.NAMES
    found = _saved(tab.designs, key.removeprefix("saved:")) if saved else islands.island(key).dump()
    tab.replace(found, "Open anyway")
    return _regions(tab, Selection())


@router.post("/import")
def import_file(tab: InTab, data: Annotated[bytes, Depends(body("map"))]) -> Response:
    tab.replace(slow(_drawn, data).dump(), "Import anyway")
    return _regions(tab, Selection())


@router.post("/restore")
def restore(tab: InTab, data: Annotated[bytes, Depends(body("map"))]) -> Response:
    """Undo and redo. The page keeps the map that this replaces, so nothing is asked."""
    tab.keep(slow(_drawn, data, keep=False).dump())
    return _regions(tab, Selection())


@router.post("/save")
def save(tab: InTab, given: Given) -> Response:
    name, draft = fit(given, _Name, "request").name.strip(), Board.read(tab.draft.body)
    tab.save(name, Board(draft.borders, name, draft.geometry).dump())
    return _regions(tab, Selection())


@router.post("/delete")
def delete(tab: InTab, given: Given) -> Response:
    tab.delete(fit(given, _Name, "request").name)
    return _regions(tab, Selection())


@router.post("/discard")
def discard(tab: InTab, given: Given) -> Response:
    tab.discard(fit(given, _Name, "request").name)
    return _regions(tab, Selection())


@router.get("/export")
def export_file(tab: InTab, saved: str | None = None) -> Response:
    board = Board.read(tab.draft.body if saved is None else _saved(tab.designs, saved))
    lines = (
        f" {json.dumps(key)}: {json.dumps(value, ensure_ascii=False)}"
        for key, value in {"format": FORMAT, **board.dump()}.items()
    )
    return Response(
        "{\n" + ",\n".join(lines) + "\n}\n",
        media_type="application/json",
        headers={"Content-Disposition": 'attachment; filename="map.json"'},
    )


def map_names(maps: Designs) -> dict[str, str]:
    """The islands and the saved maps, by the keys that forms send."""
    built_in = _islands()
    return built_in | {f"saved:{n}": told_apart(n, built_in.values()) for n in maps.names()}


def _islands() -> dict[str, str]:
    return {slug: islands.island(slug).name or slug for slug in islands.NAMES}


def _saved(maps: Designs, name: str) -> Json:
    found = maps.get(name) if name != DRAFT else None
    if found is None:
        raise HTTPException(404, "There is no such map. It may have been deleted.")
    return found


def _drawn(data: bytes) -> Board:
    board = _checked(Board.read(files.parse(data, "map")))
    distinct_names.check_map(board)
    return lay_out(board)


def _checked(board: Board) -> Board:
    if len(board.borders) > MAX_BORDERS:
        raise InvalidRecord(
            f"The map has {len(board.borders)} borders; the editor takes up to {MAX_BORDERS}."
        )
    return board


def _edited(board: Board, edit: _MapEdit) -> Board:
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


def _context(tab: _MapTab, selection: Selection) -> Json:
    game, file, names = tab.game, tab.draft.body, tab.designs.names()
    board, rules = Board.read(file), library.ruleset_called(tab.request, game, library.WORKING)
    try:
        order, changes = library.quick_table(game, rules.changes), rules.changes
    except InvalidRecord:
        order, changes = None, {}
    return {
        "easel": MapView(game, changes, board, selection),
        "file": file,
        "address": tab.address(),
        "name": "" if board.name in _islands().values() and board.name not in names else board.name,
        "is_replaced": board.name in names,
        "is_saved": board.name in names and tab.designs.get(board.name or DRAFT) == file,
        "choices": map_names(tab.designs),
        "others": [(each.id, _called(each.body)) for each in tab.others()],
        "sizes": (FEWEST, MOST),
        "rules": rules,
        "order": order,
    }


def _called(draft: Json) -> str:
    size = counted(len({name for border in draft["borders"] for name in border}), "Province")
    return f"Unsaved: {', '.join(filter(None, (draft.get('name'), size)))}"


def _regions(tab: _MapTab, selection: Selection) -> Response:
    context = {"game": tab.game, **_context(tab, selection)}
    module = templates().get_template("workshop/map_regions.html").make_module(context)
    names = ("drawing", "pins", "tools", "province", "fairness", "keeping")
    regions = [str(vars(module)[name]()) for name in names]
    return json_response({"regions": regions, "map": tab.draft.body, "address": tab.address()})
