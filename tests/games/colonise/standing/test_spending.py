import pytest

from tests.games.colonise.engine.scenes import RICH, army, at, land, refused, stock
from tests.games.colonise.standing.rig import Player

POOR = dict.fromkeys(RICH, 0)


def queue(red, province, *works):
    for building, level in works:
        red.order("queue", province=province, building=building, level=level)


def test_a_queue_builds_and_upgrades_in_turn():
    red = Player(a=land("red", library=1), stock=RICH)
    queue(red, "a", ("farm", 1), ("farm", 1), ("farm", 2), ("castle", 1), ("walls", 1))

    turns = [red.turn() for _ in range(3)]

    assert turns == [["build farm a"], ["upgrade farm a", "build castle a"], ["build walls a"]]
    assert red.orders == {}


def test_on_a_map_too_large_to_draw_the_governed_provinces_take_turns(monkeypatch):
    red = Player(b=land("red"), stock=RICH)
    monkeypatch.setattr("crownlands.games.colonise.standing.governor.MAX_DRAWN", 3)
    red.order("govern", on=True)

    turns = [{move.split()[-1] for move in red.turn() if move != "buy"} for _ in range(2)]

    assert turns == [{"b"}, {"a"}]


def test_a_queue_that_cannot_pay_says_so_and_the_governor_saves_for_it():
    red = Player(b=land("red"), stock=POOR | {"stone": 4})
    red.order("govern", on=True)
    assert red.preview.moves

    queue(red, "a", ("castle", 1), ("woodcutter", 1))

    assert red.preview.moves == []
    assert red.preview.notes[0].text == "a waits to build a Castle. That costs 5 stone; you have 4."


def test_what_is_built_by_hand_or_cancelled_leaves_the_queue_with_what_rests_on_it():
    red = Player(stock=RICH)
    queue(red, "a", ("farm", 1), ("castle", 1), ("walls", 1), ("castle", 2), ("mine", 1))

    red.play("build", province="a", building="farm")
    red.order("unqueue", province="a", building="castle", level=1)

    assert red.orders == {"queues": {"a": [{"building": "mine"}]}}


@pytest.mark.parametrize(
    ("province", "work", "reason"),
    [
        ("e", ("farm", 1), "You do not own e"),
        ("a", ("walls", 1), "queue a Castle in a first"),
        ("a", ("farm", 2), "level 1 of the Farm"),
        ("a", ("library", 2), "Level 1 is the top"),
        ("a", ("frm", 1), "Did you mean 'farm'"),
    ],
)
def test_what_could_never_be_built_is_not_queued(province, work, reason):
    with refused(reason):
        queue(Player(), province, work)


def test_the_governor_builds_only_where_told_and_keeps_the_reserve():
    red = Player(b=land("red"), c=land("red"), stock=POOR | {"wood": 3, "stone": 1, "gold": 40})
    red.order("govern", on=True)
    red.order("govern", province="b", on=False)
    red.order("reserve", goods={"wood": 2, "gold": 40})

    assert {move["province"] for move in red.carry_out().moves} == {"a", "c"}
    assert stock(red.match) == POOR | {"wood": 2, "gold": 40}


def test_the_governor_settles_new_land_but_leaves_a_settler_that_was_sent():
    red = Player(a=land("red", army("red", settler=1), castle=1), stock=RICH)
    red.send("a", "d")
    red.order("expand", on=True)

    for _ in range(3):
        red.turn()

    assert at(red.match, "d", "army")["units"] == {"settler": 1}
    assert at(red.match, "b", "owner") == "red"


@pytest.mark.parametrize(("count", "summoned"), [(2, 2), (0, 3)])
def test_recruits_are_summoned_once_a_turn_within_the_reserve(count, summoned):
    red = Player(a=land("red", castle=1), stock=POOR | {"gold": 15, "food": 30})
    red.order("reserve", goods={"gold": 5})
    red.order("recruit", province="a", unit="warrior", count=count)

    red.carry_out()
    red.carry_out()

    assert at(red.match, "a", "army")["units"] == {"warrior": summoned}


def test_goods_that_meet_a_victory_are_never_spent():
    rules = {"victory": {"treasury": {"stock": {"gold": 50}, "turns": 2}}}
    red = Player(a=land("red", castle=1), stock=RICH | {"gold": 56}, rules=rules)
    red.order("recruit", province="a", unit="warrior")

    red.carry_out()

    assert stock(red.match)["gold"] == 50


def test_a_lost_province_takes_its_orders_with_it():
    red = Player(b=land("red", castle=1))
    queue(red, "b", ("farm", 1))
    red.order("rally", province="b", to="d")
    red.order("recruit", province="b", unit="warrior")
    red.order("govern", province="b", on=True)

    red.meanwhile(b=land("blue", castle=1))

    assert red.carry_out() == ([], {}, [])
