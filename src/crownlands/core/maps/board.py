"""A map: a connected graph of Provinces, and perhaps its terrain and its drawing."""

import unicodedata
from collections.abc import Collection, Iterable, Mapping
from typing import Any

import msgspec

from crownlands.core.errors import InvalidRecord
from crownlands.core.maps.geometry import Geometry, check_geometry
from crownlands.core.shapes import Json, check_format, check_name, fit, only_known, quote
from crownlands.core.support.memo import cached_by_value

MAX_PROVINCES = 2000
MAX_BORDERS = 20_000
MAX_TERRAINS = 105  # the five, and as many as a ruleset may add

PLAINS = "plains"
# C16.2: every ruleset knows these, and any other terrain is drawn like one of them.
TERRAINS: tuple[str, ...] = (PLAINS, "forest", "hills", "mountains", "marsh")


class MapFile(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The keys of a map file."""

    borders: list[tuple[str, str]]
    name: str | None = None
    geometry: Geometry | None = None
    terrain: dict[str, Any] = {}
    """Its values are checked by `Board`, which can name the Province at fault."""


class Board:
    """A valid map: its Provinces and their neighbours. It never changes, so matches share it."""

    __slots__ = ("_distances", "borders", "geometry", "name", "neighbours", "provinces", "terrain")

    def __init__(
        self,
        borders: Iterable[tuple[str, str]],
        name: str | None = None,
        geometry: Geometry | None = None,
        terrain: Mapping[str, str] | None = None,
    ) -> None:
        self.borders = tuple(borders)
        self.name = name
        self.geometry = geometry
        self.neighbours = _neighbours(self.borders)
        self.provinces = tuple(self.neighbours)
        self.terrain = _checked_terrain(terrain or {}, self.neighbours)
        self._distances: dict[str, dict[str, int]] = {}
        if name is not None:
            check_name(name, "The map")
        reached = self.distances(self.provinces[0])
        for province in self.provinces:
            if province not in reached:
                raise InvalidRecord(
                    f"The map is not connected: no path leads from {quote(self.provinces[0])} "
                    f"to {quote(province)}."
                )
        if geometry is not None:
            check_geometry(geometry, self.neighbours)

    @staticmethod
    def read(data: object) -> "Board":
        """The map that a file's content describes. Raises InvalidRecord."""
        return _read(check_format(data, "map"))

    def __getstate__(self) -> tuple[None, dict[str, object]]:
        """Without the distances, which grow with the square of the map."""
        return None, {name: getattr(self, name) for name in self.__slots__} | {"_distances": {}}

    def dump(self) -> Json:
        """The map as a file holds it."""
        file = MapFile(list(self.borders), self.name, self.geometry, self.terrain)
        return msgspec.json.decode(msgspec.json.encode(file), type=Json)

    def terrain_of(self, province: str) -> str:
        """The Province's terrain: plains, if the map gives it none (C16.1)."""
        return self.terrain.get(province, PLAINS)

    def with_terrain(self, terrain: Mapping[str, str]) -> "Board":
        """The same map with this terrain in place of its own. Raises InvalidRecord."""
        return Board(self.borders, self.name, self.geometry, terrain)

    def distances(self, origin: str) -> dict[str, int]:
        """The number of borders from `origin` to each Province, nearest first. Do not change it."""
        known = self._distances.get(origin)
        if known is None:
            known = self._distances[origin] = self.distances_from([origin])
        return known

    def distances_from(self, origins: Iterable[str]) -> dict[str, int]:
        """The number of borders from the nearest origin to each Province, worked out afresh.

        Engines and bots ask this in their hot loops, so it does without networkx.
        """
        known = dict.fromkeys(origins, 0)
        queue, neighbours = list(known), self.neighbours
        for province in queue:
            steps = known[province] + 1
            for neighbour in neighbours[province]:
                if neighbour not in known:
                    known[neighbour] = steps
                    queue.append(neighbour)
        return known


@cached_by_value
def _read(body: Json) -> Board:
    file = fit(body, MapFile, "map")
    return Board(file.borders, file.name, file.geometry, file.terrain)


def _checked_terrain(terrain: Mapping[str, Any], provinces: Collection[str]) -> dict[str, str]:
    """Which terrains exist is for a ruleset to say (C16.2), so any well-formed name passes."""
    if not terrain:
        return {}
    for key, listed in terrain.items():
        if key not in provinces and isinstance(listed, list):
            raise InvalidRecord(
                'map.terrain: give each Province its terrain, as in {"Ash": "forest"}.'
            )
    # An editor may save an accent as one character in one place, and as two in another.
    spellings = {unicodedata.normalize("NFC", name): name for name in provinces}
    keyed = {spellings.get(unicodedata.normalize("NFC", k), k): v for k, v in terrain.items()}
    if len(keyed) < len(terrain):
        raise InvalidRecord(
            "map.terrain: a Province is given twice, with its accents typed two ways."
        )
    checked = only_known(keyed, provinces, "Province", "map.terrain")
    for province, kind in checked.items():
        if not isinstance(kind, str):
            raise InvalidRecord(
                f"map.terrain: {quote(province)} needs the name of a terrain, not {quote(kind)}."
            )
        check_name(kind, f"map.terrain: in {quote(province)}, the terrain")
    if (kinds := len(set(checked.values()))) > MAX_TERRAINS:
        raise InvalidRecord(f"The map has {kinds} kinds of terrain; the limit is {MAX_TERRAINS}.")
    return checked


def _neighbours(borders: tuple[tuple[str, str], ...]) -> dict[str, tuple[str, ...]]:
    """Each Province's neighbours, both in name order."""
    if not borders:
        raise InvalidRecord("The map has no borders.")
    if len(borders) > MAX_BORDERS:
        raise InvalidRecord(f"The map has {len(borders)} borders; the limit is {MAX_BORDERS}.")
    touching: dict[str, set[str]] = {}
    for one, other in borders:
        if one == other:
            raise InvalidRecord(f"The map makes {quote(one)} border itself.")
        touching.setdefault(one, set()).add(other)
        touching.setdefault(other, set()).add(one)
    if len(touching) > MAX_PROVINCES:
        raise InvalidRecord(f"The map has {len(touching)} Provinces; the limit is {MAX_PROVINCES}.")
    _check_names(touching)
    # One object for each name, which then compares without its letters being read.
    names = {province: province for province in sorted(touching)}
    return {name: tuple(names[other] for other in sorted(touching[name])) for name in names}


def _check_names(provinces: Iterable[str]) -> None:
    """A stray space or a loose accent would otherwise split one Province into two."""
    by_look: dict[str, str] = {}
    for province in provinces:
        check_name(province, "The Province")
        look = " ".join(unicodedata.normalize("NFC", province).split())
        if (twin := by_look.setdefault(look, province)) != province:
            raise InvalidRecord(
                f"The map has both {twin!a} and {province!a}, which look alike. "
                "Spell the name one way."
            )
