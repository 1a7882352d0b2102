"""An island drawn round the plots of a campaign's lands. A plot keeps its shape as others join."""

from cmath import rect
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from math import ceil, pi, sin
from random import Random

from crownlands.atlas.draw.boundaries import Boundary
from crownlands.atlas.draw.ornaments import Ornaments
from crownlands.atlas.draw.scenery import GLYPHS
from crownlands.atlas.draw.svg import Engraving
from crownlands.atlas.grid.cells import SEA
from crownlands.games.nanoregent.history import plots
from crownlands.games.nanoregent.history.plots import MIDDLE, Plot

_WIDTH, _HEIGHT = 168, 160
"""From one plot to the next, in map units, before the island is bent."""
_SCENERY = "peak", "oak", "pine", "hill", "oak", "pine", "tuft"
_CLEAR_OF_NAMES = ((-52, -28), (-34, -40), (-36, -22), (36, -38), (52, -26), (-9, 62), (11, 60))


class Island(Engraving):
    """Those plots, and enough wild ones to join them. Each is known by `name_of` its plot."""

    def __init__(self, settled: frozenset[Plot]) -> None:
        numbers = {plot: number for number, plot in enumerate(sorted(_joined(settled)))}
        edges = [(plot, beside) for plot in numbers for beside in plots.neighbours(plot)]
        points = [point for edge in edges if edge[1] not in numbers for point in _edge(*edge)]
        xs, ys = [round(p.real) for p in points], [round(p.imag) for p in points]
        corner = complex(min(xs), min(ys))
        self.width, self.height = max(xs) - min(xs), max(ys) - min(ys)
        lines = [
            Boundary(numbers[plot], numbers.get(beside, SEA), _moved(_edge(plot, beside), corner))
            for plot, beside in edges
        ]
        middles = {plot: _middle(plot) - corner for plot in numbers}
        centres = {name_of(p): (round(at.real), round(at.imag)) for p, at in middles.items()}
        shore = [point for line in lines for point in line.points[::2]]
        super().__init__(centres, lines, Ornaments(self.width, self.height, shore))
        self._engrave(GLYPHS, "".join(_scenery(name, *at) for name, at in centres.items()))


island_of = lru_cache(maxsize=32)(Island)


def name_of(plot: Plot) -> str:
    return f"{plot[0]} {plot[1]}"


def _joined(settled: frozenset[Plot]) -> set[Plot]:
    ground = {MIDDLE}
    for plot in settled:
        ground.update(_way_inland(plot))
    for _ in range(2):
        shore = {beside for plot in ground for beside in plots.neighbours(plot)}
        ground |= {p for p in shore if len(ground.intersection(plots.neighbours(p))) > 3}
    return ground


def _way_inland(plot: Plot) -> Iterator[Plot]:
    for _ in range(ceil(2 * plots.gap(plot, MIDDLE))):
        yield plot
        if plot != MIDDLE:
            plot = min(plots.neighbours(plot), key=lambda each: plots.gap(each, MIDDLE))


def _corner(plot: Plot, side: int) -> complex:
    """Where that side of the plot begins. The three plots that meet there agree on it."""
    around = plots.neighbours(plot)
    meeting = sorted([plot, around[side - 1], around[side % 6]])
    rng, at = Random(str(meeting)), sum(map(plots.point, meeting)) / 3
    at += rect(rng.uniform(0.04, 0.15), rng.uniform(-pi, pi))
    at += complex(0.2 * sin(1.3 * at.imag + 1), 0.22 * sin(1.1 * at.real + 0.4))
    return complex(round(at.real * _WIDTH), round(at.imag * _HEIGHT))


def _middle(plot: Plot) -> complex:
    return sum(_corner(plot, side) for side in range(6)) / 6


@lru_cache(maxsize=4096)
def _edge(plot: Plot, beside: Plot) -> list[complex]:
    """The line between two plots, clockwise round the first, roughened once for both."""
    if beside < plot:
        return _edge(beside, plot)[::-1]
    rng, side = Random(f"{plot}{beside}"), plots.neighbours(plot).index(beside)
    points = [_corner(plot, side), _corner(plot, side + 1)]
    for roughness in (0.2, 0.26, 0.3, 0.3):
        finer = points[:1]
        for start, end in pairwise(points):
            finer += [start + (end - start) * complex(0.5, rng.uniform(-1, 1) * roughness), end]
        points = finer
    return points


def _moved(points: list[complex], corner: complex) -> list[tuple[float, float]]:
    return [(round((p - corner).real), round((p - corner).imag)) for p in points]


def _scenery(name: str, x: int, y: int) -> str:
    rng = Random(name)
    glyph = rng.choice(_SCENERY)
    spots = rng.sample(_CLEAR_OF_NAMES, 5 if glyph in ("oak", "pine") else 3)
    return "".join(
        f'<use href="#atlas-{glyph}" x="{x + across}" y="{y + down}"/>'
        for across, down in sorted(spots, key=lambda spot: spot[1])
    )
