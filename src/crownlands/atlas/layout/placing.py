"""Placing each vertex of a graph at a site: a complex number, about 1 from its neighbours."""

from cmath import rect
from collections.abc import Iterator
from itertools import combinations
from math import sqrt, tau
from random import Random
from statistics import median

import networkx as nx

from crownlands.atlas.grid.cells import Edge
from crownlands.atlas.layout.planar import Graph, faces, graph_of

MOST_RETRIED = 80  # vertices; a larger graph takes too long to try in several ways

_NEIGHBOURS_APART = 1.0
_STRANGERS_APART = 1.3  # leaves a strait, or room for a third Province to pass between
_CLEAR_OF_EDGES = 0.8
_HUB = 14  # neighbours; past this, straight edges to all of them would take too much room
_EFFORT = 500_000  # vertex-to-edge measurements

_Steps = dict[int, dict[int, int]]  # the borders from each vertex to every other, nearest first


def candidate_sites(size: int, edges: list[Edge]) -> Iterator[list[complex]]:
    """Ways to site a connected planar graph, the likeliest to look like an island first."""
    graph = graph_of(size, edges)
    rng = Random(0)
    local = [(a, b) for a, b in edges if len(graph[a]) <= _HUB and len(graph[b]) <= _HUB]
    steps = dict(nx.all_pairs_shortest_path_length(graph))
    tries = [_by_distance(steps, edges, rng) for _ in range(max(1, min(8, 240 // size)))]
    tangles, best = min((_tangles(sites, local), i) for i, sites in enumerate(tries))
    tree = len(edges) < size
    if tangles and (tree or size <= MOST_RETRIED):
        start = _by_branches(graph, steps) if tree else _by_faces(graph)
        flat = _upright(_relaxed(start, edges))
        yield _parted(flat, graph)
        yield _parted([site * 1.8 for site in flat], graph)
    natural = _upright(_parted(_relaxed(_parted(tries[best], graph), local), graph))
    yield natural
    yield [site * 1.3 for site in natural]


def ring(size: int, edges: list[Edge]) -> tuple[list[complex], list[Edge]]:
    """Sites round an inland sea, and the edges that lie along its shore."""
    graph = [set(around) for _, around in graph_of(size, edges).adjacency()]
    order, left = [0], set(range(1, size))
    while left:
        near = graph[order[-1]] & left or left
        order.append(min(near, key=lambda vertex: (len(graph[vertex] & left), vertex)))
        left.remove(order[-1])
    radius = max(1.9, 1.1 * size / tau)
    sites = [rect(radius, tau * order.index(vertex) / size) for vertex in range(size)]
    return sites, [
        (a, b) for a, b in zip(order, order[1:] + order[:1], strict=True) if b in graph[a]
    ]


def _by_distance(steps: _Steps, edges: list[Edge], rng: Random) -> list[complex]:
    """Stress minimisation: distances on the page follow distances in borders."""
    size = len(steps)
    # Long distances are shortened, so that a chain curls up and fits the screen.
    far = 1.3 * sqrt(size)
    pairs = [
        (origin, vertex, min(apart, sqrt(apart * far)), apart**-2)
        for origin in range(size)
        for vertex, apart in steps[origin].items()
        if vertex > origin
    ]
    sites = [complex(rng.random(), rng.random()) for _ in steps]
    boldest, rounds = 1 / min(pair[3] for pair in pairs), 20 if size > 60 else 40
    rng.shuffle(pairs)
    for done in range(rounds):
        pace = boldest * (0.03 / boldest) ** (done / (rounds - 1))
        pairs.reverse()
        for a, b, wanted, weight in pairs:
            gap = sites[a] - sites[b]
            pull = gap * (1 - wanted / (abs(gap) or 1)) * min(1, weight * pace) / 2
            sites[a] -= pull
            sites[b] += pull
    unit = median(abs(sites[a] - sites[b]) for a, b in edges)
    return [site / min(unit, 1.3) for site in sites]


def _by_faces(graph: Graph) -> list[complex]:
    """Tutte's drawing: the largest face is a ring, and all else lies amid its neighbours."""
    size = len(graph)
    # Of equal faces, the one with the busiest corners leaves least to be squeezed inside.
    *inner, outer = sorted(faces(graph), key=lambda f: (len(f), sum(len(graph[v]) for v in f)))
    # Each inner face gets a vertex of its own, which holds its corners apart.
    around: list[list[int]] = [[] for _ in range(size)] + inner
    for middle, face in enumerate(inner, size):
        for i, vertex in enumerate(face):
            around[vertex] += face[i - 1], face[(i + 1) % len(face)], middle
    sites = [0j] * len(around)
    for i, vertex in enumerate(outer):
        sites[vertex] = rect(max(len(outer) / tau, sqrt(size)), tau * i / len(outer))
    free = sorted(set(range(len(around))) - set(outer))
    weights = [[1.0] * len(others) for others in around]
    # Long links then pull harder, which draws the crowded middle out into the empty rim.
    for _ in range(6):
        for _ in range(40):
            for vertex in free:
                pulls = zip(weights[vertex], around[vertex], strict=True)
                sites[vertex] = sum([w * sites[other] for w, other in pulls]) / sum(weights[vertex])
        for vertex in free:
            pulls = zip(weights[vertex], around[vertex], strict=True)
            weights[vertex] = [w * sqrt(abs(sites[v] - sites[vertex]) + 1e-9) for w, v in pulls]
    return sites[:size]


def _by_branches(graph: Graph, steps: _Steps) -> list[complex]:
    """A tree in rings round its middle, with a wedge for each branch."""
    root = min(steps, key=lambda vertex: sum(steps[vertex].values()))
    depth = steps[root]
    branches = {v: [other for other in graph[v] if depth[other] > depth[v]] for v in depth}
    leaves: dict[int, int] = {}
    for vertex in reversed(depth):
        leaves[vertex] = sum(leaves[branch] for branch in branches[vertex]) or 1
    spacing = max(1, leaves[root] / tau / median(depth.values()))
    sites, first_leaf = [0j] * len(graph), {root: 0}
    for vertex in depth:
        taken = first_leaf[vertex]
        angle = tau * (taken + leaves[vertex] / 2) / leaves[root]
        sites[vertex] = rect(depth[vertex] * spacing, angle)
        for branch in branches[vertex]:
            first_leaf[branch] = taken
            taken += leaves[branch]
    return sites


def _tangles(sites: list[complex], edges: list[Edge]) -> int:
    """How many pairs of edges cross."""

    def parts(a: int, b: int, c: int, d: int) -> bool:
        along = (sites[b] - sites[a]).conjugate()
        return (along * (sites[c] - sites[a])).imag * (along * (sites[d] - sites[a])).imag < -1e-12

    return sum(parts(*e, *f) and parts(*f, *e) for e, f in combinations(edges, 2))


def _offset(site: complex, start: complex, end: complex) -> tuple[complex, float]:
    """From the nearest point of an edge to a site, and how far along the edge that point is."""
    along = ((site - start) / (end - start or 1)).real
    along = 0 if along < 0 else 1 if along > 1 else along
    return site - start - along * (end - start), along


def _relaxed(sites: list[complex], edges: list[Edge]) -> list[complex]:
    """Even out the drawing, in steps too short for a vertex to pass through an edge."""
    effort = 0
    for _ in range(120):
        close = [
            (v, a, b)
            for a, b in edges
            for middle, reach in [((sites[a] + sites[b]) / 2, abs(sites[a] - sites[b]) / 2 + 1.3)]
            for v, site in enumerate(sites)
            if abs(site - middle) < reach
            and v != a
            and v != b
            and abs(_offset(site, sites[a], sites[b])[0]) < 1.3
        ]
        for _ in range(5):
            sites = _stepped(sites, edges, close)
        effort += 7 * len(close) + len(sites) * len(edges) // 8
        if effort > _EFFORT:
            break
    return sites


def _stepped(
    sites: list[complex], edges: list[Edge], close: list[tuple[int, int, int]]
) -> list[complex]:
    moves = [0j] * len(sites)
    limits = [0.12] * len(sites)
    for a, b in edges:
        gap = sites[a] - sites[b]
        length = abs(gap) or 1
        pull = gap / length * min(0.4 * (length - 1), 0.05 * (length - 1), 0.03)
        moves[a] -= pull
        moves[b] += pull
    for v, a, b in close:
        offset, along = _offset(sites[v], sites[a], sites[b])
        gap_to_edge = abs(offset)
        if 0 < gap_to_edge < _CLEAR_OF_EDGES:
            push = offset * 0.2 * (_CLEAR_OF_EDGES / gap_to_edge - 1)
            moves[v] += push
            moves[a] -= push * (1 - along)
            moves[b] -= push * along
            for vertex in (v, a, b):
                limits[vertex] = min(limits[vertex], gap_to_edge * 0.45)
    return [
        site + (move if abs(move) <= limit else move * limit / abs(move))
        for site, move, limit in zip(sites, moves, limits, strict=True)
    ]


def _parted(sites: list[complex], graph: Graph) -> list[complex]:
    """The sites, pushed apart until each Province has room."""
    sites = list(sites)
    pairs = [
        (a, b, _NEIGHBOURS_APART if graph.has_edge(a, b) else _STRANGERS_APART)
        for a, b in combinations(range(len(sites)), 2)
    ]
    for _ in range(20):
        close = [pair for pair in pairs if abs(sites[pair[0]] - sites[pair[1]]) < 2]
        if all(abs(sites[a] - sites[b]) >= 0.93 * wanted for a, b, wanted in close):
            break
        for a, b, wanted in close * 6:
            gap = sites[a] - sites[b] or rect(0.01, a + b)
            if abs(gap) < wanted:
                push = gap * (wanted / abs(gap) - 1) / 2
                sites[a] += push
                sites[b] -= push
    return sites


def _upright(sites: list[complex]) -> list[complex]:
    """The sites, turned to fill a wide screen."""

    def bulk(turned: list[complex]) -> float:
        wide = max(s.real for s in turned) - min(s.real for s in turned) + 1
        tall = max(s.imag for s in turned) - min(s.imag for s in turned) + 1
        return wide * tall + max(wide / 1.4, tall) ** 2

    return min(([site * rect(1, k * tau / 120) for site in sites] for k in range(60)), key=bulk)
