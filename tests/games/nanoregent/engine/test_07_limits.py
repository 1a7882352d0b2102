import pytest

from tests.games.nanoregent.engine.scenes import (
    WITH_GM,
    do,
    edict,
    enact,
    land,
    of,
    refused,
    scene,
    table,
)


def test_an_aspect_above_the_ceiling_keeps_its_points_but_gains_none():
    match = scene(red=land(might=1, aspects={"Proud": 5}))

    enact(match, edict("increase", aspect="Proud"))

    assert of(match, "red", "aspects") == {"Proud": 5}


def test_a_burned_city_is_the_one_with_the_highest_countdown():
    match = scene(red=land(territory=2, cities=[2, 1]))

    enact(match, edict(points={"cities": 1}))

    assert of(match, "red", "cities") == [1]


@pytest.mark.parametrize(
    ("pool", "amount", "reason"),
    [
        ("science", -1, "no point of Science"),
        ("red:Wary", -1, "no point of “Wary”"),
        ("red:Proud", 1, "above 3"),
        ("blue:Proud", 1, "not an Aspect of red"),
        ("Proud", 1, "no pool 'Proud'"),
        ("might", 2, "malformed"),
        ("might", True, "malformed"),
    ],
)
def test_an_adjustment_is_one_point_within_the_limits(pool, amount, reason):
    match = scene(WITH_GM, red=land(aspects={"Proud": 3}))

    with refused(reason):
        do(match, "gm", "adjust", country="red", pool=pool, amount=amount)


def test_an_aspect_from_the_game_master_is_not_imposed():
    match = scene(WITH_GM)

    do(match, "gm", "adjust", country="red", pool="red:Cursed", amount=1)

    assert (of(match, "red", "aspects"), of(match, "red", "imposed")) == ({"Cursed": 1}, None)


def test_nothing_is_adjusted_while_an_edict_is_on_the_table():
    match = scene(WITH_GM)
    table(match, edict())

    with refused("no edict is on the table"):
        do(match, "gm", "adjust", country="red", pool="might", amount=1)
