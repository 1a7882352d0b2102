"""How evenly a map divides between realms that choose their starts well."""

from collections.abc import Collection
from statistics import fmean

from crownlands.core.maps.board import Board


def shares(
    board: Board, realms: int, spacing: int = 2, guarded: Collection[str] = ()
) -> tuple[float, ...]:
    """The part of the map that lies nearest to each realm, in the order in which they found.

    Each takes the start that leaves it most, knowing that those after it will do the same, and
    picks at random among equals. A Province as near to two starts counts half to each.
    No realm starts in a `guarded` Province.
    """
    far = _distances(board, guarded)

    def outcome(starts: list[int]) -> tuple[float, ...]:
        if len(starts) == realms:
            return _divide([far[start] for start in starts])
        results = [outcome([*starts, start]) for start in _open_starts(far, starts, spacing)]
        most = max(result[len(starts)] for result in results)
        best = [result for result in results if result[len(starts)] > most - 1e-9]
        return tuple(map(fmean, zip(*best, strict=True)))

    return outcome([])


def first_shares(board: Board, spacing: int = 2, guarded: Collection[str] = ()) -> dict[str, float]:
    """For each start, what the first of two realms keeps once the second has chosen its best."""
    far = _distances(board, guarded)
    return {
        name: min(_divide([far[own], far[rival]])[0] for rival in _open_starts(far, [own], spacing))
        for own, name in enumerate(board.provinces)
        if own in far
    }


def _distances(board: Board, guarded: Collection[str]) -> dict[int, list[int]]:
    """From each possible start to every Province, both by number."""
    names = board.provinces
    return {
        n: [board.distances(a)[b] for b in names] for n, a in enumerate(names) if a not in guarded
    }


def _open_starts(far: dict[int, list[int]], starts: list[int], spacing: int) -> list[int]:
    free = [p for p in far if p not in starts]
    return [p for p in free if all(far[start][p] >= spacing for start in starts)] or free


def _divide(distances: list[list[int]]) -> tuple[float, ...]:
    won = [0.0] * len(distances)
    for province in zip(*distances, strict=True):
        nearest = min(province)
        for realm, distance in enumerate(province):
            if distance == nearest:
                won[realm] += 1 / province.count(nearest)
    return tuple(total / len(distances[0]) for total in won)
