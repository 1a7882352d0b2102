"""What maps need to know of a ruleset's terrain, in order to place it and to draw it."""

from typing import NamedTuple

from crownlands.core.maps.board import PLAINS, TERRAINS


class TerrainKind(NamedTuple):
    """One terrain of a ruleset."""

    name: str
    look: str = PLAINS
    """Which of the five `TERRAINS` it is drawn like."""
    guarded: bool = False
    """Whether a garrison stands there when a game begins."""


Terrains = tuple[TerrainKind, ...]
"""The five, then a ruleset's own. It is empty if terrain plays no part in that ruleset."""

STANDARD: Terrains = tuple(TerrainKind(name, name) for name in TERRAINS)
"""The five alone, as they are unless a ruleset describes them."""
