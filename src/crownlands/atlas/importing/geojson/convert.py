"""The steps from a GeoJSON file's content to a drawn map."""

from crownlands.atlas.importing.geojson import azgaar
from crownlands.atlas.importing.geojson.borders import settle
from crownlands.atlas.importing.geojson.drawing import draw
from crownlands.atlas.importing.geojson.features import read_features
from crownlands.atlas.importing.geojson.globe import in_degrees
from crownlands.atlas.importing.geojson.islands import shortest_crossings
from crownlands.atlas.importing.geojson.naming import Properties, group, title_of
from crownlands.atlas.importing.geojson.notes import Notes
from crownlands.atlas.importing.geojson.pieces import merge
from crownlands.atlas.importing.result import Imported
from crownlands.core.maps.board import Board
from crownlands.core.maps.geometry import MAX_DRAWN
from crownlands.core.shapes import Json


def convert(content: Json, name_by: str | None = None) -> Imported:
    """The map in a GeoJSON file, with notes on all that was changed. Raises InvalidRecord."""
    notes = Notes()
    features = read_features(content, notes)
    if cells := azgaar.are_cells(features):
        features = azgaar.dry_land(features, notes)
    properties = Properties(features, azgaar.DIVISIONS if cells else ())
    key = properties.choose(name_by or None)
    if cells and key in azgaar.DIVISIONS:
        if not name_by and properties.counts.get("province", 0) > MAX_DRAWN:
            notes.add(f"The world has too many provinces for one map, which holds {MAX_DRAWN}.")
        groups = azgaar.group_cells(features, key, notes)
    else:
        groups = group(features, key, notes)
    properties.check_count(len(groups), key)

    # The generator's degrees are its flat picture, scaled, and that is the shape its users know.
    on_globe = not cells and in_degrees(features)
    pieces, borders = settle(merge(groups, notes, on_globe=on_globe), notes, on_globe=on_globe)
    names = pieces.names
    crossings = shortest_crossings(pieces, borders, on_globe=on_globe)
    notes.about_pairs("Joined by a crossing", names, crossings, MAX_DRAWN)

    geometry = draw(pieces, borders, crossings, notes, on_globe=on_globe)
    pairs = [(names[a], names[b]) for a, b in sorted([*borders, *crossings])]
    terrain = azgaar.terrain({name: groups[name] for name in names}) if cells else None
    board = Board(pairs, title_of(content), geometry, terrain)
    return Imported(board, tuple(notes.lines), properties.offered, key)
