"""Turning land into water wherever it is hard to see whether two Provinces touch."""

from crownlands.atlas.grid.cells import SEA, Land, contacts, disc, drop_scraps, rim

_NARROWEST_GAP = 33
_LAKE_RADIUS = 19


def flood_unclear_borders(land: Land, shortest_border: int) -> None:
    """Put a lake or an inlet wherever a player might wonder whether two Provinces touch.

    `shortest_border` counts sides of cells.
    """
    while True:
        drop_scraps(land)
        if not (unclear := _unclear_cells(land, shortest_border)):
            return
        for cell in unclear:
            for step in disc(_LAKE_RADIUS):
                land.pop(cell + step, None)


def _unclear_cells(land: Land, shortest_border: int) -> list[int]:
    borders = contacts(land)
    if short := [c for cells in borders.values() if len(cells) < shortest_border for c in cells]:
        return short
    near_misses = {}
    for cell in rim(land):
        for step in disc(_NARROWEST_GAP):
            pair = land[cell], land.get(cell + step, SEA)
            if pair[0] < pair[1] and pair not in borders:
                near_misses[pair] = cell
    return list(near_misses.values())
