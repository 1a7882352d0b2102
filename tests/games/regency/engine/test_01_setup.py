import pytest

from crownlands import InvalidRecord
from tests.games.colonise.engine.scenes import (
    THREE,
    TWO,
    found,
    refused,
    stock,
)
from tests.games.regency.engine.scenes import (
    SETUP,
    country,
    finish_round,
    new_game,
    play,
    scene,
    seal,
    story,
)


def set_up(match):
    for seat in match.seats:
        match.play({"by": seat, **SETUP})
    return match


@pytest.mark.parametrize("seats", [["red"], [*THREE, "gold"], ["red", "gm"], ["red", "b:lue"]])
def test_r1_1_two_or_three_seats_are_named_as_at_court(seats):
    with pytest.raises(InvalidRecord, match="seat"):
        new_game(seats)


@pytest.mark.parametrize("holding", ["territory", "cities", "resources"])
def test_r1_1_a_holding_is_neither_a_pool_nor_an_outcome(holding):
    match = scene()

    with refused("no pool"):
        seal(match, red=[story(**{holding: 1})])
    with refused("no outcome"):
        seal(match, red=[story(might=4) | {"outcome": holding}])
    assert holding not in country(match)


def test_r1_2_tables_merge_through_regency_into_the_two_games():
    rules = (
        new_game(rules={"colonise": {"setup": {"late_bonus": {"wood": 1}}}}).seen_by("red").rules
    )

    assert rules["colonise"]["setup"]["late_bonus"] == {"food": 2, "gold": 4, "wood": 1}
    assert rules["colonise"]["setup"]["spacing"] == 2
    assert rules["nanoregent"]["edicts"]["max_points"] == 5
    assert rules["nanoregent"]["edicts"]["per_month"] == 2


def test_r1_2_the_courts_seat_counts_holdings_end_and_score_have_no_effect():
    idle = {
        "table": {"min_seats": 4},
        "setup": {"holding_points": 9},
        "end": {"months": 1},
        "score": {"stat": 7},
    }
    states = []
    for rules in (None, {"nanoregent": idle}):
        match = set_up(new_game(rules=rules))
        found(match, "e", "a")
        seal(match)
        finish_round(match)
        states.append(match.state())

    assert states[0] == states[1]
    assert (states[0]["month"], states[0]["phase"]) == (2, "declare")


def test_r1_3_countries_come_first_then_realms_then_the_court_with_no_income():
    match = new_game()
    with refused("court is sitting"):
        play(match, "blue", "found", province="e")
    with refused("[Hh]oldings"):
        match.play({"by": "red", **SETUP, "holdings": {"territory": 5}})

    set_up(match)
    assert (match.state()["phase"], match.awaiting) == ("found", ["blue"])
    with refused("not sitting"):
        play(match, "red", "declare", edicts=[])

    found(match, "e", "a")
    assert (match.state()["phase"], match.awaiting) == ("declare", TWO)
    assert stock(match) == {"wood": 5, "stone": 5, "gold": 10, "food": 2}
    assert "shifts" not in country(match)


def test_r1_4_the_late_bonus_is_gold_and_food_for_each_earlier_seat():
    match = set_up(new_game(THREE))
    found(match, "e", "a", "c")

    held = [(stock(match, seat)["gold"], stock(match, seat)["food"]) for seat in THREE]
    assert held == [(10, 2), (14, 4), (18, 6)]


def test_the_balanced_preset_gives_later_seats_more_gold_and_the_same_food():
    match = set_up(new_game(THREE, "balanced"))
    found(match, "e", "a", "c")

    held = [(stock(match, seat)["gold"], stock(match, seat)["food"]) for seat in THREE]
    assert held == [(10, 2), (22, 4), (34, 6)]
