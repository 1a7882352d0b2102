import pytest

from tests.games.colonise.engine.scenes import (
    THREE,
    TWO,
    army,
    do,
    land,
    refused,
    roll,
    stock,
)
from tests.games.regency.engine.scenes import (
    country,
    finish_round,
    play,
    scene,
    seal,
    settle,
    story,
)


def blue_falls():
    """Blue told a story and red spent blue's Aspect, and then blue lost its only Province."""
    match = scene(
        seats=THREE,
        courts={"blue": {"aspects": {"Doomed": 3}}, "green": {"aspects": {"Sly": 2}}},
        e=land("blue", army("red", warrior=1)),
        c=land("green"),
    )
    seal(match, red=[story(**{"blue:Doomed": 2})], blue=[story()])
    settle(match)
    settle(match)
    assert country(match)["used"] == {"blue:Doomed": 1}
    roll(match)
    return match


def test_r5_1_a_defeated_seat_leaves_the_court_but_not_the_chronicle():
    match = blue_falls()

    assert list(match.state()["countries"]) == ["red", "green"]
    assert "used" not in country(match)
    assert stock(match, "blue")["defeated"]
    assert [entry["by"] for entry in match.state()["chronicle"]] == ["red", "blue"]
    assert not match.seen_by("blue").ask().options
    with refused("fallen"):
        play(match, "blue", "narrate", entry=1, text="We meant well.")


def test_r5_1_it_is_neither_awaited_nor_a_target_nor_a_pool():
    match = blue_falls()
    finish_round(match)

    assert match.awaiting == ["red", "green"]
    with refused("no seat"):
        seal(match, red=[story() | {"target": "blue"}])
    with refused("no pool"):
        seal(match, red=[story(**{"blue:Doomed": 1})])


def test_r5_1_the_marker_and_the_majority_count_the_survivors():
    match = scene(
        seats=THREE, month=3, e={}, c=land("green"), courts={"red": {"aspects": {"Sly": 2}}}
    )
    seal(match, red=[story(**{"red:Sly": 2})], green=[story()])
    assert match.awaiting == ["red"]
    play(match, "red", "reveal")

    play(match, "green", "object", against="red", aspect="red:Sly")

    assert match.state()["current"]["points"] == {"red:Sly": 2}


def test_r5_1_the_last_seat_may_resign_and_the_month_is_renewed_without_it():
    match = scene(seats=THREE, phase="act", month=2, a=land("red", castle=1), c=land("green"))
    for _ in range(2):
        do(match, "end")
        roll(match)

    do(match, "resign")

    assert (match.state()["month"], match.awaiting, country(match)["income"]) == (3, TWO, 1)
    assert list(match.state()["countries"]) == TWO


def test_r5_1_the_earliest_survivor_opens_the_round():
    match = scene(seats=THREE, a={}, c=land("green"))

    seal(match)

    assert match.state()["turn"] == "blue"


def test_r5_2_the_last_realm_wins_with_no_renewal():
    match = scene(
        month=4, phase="roll", a=land("red", castle=1), e=land("blue", army("red", archer=1))
    )

    roll(match)

    assert (match.winners, match.state()["phase"], match.state()["month"]) == (["red"], "over", 4)
    assert match.state()["countries"].keys() == {"red"}
    assert country(match).keys() == {"name", "stats", "aspects"}


@pytest.mark.parametrize(
    ("provinces", "winners"),
    [({"d": land("blue")}, ["blue"]), ({"a": land("red", castle=1)}, ["red"]), ({}, TWO)],
)
def test_r5_2_month_36_is_the_last_and_land_decides(provinces, winners):
    match = scene(month=35, phase="act", **provinces)
    finish_round(match)
    seal(match)

    finish_round(match)

    assert (match.winners, match.state()["month"]) == (winners, 36)
    assert country(match).keys() == {"name", "stats", "aspects"}


def test_r5_2_a_limit_of_0_is_none():
    match = scene(month=36, phase="act", rules={"colonise": {"game": {"round_limit": 0}}})

    finish_round(match)

    assert (match.over, match.state()["month"]) == (False, 37)


@pytest.mark.parametrize("role", ["red", "gm"])
def test_r5_2_finish_is_refused(role):
    match = scene(rules={"nanoregent": {"table": {"gm": True}}})

    with refused("not by agreement"):
        play(match, role, "finish")
