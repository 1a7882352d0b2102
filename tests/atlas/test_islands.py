import json
import subprocess
import sys
from itertools import combinations
from zlib import crc32

import networkx as nx
import pytest

from crownlands.atlas.fairness import shares
from crownlands.atlas.islands import EVERY, NAMES, island
from crownlands.core.errors import InvalidRecord
from tests.atlas import graphs
from tests.atlas.drawn import assert_true_to_borders


@pytest.mark.parametrize("slug", EVERY)
def test_an_island_is_drawn_true_to_its_borders(slug):
    assert not assert_true_to_borders(island(slug)).lanes()


@pytest.mark.parametrize("slug", NAMES)
def test_two_realms_share_an_island_equally(slug):
    assert shares(island(slug), 2) == pytest.approx((0.5, 0.5))


@pytest.mark.parametrize("slug", NAMES)
def test_three_realms_each_get_within_three_points_of_a_third(slug):
    assert shares(island(slug), 3) == pytest.approx([1 / 3] * 3, abs=0.03)


@pytest.mark.parametrize("slug", NAMES)
@pytest.mark.parametrize(("held", "most_cut_off"), [(1, 0), (2, 2)])
def test_an_island_has_no_choke_point(slug, held, most_cut_off):
    board = island(slug)
    for wall in combinations(board.provinces, held):
        rest = nx.restricted_view(nx.Graph(board.borders), wall, [])
        assert len(rest) - max(map(len, nx.connected_components(rest))) <= most_cut_off, wall


def test_the_islands_never_change():
    def mark(board):
        dump = board.dump()
        return crc32(json.dumps([dump["borders"], dump["geometry"]], sort_keys=True).encode())

    assert {slug: mark(island(slug)) for slug in EVERY} == {
        "narrow-sea": 3499311315,
        "gull-rock": 3940080704,
        "high-kingdom": 2175892625,
        "long-march": 3417839054,
    }


def test_an_unknown_island_is_refused_with_a_suggestion():
    with pytest.raises(InvalidRecord, match="Did you mean 'narrow-sea'"):
        island("../narrow-sea")


def test_loading_an_island_does_not_import_the_generator():
    script = (
        "import sys; from crownlands.atlas.islands import NAMES, island; island(NAMES[0]); "
        "print(*(name for name in sys.modules if name.startswith('crownlands.atlas.')))"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True)

    assert "crownlands.atlas.islands" in loaded.split()
    assert not [name for name in loaded.split() if ".generate" in name or ".layout" in name]


def test_the_first_to_found_on_a_path_takes_its_middle():
    # The rival must keep two borders away, at an end, and shares the Province between.
    assert shares(graphs.board(graphs.path(5)), 2) == pytest.approx((0.7, 0.3))


def test_when_no_start_is_far_enough_any_will_do():
    assert shares(graphs.board(graphs.complete(4)), 3) == pytest.approx([1 / 3] * 3)
