"""Turning cells into the `Geometry` that a map stores, with a centre for each Province."""

from collections.abc import Mapping, Sequence
from math import dist
from statistics import fmean

from crownlands.atlas.grid.cells import Land, cell_in, cells_by_province, components, depths, spot
from crownlands.core.maps.geometry import (
    CELL_WIDTH,
    ROW_HEIGHT,
    ColumnSpan,
    Geometry,
    Spot,
    locate,
    write_spans,
)

PIECES_WIDTH, PIECES_HEIGHT = 120, 95


def distance_from_pieces(centre: Spot, other: tuple[float, float]) -> float:
    """How far a spot is from a Province's centre, where 1 is the edge of the pieces laid there."""
    across = (other[0] - centre[0]) / (PIECES_WIDTH / 2)
    down = (other[1] - centre[1]) / (PIECES_HEIGHT / 2)
    return float((across**4 + down**4) ** 0.25)


def moved_to_corner(land: Land) -> Land:
    """The same land, moved to the top left corner of the page."""
    rows, columns = zip(*(locate(*spot(cell)) for cell in land), strict=True)
    # An odd number of rows would shift alternate rows against each other.
    corner = cell_in((min(rows) - 1) // 2 * 2, min(columns) - 1)
    return {cell - corner: owner for cell, owner in land.items()}


def roomiest(land: Land) -> dict[int, tuple[float, Spot]]:
    """For each Province, the most room that its pieces can have (1 is enough), and where."""
    depth = depths(land)
    found = {}
    for owner, plot in cells_by_province(land).items():
        rim = [spot(cell) for cell in plot if depth[cell] == 0]
        middle = fmean(x for x, _ in rim), fmean(y for _, y in rim)
        deepest = sorted(plot, key=lambda cell: (-depth[cell], dist(spot(cell), middle)))[:14]
        found[owner] = max((_room(centre, rim), centre) for centre in map(spot, deepest))
    return found


def _room(centre: Spot, rim: list[Spot]) -> float:
    x, y = centre
    near = (edge for edge in rim if abs(edge[0] - x) < 90 and abs(edge[1] - y) < 72)
    return min((distance_from_pieces(centre, edge) for edge in near), default=1.5)


def geometry_of(
    land: Land, names: Sequence[str], centres: Mapping[int, Spot] | None = None
) -> Geometry:
    """The stored form of land that has been through `moved_to_corner`.

    Without `centres`, each is where its Province has most room.
    """
    xs, ys = zip(*map(spot, land), strict=True)
    centres = centres or {owner: centre for owner, (_, centre) in roomiest(land).items()}
    cells = cells_by_province(land)
    order = sorted(cells, key=names.__getitem__)
    return Geometry(
        width=max(xs) + CELL_WIDTH,
        height=max(ys) + ROW_HEIGHT,
        centres={names[owner]: centres[owner] for owner in order},
        land={names[owner]: _text(cells[owner]) for owner in order},
    )


def _text(plot: list[int]) -> str:
    return ";".join(write_spans(_spans(sorted(piece))) for piece in components(plot))


def _spans(plot: list[int]) -> list[ColumnSpan]:
    spans: list[ColumnSpan] = []
    for cell in plot:
        row, column = locate(*spot(cell))
        if spans and (spans[-1][0], spans[-1][2]) == (row, column - 1):
            spans[-1] = row, spans[-1][1], column
        else:
            spans.append((row, column, column))
    return spans
