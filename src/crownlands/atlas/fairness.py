"""How evenly a map divides between realms that choose their starts well."""

from collections.abc import Collection
from operator import or_
from statistics import fmean
from typing import NamedTuple

from crownlands.core.maps.board import Board

_HORIZON = 7
"""A survey leaves out land that is this many borders from a start."""
_TRIED = (5, 4, 2)
"""The starts that the first realms of a survey try. Any later one takes its most promising."""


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


class _Outcome(NamedTuple):
    starts: list[int]
    lands: list[int]


class Survey:
    """A quick estimate of `shares`, for any number of realms, in whole numbers only.

    Each realm tries only its few most promising starts. The same map gives the same answer on
    any machine.
    """

    def __init__(self, board: Board, guarded: Collection[str] = ()) -> None:
        self._names = board.provinces
        self._within = [self._reach(board.distances(name)) for name in self._names]
        # Among starts that promise the same, as all do at first, the most central is tried first.
        self._sites = sorted(
            (n for n, name in enumerate(self._names) if name not in guarded),
            key=lambda n: sum(board.distances(self._names[n]).values()),
        )

    def opening(self, realms: int) -> list[str]:
        """The likeliest starts, in founding order."""
        return [self._names[n] for n in self._outcomes([], realms)[0].starts]

    def unevenness(self, realms: int) -> int:
        """In thousandths, the gap between the largest share and the least.

        Half is for the first realm's best start, and half for its next best, which it may take.
        """
        best, *others = (_spread(each.lands) for each in self._outcomes([], realms)[:3])
        return (best + sum(others) // len(others)) // 2

    def _reach(self, distances: dict[str, int]) -> list[int]:
        """For each distance from 0, a bit for every Province that is no farther."""
        steps = [distances[name] for name in self._names]
        return [
            sum(1 << n for n, far in enumerate(steps) if far <= most) for most in range(_HORIZON)
        ]

    def _outcomes(self, taken: list[int], realms: int) -> list[_Outcome]:
        """What would come of each start that the next realm tries, its best first."""
        turn = len(taken)
        tried = self._promising(taken)[: _TRIED[turn] if turn < len(_TRIED) else 1]
        found = [self._outcome([*taken, own], realms) for own in tried]
        return sorted(found, key=lambda each: each.lands[turn], reverse=True)

    def _outcome(self, starts: list[int], realms: int) -> _Outcome:
        if len(starts) == realms:
            lands = [1000 * self._land(own, self._rivals(starts, own)) for own in starts]
            return _Outcome(starts, lands)
        turn, found = len(starts), self._outcomes(starts, realms)
        best = [each.lands for each in found if each.lands[turn] == found[0].lands[turn]]
        return _Outcome(found[0].starts, [sum(one) // len(best) for one in zip(*best, strict=True)])

    def _promising(self, taken: list[int]) -> list[int]:
        """The open starts, those with most land first."""
        rivals = self._rivals(taken)
        spaced = [n for n in self._sites if not rivals[1] >> n & 1]
        free = spaced or [n for n in self._sites if n not in taken]
        return sorted(free, key=lambda own: self._land(own, rivals), reverse=True)

    def _rivals(self, starts: list[int], but: int = -1) -> list[int]:
        reach = [0] * _HORIZON
        for start in starts:
            if start != but:
                reach = list(map(or_, reach, self._within[start]))
        return reach

    def _land(self, own: int, rivals: list[int]) -> int:
        """The land that is nearest to a start, in halves of a Province, for ties."""
        total = settled = 0
        for mine, theirs in zip(self._within[own], rivals, strict=True):
            reached = mine & ~settled
            total += reached.bit_count() + (reached & ~theirs).bit_count()
            settled = mine | theirs
        return total


def _spread(lands: list[int]) -> int:
    return 1000 * (max(lands) - min(lands)) // sum(lands)
