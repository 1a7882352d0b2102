import pytest

from tests.games.colonise.engine.scenes import army, at, do, land, march, refused, scene, spent


def test_a_party_moves_only_across_a_border():
    with refused("a does not border c"):
        march(scene(a=land("red", army("red", warrior=1))), "a", "c")


def test_a_rivals_army_cannot_be_moved():
    with refused("no army in a"):
        march(scene(a=land("red", army("blue", warrior=1))), "a", "b")


def test_the_default_party_is_every_ready_unit():
    match = scene(a=land("red", army("red", warrior=3, lord=1, spent={"warrior": 1})))

    march(match, "a", "b")

    assert at(match, "a", "army") == spent("red", warrior=1)
    assert at(match, "b", "army") == spent("red", warrior=2, lord=1)


def test_a_party_holds_only_ready_units():
    match = scene(a=land("red", army("red", warrior=3, routed={"warrior": 1})))

    with refused("2 ready Warriors, not 3"):
        march(match, "a", "b", warrior=3)


def test_a_party_cannot_be_empty():
    match = scene(a=land("red", army("red", warrior=1)))

    with refused("at least one unit"):
        do(match, "move", **{"from": "a", "to": "b", "units": {}})


def test_a_hero_does_not_move_without_a_troop():
    match = scene(a=land("red", army("red", warrior=1, lord=1, settler=1)))

    with refused("only with at least one troop"):
        march(match, "a", "b", lord=1, settler=1)


def test_a_hero_may_be_left_alone():
    match = scene(a=land("red", army("red", warrior=1, lord=1)))

    march(match, "a", "b", warrior=1)

    assert at(match, "a", "army") == army("red", lord=1)


@pytest.mark.parametrize(
    "target",
    [
        land("blue", army("red", warrior=1)),
        land(None, army("blue", settler=1)),
        land("red", army("blue", warrior=1)),
    ],
    ids=["your own siege", "a rival's Settler", "your own besieged land"],
)
def test_settlers_alone_keep_away_from_other_realms(target):
    match = scene(a=land("red", army("red", settler=1)), b=target)

    with refused("only troops may enter"):
        march(match, "a", "b")


def test_ending_a_turn_rests_only_your_own_units():
    match = scene(e=land("blue", spent("blue", warrior=1)))

    do(match, "end")

    assert at(match, "e", "army") == spent("blue", warrior=1)
