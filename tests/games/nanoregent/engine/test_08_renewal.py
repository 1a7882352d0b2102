import pytest

from tests.games.nanoregent.engine.scenes import (
    WITH_GM,
    declare,
    do,
    edict,
    land,
    of,
    refused,
    scene,
    shift,
)

SHIFTER = land(might=2, territory=1, aspects={"Proud": 3, "Poor": 1}, imposed=["Poor"], shifts=1)


def test_a_city_that_appears_during_resolve_waits_a_month_longer():
    match = scene(WITH_GM, red=land(might=1, territory=2))

    do(match, "gm", "adjust", country="red", pool="cities", amount=1)
    declare(match, red=[edict()])
    do(match, "gm", "adjust", country="red", pool="cities", amount=1)

    assert of(match, "red", "cities") == [2, 3]


def test_all_income_is_placed_in_one_move_before_declaring():
    match = scene(red=land(income=2))
    with refused("2 points of income first"):
        do(match, "red", "declare", edicts=[])
    with refused("each of your 2 points"):
        do(match, "red", "renew", stats=["might"])
    with refused("no Stat 'territory'"):
        do(match, "red", "renew", stats=["might", "territory"])

    do(match, "red", "renew", stats=["might", "might"])

    assert match.view("blue")["countries"]["red"]["stats"]["might"] == 2
    with refused("no income"):
        do(match, "red", "renew", stats=[])


@pytest.mark.parametrize(
    ("source", "to", "reason"),
    [
        ("might", "might", "two different pools"),
        ("science", "might", "no Science"),
        ("might", "red:Proud", "above 3"),
        ("might", "red:New", "no pool"),
        ("might", "red:Poor", "imposed"),
        ("territory", "might", "your own Stats and Aspects"),
        ("blue:Proud", "might", "your own Stats and Aspects"),
    ],
)
def test_a_shift_is_between_ones_own_stats_and_existing_aspects(source, to, reason):
    with refused(reason):
        shift(scene(red=SHIFTER, blue=SHIFTER), source, to)


def test_a_shift_is_spent_by_using_it_or_by_declaring():
    used, lost = scene(red=SHIFTER), scene(red=SHIFTER)

    shift(used, "might", "science")
    do(lost, "red", "declare", edicts=[])

    for match in (used, lost):
        with refused("no shift left"):
            shift(match, "might", "science")
