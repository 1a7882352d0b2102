"""A map in characters, from the same drawing as the browser's."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from rich.cells import cell_len, set_cell_size

from crownlands.core.maps.geometry import CELL_WIDTH, ROW_HEIGHT, Geometry, read_spans
from crownlands.terminal.io.screen import Part, TextScreen

MOST_PROVINCES = 32
_TALL = 2.1
"""A character's height, in widths."""
_FEWEST_ROWS, _MOST_ROWS = 19, 30


def sketch(
    screen: TextScreen,
    geometry: Geometry,
    labels: Mapping[str, Sequence[str]],
    hues: Mapping[str, str],
) -> None:
    """Print the map. Each Province's labels go one under another, cut to fit."""
    land = {
        (row, column): name
        for name, text in geometry.land.items()
        for row, first, last in read_spans(text)
        for column in range(first, last + 1)
    }
    xs, ys = [c * CELL_WIDTH for _, c in land], [r * ROW_HEIGHT for r, _ in land]
    left, top = min(xs), min(ys)
    wide, tall = max(xs) - left + CELL_WIDTH, max(ys) - top + ROW_HEIGHT
    columns = screen.width - 2
    across = wide / (columns - 2)
    down = max(across * _TALL, tall / max(_FEWEST_ROWS, min(_MOST_ROWS, screen.height - 8)))
    rows = int(tall / down) + 3

    def under(row: int, column: int) -> str | None:
        x, y = left + (column - 0.5) * across, top + (row - 0.5) * down
        return land.get((int(y // ROW_HEIGHT), int(x // CELL_WIDTH)))

    def place(x: float, y: float) -> tuple[int, int]:
        row, column = int((y - top) / down) + 1, int((x - left) / across) + 1
        return max(0, min(rows - 1, row)), max(0, min(columns - 1, column))

    grid = [[under(row, column) for column in range(columns + 1)] for row in range(rows + 1)]
    marks: list[list[tuple[str, str]]] = [
        [_mark(grid[r][c], grid[r][c + 1], grid[r + 1][c]) for c in range(columns)]
        for r in range(rows)
    ]
    for crossing in geometry.crossings:
        (x0, y0), (x1, y1), (x2, y2) = crossing.route
        for t in (step / 60 for step in range(61)):
            a, b, c = (1 - t) * (1 - 2 * t), 4 * t * (1 - t), t * (2 * t - 1)
            row, column = place(a * x0 + b * x1 + c * x2, a * y0 + b * y1 + c * y2)
            if grid[row][column] is None:
                marks[row][column] = ("=", "dim")
    taken: set[tuple[int, int]] = set()
    for line in range(max(map(len, labels.values()))):
        for name, texts in labels.items():
            row, column = place(*geometry.centres[name])
            row += line - (len(texts) - 1) // 2
            if line < len(texts) and 0 <= row < rows:
                style = f"{hues.get(name, '')} {'bold' * (line == 0)}".strip()
                _letter(marks[row], row, column, (screen.visible(texts[line]), style), taken)
    for marked in marks:
        runs = groupby(marked, key=lambda mark: mark[1])
        parts: list[Part] = [("".join(text for text, _ in run), style) for style, run in runs]
        if any(text not in " ~" for text, _ in marked):
            screen.say(*parts)


def _mark(here: str | None, right: str | None, below: str | None) -> tuple[str, str]:
    if here != right or here != below:
        return "·", "dim"
    return (" ", "") if here else ("~", "dim blue")


def _letter(
    marks: list[tuple[str, str]],
    row: int,
    middle: int,
    label: tuple[str, str],
    taken: set[tuple[int, int]],
) -> None:
    """Write in the free stretch of the row around `middle`, a space away from other labels."""
    text, style = label
    first, last = middle, middle
    if (row, middle) in taken:
        return
    while first > 0 and (row, first - 1) not in taken:
        first -= 1
    while last < len(marks) and (row, last) not in taken:
        last += 1
    size = min(cell_len(text), last - first, 14)
    start = max(first, min(middle - size // 2, last - size))
    if size:
        marks[start : start + size] = [
            (set_cell_size(text, size), style),
            *[("", style)] * (size - 1),
        ]
        taken.update((row, column) for column in range(start - 1, start + size + 1))
