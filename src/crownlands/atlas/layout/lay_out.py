"""A drawing for a map that was given as borders alone."""

from itertools import combinations, islice

from msgspec.structs import replace

from crownlands.atlas.grid.cells import contacts
from crownlands.atlas.grid.crossings import overland, oversea
from crownlands.atlas.grid.flooding import flood_unclear_borders
from crownlands.atlas.grid.to_geometry import geometry_of, moved_to_corner
from crownlands.atlas.layout.growing import LandBuilder
from crownlands.atlas.layout.placing import MOST_RETRIED, candidate_sites, ring
from crownlands.atlas.layout.planar import Edge, planar_part
from crownlands.core.board import Board
from crownlands.core.errors import InvalidRecord
from crownlands.core.geometry import MAX_DRAWN, MAX_EXTENT, Crossing

__all__ = ["MAX_DRAWN", "lay_out"]

_ACROSS, _DOWN = 196, 172  # map units between neighbouring sites
_SHORTEST_BORDER = 4  # in sides of cells; a crossing is easier to see than anything shorter
_CLOSEST = 0.88  # sites any nearer would have homes that touch


def lay_out(board: Board) -> Board:
    """The same map with geometry. The same borders, in any order, give the same drawing."""
    if board.geometry is not None:
        return board
    names = board.provinces
    if len(names) > MAX_DRAWN:
        raise InvalidRecord(
            f"The map has {len(names)} Provinces; at most {MAX_DRAWN} can be drawn."
        )
    numbers = {name: number for number, name in enumerate(names)}
    edges = [(numbers[a], numbers[b]) for a in names for b in board.neighbours[a] if a < b]
    inland = _inland(len(names), edges)
    land = moved_to_corner((inland or _builder(*ring(len(names), edges))).fill())
    touching = contacts(land)
    if any(len(sides) < _SHORTEST_BORDER for sides in touching.values()):
        flood_unclear_borders(land, _SHORTEST_BORDER)
        touching = contacts(land)
    geometry = geometry_of(land, names)
    apart = [edge for edge in edges if edge not in touching]
    centres = [geometry.centres[name] for name in names]
    if inland:
        routes = overland(land, centres, apart, (geometry.width, geometry.height))
    else:
        routes = oversea(land, centres, apart)
    crossings = [
        Crossing((names[a], names[b]), route) for (a, b), route in zip(apart, routes, strict=True)
    ]
    return Board(board.borders, board.name, replace(geometry, crossings=crossings))


def _inland(size: int, edges: list[Edge]) -> LandBuilder | None:
    """The island with the fewest crossings, unless a ring of ports would be easier to read."""
    if len(edges) > 4 * size:
        return None
    flat = planar_part(size, edges)
    if len(edges) - len(flat) > 0.7 * size:
        return None
    builders = []
    for sites in islice(candidate_sites(size, flat), 4 if size <= MOST_RETRIED else 1):
        gaps = [abs(a - b) for a, b in combinations(sites, 2)]
        scale = max(1, _CLOSEST / max(min(gaps), 1e-9))
        if max(gaps) * scale * _ACROSS <= MAX_EXTENT - 4000:
            builders.append(_builder([site * scale for site in sites], flat))
            if not builders[-1].unjoined:
                break
    legible = [builder for builder in builders if builder.unjoined <= 1.5 * size]
    return min(legible, key=lambda builder: builder.unjoined, default=None)


def _builder(sites: list[complex], edges: list[Edge]) -> LandBuilder:
    return LandBuilder([(site.real * _ACROSS, site.imag * _DOWN) for site in sites], edges)
