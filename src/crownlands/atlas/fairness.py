"""How evenly a map divides between realms that choose their starts well."""

from statistics import fmean

from crownlands.core.board import Board


def shares(board: Board, realms: int, spacing: int = 2) -> tuple[float, ...]:
    """The part of the map that lies nearest to each realm, in the order in which they found.

    Each takes the start that leaves it most, knowing that those after it will do the same, and
    picks at random among equals. A Province as near to two starts counts half to each.
    """
    far = [[board.distances(a)[b] for b in board.provinces] for a in board.provinces]

    def outcome(starts: list[int]) -> tuple[float, ...]:
        if len(starts) == realms:
            return _divide([far[start] for start in starts])
        free = [p for p in range(len(far)) if p not in starts]
        spaced = [p for p in free if all(far[start][p] >= spacing for start in starts)]
        results = [outcome([*starts, start]) for start in spaced or free]
        most = max(result[len(starts)] for result in results)
        best = [result for result in results if result[len(starts)] > most - 1e-9]
        return tuple(map(fmean, zip(*best, strict=True)))

    return outcome([])


def first_shares(board: Board, spacing: int = 2) -> dict[str, float]:
    """For each start, what the first of two realms keeps once the second has chosen its best."""
    far = [[board.distances(a)[b] for b in board.provinces] for a in board.provinces]
    kept = {}
    for name, own in zip(board.provinces, far, strict=True):
        free = [rival for rival, gap in zip(far, own, strict=True) if gap]
        spaced = [rival for rival, gap in zip(far, own, strict=True) if gap >= spacing]
        kept[name] = min(_divide([own, rival])[0] for rival in spaced or free)
    return kept


def _divide(distances: list[list[int]]) -> tuple[float, ...]:
    won = [0.0] * len(distances)
    for province in zip(*distances, strict=True):
        nearest = min(province)
        for realm, distance in enumerate(province):
            if distance == nearest:
                won[realm] += 1 / province.count(nearest)
    return tuple(total / len(distances[0]) for total in won)
