import pytest

from tests.games.nanoregent.engine.scenes import (
    THREE,
    TWO,
    WITH_GM,
    current,
    declare,
    do,
    edict,
    land,
    last,
    of,
    refused,
    resist,
    roll,
    scene,
    table,
)

PROUD = land(might=5, aspects={"Proud": 3})


def challenge(match, *seats, against="red", aspect="red:Proud"):
    for seat in seats:
        do(match, seat, "object", against=against, aspect=aspect)


def test_any_seat_may_reveal_any_of_its_edicts_and_the_marker_moves_past_it():
    match = scene(seats=THREE)
    declare(match, red=[edict()], blue=[edict(), edict(title="Second")], green=[edict()])
    assert match.awaiting == ["red"]

    do(match, "blue", "reveal", edict=1)
    do(match, "blue", "withdraw")

    assert (last(match, "edict")["title"], match.awaiting) == ("Second", ["green"])
    with refused("1 edict left"):
        do(match, "blue", "reveal", edict=1)


def test_used_points_are_cut_from_a_later_edict():
    match = scene(red=PROUD)
    card = edict(points={"red:Proud": 1, "might": 1}, burn=["might"])
    declare(
        match, red=[card, edict(points={"red:Proud": 2})], blue=[edict(points={"red:Proud": 1})]
    )
    for seat in TWO:
        do(match, seat, "reveal")
        do(match, seat, "withdraw")

    do(match, "red", "reveal")

    assert current(match, "points") == {"red:Proud": 1}


@pytest.mark.parametrize(
    ("card", "might"),
    [
        (edict(points={"red:Frail": 1}), 5),
        (edict("territory", {"red:Frail": 1, "might": 1}), 4),
        (edict("increase", aspect="Frail"), 4),
    ],
    ids=["no points", "cannot pay", "nothing to increase"],
)
def test_an_impossible_edict_lapses_and_burns_one_point_if_it_has_one(card, might):
    match = scene(red=land(might=5, aspects={"Frail": 1}))
    declare(match, red=[card], blue=[edict(points={"red:Frail": 1})])
    do(match, "blue", "reveal")
    do(match, "blue", "withdraw")

    do(match, "red", "reveal")

    assert (last(match, "result"), last(match, "margin")) == ("lapsed", None)
    assert of(match, "red", "might") == might


@pytest.mark.parametrize(
    ("fields", "defender"),
    [({}, "blue"), ({"burn": ["green:Proud"]}, "green"), ({"target": "green"}, "green")],
)
def test_the_defender_is_the_target_or_else_the_first_rival_in_the_burn_queue(fields, defender):
    match = scene(seats=THREE, blue=PROUD, green=PROUD)

    table(match, edict(points={"green:Proud": 1, "blue:Proud": 1}, **fields))

    assert match.awaiting == [defender]


def test_a_defender_with_nothing_is_still_asked():
    match = scene(blue={})

    table(match, edict(target="blue"), blue=[])

    assert match.awaiting == ["blue"]
    assert match.seen_by("blue").ask().options == ["allow", "finish"]


def test_only_the_defender_answers_and_only_the_declarer_presses_or_withdraws():
    match = scene(seats=THREE)
    table(match, edict(target="blue"))

    with refused("not being asked"):
        do(match, "green", "oppose", points={"might": 1})
    with refused("no defence"):
        do(match, "red", "press")
    with refused("not yours"):
        do(match, "blue", "withdraw")


def test_a_defence_burns_the_point_that_it_chose():
    match = scene(blue=PROUD)
    table(match, edict(target="blue"))
    resist(match, {"might": 1, "blue:Proud": 1}, burn=["might"])

    roll(match, dice=8)

    assert (of(match, "blue", "might"), of(match, "blue", "used")) == (4, {"blue:Proud": 1})


@pytest.mark.parametrize("answer", [None, "allow"])
def test_a_withdrawal_before_any_defence_costs_only_the_declarer(answer):
    match = scene()
    table(match, edict("territory", {"might": 3}, target="blue"))
    if answer:
        do(match, "blue", answer)

    do(match, "red", "withdraw")

    assert (of(match, "red", "might"), of(match, "red", "used")) == (4, {"might": 2})
    assert (of(match, "blue", "might"), of(match, "red", "free_aspects")) == (5, None)


def test_an_objection_is_made_once_by_another_to_an_aspect_on_the_table():
    match = scene(red=PROUD)
    table(match, edict(points={"red:Proud": 1, "might": 1}))
    challenge(match, "blue")

    with refused("already objected"):
        challenge(match, "blue")
    with refused("your own use"):
        challenge(match, "red")
    with refused("no Aspect 'might'"):
        challenge(match, "blue", aspect="might")


def test_more_than_half_of_all_seats_strike_an_aspect_which_is_neither_burned_nor_used():
    match = scene(seats=[*THREE, "gold"], red=PROUD)
    table(match, edict(points={"red:Proud": 2, "might": 1}))
    challenge(match, "blue", "green")
    assert "red:Proud" in current(match, "points")

    challenge(match, "gold")

    assert (current(match, "points"), current(match, "objections")) == ({"might": 1}, None)
    roll(match)
    assert (of(match, "red", "aspects"), of(match, "red", "used")) == ({"Proud": 3}, None)


def test_a_struck_out_defence_is_dropped_at_no_cost_and_other_objections_stand():
    match = scene(WITH_GM, red=PROUD)
    table(match, edict(points={"red:Proud": 1}, target="blue"))
    do(match, "blue", "oppose", points={"red:Proud": 2})
    challenge(match, "blue")

    challenge(match, "gm", against="blue")

    assert current(match, "objections") == [{"by": "blue", "against": "red", "aspect": "red:Proud"}]
    roll(match)
    assert (of(match, "red", "aspects"), of(match, "blue", "free_aspects")) == ({"Proud": 2}, None)


def test_a_defence_that_keeps_a_point_after_a_strike_keeps_its_step_and_its_burn_list():
    match = scene(WITH_GM, blue=PROUD)
    table(match, edict(target="blue"))
    do(match, "blue", "oppose", points={"blue:Proud": 1, "might": 1}, burn=["blue:Proud"])

    challenge(match, "gm", against="blue", aspect="blue:Proud")

    assert current(match, "step") == "press"
    assert current(match, "defence") == {"points": {"might": 1}, "burn": ["blue:Proud"]}


def test_a_defence_still_pays_when_a_strike_makes_the_edict_lapse():
    match = scene(WITH_GM, red=PROUD)
    table(match, edict(points={"red:Proud": 1}, target="blue"))
    resist(match, {"might": 2})

    challenge(match, "gm")

    assert (last(match, "result"), of(match, "blue", "might")) == ("lapsed", 4)
