from tests.games.nanoregent.engine.scenes import (
    TWO,
    WITH_GM,
    do,
    edict,
    land,
    of,
    opened,
    roll,
    scene,
    table,
)


def test_a_vote_can_be_repeated_and_taken_back():
    match = scene()

    for agree in (True, True, False, False):
        do(match, "red", "finish", agree=agree)
    do(match, "blue", "finish")

    assert (match.over, match.state()["finish"]) == (False, ["blue"])


def test_the_game_master_ends_the_game_alone_and_sealed_edicts_are_dropped():
    match = scene(WITH_GM)
    do(match, "red", "declare", edicts=[edict()])

    do(match, "gm", "finish")

    assert (match.over, match.state()["finish"]) == (True, ["gm"])
    assert "edicts" not in match.state()


def test_a_month_being_resolved_is_completed_and_renewed_before_an_agreed_end():
    match = scene(red=land(might=5, territory=1, cities=[1]))
    table(match, edict(), blue=[])
    for seat in TWO:
        do(match, seat, "finish")
    assert match.awaiting == ["dice"]

    roll(match)

    assert (match.winners, match.state()["month"], of(match, "red", "income")) == (["red"], 2, 1)


def test_a_finished_state_starts_the_next_episode_with_what_was_unspent():
    match = scene({"end": {"months": 1}}, red=land(might=5, territory=1, cities=[1]))
    table(match, edict(), blue=[])
    roll(match, -2)

    sequel = opened(match.state(), ["green", "red"])

    assert (sequel.awaiting, sequel.state()["month"], sequel.state()["chronicle"]) == (
        ["green"],
        2,
        [],
    )
    assert sequel.state()["countries"] == {"red": match.state()["countries"]["red"]}
    assert [of(sequel, "red", key) for key in ("income", "shifts", "free_aspects")] == [1, 1, 1]


def test_a_seat_keeps_its_country_when_a_namesake_in_other_letters_leaves():
    match = scene(seats=["red", "Red", "blue"], Red=land(might=9))

    assert of(opened(match.state()), "red", "might") == 5


def test_a_country_named_after_a_long_seat_carries_over_under_a_short_name_limit():
    seats, rules = ["r" * 30, "blue"], {"table": {"name_length": 20}}

    assert of(opened(scene(rules, seats=seats).state(), seats, rules), seats[0], "name") == seats[0]


def test_a_position_is_tidied_at_once():
    red = land(territory=2, cities=[3, 1, 2], aspects={"Gone": 0, "b": 1, "a": 9})
    match = scene(red=red | {"imposed": ["b", "Gone", "a", "Never"], "used": {"a": 1}, "score": 99})

    assert [of(match, "red", key) for key in ("cities", "aspects", "imposed", "used", "score")] == [
        [1, 2],
        {"a": 9, "b": 1},
        ["a", "b"],
        None,
        18,
    ]
