"""Finds a seat's costliest turns: a glance at them all, then a close look at the likeliest.

The close look has trials of its own, so a turn that was only unlucky at a glance is not blamed.
"""

import time
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from math import sqrt
from statistics import fmean, stdev
from typing import Any, NamedTuple

from crownlands import setups
from crownlands.core.errors import IllegalMove
from crownlands.core.game import Engine
from crownlands.core.moves import Move
from crownlands.core.records.record import read_record
from crownlands.core.review import Played
from crownlands.lab.review.trials import Trials
from crownlands.lab.review.turns import reviewable, turns_of

NAMED = 3
LEAST_COST = 0.03
"""A turn that lost less of the chance of winning is not called costly."""
SURENESS = 2.0
"""How many standard errors a cost must be above nothing."""
GLANCE_EFFORT, CLOSE_EFFORT = 0.05, 0.5
"""`hard`'s effort, as a share of what it has at a table."""
GLANCES = 8
"""A glance at every turn takes this many times a game's `TRIALS`, however long the game."""
SHORTLIST, FINALISTS = 12, 5
SECONDS = 30.0
"""Of processor time. After half of it no more turns are begun, and after all of it no trial."""


class CostlyTurn(NamedTuple):
    """A turn after which the seat stood worse than it would have after `hard`'s."""

    after: int
    """How many of the record's moves came before it."""
    called: str
    start: Engine[Any]
    """The game as the seat knew it, with rivals' secrets made up."""
    own: list[Played]
    hards: list[Played]
    own_chance: float
    hards_chance: float

    @property
    def percents(self) -> tuple[int, int]:
        """The seat's chance of winning after its own turn, and after `hard`'s."""
        return round(100 * self.own_chance), round(100 * self.hards_chance)


class Review(NamedTuple):
    """What a review found."""

    costly: list[CostlyTurn]
    """The costliest first."""
    turns: int
    """How many turns were the player's own."""
    judged: int
    """How many of those there was time for."""


class _Comparison:
    """A seat's own turn against `hard`'s, over the trials so far."""

    def __init__(self, trials: Trials, hards: list[Move], first_trial: int) -> None:
        self.trials, self.hards, self._first = trials, hards, first_trial
        self._chances: list[tuple[float, float]] = []

    def try_once(self) -> None:
        trials, trial = self.trials, self._first + len(self._chances)
        own, hards = (trials.chance(moves, trial) for moves in (trials.turn.moves, self.hards))
        self._chances.append((own, hards))

    @property
    def cost(self) -> float:
        return fmean(self._costs()) if self._chances else 0.0

    def is_costly(self) -> bool:
        costs = self._costs()
        if len(costs) < 2:
            return False
        return self.cost >= max(LEAST_COST, SURENESS * stdev(costs) / sqrt(len(costs)))

    def result(self) -> CostlyTurn:
        trials, turn = self.trials, self.trials.turn
        own, hards = map(fmean, zip(*self._chances, strict=True))
        played = trials.played(turn.moves), trials.played(self.hards)
        return CostlyTurn(turn.after, turn.called, trials.imagined().engine, *played, own, hards)

    def _costs(self) -> list[float]:
        return [hards - own for own, hards in self._chances]


def review(
    data: object,
    seat: str,
    played_for: Collection[int] = (),
    effort: float = 1.0,
    seconds: float = SECONDS,
) -> Review:
    """Review a record for a seat. Raises InvalidRecord.

    `played_for` has the indexes of the moves that a bot or a timer made for the player. `effort`
    scales both `hard`'s thinking and the number of trials.
    """
    began, record = time.process_time(), read_record(data)
    setup = setups.recorded(record)
    most = round(effort * reviewable(setup.game).TRIALS)
    turns = [Trials(setup, seat, turn) for turn in turns_of(record, seat, played_for)]

    field, judged = list[_Comparison](), 0
    for trials in _spread(turns):
        if time.process_time() > began + seconds / 2:
            break
        judged += 1
        for glance in _compared(trials, effort * GLANCE_EFFORT, 0):
            field.append(glance)
            glance.try_once()
    _try(field, min(most // 4, GLANCES * most // max(1, len(field))) - 1, began + seconds * 0.6)
    field = _costliest(field, SHORTLIST)
    _try(field, most // 4, began + seconds * 0.7)

    finalists = []
    for glance in _costliest(field, FINALISTS):
        hurried = time.process_time() > began + seconds * 0.8
        finalists += _compared(
            glance.trials, effort * (GLANCE_EFFORT if hurried else CLOSE_EFFORT), most
        )
    _try(finalists, most, began + seconds)
    costly = _costliest(filter(_Comparison.is_costly, finalists), NAMED)
    return Review([each.result() for each in costly], len(turns), judged)


def _compared(trials: Trials, effort: float, first_trial: int) -> list[_Comparison]:
    """The turn's comparison with `hard`'s, or nothing if `hard` does the same."""
    # A move that leant on something hidden, such as a friend's pledge, cannot be tried again.
    with suppress(IllegalMove):
        hards = trials.bots_turn("hard", effort)
        if not trials.alike(trials.turn.moves, hards):
            return [_Comparison(trials, hards, first_trial)]
    return []


def _try(field: Sequence[_Comparison], times: int, deadline: float) -> None:
    for _ in range(times):
        for comparison in field:
            if time.process_time() < deadline:
                comparison.try_once()


def _costliest(field: Iterable[_Comparison], most: int) -> list[_Comparison]:
    return sorted((each for each in field if each.cost > 0), key=lambda each: -each.cost)[:most]


def _spread(turns: list[Trials]) -> list[Trials]:
    """In an order of which any first part covers the whole game evenly, in case time runs out."""
    golden = (sqrt(5) - 1) / 2
    return [turns[n] for n in sorted(range(len(turns)), key=lambda n: n * golden % 1)]
