"""Which borders can lie flat on a page, and the faces between them when they do."""

from collections.abc import Collection, Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

Edge = tuple[int, int]
Graph = list[list[int]]

# Edges examined in all, over every planarity test for one map.
_EFFORT = 9000


class _Fragment(NamedTuple):
    """A connected part that is not yet drawn, and the drawn vertices that it hangs from."""

    anchors: list[int]
    inner: set[int]


def graph_of(size: int, edges: Iterable[Edge]) -> Graph:
    graph: Graph = [[] for _ in range(size)]
    for a, b in edges:
        graph[a].append(b)
        graph[b].append(a)
    return graph


def planar_part(size: int, edges: list[Edge]) -> list[Edge]:
    """A connected planar subgraph: all of a planar one. Far-flung links are given up first."""
    if faces(size, edges) is not None:
        return edges
    graph = graph_of(size, edges)
    kept, spare = [], []
    group = list(range(size))
    for a, b in sorted(edges, key=lambda edge: _detour(graph, *edge)):
        if group[a] == group[b]:
            spare.append((a, b))
        else:
            kept.append((a, b))
            group = [group[a] if g == group[b] else g for g in group]
    batches = [spare]
    for _ in range(max(12, _EFFORT // len(edges))):
        if not batches:
            break
        batch = batches.pop()
        if faces(size, kept + batch) is not None:
            kept += batch
        elif len(batch) > 1:
            batches += [batch[len(batch) // 2 :], batch[: len(batch) // 2]]
    return kept


def faces(size: int, edges: list[Edge]) -> list[list[int]] | None:
    """The faces of a connected graph, or None if it is not planar.

    This is the method of Demoucron, Malgrange and Pertuiset. It needs a graph with no cut vertex,
    so the faces may run along extra edges.
    """
    if size < 3:
        return [list(range(size))]
    if len(edges) > 3 * size - 6:
        return None
    graph = _braced(graph_of(size, edges))
    first = [0, graph[0][0]]
    found = [first]
    touching = {vertex: {0} for vertex in first}
    waiting = list(_fragments(graph, set(range(size)) - set(first), touching))
    while waiting:
        homes = [set.intersection(*(touching[v] for v in part.anchors)) for part in waiting]
        tightest = min(range(len(waiting)), key=lambda i: len(homes[i]))
        if not homes[tightest]:
            return None
        fragment = waiting.pop(tightest)
        path = _path_through(graph, fragment)
        _split(found, touching, max(sorted(homes[tightest]), key=lambda f: len(found[f])), path)
        waiting += _fragments(graph, fragment.inner - set(path), touching)
        drawn = {frozenset(edge) for edge in pairwise(path)}
        for vertex in path[1:-1]:
            for other in graph[vertex]:
                if other in touching and frozenset((vertex, other)) not in drawn:
                    drawn.add(frozenset((vertex, other)))
                    waiting.append(_Fragment([vertex, other], set()))
    return found


def _detour(graph: Graph, a: int, b: int) -> int:
    steps = {a: 0}
    queue = [a]
    for vertex in queue:
        for other in graph[vertex]:
            if other == b and vertex != a:
                return steps[vertex] + 1
            if other not in steps and other != b:
                steps[other] = steps[vertex] + 1
                queue.append(other)
    return 0


def _parts(graph: Graph, vertices: Iterable[int]) -> Iterator[list[int]]:
    left = set(vertices)
    while left:
        part = [min(left)]
        left.remove(part[0])
        for vertex in part:
            for other in graph[vertex]:
                if other in left:
                    left.remove(other)
                    part.append(other)
        yield part


def _braced(graph: Graph) -> Graph:
    """Tie together the parts that meet at each cut vertex, which leaves a planar graph planar."""
    for cut, around in enumerate(graph):
        parts = _parts(graph, (vertex for vertex in range(len(graph)) if vertex != cut))
        for a, b in pairwise([next(v for v in around if v in part) for part in parts]):
            graph[a].append(b)
            graph[b].append(a)
    return graph


def _fragments(graph: Graph, undrawn: set[int], drawn: Collection[int]) -> Iterator[_Fragment]:
    for part in _parts(graph, undrawn):
        anchors = {other for vertex in part for other in graph[vertex] if other in drawn}
        yield _Fragment(sorted(anchors), set(part))


def _path_through(graph: Graph, fragment: _Fragment) -> list[int]:
    if not fragment.inner:
        return fragment.anchors
    start, *ends = fragment.anchors
    paths = [[start]]
    seen = {start}
    for path in paths:
        for other in graph[path[-1]]:
            if other in ends and len(path) > 1:
                return [*path, other]
            if other in fragment.inner and other not in seen:
                seen.add(other)
                paths.append([*path, other])
    raise AssertionError("A fragment of a braced graph joins at least two anchors.")


def _split(found: list[list[int]], touching: dict[int, set[int]], at: int, path: list[int]) -> None:
    start = found[at].index(path[0])
    face = found[at][start:] + found[at][:start]
    end = face.index(path[-1])
    for vertex in face:
        touching[vertex].remove(at)
    found[at] = face[: end + 1] + path[-2:0:-1]
    found.append(face[end:] + path[:-1])
    for index in (at, len(found) - 1):
        for vertex in found[index]:
            touching.setdefault(vertex, set()).add(index)
