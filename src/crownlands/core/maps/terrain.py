"""What maps need to know of a ruleset's terrain, in order to place it and to draw it."""

from difflib import get_close_matches
from typing import NamedTuple

from crownlands.core.maps.board import PLAINS, TERRAINS, Board
from crownlands.core.prose import listed
from crownlands.core.shapes import quote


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


def unknown_terrains(board: Board, terrains: Terrains) -> list[str]:
    """Those that a map names and that are not among these."""
    return sorted({*board.terrain.values()} - {kind.name for kind in terrains})


def lacking_terrains(board: Board, terrains: Terrains) -> str:
    """What to tell a designer whose map names terrains that are not among these, or nothing."""
    unknown = unknown_terrains(board, terrains)
    if not unknown:
        return ""
    names = [*map(quote, unknown[:3]), *["others"] * (len(unknown) > 3)]
    meant = get_close_matches(unknown[0].casefold(), [kind.name for kind in terrains], 1, 0.8)
    advice = f" Did you mean {quote(meant[0])}?" if meant else ""
    return f"The map has {listed(names)}, and the rules have no such terrain.{advice}"
