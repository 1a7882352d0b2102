import subprocess
import sys
from random import Random

import pytest

from crownlands.atlas.islands import NAMES, island
from crownlands.atlas.layout.lay_out import MAX_DRAWN, lay_out
from crownlands.atlas.layout.planar import faces, graph_of, planar_part
from crownlands.core.errors import InvalidRecord
from crownlands.core.maps.board import Board
from tests.atlas import graphs
from tests.atlas.drawn import assert_true_to_borders

PLANAR = {
    "pair": graphs.path(2),
    "path": graphs.path(9),
    "square": graphs.ring(4),
    "ring": graphs.ring(11),
    "star": graphs.star(13),
    "wheel": graphs.wheel(9),
    "tree": graphs.tree(25),
    "grid": graphs.grid(4, 4),
    "triangles": graphs.triangles(5, 4),
    "K4": graphs.complete(4),
    "K2,6": graphs.bipartite(2, 6),
    "cube": graphs.prism(4),
    "dodecahedron": graphs.prism(10, 2),
    "stacked": graphs.stacked(9),
    "deeply stacked": graphs.stacked(24),
}


@pytest.mark.parametrize("shape", PLANAR)
@pytest.mark.slow
def test_a_planar_map_is_all_shared_land(shape):
    assert not assert_true_to_borders(lay_out(graphs.board(PLANAR[shape]))).lanes()


@pytest.mark.parametrize(
    ("edges", "fewest"),
    [(graphs.complete(5), 1), (graphs.bipartite(3, 3), 1), (graphs.prism(5, 2), 2)],
    ids=["K5", "K3,3", "Petersen"],
)
def test_a_map_that_cannot_lie_flat_gets_only_the_crossings_it_needs(edges, fewest):
    assert len(assert_true_to_borders(lay_out(graphs.board(edges))).lanes()) == fewest


@pytest.mark.parametrize(
    "edges", [graphs.complete(10), graphs.bipartite(3, 9), graphs.tangle(16, 16)]
)
def test_a_dense_map_shows_every_border_once(edges):
    assert_true_to_borders(lay_out(graphs.board(edges)))


def test_a_border_squeezed_too_short_to_see_becomes_a_crossing():
    assert assert_true_to_borders(lay_out(graphs.board(graphs.stacked(14, 1)))).lanes()


@pytest.mark.slow
def test_the_largest_map_is_drawn():
    geometry = lay_out(graphs.board(graphs.triangles(20, MAX_DRAWN // 20))).geometry

    assert len(geometry.centres) == MAX_DRAWN
    assert not geometry.crossings


def test_a_map_too_large_to_draw_is_refused():
    with pytest.raises(InvalidRecord, match="201 Provinces; at most 200"):
        lay_out(graphs.board(graphs.path(MAX_DRAWN + 1)))


def test_a_map_with_geometry_is_left_as_it_is():
    assert lay_out(island(NAMES[0])) is island(NAMES[0])


def test_the_order_and_repetition_of_borders_do_not_change_the_drawing():
    plain = graphs.board(graphs.wheel(6))
    muddled = Board([border[::-1] for border in reversed(plain.borders)] * 2, "Muddle")
    drawn = lay_out(muddled)

    assert drawn.geometry == lay_out(plain).geometry
    assert (drawn.borders, drawn.name) == (muddled.borders, "Muddle")


@pytest.mark.parametrize("seed", range(8))
def test_planarity_is_recognised_until_one_edge_too_many(seed):
    rng = Random(seed)
    full = graphs.stacked(14, seed)
    spine = {b: (a, b) for a, b in map(sorted, full)}.values()
    sparse = sorted({*spine, *(tuple(sorted(edge)) for edge in rng.sample(full, 12))})
    knotted = sparse + [(a + 13, b + 13) for a, b in graphs.bipartite(3, 3)]

    assert len(faces(graph_of(14, full))) == 2 * 14 - 4
    assert planar_part(14, sparse) == sparse
    assert len(planar_part(19, knotted)) == len(knotted) - 1


@pytest.mark.parametrize("seed", range(8))
def test_faces_are_rings_though_the_map_has_cut_vertices(seed):
    edges = planar_part(20, graphs.tangle(20, 4, seed))
    found = faces(graph_of(20, edges))
    sides = [(face[i - 1], vertex) for face in found for i, vertex in enumerate(face)]

    assert all(len({*face}) == len(face) > 2 for face in found)
    assert all(sides.count((a, b)) == sides.count((b, a)) == 1 for a, b in edges)


def test_networkx_is_imported_only_to_lay_out_a_map():
    script = """
import sys, crownlands.cli.server.serving, crownlands.games.colonise.pages
from crownlands.atlas.layout.lay_out import lay_out
for name in ("narrow-sea", "random:7:1", {"borders": [["a", "b"]]}):
    lay_out(crownlands.new_match("colonise", map=name).setup.board)
    print("networkx" in sys.modules)
"""
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)

    assert printed.split() == ["False", "False", "True"]
