"""Cells exported by Azgaar's Fantasy Map Generator: their water, wild land, names and terrain."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence

import numpy as np
import shapely

from crownlands.atlas.importing.geojson.features import Feature
from crownlands.atlas.importing.geojson.naming import Groups
from crownlands.atlas.importing.geojson.notes import Notes, counted
from crownlands.core.errors import InvalidRecord
from crownlands.core.maps.board import PLAINS
from crownlands.core.maps.geometry import MAX_DRAWN

DIVISIONS = "province", "state", "culture", "religion"  # in each, 0 means none

_WATER = "ocean", "lake", "sea"
_FORESTS, _WETLAND = range(5, 10), 12
# The generator's own heights run from 20 at the shore to 100. It exports (h - 18) ** exponent,
# in metres, feet or fathoms, and says neither which exponent nor which unit.
_SHORE, _HILLS, _MOUNTAINS = 20, 50, 70
_UNITS = 1, 3.281, 0.5468
_EXPONENTS = sorted(range(150, 221), key=lambda hundredths: abs(hundredths - 190))
_SMALLEST_WILDS = 0.25  # of the median Province's cells


def are_cells(features: Sequence[Feature]) -> bool:
    return all(
        isinstance(feature.properties.get("height"), int | float)
        and isinstance(feature.properties.get("biome"), int)
        and any(isinstance(feature.properties.get(key), int) for key in DIVISIONS)
        for feature in features
    )


def dry_land(cells: Sequence[Feature], notes: Notes) -> list[Feature]:
    land = [
        cell
        for cell in cells
        if cell.properties.get("type") not in _WATER and cell.properties["height"] >= 0
    ]
    if not land:
        raise InvalidRecord("The map has no land: every cell is sea or lake.")
    water = counted(len(cells) - len(land), "cell")
    notes.add(f"Read as cells from Azgaar's Fantasy Map Generator, with {water} of water.")
    return land


def group_cells(cells: Sequence[Feature], key: str, notes: Notes) -> Groups:
    """The cells of each of the `DIVISIONS`. Land that is in none becomes Wilds."""
    groups: Groups = {}
    wild = []
    for cell in cells:
        number = cell.properties.get(key)
        if isinstance(number, int) and 0 < number < 10**9:
            groups.setdefault(f"{key.title()} {number}", []).append(cell)
        else:
            wild.append(cell)
    notes.add(
        f"Merged {counted(len(cells) - len(wild), 'cell')} into {counted(len(groups), key)}. "
        "The file has only their numbers: rename them in the map editor."
    )
    if not wild or not groups:
        return groups
    least = _SMALLEST_WILDS * np.median([len(members) for members in groups.values()])
    stretches = _stretches(wild)
    large = [each for each in stretches if len(each) >= least][: max(0, MAX_DRAWN - len(groups))]
    wilds = {f"Wilds {number}": stretch for number, stretch in enumerate(large, 1)}
    notes.about(f"Made from land that is in no {key}", wilds)
    groups |= wilds
    owners = [name for name, members in groups.items() for _ in members]
    tree = shapely.STRtree([_corners(cell) for members in groups.values() for cell in members])
    hosts = []
    for scrap in stretches[len(large) :]:
        hosts.append(owners[tree.query_nearest(shapely.union_all([*map(_corners, scrap)])).min()])
        groups[hosts[-1]] += scrap
    notes.about(f"Scraps of land that are in no {key} were merged into", sorted(hosts))
    return groups


def _corners(cell: Feature) -> shapely.LineString:
    return shapely.LineString(cell.polygons[0][0])


def _stretches(cells: list[Feature]) -> list[list[Feature]]:
    """The cells that lie together, largest stretch first."""
    import networkx as nx

    outlines = np.array([_corners(cell) for cell in cells])
    touching: nx.Graph[int] = nx.Graph()
    touching.add_edges_from(shapely.STRtree(outlines).query(outlines, "intersects").T.tolist())
    touching.add_nodes_from(range(len(cells)))
    found = sorted(map(sorted, nx.connected_components(touching)), key=lambda s: (-len(s), s))
    return [[cells[index] for index in stretch] for stretch in found]


def terrain(groups: Groups) -> dict[str, str]:
    """Each Province's terrain, by what most of its cells are."""
    heights = {cell.properties["height"] for cells in groups.values() for cell in cells}
    scale = _height_scale(heights)
    found = {}
    for name, cells in groups.items():
        levels = [_SHORE - 1 + bisect_right(scale, cell.properties["height"]) for cell in cells]
        biomes = Counter(cell.properties["biome"] for cell in cells)
        if 3 * sum(level >= _MOUNTAINS for level in levels) >= len(cells):
            found[name] = "mountains"
        elif 2 * sum(level >= _HILLS for level in levels) >= len(cells):
            found[name] = "hills"
        elif 3 * biomes[_WETLAND] >= len(cells):
            found[name] = "marsh"
        elif 2 * sum(biomes[biome] for biome in _FORESTS) >= len(cells):
            found[name] = "forest"
        else:
            found[name] = PLAINS
    return found


def _height_scale(heights: set[float]) -> list[int]:
    """What each of the generator's heights was exported as. If no setting fits, it is metres."""
    scales = [
        [int((level - 18) ** (hundredths / 100) * unit + 0.5) for level in range(_SHORE, 101)]
        for unit in _UNITS
        for hundredths in _EXPONENTS
    ]
    return next((scale for scale in scales if heights <= set(scale)), scales[0])
