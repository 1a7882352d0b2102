"""Making a drawing for a map that was given as borders alone."""

from msgspec.structs import replace

from crownlands.atlas.grid.cells import contacts
from crownlands.atlas.grid.crossings import overland, oversea
from crownlands.atlas.grid.flooding import flood_unclear_borders
from crownlands.atlas.grid.to_geometry import geometry_of, moved_to_corner
from crownlands.core.errors import InvalidRecord
from crownlands.core.maps.board import Board
from crownlands.core.maps.geometry import MAX_DRAWN, Crossing

__all__ = ["MAX_DRAWN", "lay_out"]

_SHORTEST_BORDER = 4  # in sides of cells; a crossing is easier to see than anything shorter


def lay_out(board: Board) -> Board:
    """The same map with geometry. The same borders, in any order, give the same drawing."""
    if board.geometry is not None:
        return board
    names = board.provinces
    if len(names) > MAX_DRAWN:
        raise InvalidRecord(
            f"The map has {len(names)} Provinces; at most {MAX_DRAWN} can be drawn."
        )
    # It imports networkx, which a map that has its drawing must not wait for.
    from crownlands.atlas.layout.arranging import as_island, as_ring

    numbers = {name: number for number, name in enumerate(names)}
    edges = [(numbers[a], numbers[b]) for a in names for b in board.neighbours[a] if a < b]
    inland = as_island(len(names), edges)
    land = moved_to_corner((inland or as_ring(len(names), edges)).fill())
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
    return Board(board.borders, board.name, replace(geometry, crossings=crossings), board.terrain)
