"""Routes that turn a file into a map, and that make a generated island ahead of its game."""

from typing import Annotated

from fastapi import APIRouter, Depends, Response

from crownlands import catalog, files, setups
from crownlands.atlas.draw.terrain import with_unknown
from crownlands.atlas.importing.result import Imported, NamingError
from crownlands.atlas.layout.lay_out import MAX_DRAWN
from crownlands.core.shapes import fit
from crownlands.core.support.slow import slow
from crownlands.core.text import distinct_names
from crownlands.tables.options import TableOrder
from crownlands.web.http import openapi
from crownlands.web.http.requests import Body, body, read_form
from crownlands.web.http.responses import json_response
from crownlands.web.views.maps import map_svg_of
from crownlands.web.views.rendering import macros_of

router = APIRouter()

MapFile = Annotated[bytes, Depends(body(files.GEOJSON))]


@router.post("/api/maps", **openapi.MAP)
def import_map(data: MapFile, name_by: str | None = None) -> Response:
    """Turn GeoJSON, a JSON table of neighbours or a CSV of borders into a table's `map`."""
    board, notes, properties, used, _ = _imported(data, name_by)
    return json_response(
        {"map": board.dump(), "notes": notes, "properties": properties, "name_by": used}
    )


@router.post("/files/map", include_in_schema=False)
def preview_map(data: MapFile, name_by: str | None = None) -> Response:
    """The map, and the part of a page that shows it. With no map, that part asks for a property."""
    parts = macros_of("maps/preview.html")
    try:
        imported = _imported(data, name_by)
    except NamingError as error:
        if not error.properties:
            raise
        return json_response({"map": None, "html": str(parts.unnamed(error, name_by))})
    board = imported.board
    drawable = len(board.provinces) <= MAX_DRAWN
    svg = map_svg_of(board, with_unknown((), board) if board.terrain else ()) if drawable else None
    html = str(parts.preview(imported, svg))
    return json_response({"map": board.dump(), "html": html, "converted": imported.converted})


@router.post("/maps/prepare", include_in_schema=False)
def prepare_island(data: Body) -> Response:
    """Make and draw the island of a table that may be ordered soon, so that it need not wait."""
    order = fit(read_form(data), TableOrder, "table")
    names = [seat.name for seat in order.seats]
    setup = setups.arrange(order.game, names, order.rules, fit(order.map, str, "table.map"))
    if setup.board is not None:
        map_svg_of(setup.board, catalog.terrains(setup.game, setup.rules))
    return json_response({"ready": True})


def _imported(data: bytes, name_by: str | None) -> Imported:
    imported = slow(files.import_map, data, name_by)
    distinct_names.check_map(imported.board)
    return imported
