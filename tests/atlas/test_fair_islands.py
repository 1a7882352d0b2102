"""Islands that are generated to be fair for a number of seats."""

import pytest

from crownlands import InvalidRecord, catalog
from crownlands.atlas.fairness import Survey, shares
from crownlands.core.maps.board import Board
from crownlands.core.maps.terrain import STANDARD


def gap(name, seats):
    found = shares(catalog.board(name), seats)
    return max(found) - min(found)


@pytest.mark.slow
@pytest.mark.parametrize("seats", [2, 3])
def test_fair_islands_divide_more_evenly_than_plain_ones(seats):
    fair, plain = (
        sum(gap(f"{kind}:16:{seed}", seats) for seed in range(2))
        for kind in (f"fair:{seats}", "random")
    )
    assert fair < 0.7 * plain


def test_a_fair_island_has_no_dead_end_and_the_same_land_under_any_terrain():
    bare, covered = catalog.board("fair:2:12:1"), catalog.board("fair:2:12:1", STANDARD)

    assert (bare.borders, bare.geometry) == (covered.borders, covered.geometry)
    assert (len(bare.terrain), len(covered.terrain)) == (0, 12)
    assert min(map(len, bare.neighbours.values())) >= 2


def test_a_survey_starts_in_the_middle_unless_that_is_guarded():
    path = Board(zip("abcd", "bcde", strict=True))
    ring = Board(zip("abcdef", "bcdefa", strict=True))

    assert Survey(path).opening(2)[0] == "c"
    assert Survey(path, guarded=["c"]).opening(2) == ["b", "d"]
    assert Survey(ring).unevenness(2) == 0 < Survey(path).unevenness(2)


@pytest.mark.parametrize(
    ("name", "cause"),
    [("fair:9:60:0", "2 to 8 seats, not 9"), ("fair:5:19:0", "20 to 60 Provinces, not 19")],
)
def test_too_many_seats_are_refused(name, cause):
    with pytest.raises(InvalidRecord, match=cause):
        catalog.board(name)
