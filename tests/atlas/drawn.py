"""Reads a map back from its SVG, knowing nothing of how it was made. Points are in tenths."""

import re
from collections import defaultdict
from itertools import combinations, pairwise, product
from math import dist
from xml.etree import ElementTree

from crownlands.atlas.draw.svg import MapSvg

NUMBER = r"-?\d+(?:\.\d+)?"


def parse(content):
    return ElementTree.fromstring(f"<svg>{content}</svg>")


def polylines(path):
    lines = []
    for part in path.split("M")[1:]:
        numbers = [round(float(number) * 10) for number in re.findall(NUMBER, part)]
        points = [(numbers[0], numbers[1])]
        for across, down in zip(numbers[2::2], numbers[3::2], strict=True):
            points.append((points[-1][0] + across, points[-1][1] + down))
        assert not part.endswith("z") or points[0] == points[-1], "An outline does not close."
        lines.append(points)
    return lines


def segments(path):
    return {tuple(sorted(pair)) for line in polylines(path) for pair in pairwise(line)}


def encloses(outline, spot):
    x, y = spot[0] * 10, spot[1] * 10
    crossed = sum(
        (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay)
        for (ax, ay), (bx, by) in outline
    )
    return crossed % 2 == 1


def nearby(items, size):
    """Pairs of (point, value) items that lie in one square of the page, or in two that touch."""
    squares = defaultdict(list)
    for item in items:
        squares[item[0][0] // size, item[0][1] // size].append(item)
    for (x, y), here in squares.items():
        yield from combinations(here, 2)
        for beside in ((x + 1, y), (x - 1, y + 1), (x, y + 1), (x + 1, y + 1)):
            yield from product(here, squares.get(beside, ()))


def cross(one, other):
    def side(line, point):
        (ax, ay), (bx, by) = line
        return (bx - ax) * (point[1] - ay) - (by - ay) * (point[0] - ax)

    return all(side(a, b[0]) * side(a, b[1]) < 0 for a, b in ((one, other), (other, one)))


class Drawing:
    def __init__(self, board):
        self.map_svg = MapSvg(board)
        self.outlines = {name: segments(self.map_svg.outline([name])) for name in board.provinces}
        self.shared = {
            (a, b): common
            for a, b in combinations(board.provinces, 2)
            if (common := self.outlines[a] & self.outlines[b])
        }

    def owners(self, spot):
        return [name for name, outline in self.outlines.items() if encloses(outline, spot)]

    def lanes(self):
        """The Provinces under the two ends of each lane."""
        found = []
        for lane in parse(self.map_svg.over()).iterfind("path[@class='atlas-lane']"):
            x, y, _, _, u, v = map(float, re.findall(NUMBER, lane.get("d")))
            found.append(tuple(sorted(self.owners((x, y)) + self.owners((u, v)))))
        return found

    def within(self, gap):
        points = [(a, name) for name, outline in self.outlines.items() for a, _ in outline]
        return {
            tuple(sorted((one, other)))
            for (p, one), (q, other) in nearby(points, gap * 10)
            if one != other and dist(p, q) < gap * 10
        }

    def has_crossed_lines(self):
        lines = [(segment[0], segment) for segment in set().union(*self.outlines.values())]
        return any(cross(one, other) for (_, one), (_, other) in nearby(lines, 140))


def assert_true_to_borders(board):
    drawing = Drawing(board)
    borders = sorted({tuple(sorted(border)) for border in board.borders})
    assert sorted([*drawing.shared, *drawing.lanes()]) == borders
    assert drawing.within(15) == set(drawing.shared)
    assert not drawing.has_crossed_lines()
    for pair, common in drawing.shared.items():
        assert sum(dist(*segment) for segment in common) >= 150, pair
    for name, (x, y) in drawing.map_svg.centres.items():
        assert drawing.owners((x, y)) == [name]
        assert min(dist((x * 10, y * 10), a) for a, _ in drawing.outlines[name]) >= 380, name
    return drawing
