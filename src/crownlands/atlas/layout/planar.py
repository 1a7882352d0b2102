"""Which borders can lie flat on a page, and the faces between them when they do.

Vertices are numbers, whose order in sets does not vary, so every process gets the same answer.
"""

from collections.abc import Iterable
from itertools import pairwise
from typing import TypeAlias, cast

import networkx as nx

from crownlands.atlas.grid.cells import Edge

Graph: TypeAlias = "nx.Graph[int]"

# Edges examined in all, over every planarity test for one map.
_EFFORT = 9000


def graph_of(size: int, edges: Iterable[Edge]) -> Graph:
    """The graph whose vertices are 0 to `size` - 1, in that order."""
    graph: Graph = nx.empty_graph(size)
    graph.add_edges_from(edges)
    return graph


def planar_part(size: int, edges: list[Edge]) -> list[Edge]:
    """A connected planar subgraph: all of a planar one. Far-flung links are given up first."""
    graph = graph_of(size, edges)
    if nx.is_planar(graph):
        return edges
    # How long the other way between an edge's ends is. An edge in a triangle is not listed.
    detours = {(a, b): span for a, b, span in nx.local_bridges(graph)}
    ranked = sorted(edges, key=lambda edge: detours.get(edge, 0))
    nx.set_edge_attributes(graph, {edge: rank for rank, edge in enumerate(ranked)}, "weight")
    kept = list(nx.minimum_spanning_edges(graph, data=False))
    batches = [[edge for edge in ranked if edge not in kept]]
    for _ in range(max(12, _EFFORT // len(edges))):
        if not batches:
            break
        batch = batches.pop()
        if nx.is_planar(graph_of(size, kept + batch)):
            kept += batch
        elif len(batch) > 1:
            batches += [batch[len(batch) // 2 :], batch[: len(batch) // 2]]
    return kept


def faces(graph: Graph) -> list[list[int]]:
    """The faces of a connected planar graph, each a ring that passes no vertex twice.

    To that end the parts that meet at a cut vertex are tied together by extra edges, which leaves
    a planar graph planar.
    """
    graph = graph.copy()
    for cut in sorted(nx.articulation_points(graph)):
        parts = nx.connected_components(nx.restricted_view(graph, [cut], []))
        graph.add_edges_from(pairwise([min(part.intersection(graph[cut])) for part in parts]))
    embedding = cast("nx.PlanarEmbedding[int]", nx.check_planarity(graph)[1])
    walked: set[Edge] = set()
    return [embedding.traverse_face(*e, walked) for e in embedding.edges if e not in walked]
