import pytest

from tests.games.colonise.engine.scenes import (
    TWO,
    army,
    land,
    march,
    refused,
    roll,
)
from tests.games.regency.engine.scenes import (
    country,
    decree,
    fate,
    finish_round,
    issue,
    play,
    scene,
    seal,
)


def consoled(match):
    return [country(match, seat).get("free_aspects", 0) for seat in TWO]


@pytest.mark.parametrize(
    ("defenders", "expected"),
    [
        (land(None, army("blue", warrior=1)), [0, 1]),
        (land(None, army("blue", settler=1)), [0, 1]),
        (land(None, army("blue", warrior=3)), [1, 0]),
        (land(None, army("blue", warrior=2)), [0, 0]),
        (land("blue", castle=1), [0, 0]),
    ],
)
def test_r4_1_only_a_lost_battle_gives_a_free_aspect(defenders, expected):
    match = scene(phase="act", a=land("red", army("red", warrior=2)), b=defenders)

    march(match, "a", "b")

    assert consoled(match) == expected


def test_r4_1_each_captured_province_gives_one_and_a_plague_none():
    siege = land("blue", army("red", warrior=4))
    match = scene(phase="roll", b=siege, c=siege)

    roll(match, 1)

    assert consoled(match) == [0, 2]


def test_r4_1_an_ambush_gives_none():
    match = scene(b=land("blue", army("blue", warrior=4)))

    issue(match, "ambush", target="blue", province="b")

    assert consoled(match) == [0, 0]


def test_r4_1_an_incited_province_gives_one_besides_the_rolls():
    match = scene(b=land("blue"))
    seal(match, red=[decree("incite", target="blue", province="b")])
    play(match, "red", "reveal")
    play(match, "blue", "oppose", points={"might": 2})
    play(match, "red", "press")

    fate(match, 0, 0)

    assert consoled(match) == [0, 2]


def test_r4_1_they_wait_for_the_next_court_and_are_lost_on_declaring():
    siege = land("blue", army("red", warrior=1))
    match = scene(phase="roll", b=siege, c=siege)
    roll(match)
    with refused("not sitting"):
        play(match, "blue", "claim", aspect="Bitter")

    finish_round(match)
    play(match, "blue", "claim", aspect="Bitter")
    assert consoled(match) == [0, 1]
    play(match, "blue", "declare", edicts=[])

    assert (consoled(match), country(match, "blue")["aspects"]) == ([0, 0], {"Bitter": 1})


CASTLE = land("red", castle=1)
THREE_CASTLES = {"a": CASTLE, "b": CASTLE, "c": CASTLE}


@pytest.mark.parametrize(
    ("month", "rules", "provinces", "income"),
    [
        (2, {}, {}, 0),
        (2, {}, {"a": land("red", castle=3)}, 1),
        (3, {}, {"a": CASTLE}, 0),
        (4, {}, THREE_CASTLES, 2),
        (2, {}, {"a": land("red", construction=("castle", 1))}, 0),
        (2, {}, {"a": CASTLE, "b": land("red", army("blue", warrior=9), castle=1)}, 1),
        (
            2,
            {"colonise": {"siege": {"cuts_off": False}}},
            {"b": land("red", army("blue", warrior=9), castle=1)},
            0,
        ),
        (2, {"cities": {"max": 3}}, THREE_CASTLES, 3),
        (2, {"cities": {"max": 0}}, THREE_CASTLES, 0),
        (2, {"nanoregent": {"renew": {"interval": 3}}}, THREE_CASTLES, 0),
        (3, {"nanoregent": {"renew": {"interval": 3, "income": 2}}}, THREE_CASTLES, 4),
        (1, {"nanoregent": {"renew": {"relief": 21}}}, {}, 1),
    ],
)
def test_r4_2_unbesieged_castles_pay_the_court(month, rules, provinces, income):
    match = scene(phase="act", month=month, rules=rules, **provinces)

    finish_round(match)

    assert country(match).get("income", 0) == income
    assert country(match)["shifts"] == 1
