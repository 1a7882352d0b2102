"""Reading the features of a GeoJSON file, and checking their rings."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated, Any, NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from crownlands.atlas.importing.geojson.notes import Notes, counted, listed
from crownlands.core.errors import InvalidRecord
from crownlands.core.shapes import MAX_DEPTH, Json, in_plain_words, quote

MAX_POLYGONS = 100_000
MAX_POINTS = 1_000_000
_FARTHEST = 1e12

Points = NDArray[np.float64]  # a row of x and y for each point

_Ring = list[Annotated[list[float], msgspec.Meta(min_length=2)]]
_NOT_AREAS = "Point", "MultiPoint", "LineString", "MultiLineString"


class Feature(NamedTuple):
    """A feature that has an area. Each polygon is its outer ring, then its holes."""

    label: str
    properties: Json
    polygons: list[list[Points]]


def read_features(content: Json, notes: Notes) -> list[Feature]:
    """The features that have polygons. Raises InvalidRecord."""
    features = []
    others: Counter[str] = Counter()
    polygon_count = point_count = 0
    for number, entry in enumerate(_entries(content), 1):
        if not isinstance(entry, dict):
            raise InvalidRecord(f"Feature {number} must be a table, not {quote(entry)}.")
        properties = entry.get("properties")
        properties = properties if isinstance(properties, dict) else {}
        if "id" in entry:
            properties = {"id": entry["id"]} | properties
        label = _label(number, properties)
        geometry = entry if "coordinates" in entry else entry.get("geometry")
        polygons = []
        for rings in _polygons(geometry, label, others):
            polygons.append([_ring(ring, label) for ring in rings])
            polygon_count += len(rings)
            point_count += sum(map(len, rings))
            if polygon_count > MAX_POLYGONS or point_count > MAX_POINTS:
                raise InvalidRecord(
                    f"The map is too detailed: the limits are {MAX_POLYGONS:,} rings and "
                    f"{MAX_POINTS:,} points. Simplify it first."
                )
        if polygons:
            features.append(Feature(label, properties, polygons))
    rest = listed(counted(count, kind) for kind, count in others.items())
    if not features:
        raise InvalidRecord(
            f"The file has no polygons{f', only {rest}' if rest else ''}. "
            "Each Province must be a Polygon or a MultiPolygon."
        )
    if rest:
        notes.add(f"Left out, since only polygons can be Provinces: {rest}.")
    return features


def _entries(content: Json) -> list[Any]:
    match content.get("type"):
        case "Topology":
            raise InvalidRecord("That is TopoJSON. Save it as GeoJSON, and import that.")
        case "FeatureCollection":
            entries = content.get("features")
        case "GeometryCollection":
            entries = content.get("geometries")
        case _:
            entries = [content]
    if not isinstance(entries, list):
        raise InvalidRecord(f"The file's features must be a list, not {quote(entries)}.")
    return entries


def _label(number: int, properties: Json) -> str:
    names = (value for key, value in properties.items() if key.casefold() == "name")
    name = next((name for name in names if isinstance(name, str)), None)
    return f"Feature {number}" + (f" ({quote(name)})" if name else "")


def _polygons(
    geometry: object, label: str, others: Counter[str], depth: int = 0
) -> Iterator[list[_Ring]]:
    """Each polygon's rings. Whatever has no area is counted among the `others`."""
    match geometry:
        case None | {"coordinates": []} | {"geometries": []}:
            others["empty feature"] += 1
        case {"type": kind} if kind in _NOT_AREAS:
            others[kind] += 1
        case {"type": "GeometryCollection", "geometries": list(parts)}:
            if depth == MAX_DEPTH:
                raise InvalidRecord(f"{label} is nested more than {MAX_DEPTH} levels deep.")
            for part in parts:
                yield from _polygons(part, label, others, depth + 1)
        case {"type": "Polygon" | "MultiPolygon" as kind, "coordinates": coordinates}:
            polygons = [coordinates] if kind == "Polygon" else coordinates
            try:
                yield from filter(None, msgspec.convert(polygons, list[list[_Ring]]))
            except msgspec.ValidationError as error:
                nesting = "rings" if kind == "Polygon" else "polygons, each a list of rings"
                raise InvalidRecord(
                    f"{label} has a broken ring: a {kind} is a list of {nesting}, and a ring "
                    "is a list of points, each of two numbers "
                    f"({in_plain_words(error).partition(' at [')[0].rstrip('.')})."
                ) from None
        case _:
            raise InvalidRecord(
                f"{label} has a geometry that cannot be read: it needs a 'type', such as "
                "'Polygon', and 'coordinates'."
            )


def _ring(ring: _Ring, label: str) -> Points:
    points = np.array([point[:2] for point in ring])
    if len(ring) < 4:
        fault = f"it has {counted(len(ring), 'point')}, and a ring needs at least 4"
    elif not np.abs(points).max() < _FARTHEST:
        fault = "one of its coordinates is too large to be a place"
    elif ring[0][:2] != ring[-1][:2]:
        fault = f"it is not closed, as it starts at {ring[0][:2]} and ends at {ring[-1][:2]}"
    else:
        return points
    raise InvalidRecord(f"{label} has a broken ring: {fault}.")
