"""Line charts, as figures for the `chart` macro of `macros/common.html` to draw."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from math import ceil
from typing import NamedTuple

WIDTH, HEIGHT = 300, 130


class Series(NamedTuple):
    """One seat's line, in the chart's own coordinates."""

    seat: str
    points: str
    end: tuple[float, float]
    last: int
    peak: int


class Chart(NamedTuple):
    """A line chart, with the positions and labels of its columns and rows."""

    title: str
    series: list[Series]
    columns: list[tuple[float, str]]
    rows: list[tuple[float, int]]


def line_chart(title: str, labels: Sequence[str], values: Mapping[str, Sequence[int]]) -> Chart:
    peak = max(map(max, values.values()))
    rise = _round_step(peak)
    top = rise * max(1, ceil(peak / rise))

    def x(index: int) -> float:
        return round(WIDTH * index / max(1, len(labels) - 1), 1)

    def y(value: int) -> float:
        return round(HEIGHT * (1 - value / top), 1)

    series = [
        Series(
            seat,
            " ".join(f"{x(index)},{y(value)}" for index, value in enumerate(each)),
            (x(len(each) - 1), y(each[-1])),
            each[-1],
            max(each),
        )
        for seat, each in values.items()
    ]
    stride = _round_step(len(labels))
    columns = [(x(index), labels[index]) for index in range(0, len(labels), stride)]
    return Chart(title, series, columns, [(y(value), value) for value in range(0, top + 1, rise)])


def _round_step(span: int) -> int:
    """1, 2, 5, 10, 20 and so on: the least that crosses the span in five steps."""
    steps: Iterator[int] = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if 5 * step >= span)
