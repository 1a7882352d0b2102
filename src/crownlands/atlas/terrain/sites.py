"""Finding the contested Provinces of a map, where garrisons belong."""

from collections import Counter
from operator import le, lt

from crownlands.core.maps.board import Board

_REALMS = {2: 3, 3: 2, 4: 1}  # how much a game of each size counts
_SPACING = 2
_MOST_OPENINGS = 15
_PROVINCES_PER_SITE = 9


def contested_sites(board: Board) -> list[str]:
    """A few Provinces, well apart, that lie between the good starts and are not among them."""
    names = board.provinces
    count = round(len(names) / _PROVINCES_PER_SITE)
    worth: Counter[str] = Counter()
    openings = {realms: _openings(board, realms) for realms in _REALMS}
    best = {start for starts in openings[2] for start in starts}
    for realms, weight in _REALMS.items():
        for starts in openings[realms]:
            for name in names:
                nearest, next_nearest, *_ = sorted(board.distances(s)[name] for s in starts)
                worth[name] += weight * _worth(nearest, next_nearest, len(board.neighbours[name]))
    sites: list[str] = []
    # At 3, no start borders two sites. More spreads them over a map that needs several.
    far_enough = 3 if count < 3 else 4

    def merit(name: str) -> tuple[bool, bool, int, int]:
        apart = min([far_enough, *(board.distances(site)[name] for site in sites)])
        return apart > 0, name not in best, apart, worth[name]

    for _ in range(count):
        sites.append(max(names, key=merit))
    return sites


def _worth(nearest: int, next_nearest: int, ways_in: int) -> int:
    """How contested a Province is, at these distances from two starts. A far corner is not."""
    if nearest == 0:
        return -8
    between = {0: 4, 1: 1}.get(next_nearest - nearest, -2)
    return between + {1: -6, 2: -3, 3: 0}.get(ways_in, 1) - (nearest > 2)


def _openings(board: Board, realms: int) -> list[list[str]]:
    """Likely sets of starts: from each of the most central, each realm in turn takes most land.

    `fairness.shares` looks ahead instead, which takes too long on a large map.
    """
    names = board.provinces
    if realms > len(names):
        return []
    far = {a: [board.distances(a)[b] for b in names] for a in names}

    def best_reply(starts: list[str]) -> str:
        rivals = [min(steps) for steps in zip(*map(far.__getitem__, starts), strict=True)]
        free = [name for name, steps in zip(names, rivals, strict=True) if steps >= _SPACING]
        return max(
            free or [name for name in names if name not in starts],
            key=lambda name: sum(map(lt, far[name], rivals)) + sum(map(le, far[name], rivals)),
        )

    central = sorted(names, key=lambda name: sum(far[name]))
    found = [[first] for first in central[: min(len(names) // 3, _MOST_OPENINGS)]]
    for starts in found:
        while len(starts) < realms:
            starts.append(best_reply(starts))
    return found
