import pytest

from tests.games.colonise.engine.scenes import RICH, army, at, land, refused
from tests.games.colonise.standing.rig import Player

RIDERS = {
    "units": {"rider": {"role": "troop", "cost": {"gold": 1}, "attack": 1, "speed": 2}},
    "terrain": {"forest": {"rough": True}},
}


def home(**units):
    return land("red", army("red", **units), castle=1)


def test_a_settler_walks_to_its_goal_and_settles_there():
    red = Player(a=home(settler=1, warrior=2))
    red.send("a", "c", units={"settler": 1}, settle=True)

    assert [red.turn() for _ in range(4)] == [["move b"], ["move c"], ["settle c"], []]
    assert (at(red.match, "c", "owner"), red.orders) == ("red", {})


@pytest.mark.parametrize(("terrain", "halts"), [(None, "cd"), ({"b": "forest"}, "bd")])
def test_a_fast_party_uses_its_speed_where_the_ground_allows(terrain, halts):
    red = Player(a=home(rider=2), rules=RIDERS, terrain=terrain)
    red.send("a", "d")

    assert red.turn() + red.turn() == [f"move {halt}" for halt in halts]


def test_a_party_passes_through_an_army_without_taking_it_along_or_its_place():
    red = Player(a=home(warrior=2), b=land("red", army("red", warrior=5)))
    red.send("a", "c")

    assert (len(red.carry_out().moves), red.carry_out().moves) == (1, [])
    assert red.turn() + red.turn() == ["move c"]
    assert [at(red.match, name, "army")["units"] for name in "bc"] == [
        {"warrior": 5},
        {"warrior": 2},
    ]


def test_an_army_stops_short_of_a_fight_and_holds_up_the_turn_once():
    red = Player(c=land("red", army("red", warrior=3)))
    red.send("c", "e")
    assert red.turn() == ["move d"]

    assert "Only you can order the attack on e, which would succeed" in red.carry_out().stops[0]
    assert red.carry_out()[::2] == ([], [])
    attack = red.preview.questions[0].attack
    red.play(attack.pop("do"), **attack)
    assert (at(red.match, "e", "siege")["from"], red.orders) == ("d", {})


@pytest.mark.parametrize(
    ("goal", "change", "why", "can_go_on"),
    [
        ("d", {"c": land("blue")}, "c bars the way to d", False),
        ("d", {"d": land("blue")}, "d now belongs to blue", True),
        ("e", {"e": land("blue", army("blue", warrior=1))}, "odds at e have worsened", True),
        ("e", {"e": land("blue", castle=2)}, "an attack would fail", True),
        ("e", {"a": home(warrior=1), "e": land("blue", castle=1)}, "an attack would fail", True),
        ("d", {"f": land("blue", army("blue", warrior=9))}, "could destroy them, 9 to 3", True),
    ],
)
def test_a_party_asks_when_the_way_or_the_odds_change(goal, change, why, can_go_on):
    red = Player(a=home(warrior=3))
    red.send("a", goal)
    red.meanwhile(**{"a": home(warrior=3)} | change)

    (question,) = red.preview.questions
    assert (why in question.text, question.can_go_on, red.preview.moves) == (True, can_go_on, [])
    if can_go_on:
        red.order("go_on", journey=question.journey)
        assert red.turn() == ["move b"]


@pytest.mark.parametrize(("round_about", "asks"), [("afd", False), ("afcd", True)])
def test_a_way_round_is_taken_unasked_only_if_it_is_as_quick(round_about, asks):
    red = Player(a=home(warrior=3), roads=("abde", round_about))
    red.send("a", "d")
    red.meanwhile(a=home(warrior=3), b=land("blue"), roads=("abde", round_about))

    assert [each.text.partition(". ")[2] for each in red.preview.questions] == [
        "b is blocked: the way to d is 1 turn longer."
    ] * asks
    assert red.turn() == ["move f"] * (not asks)


def test_survivors_go_on_and_a_lost_party_lapses():
    red = Player(a=home(warrior=4))
    red.send("a", "c")

    red.meanwhile(a=home(warrior=3))
    assert red.preview.moves[0]["units"] == {"warrior": 3}
    red.meanwhile()
    assert red.preview.notes[0].text == "The party for c is no longer there."
    assert red.carry_out().orders == {}


@pytest.mark.parametrize(("by_hand", "left"), [(2, [3]), (4, [1]), (5, [])])
def test_a_march_by_hand_takes_first_those_who_have_no_orders(by_hand, left):
    red = Player(b=land("red", army("red", warrior=5)))
    red.send("b", "d", units={"warrior": 3})

    red.play("move", **{"from": "b", "to": "a", "units": {"warrior": by_hand}})

    assert [move["units"]["warrior"] for move in red.preview.moves] == left


def test_a_second_press_sends_no_second_party():
    red = Player(a=home(warrior=5))
    red.send("a", "c", units={"warrior": 2})
    red.send("a", "c", units={"warrior": 2})

    assert [move["units"] for move in red.preview.moves] == [{"warrior": 2}]


def test_a_new_recruit_is_sent_without_calling_off_another_of_its_kind():
    red = Player(a=home(settler=1), stock=RICH)
    red.send("a", "c", settle=True)
    red.play("summon", province="a", unit="settler")
    red.send("a", "f", units={"settler": 1}, settle=True)

    assert [red.turn(), red.turn()] == [["move b"], ["move c", "move b"]]


def test_recruits_go_to_the_rally_point_and_leave_the_guard_behind():
    red = Player(a=home(warrior=4), stock=RICH)
    red.order("rally", province="a", to="c")
    red.play("summon", province="a", unit="lord")
    red.play("summon", province="a", unit="settler")
    assert red.turn() == []

    for _ in range(2):
        red.play("summon", province="a", unit="warrior", count=2)
        red.turn()
    red.turn()
    red.turn()

    assert at(red.match, "c", "army")["units"] == {"warrior": 4, "lord": 1}
    assert at(red.match, "a", "army")["units"] == {"warrior": 4, "settler": 1}


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        ({"from": "b"}, "You have no army in b"),
        ({"to": "a"}, "already in a"),
        ({"to": "z"}, "no Province 'z'"),
        ({"to": ["c"]}, "expected text"),
        ({"units": {"warrior": 9}}, "a has 1 Warrior, not 9"),
        ({"units": {"warrior": 0}}, "at least 1"),
        ({"units": {"lord": 1}}, "A Hero moves only with"),
        ({"units": {"warrior": 1}, "settle": True}, "Only a party with a Settler"),
        ({"to": "e", "units": {"settler": 1}}, "only troops may enter it"),
    ],
)
def test_a_bad_order_is_refused_with_its_cause(edit, reason):
    red = Player(a=home(warrior=1, lord=1, settler=1))
    with refused(reason):
        red.order("send", **{"from": "a", "to": "c"} | edit)
