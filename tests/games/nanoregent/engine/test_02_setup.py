import pytest

from crownlands.games.nanoregent.presentation.founding import TEMPLATES, ready_made
from tests.games.nanoregent.engine.scenes import LEGAL_SETUP, do, new_game, refused


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"stats": {"might": 9}}, "exactly 8 points over Stats; you have spread 9"),
        ({"stats": {"might": 9, "science": -1}}, "malformed"),
        ({"holdings": {"territory": 4}}, "exactly 5 points over Holdings"),
        ({"holdings": {"territory": 2, "cities": 3}}, "no more Cities than Territory"),
        ({"holdings": {"land": 5}}, "no Holding 'land'"),
        ({"aspects": {"Proud": 3}}, "exactly 5 points over Aspects"),
        ({"aspects": {"Proud": 3, "Wary": 2, "Idle": 0}}, "malformed"),
    ],
)
def test_points_are_spread_exactly(fields, reason):
    with refused(reason):
        do(new_game(), "red", "setup", **LEGAL_SETUP | fields)


def test_seats_set_up_once_each_in_any_order_and_in_public():
    match = new_game()

    do(match, "blue", "setup", **LEGAL_SETUP)

    assert match.awaiting == ["red"]
    assert match.view("spectator")["countries"]["blue"]["name"] == "blue"
    with refused("already have a country"):
        do(match, "blue", "setup", **LEGAL_SETUP)
    with refused("still being set up"):
        do(match, "blue", "declare", edicts=[])


@pytest.mark.parametrize(
    "setup",
    [
        {},
        {"stat_points": 0, "holding_points": 0, "aspect_points": 0},
        {"stats": ["faith"], "holding_points": 1, "aspect_points": 1},
        {"stats": [*"abcdefghijklmnopqrst"], "stat_points": 7, "holding_points": 2},
        {"stat_points": 10**6, "holding_points": 100, "aspect_points": 100, "aspect_max": 1},
        {"holding_points": 3, "aspect_points": 30, "aspect_max": 99},
    ],
)
def test_every_ready_made_country_is_legal_under_any_setup(setup):
    seats = [template.name for template in TEMPLATES]
    match = new_game({"setup": setup, "table": {"name_length": 20}}, seats)

    for seat, template in zip(seats, TEMPLATES, strict=True):
        do(match, seat, "setup", **ready_made(match.engine.court, template))

    assert match.state()["phase"] == "declare"
