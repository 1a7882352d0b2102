import pytest

from tests.games.colonise.engine.scenes import (
    RICH,
    army,
    at,
    do,
    land,
    march,
    next_turn,
    refused,
    scene,
    stock,
)


@pytest.mark.parametrize(
    ("building", "wood", "stone", "turns"),
    [
        ("library", 2, 3, 1),
        ("farm", 1, 0, 1),
        ("mine", 1, 0, 1),
        ("woodcutter", 0, 1, 1),
        ("market", 4, 4, 2),
        ("walls", 0, 4, 2),
        ("barracks", 4, 2, 2),
    ],
)
def test_each_building_has_its_cost_and_its_turns(building, wood, stone, turns):
    match = scene(a=land("red", castle=1))

    do(match, "build", province="a", building=building)

    assert stock(match) == {"wood": 5 - wood, "stone": 5 - stone, "gold": 10, "food": 2}
    for _ in range(turns):
        assert building not in at(match, "a", "buildings")
        next_turn(match)
    assert at(match, "a") == land("red", castle=1, **{building: 1})


def test_each_building_gives_its_own_product():
    works = land("red", mine=2, woodcutter=3, market=2, farm=1)
    match = scene(a=works, stock=dict.fromkeys(RICH, 0))

    next_turn(match)

    assert stock(match) == {"wood": 3, "stone": 2, "gold": 3, "food": 1}


def test_a_province_holds_one_of_each_kind():
    with refused("a already has a Farm"):
        do(scene(a=land("red", farm=1)), "build", province="a", building="farm")


def test_a_special_building_keeps_its_province_busy_on_its_second_turn():
    match = scene(a=land("red", construction=("market", 2)))
    next_turn(match)

    with refused("busy building a Market"):
        do(match, "build", province="a", building="farm")


def test_a_construction_does_not_advance_in_a_rivals_turn():
    match = scene(a=land("red", construction=("farm", 1)))

    do(match, "end")

    assert at(match, "a") == land("red", construction=("farm", 1))


def test_an_upgrade_needs_a_finished_library():
    match = scene(a=land("red", farm=1, construction=("library", 1)))

    with refused("need a finished Library"):
        do(match, "upgrade", province="a", building="farm")


def test_a_library_gives_one_upgrade_each_turn():
    match = scene(a=land("red", farm=1, library=1))
    do(match, "upgrade", province="a", building="farm")
    with refused("used this turn's 1 upgrade"):
        do(match, "upgrade", province="a", building="farm")

    next_turn(match)
    do(match, "upgrade", province="a", building="farm")

    assert at(match, "a", "buildings")["farm"] == 3


def test_libraries_are_counted_at_the_time_of_each_upgrade():
    match = scene(
        a=land("red", army("red", warrior=2), farm=1),
        b=land("red", army("blue", warrior=1), library=1),
    )
    with refused("need a finished Library"):
        do(match, "upgrade", province="a", building="farm")

    march(match, "a", "b")
    do(match, "upgrade", province="a", building="farm")

    assert at(match, "a", "buildings") == {"farm": 2}


def test_a_construction_does_not_stand_in_the_way_of_an_upgrade():
    match = scene(a=land("red", farm=1, library=1, construction=("market", 2)))

    do(match, "upgrade", province="a", building="farm")

    assert at(match, "a") == land("red", farm=2, library=1, construction=("market", 2))


def test_an_unfinished_building_cannot_be_upgraded():
    match = scene(a=land("red", library=1, construction=("farm", 1)))

    with refused("no finished Farm"):
        do(match, "upgrade", province="a", building="farm")


@pytest.mark.parametrize(("building", "top"), [("castle", 3), ("market", 2), ("walls", 1)])
def test_an_upgrade_cannot_pass_the_top_level(building, top):
    match = scene(stock=RICH, a=land("red", library=1, **{building: top}))

    with refused(f"Level {top} is the top level"):
        do(match, "upgrade", province="a", building=building)


def test_a_rivals_building_cannot_be_upgraded():
    match = scene(a=land("red", library=1), e=land("blue", farm=1))

    with refused("You do not own e"):
        do(match, "upgrade", province="e", building="farm")
