"""Where a map's Provinces lie on the page."""

from collections.abc import Mapping, Sequence

import msgspec

from crownlands.core.errors import InvalidRecord
from crownlands.core.shapes import quote


class Geometry(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    width: int
    height: int
    centres: dict[str, tuple[int, int]]


def check_geometry(geometry: Geometry, neighbours: Mapping[str, Sequence[str]]) -> None:
    for province in neighbours:
        if province not in geometry.centres:
            raise InvalidRecord(f"map.geometry: {quote(province)} has no centre.")
