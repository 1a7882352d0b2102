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
    spent,
    stock,
)


@pytest.mark.parametrize(
    ("unit", "cost"),
    [
        ("warrior", {"gold": 3, "food": 3}),
        ("archer", {"gold": 3, "food": 1, "wood": 2}),
        ("settler", {"gold": 3, "food": 1}),
        ("lord", {"gold": 2, "food": 1}),
        ("marshal", {"gold": 3, "food": 1}),
    ],
)
def test_each_unit_has_its_cost_and_arrives_spent(unit, cost):
    match = scene(stock=RICH, a=land("red", castle=1))

    do(match, "summon", province="a", unit=unit)

    assert {name: 99 - left for name, left in stock(match).items() if left < 99} == cost
    assert at(match, "a", "army") == spent("red", **{unit: 1})


def test_barracks_do_not_ready_settlers():
    match = scene(a=land("red", castle=1, barracks=1))

    do(match, "summon", province="a", unit="settler")

    assert at(match, "a", "army") == spent("red", settler=1)


def test_two_marshals_cannot_be_summoned_at_once():
    match = scene(stock=RICH, a=land("red", castle=1))

    with refused("only 1 Marshal"):
        do(match, "summon", province="a", unit="marshal", count=2)


def test_a_lost_hero_may_be_summoned_again():
    match = scene(
        a=land("red", army("red", warrior=1, lord=1), castle=1),
        b=land(None, army("blue", warrior=2, lord=1)),
    )
    march(match, "a", "b")

    do(match, "summon", province="a", unit="lord")

    assert at(match, "a", "army") == spent("red", lord=1)


def test_settling_uses_up_one_settler_and_allows_building_at_once():
    match = scene(b=land(None, army("red", settler=2)))

    do(match, "settle", province="b")
    do(match, "build", province="b", building="farm")

    assert at(match, "b") == land("red", army("red", settler=1), construction=("farm", 1))


def test_owned_land_cannot_be_settled():
    match = scene(b=land("blue", army("red", warrior=1, settler=1)))

    with refused("b already belongs to blue"):
        do(match, "settle", province="b")


def test_a_rivals_settler_does_not_settle_for_you():
    with refused("need a ready Settler"):
        do(scene(b=land(None, army("blue", settler=1))), "settle", province="b")


def test_troops_never_claim_unowned_land():
    match = scene(b=land(None, army("red", warrior=9)))
    next_turn(match)

    with refused("need a ready Settler"):
        do(match, "settle", province="b")
    assert at(match, "b", "owner") is None
