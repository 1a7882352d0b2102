import pytest

from tests.games.colonise.engine.scenes import THREE, do, land, refused, roll, scene, stock


def test_income_is_paid_before_the_roll_so_bandits_take_their_share_of_it():
    match = scene(turn="blue", stock={"gold": 2})
    do(match, "end")
    assert stock(match)["gold"] == 3

    roll(match, 2)

    assert stock(match)["gold"] == 2


def test_only_the_seat_whose_turn_it_is_may_act():
    with refused("turn of red, not of blue"):
        scene().play({"by": "blue", "do": "end"})


def test_there_is_one_roll_in_a_turn():
    match = scene(phase="roll")
    roll(match)

    with refused("No roll is due"):
        roll(match)


def test_the_earliest_surviving_seat_begins_the_round():
    match = scene(seats=THREE, turn="green", a=land("green"))

    do(match, "end")

    assert (match.state()["round"], match.state()["turn"]) == (2, "blue")


@pytest.mark.parametrize("resource", ["wood", "stone", "food"])
def test_any_amount_can_be_bought_at_three_gold_each(resource):
    match = scene(stock={"gold": 13, resource: 0})

    do(match, "buy", resource=resource, count=4)

    assert (stock(match)["gold"], stock(match)[resource]) == (1, 4)


def test_gold_cannot_be_bought():
    with refused("'gold' cannot be bought"):
        do(scene(), "buy", resource="gold")


def test_a_cost_is_paid_in_full_or_not_at_all():
    match = scene(stock={"wood": 2, "stone": 1})
    before = match.state()

    with refused("costs 3 stone; you have 1"):
        do(match, "build", province="a", building="library")

    assert match.state() == before
