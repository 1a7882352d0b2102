"""The steps from a GeoJSON file's content to a drawn map."""

from functools import partial

import numpy as np
import shapely
from msgspec.structs import replace

from crownlands.atlas.grid.cells import Edge, contacts
from crownlands.atlas.grid.crossings import shore_to_shore
from crownlands.atlas.grid.to_geometry import geometry_of, moved_to_corner
from crownlands.atlas.importing.geojson import azgaar
from crownlands.atlas.importing.geojson.borders import Border, settle
from crownlands.atlas.importing.geojson.features import Points, read_features
from crownlands.atlas.importing.geojson.globe import in_degrees, mercator
from crownlands.atlas.importing.geojson.honeycomb import rasterise, tidy, too_thin
from crownlands.atlas.importing.geojson.islands import shortest_crossings
from crownlands.atlas.importing.geojson.naming import Properties, group, title_of
from crownlands.atlas.importing.geojson.notes import Notes
from crownlands.atlas.importing.geojson.pieces import Pieces, merge
from crownlands.atlas.importing.geojson.sizing import Page
from crownlands.atlas.importing.result import Imported
from crownlands.core.maps.board import Board
from crownlands.core.maps.geometry import Crossing, Geometry
from crownlands.core.shapes import Json


def convert(content: Json, name_by: str | None = None) -> Imported:
    """The map in a GeoJSON file, with notes on all that was changed. Raises InvalidRecord."""
    notes = Notes()
    features = read_features(content, notes)
    if cells := azgaar.are_cells(features):
        features = azgaar.dry_land(features, notes)
    properties = Properties(features, azgaar.DIVISIONS if cells else ())
    key = properties.choose(name_by)
    if cells and key in azgaar.DIVISIONS:
        groups = azgaar.group_cells(features, key, notes)
    else:
        groups = group(features, key, notes)
    properties.check_count(len(groups), key)

    # The generator's degrees are its flat picture, scaled, and that is the shape its users know.
    on_globe = not cells and in_degrees(features)
    pieces, borders = settle(merge(groups, notes, on_globe=on_globe), notes, on_globe=on_globe)
    names = pieces.names
    properties.check_count(len(names), key)
    crossings = shortest_crossings(pieces, borders, on_globe=on_globe)
    notes.about_pairs("Joined by a crossing", names, crossings)

    geometry = _draw(pieces, borders, crossings, notes, on_globe=on_globe)
    pairs = [(names[a], names[b]) for a, b in sorted([*borders, *crossings])]
    terrain = azgaar.terrain({name: groups[name] for name in names}) if cells else None
    board = Board(pairs, title_of(content), geometry, terrain)
    return Imported(board, tuple(notes.lines), properties.offered, key)


def _draw(
    pieces: Pieces,
    borders: dict[Edge, Border],
    crossings: list[Edge],
    notes: Notes,
    *,
    on_globe: bool,
) -> Geometry:
    names, shapes = pieces.names, pieces.shapes
    middle = float(np.median(shapely.bounds(shapes)[:, 1::2]))
    project = partial(_projected, middle=middle if on_globe else None)
    if on_globe:
        shapes = shapely.segmentize(shapes, 1)
    pieces = Pieces(names, shapely.transform(shapes, project), pieces.owners)
    marks = [marks for _, (_, marks) in sorted(borders.items()) if marks is not None]
    page = Page(pieces, project(np.reshape(marks, (-1, 2))), notes)
    land, seen = rasterise(pieces.only(page.drawn), page)
    parted = tidy(land, borders)
    if len(set(land.values())) < len(names):
        too_thin()
    lost = np.setdiff1d(np.arange(len(shapes)), np.flatnonzero(page.drawn)[seen])
    notes.about("Left out islets or scraps too small to draw, of", pieces.named(lost))
    notes.about_pairs("Parted by water, since they share no border", names, parted - {*crossings})

    land = moved_to_corner(land)
    geometry = geometry_of(land, names)
    apart = borders.keys() - contacts(land).keys()
    notes.about_pairs("Drawn as a crossing, for want of room for their border", names, apart)
    lanes = sorted([*apart, *crossings])
    routes = shore_to_shore(land, lanes)
    drawn = [Crossing((names[a], names[b]), r) for (a, b), r in zip(lanes, routes, strict=True)]
    return replace(geometry, crossings=drawn)


def _projected(points: Points, middle: float | None) -> Points:
    """North is up, and the page's rows count downwards."""
    flat = points if middle is None else mercator(points, middle)
    return np.column_stack([flat[:, 0], -flat[:, 1]])
