import pytest

from tests.games.colonise.engine.scenes import (
    do,
    land,
    refused,
    roll,
    stock,
)
from tests.games.regency.engine.scenes import (
    country,
    decree,
    play,
    scene,
    seal,
    settle,
    story,
)


def test_r2_1_the_round_begins_when_the_last_edict_is_settled():
    match = scene(a=land("red", construction=("farm", 1)))
    seal(match, red=[story()], blue=[story()])
    settle(match)
    assert (match.state()["phase"], stock(match)["gold"]) == ("resolve", 10)

    settle(match)

    assert (match.state()["phase"], match.state()["turn"]) == ("roll", "red")
    assert (stock(match)["gold"], stock(match)["food"]) == (11, 3)


def test_r2_1_renewal_waits_for_the_last_turn():
    match = scene()
    seal(match, red=[story(might=3)])
    settle(match)
    roll(match)
    do(match, "end")
    roll(match)
    assert (match.state()["month"], country(match)["used"]) == (1, {"might": 2})

    do(match, "end")

    assert (match.state()["month"], match.state()["phase"]) == (2, "declare")
    assert (country(match).get("used"), country(match)["shifts"]) == (None, 1)
    assert stock(match)["gold"] == 11


def test_r2_2_no_edict_or_defence_has_more_than_five_points():
    match = scene()
    with refused("at most 5 points"):
        seal(match, red=[story(might=5, science=1)])

    seal(match, red=[story(might=5) | {"target": "blue"}])
    play(match, "red", "reveal")

    with refused("at most 5 points"):
        play(match, "blue", "oppose", points={"might": 5, "science": 1})


@pytest.mark.parametrize("cross", [False, True])
def test_r2_2_a_shift_stays_among_stats_or_among_aspects(cross):
    rules = {"nanoregent": {"renew": {"cross": True}}} if cross else None
    match = scene(rules=rules, courts={"red": {"aspects": {"Proud": 2}, "shifts": 2}})
    play(match, "red", "shift", to="science", **{"from": "might"})

    if cross:
        play(match, "red", "shift", to="science", **{"from": "red:Proud"})
    else:
        with refused("only from Stat to Stat"):
            play(match, "red", "shift", to="science", **{"from": "red:Proud"})
    assert country(match)["stats"]["science"] == 6 + cross


@pytest.mark.parametrize(("month", "first", "second"), [(1, "red", "blue"), (2, "blue", "red")])
def test_r2_3_only_the_awaited_seat_reveals_but_it_chooses_which(month, first, second):
    match = scene(month=month)
    seal(match, red=[story(), decree("windfall")], blue=[story(), decree("windfall")])

    with refused(f"for {first} to reveal"):
        play(match, second, "reveal")
    assert "reveal" not in match.seen_by(second).ask().options
    play(match, first, "reveal", edict=1)

    assert match.state()["current"]["edict"]["outcome"] == "windfall"
