"""Fitting an island's terrain to a ruleset, so that the island can be played under any."""

from collections import Counter
from itertools import cycle

from crownlands.atlas.terrain.sites import contested_sites
from crownlands.core.maps.board import PLAINS, TERRAINS, Board
from crownlands.core.maps.terrain import TerrainKind, Terrains


def with_own_terrains(board: Board, terrains: Terrains) -> Board:
    """A map of the five terrains, with a ruleset's own in some Provinces, as far as there is room.

    Garrisoned ones take the contested sites. Any other takes some of the land that it looks like.
    """
    own = [kind for kind in terrains if kind.name not in TERRAINS]
    if not own:
        return board
    terrain = {name: board.terrain_of(name) for name in board.provinces}
    guarded = [kind for kind in own if kind.guarded]
    sites = contested_sites(board) if guarded else []
    terrain |= {site: kind.name for site, kind in zip(sites, cycle(guarded))}
    unplaced = [kind for kind in own if kind not in guarded[: len(sites)]]
    alike, natural = Counter(kind.look for kind in unplaced), Counter(terrain.values())
    for kind in unplaced:
        share = 0 if kind.guarded else round(natural[kind.look] / (alike[kind.look] + 2))
        for _ in range(max(1, share)):
            if name := _best_place(board, terrain, kind):
                terrain[name] = kind.name
    return board.with_terrain(terrain)


def with_room_to_found(board: Board, terrains: Terrains, seats: int) -> Board:
    """The map with garrisoned land cleared, if too little is left for every seat (C16.4)."""
    guarded = {kind.name for kind in terrains if kind.guarded}
    closed = [name for name in board.provinces if board.terrain_of(name) in guarded]
    lacking = seats - len(board.provinces) + len(closed)
    clear = next((kind.name for kind in terrains if not kind.guarded), None)
    if lacking <= 0 or clear is None:
        return board
    return board.with_terrain(board.terrain | dict.fromkeys(closed[:lacking], clear))


def _best_place(board: Board, terrain: dict[str, str], kind: TerrainKind) -> str | None:
    """A Province to give to this terrain. None of the five loses its last."""
    counts = Counter(terrain.values())

    def around(name: str) -> list[str]:
        return [terrain[each] for each in (name, *board.neighbours[name])]

    def harm(name: str) -> tuple[int, bool, int, bool]:
        was, starts = terrain[name], (name, *board.neighbours[name])
        deprived = sum(around(start).count(was) == 1 for start in starts)
        return deprived * (was == PLAINS), was != kind.look, deprived, kind.name not in around(name)

    spare = [name for name, was in terrain.items() if was in TERRAINS and counts[was] > 1]
    return min(spare, key=harm, default=None)
