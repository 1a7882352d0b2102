import pytest

from tests.games.colonise.engine.scenes import army, at, land, march, next_turn, scene, spent


def test_numbers_win_a_battle_and_attack_plays_no_part():
    match = scene(
        a=land("red", army("red", warrior=3)),
        b=land(None, army("blue", archer=2, lord=1, settler=4)),
    )

    march(match, "a", "b")

    assert at(match, "b", "army") == spent("red", warrior=3)


def test_a_beaten_invader_loses_half_and_the_defender_nothing():
    match = scene(a=land("red", army("red", warrior=4)), b=land(None, army("blue", warrior=5)))

    march(match, "a", "b")

    assert at(match, "a", "army") == army("red", warrior=2, routed={"warrior": 2})
    assert at(match, "b", "army") == army("blue", warrior=5)


def test_a_routed_army_marches_again_on_the_turn_after_next():
    match = scene(a=land("red", army("red", warrior=2)), b=land(None, army("blue", warrior=5)))
    march(match, "a", "b")

    next_turn(match)
    next_turn(match)

    assert at(match, "a", "army") == army("red", warrior=1)


def test_an_owner_who_attacks_a_besieger_is_the_invader():
    match = scene(
        a=land("red", army("red", warrior=2)),
        b=land("red", army("blue", warrior=2, marshal=1), castle=3, siege=(1, "c")),
    )
    besieged = at(match, "b")

    march(match, "a", "b")

    assert at(match, "a", "army") == army("red", warrior=1, routed={"warrior": 1})
    assert at(match, "b") == besieged


def test_buildings_never_count_in_a_battle():
    match = scene(
        a=land("red", army("red", warrior=2)),
        b=land("blue", army("blue", warrior=1), castle=3, walls=1),
    )

    march(match, "a", "b", withdraw=True)

    assert at(match, "b", "army") is None
    assert at(match, "a", "army") == spent("red", warrior=2)


def test_withdraw_has_no_effect_without_a_battle():
    match = scene(a=land("red", army("red", warrior=1)), b=land("blue"))

    march(match, "a", "b", withdraw=True)

    assert at(match, "b") == land("blue", spent("red", warrior=1), siege=(0, "a"))


@pytest.mark.parametrize(
    "target",
    [
        land(None, army("blue", warrior=5)),
        land(None, army("blue", warrior=2)),
        land("blue", castle=1),
    ],
    ids=["lost", "drawn", "repelled by a Castle"],
)
def test_a_party_that_goes_back_keeps_the_siege_it_was_laying(target):
    match = scene(b=land("blue", army("red", warrior=2), siege=(2, "a")), c=target)

    march(match, "b", "c")

    assert at(match, "b", "siege") == {"turns": 2, "from": "a"}
