import pytest

import crownlands
from crownlands.games.colonise.bots.evaluate.standing import standing
from tests.games.colonise.bots.test_bots import CASTLE, army, land, normal, play, position
from tests.games.colonise.bots.test_war import TEAMS, WONDER, scene

EVEN = {"a": land("red", CASTLE, archer=2), "g": land("blue", CASTLE, archer=2)}


def red(provinces, **more):
    return standing(position(provinces, **more).engine)["red"]


def test_even_realms_stand_about_even():
    assert standing(crownlands.new_match("colonise").engine) == {"red": 0.5, "blue": 0.5}
    assert red(EVEN) == pytest.approx(0.5, abs=0.05)


@pytest.mark.parametrize(
    "gain",
    [
        {"b": land("red")},
        {"b": army("red", archer=2)},
        {"b": army("red", settler=1)},
        {"a": land("red", CASTLE | {"market": 2}, archer=2)},
    ],
    ids=["land", "troops", "settler", "income"],
)
def test_each_gain_raises_a_realms_chance(gain):
    assert red(EVEN | gain) > red(EVEN) + 0.05


def test_land_counts_for_more_as_a_round_limit_nears():
    provinces = EVEN | {"b": land("red"), "f": army("blue", archer=6)}

    assert red(provinces) < 0.5 < red(provinces, rules={"game": {"round_limit": 1}})


def test_a_fallen_realm_has_no_chance_and_the_end_is_exact():
    match = play([normal(seed) for seed in range(3)], rounds=3)
    match.roll()
    match.play({"by": "red", "do": "resign"})

    chances = standing(match.engine)
    assert chances["red"] == 0
    assert sum(chances.values()) == pytest.approx(1)

    match.roll()
    match.play({"by": "blue", "do": "resign"})
    assert standing(match.engine) == {"red": 0, "blue": 0, "green": 1}


def test_the_leader_after_fifteen_rounds_mostly_wins():
    right = 0
    for seed in range(12):
        bots = [normal(seed), normal(seed + 1)]
        chances = standing(play(bots, seed, rounds=15).engine)
        right += play(bots, seed).winners == [max(chances, key=chances.get)]

    assert right >= 9


def chances(provinces, rules, **more):
    return standing(scene(provinces, rules, **more).engine)


def test_a_team_shares_one_chance_to_which_each_of_its_realms_adds():
    alone = chances(EVEN | {"c": land("green")}, TEAMS)
    helped = chances(EVEN | {"c": land("green", CASTLE, archer=2)}, TEAMS)

    assert sum(helped.values()) == pytest.approx(1)
    assert helped["red"] == helped["green"] > alone["red"] > 0.25


def test_an_army_that_cannot_be_fed_counts_for_less():
    hungry = {"units": {"warrior": {"upkeep": {"food": 1}}}}
    provinces = EVEN | {"a": land("red", CASTLE, warrior=2)}

    assert chances(provinces, hungry)["red"] < chances(provinces, {})["red"]


def test_a_chance_rises_with_each_step_to_a_victory():
    built = EVEN | {"a": land("red", CASTLE | {"wonder": 1}, archer=2)}
    steps = [chances(built, WONDER, claims={"red": {"wonder": n}})["red"] for n in (1, 2, 3)]

    assert chances(EVEN, WONDER)["red"] < steps[0] < steps[1] < steps[2]
    assert steps[2] > 0.9
