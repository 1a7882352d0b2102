"""Telling which kind of map some JSON is, and handing it to its reader."""

from crownlands.atlas.importing import neighbours
from crownlands.atlas.importing.result import Imported
from crownlands.core.maps.board import Board

_GEOGRAPHIC = (
    *("FeatureCollection", "Feature", "GeometryCollection", "Topology"),
    *(f"{many}{kind}" for many in ("", "Multi") for kind in ("Polygon", "LineString", "Point")),
)


def is_geojson(content: object) -> bool:
    return isinstance(content, dict) and content.get("type") in _GEOGRAPHIC


def is_foreign(content: object) -> bool:
    """Whether it is GeoJSON or a table of neighbours, and so must be converted."""
    return is_geojson(content) or neighbours.is_table(content)


def from_json(content: object, name_by: str | None = None) -> Imported:
    """The map of GeoJSON, a table of neighbours or a map file of ours. Raises InvalidRecord."""
    if isinstance(content, dict) and is_geojson(content):
        # It imports Shapely, which no other kind of map should wait for.
        from crownlands.atlas.importing.geojson.convert import convert

        return convert(content, name_by)
    if neighbours.is_table(content):
        return neighbours.read_table(content)
    return Imported(Board.read(content), converted=False)
