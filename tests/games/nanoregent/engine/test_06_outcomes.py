import pytest

from tests.games.nanoregent.engine.scenes import (
    STATS,
    declare,
    do,
    edict,
    enact,
    land,
    last,
    of,
    refused,
    resist,
    roll,
    scene,
    table,
)

BUILDER = land(might=2, science=1, territory=1, resources=3)


@pytest.mark.parametrize("stat", STATS)
def test_any_stat_can_be_raised_without_a_ceiling(stat):
    match = scene(red=land(**{stat: 99}, resources=1))

    enact(match, edict(stat, {"resources": 1}))

    assert (of(match, "red", stat), of(match, "red", "resources")) == (100, 0)


def test_a_defender_that_is_not_the_target_loses_no_land():
    match = scene(blue=land(might=1, territory=1, aspects={"Weak": 2}))

    enact(match, edict("territory", {"blue:Weak": 2}))

    assert (of(match, "red", "territory"), of(match, "blue", "territory")) == (1, 1)


def test_a_target_that_burned_its_last_resource_has_none_to_lose():
    match = scene(blue=land(might=1, resources=1))
    table(match, edict("resources", {"might": 3}, target="blue"))
    resist(match, {"resources": 1})

    roll(match, dice=8)

    assert (of(match, "red", "resources"), of(match, "blue", "resources")) == (1, 0)


@pytest.mark.parametrize(
    "points", [{"resources": 1, "might": 1, "science": 1}, {"resources": 3, "might": 1}]
)
def test_a_city_needs_two_resources_and_two_other_pools(points):
    with refused("2 Resources and 2 other points from different pools; it is 1 short"):
        declare(scene(red=BUILDER), red=[edict("cities", points)])


def test_room_for_a_city_is_checked_only_on_reveal():
    match = scene(red=land(might=3, science=1, resources=2))
    city = edict("cities", {"resources": 2, "might": 1, "science": 1})
    declare(match, red=[edict("territory", {"might": 2}), city])

    for _ in range(2):
        do(match, "red", "reveal")
        roll(match)

    assert (last(match, "margin"), of(match, "red", "cities")) == (4, [2])


def test_an_aspect_is_created_only_if_absent_and_increased_only_if_present():
    match = scene(red=land(might=1, aspects={"Proud": 1}))

    with refused("“Proud” is already an Aspect"):
        declare(match, red=[edict("create", aspect="Proud")])
    with refused("“Proud” is not an Aspect of blue"):
        declare(match, red=[edict("increase", aspect="Proud", target="blue")])


def test_creating_an_aspect_that_has_since_appeared_adds_to_it_and_does_not_impose_it():
    match = scene()
    declare(
        match,
        red=[edict("create", aspect="Poor", target="blue")],
        blue=[edict("create", aspect="Poor")],
    )
    do(match, "blue", "reveal")
    roll(match)

    do(match, "red", "reveal")
    do(match, "blue", "allow")
    roll(match)

    assert (of(match, "blue", "aspects"), of(match, "blue", "imposed")) == ({"Poor": 2}, None)


def test_an_imposed_aspect_that_pays_for_its_own_increase_stays_imposed():
    match = scene(red=land(aspects={"Poor": 1}, imposed=["Poor"]))

    enact(match, edict("increase", {"red:Poor": 1}, aspect="Poor"))

    assert (of(match, "red", "aspects"), of(match, "red", "imposed")) == ({"Poor": 2}, ["Poor"])
