import pytest

from tests.games.colonise.engine.scenes import RICH, army, at, land, roll, scene, stock


def test_bandits_take_a_third_of_the_gold_rounded_down():
    match = scene(phase="roll", stock={"gold": 11})

    roll(match, 2)

    assert stock(match) == {"wood": 5, "stone": 5, "gold": 8, "food": 2}


@pytest.mark.parametrize("face", [1, 2, 3])
def test_a_problem_strikes_only_the_realm_whose_turn_it_is(face):
    match = scene(phase="roll", e=land("blue", army("blue", warrior=8)))
    before = stock(match, "blue"), at(match, "e")

    roll(match, face)

    assert (stock(match, "blue"), at(match, "e")) == before


@pytest.mark.parametrize("face", [4, 5, 6])
def test_a_high_roll_brings_nothing(face):
    match = scene(phase="roll", stock=RICH, a=land("red", army("red", warrior=8)))

    roll(match, face)

    assert (stock(match), at(match, "a", "army")) == (RICH, army("red", warrior=8))


def test_plague_spares_an_army_of_three_troops_however_many_follow_it():
    column = army("red", warrior=3, settler=5, lord=1)
    match = scene(phase="roll", a=land("red", column))

    roll(match, 1)

    assert at(match, "a", "army") == column


def test_plague_takes_the_ready_then_the_spent_then_the_routed():
    host = army("red", warrior=4, archer=8, spent={"warrior": 1}, routed={"warrior": 2})
    match = scene(phase="roll", a=land("red", host))

    roll(match, 1)

    assert at(match, "a", "army") == army("red", warrior=1, archer=8, routed={"warrior": 1})
