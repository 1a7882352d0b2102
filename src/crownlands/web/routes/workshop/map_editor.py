"""The map editor's routes. Each answer redraws the map and the panels beside it."""

from math import dist
from typing import Annotated

import msgspec
from fastapi import APIRouter, Depends, HTTPException, Request, Response

from crownlands import files
from crownlands.atlas.draw.terrain import with_unknown
from crownlands.atlas.generate import fair
from crownlands.atlas.generate.island import FEWEST, MOST
from crownlands.core.errors import InvalidRecord
from crownlands.core.maps.board import PLAINS, Board
from crownlands.core.maps.terrain import Terrains, lacking_terrains
from crownlands.core.shapes import Json, fit
from crownlands.storage.designs import LATEST_DRAFT
from crownlands.web.http.requests import Body, read_form
from crownlands.web.http.responses import download, json_response
from crownlands.web.routes.map_files import MapFile
from crownlands.web.routes.workshop import common
from crownlands.web.routes.workshop.common import NamedGame
from crownlands.web.views.maps import map_svg_of, swatch
from crownlands.workshop import map_editor, map_terrains
from crownlands.workshop.map_editor import IslandRequest, MapEdit, MapEditor
from crownlands.workshop.map_state import MapSelection, MapState
from crownlands.workshop.rule_library import WORKING
from crownlands.workshop.trial_map import refusal

router = APIRouter(prefix="/workshop/{name}/map", route_class=common.ConfirmingRoute)

_NOTHING = MapSelection()


class _Name(msgspec.Struct, forbid_unknown_fields=True):
    name: str


class _MapPage:
    """The editor for one request, and what its page shows."""

    def __init__(self, request: Request, game: NamedGame) -> None:
        if not game.has_map:
            raise HTTPException(404, f"{game.title} has no map.")
        self.game, self.library = game, common.library_of(request, game)
        self.rules = self.library.find(WORKING)
        terrains = map_terrains.terrains_under(game, self.rules.changes)
        maps = common.designs_of(request, game, "map")
        self.editor = MapEditor(maps, common.tab_of(request), terrains)

    def _palette(self, selection: MapSelection) -> Terrains:
        """The terrains to draw and to offer: none, for a designer who has no use for them."""
        board = self.editor.board
        if not (selection.brush or board.terrain or self.editor.terrains):
            return ()
        return with_unknown(map_terrains.palette(self.library), board)

    def context(self, selection: MapSelection) -> Json:
        editor, maps, board = self.editor, self.editor.designs, self.editor.board
        rules, names = self.rules, maps.names()
        try:
            new_table, changes = common.quick_table(self.game, rules.changes), rules.changes
        except InvalidRecord:
            new_table, changes = None, {}
        palette = self._palette(selection)
        if selection.brush and all(kind.name != selection.brush for kind in palette):
            selection = MapSelection(brush=PLAINS)
        svg, built_in = map_svg_of(board, palette), map_editor.island_names().values()
        return {
            "state": MapState(self.game, changes, board, selection, editor.terrains),
            "palette": palette,
            "swatch": lambda name: swatch(name, palette),
            "rules_use_terrain": bool(editor.terrains),
            "refusal": refusal(self.game, new_table, board) if new_table else "",
            "lacking": lacking_terrains(board, editor.terrains) if editor.terrains else "",
            "map_svg": svg,
            "nearest": lambda at: min(board.provinces, key=lambda p: dist(svg.centres[p], at)),
            "file": editor.draft.body,
            "address": editor.address(),
            "name": "" if board.name in built_in and board.name not in names else board.name,
            "is_replaced": board.name in names,
            "is_saved": board.name in names
            and maps.get(board.name or LATEST_DRAFT) == editor.draft.body,
            "choices": map_editor.map_names(maps),
            "others": [(each.id, map_editor.draft_name(each.body)) for each in editor.others()],
            "sizes": (FEWEST, MOST),
            "fair_seats": fair.SEATS,
            "rules": rules,
            "new_table": new_table,
        }

    def redrawn(self, selection: MapSelection = _NOTHING) -> Response:
        context = {"game": self.game, **self.context(selection)}
        macros = ("drawing", "pins", "tools", "brushes", "province", "fairness", "keeping")
        regions = common.regions("workshop/map_regions.html", macros, context)
        return json_response(
            {"regions": regions, "map": context["file"], "address": context["address"]}
        )


Page = Annotated[_MapPage, Depends(_MapPage)]


def _fields(page: Page, data: Body) -> Json:
    """The request's own fields, once the editor knows what is on the tab's screen."""
    given = read_form(data)
    shown = given.pop("shown", None)
    page.editor.show(None if shown is None else fit(shown, str, "request.shown"))
    return given


Given = Annotated[Json, Depends(_fields)]


@router.get("")
def editor_page(request: Request, page: Page) -> Response:
    context = page.context(_NOTHING)
    return common.workshop_page(request, "workshop/map.html", page.game, "map", **context)


@router.post("/select")
def select(page: Page, given: Given) -> Response:
    return page.redrawn(fit(given, MapSelection, "request"))


@router.post("/keep")
def keep(page: Page, given: Given) -> Response:
    """Make the map on screen the latest draft, which is the one that other pages offer."""
    selection = fit(given, MapSelection, "request")
    page.editor.keep(page.editor.draft.body)
    return page.redrawn(selection)


@router.post("/edit")
def edit(page: Page, given: Given, brush: str = "") -> Response:
    chosen = page.editor.edit(fit(given, MapEdit, "request"))
    return page.redrawn(MapSelection(chosen, brush=brush))


@router.post("/generate")
def generate_island(page: Page, given: Given) -> Response:
    page.editor.generate(fit(given, IslandRequest, "island"))
    return page.redrawn()


@router.post("/open")
def open_map(page: Page, given: Given) -> Response:
    page.editor.open(fit(given, _Name, "request").name)
    return page.redrawn()


@router.post("/import")
def import_file(page: Page, data: MapFile) -> Response:
    page.editor.import_file(data)
    return page.redrawn()


@router.post("/restore")
def restore(page: Page, data: MapFile, brush: str = "") -> Response:
    page.editor.restore(data)
    return page.redrawn(MapSelection(brush=brush))


@router.post("/save")
def save(page: Page, given: Given) -> Response:
    page.editor.save_as(fit(given, _Name, "request").name)
    return page.redrawn()


@router.post("/delete")
def delete(page: Page, given: Given) -> Response:
    page.editor.delete(fit(given, _Name, "request").name)
    return page.redrawn()


@router.post("/discard")
def discard(page: Page, given: Given) -> Response:
    page.editor.discard(fit(given, _Name, "request").name)
    return page.redrawn()


@router.get("/export")
def export_file(page: Page, saved: str | None = None) -> Response:
    editor = page.editor
    found = editor.draft.body if saved is None else map_editor.saved_map(editor.designs, saved)
    return download(files.map_text(Board.read(found)), "application/json", "map.json")
