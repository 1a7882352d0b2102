import os
import subprocess
import sys

import pytest

from crownlands.atlas.generate.island import generate
from crownlands.core.errors import InvalidRecord
from crownlands.core.maps.board import Board
from tests.atlas.drawn import assert_true_to_borders


@pytest.mark.parametrize(
    ("provinces", "seed"), [(7, 0), (8, -1), (12, 10**30), (19, 1), (19, 2), (60, 4)]
)
@pytest.mark.slow
def test_provinces_touch_exactly_when_they_border(provinces, seed):
    board = generate(provinces, seed)

    assert not assert_true_to_borders(board).lanes()
    assert len(board.provinces) == provinces
    assert max(map(len, board.provinces)) <= 10
    assert min(map(len, board.neighbours.values())) >= 2


@pytest.mark.parametrize("provinces", [-7, 6, 61])
def test_a_size_out_of_range_is_refused_with_the_range(provinces):
    with pytest.raises(InvalidRecord, match=f"7 to 60 Provinces, not {provinces}"):
        generate(provinces, 1)


def test_a_seed_and_its_negative_give_different_islands():
    assert generate(7, 1).geometry != generate(7, -1).geometry


def test_a_generated_map_survives_being_saved():
    board = generate(7, 5)
    again = Board.read(board.dump())

    assert board.name
    assert (again.name, again.geometry) == (board.name, board.geometry)


def test_maps_and_drawings_are_the_same_whatever_the_hash_seed():
    script = """
from itertools import combinations
from crownlands.atlas.generate.island import generate
from crownlands.atlas.layout.lay_out import lay_out
from crownlands.atlas.draw.svg import MapSvg
from crownlands.core.maps.board import Board
knotted = Board([*combinations("abcde", 2), *combinations("efgh", 2), "hi", "hj", "ak"])
for board in generate(9, 3), lay_out(knotted):
    svg = MapSvg(board)
    print(board.dump(), svg.under(), svg.over(), svg.realms({"vert": {*board.provinces[:4]}}))
"""
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "12"
    )
    assert first == second
