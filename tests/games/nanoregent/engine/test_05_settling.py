import pytest

import crownlands
from tests.games.nanoregent.engine.scenes import (
    WITH_GM,
    current,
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


@pytest.mark.parametrize("faces", [[2, 0, 0, 0], [True, 0, 0, 0], [1.0, 0, 0, 0], [0, 0, 0]])
def test_a_roll_is_exactly_the_fate_dice_that_are_needed(faces):
    match = scene()
    table(match, edict())

    with refused("4 faces|malformed"):
        do(match, "dice", "roll", faces=faces)


def test_a_failure_burns_the_full_price_and_consoles_the_declarer():
    match = scene()

    enact(match, edict("territory", {"might": 3}), luck=-4)

    assert (of(match, "red", "might"), of(match, "red", "territory")) == (3, 0)
    assert (of(match, "red", "free_aspects"), last(match, "narrator")) == (1, "red")


@pytest.mark.parametrize(("luck", "free"), [(-4, 1), (0, 1), (1, None)])
def test_a_defence_beaten_by_up_to_four_is_consoled(luck, free):
    match = scene()
    table(match, edict(points={"might": 5}, target="blue"))
    resist(match, {"might": 1})

    roll(match, luck, dice=8)

    assert (last(match, "margin"), of(match, "blue", "free_aspects")) == (4 + luck, free)


def test_a_defender_that_allowed_gains_no_aspect_but_narrates_a_failure():
    won, lost = scene(), scene()

    enact(won, edict(target="blue"))
    enact(lost, edict(target="blue"), luck=-2)

    assert (of(won, "blue", "free_aspects"), last(won, "narrator")) == (None, "red")
    assert last(lost, "narrator") == "blue"


def test_used_counts_outlast_their_aspect_and_clear_at_renewal():
    match = scene(WITH_GM, red=land(might=1, aspects={"Proud": 2}))
    enact(match, edict(points={"red:Proud": 2}))

    do(match, "gm", "adjust", country="red", pool="red:Proud", amount=-1)
    assert (of(match, "red", "aspects"), of(match, "red", "used")) == ({}, {"red:Proud": 1})

    do(match, "blue", "reveal")
    roll(match)
    assert of(match, "red", "used") is None


def test_a_point_gained_this_month_can_defend():
    match = scene(red=land(might=1))
    table(match, edict("science"), blue=[edict(target="red")])
    roll(match)
    do(match, "blue", "reveal")

    do(match, "red", "oppose", points={"science": 1})

    assert current(match, "step") == "press"


def test_a_free_aspect_is_spent_on_a_name_that_the_country_lacks():
    match = scene(red=land(free_aspects=1, aspects={"Proud": 1}))
    with refused("already an Aspect"):
        do(match, "red", "claim", aspect="Proud")

    do(match, "red", "claim", aspect="Wary")

    assert (of(match, "red", "aspects"), of(match, "red", "imposed")) == (
        {"Proud": 1, "Wary": 1},
        None,
    )
    with refused("no free Aspect"):
        do(match, "red", "claim", aspect="Bold")


def test_a_story_can_be_told_and_retold_after_the_end():
    match = scene({"end": {"months": 1}})
    table(match, edict(), blue=[])
    roll(match)

    do(match, "red", "narrate", entry=0, text="Once.")
    do(match, "red", "narrate", entry=0, text="Twice.")

    assert (match.over, last(match, "story")) == (True, "Twice.")
    with refused("has 1 entry"):
        do(match, "red", "narrate", entry=1, text="Thrice.")


@pytest.mark.parametrize("copy_goes_on", [True, False])
def test_a_copy_and_its_original_keep_separate_chronicles(copy_goes_on):
    match = scene(red=land(might=5))
    do(match, "red", "declare", edicts=[edict(), edict()])
    do(match, "blue", "declare", edicts=[])
    do(match, "red", "reveal")
    do(match, "red", "withdraw")
    told = match.state()["chronicle"]

    for moves in ([("narrate", {"entry": 0, "text": "Alas."})], [("reveal", {}), ("withdraw", {})]):
        original = crownlands.load(match.record())
        copy = original.copy()
        mover, other = (copy, original) if copy_goes_on else (original, copy)
        for verb, fields in moves:
            do(mover, "red", verb, **fields)
        assert other.state()["chronicle"] == told != mover.state()["chronicle"]
