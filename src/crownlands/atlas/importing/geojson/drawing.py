"""From land and borders to a map's stored drawing, with notes on how it differs from the land."""

from collections.abc import Mapping
from functools import cache, partial
from itertools import compress

import numpy as np
import shapely
from msgspec.structs import replace

from crownlands.atlas.grid.cells import Edge, Land, cell_at, contacts, disc, spot
from crownlands.atlas.grid.crossings import overland, shore_to_shore
from crownlands.atlas.grid.to_geometry import (
    PIECES_WIDTH,
    distance_from_pieces,
    geometry_of,
    moved_to_corner,
    roomiest,
)
from crownlands.atlas.importing.geojson.borders import Border, marks_along
from crownlands.atlas.importing.geojson.features import Points
from crownlands.atlas.importing.geojson.globe import mercator
from crownlands.atlas.importing.geojson.honeycomb import rasterise, tidy, too_thin
from crownlands.atlas.importing.geojson.notes import Notes
from crownlands.atlas.importing.geojson.pieces import MAJOR, Indices, Pieces
from crownlands.atlas.importing.geojson.sizing import fit_to_page
from crownlands.core.maps.geometry import Crossing, Geometry, Spot

_LEAST_ROOM = 0.7  # where 1 holds every piece at its full size


def draw(
    pieces: Pieces,
    borders: Mapping[Edge, Border],
    crossings: Mapping[Edge, Points],
    notes: Notes,
    *,
    on_globe: bool,
) -> Geometry:
    """The drawing, in which each border is shared land or else a crossing."""
    names, shapes = pieces.names, pieces.shapes
    marked = {edge: along for edge, (_, along) in sorted(borders.items()) if along is not None}
    ports = np.reshape([*crossings.values()], (-1, 2))
    # The island where a crossing ends is kept in sight just as a short border is.
    coasts = shapely.get_exterior_ring(shapes[pieces.near(ports)])
    marks = np.reshape([*marked.values(), *map(marks_along, coasts)], (-1, 2))
    homes = _homes(pieces, marks)
    middle = float(np.median(shapely.bounds(shapes[homes])[:, 1::2]))
    project = partial(_projected, middle=middle if on_globe else None)
    if on_globe:
        shapes = shapely.segmentize(shapes, 1)
    pieces = Pieces(names, shapely.transform(shapes, project), pieces.owners)
    page = fit_to_page(pieces, homes, project(marks))
    notes.about("Enlarged, to have room to play on", compress(names, page.enlarged))
    notes.about_pairs("Short borders, drawn longer", names, compress(marked, page.lengthened))
    if page.narrowed:
        notes.add("Narrowed the open sea, to bring distant land nearer.")

    sources, centres = rasterise(pieces, page)
    owners = pieces.owners.tolist()
    land = {cell: owners[piece] for cell, piece in sources.items()}
    parted = tidy(land, borders)
    centres = [_with_room(land, owner, centre) for owner, centre in enumerate(centres)]
    lost = np.setdiff1d(np.arange(len(shapes)), [sources[cell] for cell in land.keys() & sources])
    notes.about("Left out islets or scraps too small to draw, of", pieces.named(lost))
    notes.about_pairs("Parted by water, since they share no border", names, parted - {*crossings})
    apart = sorted(borders.keys() - contacts(land).keys())
    notes.about_pairs("Borders that could be drawn only as crossings", names, apart)
    return _geometry(land, names, centres, sorted(crossings), apart)


def _homes(pieces: Pieces, links: Points) -> Indices:
    """The piece on which each Province's name stands: its largest that leads anywhere."""
    areas = shapely.area(pieces.shapes)
    linked = pieces.near(links) & (areas >= MAJOR * pieces.largest())
    order = np.lexsort((-areas, ~linked, pieces.owners))
    return order[np.unique(pieces.owners[order], return_index=True)[1]]


def _projected(points: Points, middle: float | None) -> Points:
    """North is up, and the page's rows count downwards."""
    flat = points if middle is None else mercator(points, middle)
    return np.column_stack([flat[:, 0], -flat[:, 1]])


def _with_room(land: Land, owner: int, centre: Spot) -> Spot:
    """The centre that the rough outline gave, or a better one if the cells leave that cramped."""
    if all(land.get(cell_at(centre) + step) == owner for step in _under_pieces()):
        return centre
    plot = {cell: owner for cell in land if land[cell] == owner}
    room, centre = roomiest(plot).get(owner, (0, centre))
    return centre if room >= _LEAST_ROOM else too_thin()


@cache
def _under_pieces() -> list[int]:
    return [step for step in disc(PIECES_WIDTH) if distance_from_pieces((0, 0), spot(step)) < 0.92]


def _geometry(
    land: Land, names: list[str], centres: list[Spot], by_sea: list[Edge], by_land: list[Edge]
) -> Geometry:
    page = moved_to_corner(land)
    (x, y), (u, v) = spot(min(land)), spot(min(page))
    centres = [(across + u - x, down + v - y) for across, down in centres]
    geometry = geometry_of(page, names, dict(enumerate(centres)))
    corner = geometry.width, geometry.height
    routes = shore_to_shore(page, by_sea, corner) + overland(page, centres, by_land, corner)
    lanes = zip([*by_sea, *by_land], routes, strict=True)
    return replace(geometry, crossings=[Crossing((names[a], names[b]), r) for (a, b), r in lanes])
