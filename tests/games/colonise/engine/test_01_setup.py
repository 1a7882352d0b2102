import pytest

import crownlands
from tests.games.colonise.engine.scenes import THREE, at, do, found, land, new_game, refused, scene


@pytest.mark.parametrize("seats", [["red"], [*THREE, "gold"]])
def test_a_game_seats_two_or_three(seats):
    with pytest.raises(crownlands.InvalidRecord, match=f"seats 2 to 3 players, not {len(seats)}"):
        new_game(seats)


def test_the_map_needs_a_province_for_each_seat():
    with pytest.raises(crownlands.InvalidRecord, match="2 Provinces, too few for 3 seats"):
        crownlands.new_match("colonise", THREE, map={"borders": [["a", "b"]]})


def test_seats_found_in_reverse_order_and_the_first_seat_then_begins():
    match, founders = new_game(THREE), []
    for province in "aef":
        assert match.state()["round"] == 0
        founders += match.awaiting
        found(match, province)

    assert founders == ["green", "blue", "red"]
    assert at(match, "f") == land("red", castle=1)
    assert (match.state()["round"], match.state()["turn"], match.awaiting) == (1, "red", ["dice"])


def test_any_unowned_province_will_do_when_none_is_far_enough():
    match = new_game(THREE)
    found(match, "b", "d")

    with refused("b already belongs to green"):
        found(match, "b")
    found(match, "c")

    assert at(match, "c", "owner") == "red"


def test_a_realm_is_founded_only_once():
    with refused("already been founded"):
        found(scene(), "c")


def test_nobody_can_resign_before_founding():
    with refused("Found your realm first"):
        do(new_game(), "resign")
