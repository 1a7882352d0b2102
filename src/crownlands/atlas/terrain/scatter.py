"""Scattering the five terrains over a map, in patches that look natural and favour no start.

Each terrain is dealt its share of the Provinces. Pairs then swap for as long as that mends faults.
"""

from collections import Counter
from functools import lru_cache
from random import Random

from crownlands.atlas.grid.cells import STEPS, read_land, rim
from crownlands.atlas.layout.lay_out import lay_out
from crownlands.atlas.terrain.fitting import with_own_terrains
from crownlands.atlas.terrain.sites import contested_sites
from crownlands.core.maps.board import PLAINS, TERRAINS, Board
from crownlands.core.maps.terrain import Terrains

_, FOREST, HILLS, MOUNTAINS, MARSH = TERRAINS

_SHARES = {PLAINS: 0.36, FOREST: 0.23, HILLS: 0.16, MOUNTAINS: 0.15, MARSH: 0.10}
_SWAPS_EACH = 90
_TOLERANCE = 4.0
"""How much worse an early swap may make things, so that the search does not stick."""
_ENDINGS = {
    PLAINS: ("field", "stead", "dale"),
    FOREST: ("holt", "hurst"),
    HILLS: ("wold", "combe", "cliff"),
    MOUNTAINS: ("fell",),
    MARSH: ("mere", "moor", "mouth"),
}


def scattered(board: Board, seed: int, terrains: Terrains = ()) -> Board:
    """The map with new terrain: the five, and a ruleset's own. The seed alone is random."""
    return with_own_terrains(board.with_terrain(_five(board, seed)), terrains)


def _five(board: Board, seed: int) -> dict[str, str]:
    rng = Random(f"terrain {seed:x}")
    # A ruleset may put garrisons on these, so the rest must be fair without them.
    sites = contested_sites(board)
    names = [name for name in board.provinces if name not in sites]
    near = {a: [b for b in board.neighbours[a] if b not in sites] for a in names}
    coast = _coast(board)
    misfit = {a: {kind: _misfit(a, kind, coast[a]) for kind in TERRAINS} for a in names}
    terrain = dict(zip(rng.sample(names, len(names)), _deal(len(names)), strict=True))

    def fault(name: str) -> float:
        own = terrain[name]
        return misfit[name][own] + _fault(own, *sorted([terrain[b] for b in near[name]]))

    faults = {name: fault(name) for name in names}
    swaps = _SWAPS_EACH * len(names)
    for left in reversed(range(swaps)):
        one, other = rng.choice(names), rng.choice(names)
        if terrain[one] == terrain[other]:
            continue
        terrain[one], terrain[other] = terrain[other], terrain[one]
        after = {name: fault(name) for name in (one, other, *near[one], *near[other])}
        if sum([after[name] - faults[name] for name in after]) <= _TOLERANCE * left / swaps:
            faults |= after
        else:
            terrain[one], terrain[other] = terrain[other], terrain[one]
    for site in sites:
        around = [terrain.get(name, PLAINS) for name in board.neighbours[site]]
        terrain[site] = min(TERRAINS[:3], key=lambda kind: around.count(kind) > 0)
    return {name: terrain[name] for name in board.provinces}


def _deal(count: int) -> list[str]:
    """So many terrains: one of each, then more in their shares."""
    dealt = list(TERRAINS[:count])
    while len(dealt) < count:
        dealt.append(max(TERRAINS, key=lambda kind: _SHARES[kind] / (dealt.count(kind) + 0.5)))
    return dealt


def _coast(board: Board) -> dict[str, float]:
    """The part of each Province's edge that lies on water."""
    geometry = lay_out(board).geometry
    assert geometry is not None
    land = read_land(geometry, board.provinces)
    edge = rim(land)
    whole = Counter(land[cell] for cell in edge)
    wet = Counter(land[cell] for cell in edge if any(cell + step not in land for step in STEPS))
    return {name: wet[number] / whole[number] for number, name in enumerate(board.provinces)}


def _misfit(name: str, kind: str, coast: float) -> float:
    """How ill a terrain suits a Province's coast and its name. Quarters add up without error."""
    by_coast = {MARSH: 12 if coast == 0 else 4 * (1 - coast), MOUNTAINS: 3 * coast}.get(kind, 0)
    return round(4 * by_coast) / 4 - name.endswith(_ENDINGS[kind])


@lru_cache(maxsize=4096)
def _fault(own: str, *around: str) -> float:
    """How unnatural a terrain is among its neighbours, and how lopsided a start they make."""
    unnatural = {
        PLAINS: 0.5 * (PLAINS not in around),
        FOREST: 2 * (FOREST not in around),
        HILLS: 2.5 * (MOUNTAINS not in around),
        MOUNTAINS: 3 * (MOUNTAINS not in around) + 2.5 * (HILLS not in around),
        MARSH: 4 * (MOUNTAINS in around) + (HILLS in around),
    }[own]
    within = Counter((own, *around))
    kinds = within[PLAINS], within[FOREST], within[HILLS] + within[MOUNTAINS]
    lacking = 12 * (not kinds[0]) + 1.5 * kinds[1:].count(0)
    return unnatural + lacking + sum(max(0, count - 1 - len(around) / 2) for count in kinds)
