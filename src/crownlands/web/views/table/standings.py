"""Works out the chart of who stood better through a finished game, and where it turned."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from math import inf
from typing import NamedTuple

from crownlands import catalog
from crownlands.core.prose import Sentence
from crownlands.core.seats import SPECTATOR
from crownlands.web.views.table.scene import Scene

TURNING_POINTS = 3
SWING = 0.08
"""The least gain in one seat's chances that is called a turning point."""
CLOSE_LOOKS = 60
"""The most moves of one round that are judged one by one."""
COLUMNS = 6
REMEMBERED = 64

Chances = dict[str, float]
Teams = Sequence[Sequence[str]]


class Swing(NamedTuple):
    """A large gain in one seat's chances, between two points of the chart."""

    point: int
    """The point of the chart at which it is complete."""
    step: int
    """The move that did most."""
    seat: str


class ChanceHistory(NamedTuple):
    """Each seat's chance of winning at the steps that the chart plots."""

    steps: list[int]
    chances: list[Chances]
    swings: list[Swing]


class Band(NamedTuple):
    """One seat's stripe across the chart, whose thickness is its chance of winning."""

    seat: str
    outline: str
    label: tuple[float, float]
    best: int


class TurningPoint:
    """A swing as the page tells it, with the seat's chances in percent."""

    def __init__(self, scene: Scene, history: ChanceHistory, swing: Swing, xs: list[float]) -> None:
        point, self.step, self.seat = swing
        before, after = history.chances[point - 1 : point + 1]
        self.x = round((xs[point - 1] + xs[point]) / 2, 2)
        order, self.sentence = _headline(scene, self.step)
        # One move can close a chapter, and go on to an event of the next.
        opened = map(scene.words.chapter, reversed(scene.steps[self.step].events[:order]))
        self.when = next(filter(None, opened), scene.timeline.chapter_at(self.step - 1))
        self.before, self.after = round(100 * before[self.seat]), round(100 * after[self.seat])
        self.takes_lead = _takes_lead(self.seat, before, after)


class Standings(NamedTuple):
    """The chart, ready to draw. Positions on it are percentages of its width and height."""

    period: str
    bands: list[Band]
    columns: list[tuple[float, str]]
    turning_points: list[TurningPoint]


_histories: dict[tuple[str, int], ChanceHistory] = {}


def standings(scene: Scene, teams: Teams = ()) -> Standings | None:
    """The chart of a game that has winners. None before that, or if it has no metrics.

    With `teams`, each has one band, which goes by its first seat.
    """
    metrics = catalog.metrics(scene.setup.game)
    if not (scene.match.over and scene.match.winners and metrics.standing(scene.match.engine)):
        return None
    if len(_histories) > REMEMBERED:
        _histories.clear()
    key = scene.id, scene.entry.seq
    history = _histories[key] = _histories.get(key) or _chance_history(scene, teams)
    if len(history.steps) < 2:
        return None
    xs = [round(100 * n / (len(history.steps) - 1), 2) for n in range(len(history.steps))]
    stride = len(xs) // COLUMNS + 1
    columns = [
        (x, scene.timeline.chapter_at(step).rpartition(" ")[2])
        for x, step in list(zip(xs, history.steps, strict=True))[:-1:stride]
    ]
    points = [TurningPoint(scene, history, swing, xs) for swing in history.swings]
    seats = [team[0] for team in teams] or scene.setup.seats
    return Standings(metrics.PERIOD, _bands(seats, history.chances, xs), columns, points)


def _judged(scene: Scene, teams: Teams, steps: Sequence[int]) -> list[Chances]:
    standing = catalog.metrics(scene.setup.game).standing
    return [
        {team[0]: sum(chances[seat] for seat in team) for team in teams} or chances
        for chances in map(standing, scene.timeline.engines(steps))
    ]


def _chance_history(scene: Scene, teams: Teams) -> ChanceHistory:
    steps = scene.timeline.chart_steps()
    chances = _judged(scene, teams, steps)
    gains = []
    for point, (before, after) in enumerate(pairwise(chances), 1):
        gain, seat = max((after[seat] - before[seat], seat) for seat in after)
        if gain >= SWING:
            gains.append((gain * (2 if _takes_lead(seat, before, after) else 1), point, seat))
    swings = [
        Swing(point, _decisive(scene, teams, seat, steps[point - 1], steps[point]), seat)
        for _, point, seat in sorted(gains, reverse=True)[:TURNING_POINTS]
    ]
    return ChanceHistory(steps, chances, sorted(swings))


def _takes_lead(seat: str, before: Chances, after: Chances) -> bool:
    return before[seat] < max(before.values()) and after[seat] == max(after.values())


def _decisive(scene: Scene, teams: Teams, seat: str, first: int, last: int) -> int:
    """The step at which the seat gained most. One with something to tell counts threefold."""
    while last - first > 1:
        steps = [*range(first, last, (last - first) // CLOSE_LOOKS + 1), last]
        chances = [each[seat] for each in _judged(scene, teams, steps)]
        _, first, last = max(
            ((after - before) * (3 if _notable(scene, end) else 1), start, end)
            for (start, before), (end, after) in pairwise(zip(steps, chances, strict=True))
        )
    return last


def _notable(scene: Scene, step: int) -> bool:
    lines = scene.log.lines_of(scene.steps[step])
    return any(span.strong for line in lines for span in line.sentence or ())


def _headline(scene: Scene, step: int) -> tuple[int, Sentence | None]:
    """Of a move's sentences, the rarest that names something, after its event's index.

    The result itself comes last.
    """
    usual = Counter(event.kind for entry in scene.steps[: scene.step] for event in entry.events)
    sentences = [
        (not any(span.strong for span in sentence), usual[event.kind] or inf, order, sentence)
        for order, event in enumerate(scene.steps[step].events)
        if event.shown_to(SPECTATOR)
        and (sentence := scene.words.tell(scene.options.named(event), scene.reader))
    ]
    return min(sentences)[-2:] if sentences else (0, None)


def _bands(seats: Sequence[str], chances: list[Chances], xs: list[float]) -> list[Band]:
    bands, tops = [], [0.0] * len(xs)
    for seat in seats:
        shares = [100 * each[seat] for each in chances]
        bottoms = [top + share for top, share in zip(tops, shares, strict=True)]
        corners = [*zip(xs, tops, strict=True), *reversed([*zip(xs, bottoms, strict=True)])]
        outline = " ".join(f"{x:g},{y:.1f}" for x, y in corners)
        roomy = next((n for n, share in enumerate(shares[:-1]) if share >= 50 / len(seats)), 0)
        middle = min(95, max(5, round(tops[roomy] + shares[roomy] / 2, 1)))
        bands.append(Band(seat, outline, (xs[roomy], middle), round(max(shares))))
        tops = bottoms
    return bands
