"""Picks the few games of a playtest that are worth watching."""

from collections.abc import Callable, Iterator
from itertools import compress
from typing import NamedTuple

from crownlands.lab.analysis.sides import by_side
from crownlands.lab.analysis.totals import Totals
from crownlands.lab.run.playing import GameResult

MAX_UNFINISHED = 3
"""Records kept of crashed games, and again of cut-off ones."""
CANDIDATES = 40
"""The typical game is chosen from this many."""

_EXTREMES: dict[str, Callable[[GameResult], tuple[float, ...] | None]] = {
    "shortest": lambda game: (-game.length, -game.moves),
    "longest": lambda game: (game.length, game.moves),
    "closest": lambda game: game.leads and (game.leads.lead_changes, game.leads.settled),
    "comeback": lambda game: (-_lowest(game),) if game.leads and game.leads.comeback else None,
    "one-sided": lambda game: game.leads and (-game.leads.settled, _lowest(game)),
}


class NotableGame(NamedTuple):
    """A game that is worth watching, and why."""

    kind: str
    """typical, an extreme, a fate, crashed or cut off."""
    result: GameResult


class NotableGames:
    """Keeps the typical, extreme and unfinished games of one plan, as its results arrive."""

    def __init__(self) -> None:
        self._first: list[GameResult] = []
        self._best: dict[str, tuple[tuple[float, ...], GameResult]] = {}
        self.unfinished: list[NotableGame] = []

    def add(self, result: GameResult) -> None:
        if result.status != "finished":
            if sum(kind == result.status for kind, _ in self.unfinished) < MAX_UNFINISHED:
                self.unfinished.append(NotableGame(result.status, result))
            return
        if len(self._first) < CANDIDATES:
            self._first.append(result)
        scores = {kind: score(result) for kind, score in _EXTREMES.items()}
        scores |= {fate: (0,) for fates in result.fates for fate in fates if fates[fate]}
        for kind, score in scores.items():
            if score is not None and (kind not in self._best or score > self._best[kind][0]):
                self._best[kind] = score, result

    def chosen(self, totals: Totals) -> list[NotableGame]:
        """The games to keep, each at most once."""
        found: dict[int, NotableGame] = {}
        for notable in (*self._finished(totals), *self.unfinished):
            found.setdefault(notable.result.number, notable)
        return list(found.values())

    def _finished(self, totals: Totals) -> Iterator[NotableGame]:
        if not self._first:
            return
        median, settled = totals.length_at(0.5) or 1, totals.estimate("settled").value

        def distance_from_typical(game: GameResult) -> float:
            late = abs(game.leads.settled - settled) if game.leads else 1
            return 3 * abs(game.length - median) / median + late

        yield NotableGame("typical", min(self._first, key=distance_from_typical))
        for kind in dict.fromkeys([*_EXTREMES, *self._best]):
            if kind in self._best and (
                len(totals.lengths) > 1 or kind not in ("shortest", "longest")
            ):
                yield NotableGame(kind, self._best[kind][1])


def _lowest(game: GameResult) -> float:
    """The worst that a winner's chance ever was."""
    moments = (by_side(chances, game.sides) for chances in zip(*game.chances, strict=True))
    return min(min(compress(chances, game.side_wins)) for chances in moments)
