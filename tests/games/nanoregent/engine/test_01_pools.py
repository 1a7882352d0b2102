import pytest

import crownlands
from tests.games.nanoregent.engine.scenes import (
    LEGAL_SETUP,
    TWO,
    WITH_GM,
    declare,
    do,
    edict,
    enact,
    invalid,
    land,
    last,
    new_game,
    of,
    refused,
    resist,
    roll,
    scene,
    table,
)


@pytest.mark.parametrize(
    ("seats", "reason"),
    [
        (["red"], "2 to 8 players, not 1"),
        ([*"abcdefghi"], "2 to 8 players, not 9"),
        (["red", "red"], "Two seats"),
        (["red", ""], "blank"),
        (["red", "dice"], "reserved"),
        (["red", "gm"], "reserved"),
        (["red", "a:b"], "colon"),
    ],
)
def test_seats_are_two_to_eight_distinct_plain_names(seats, reason):
    with invalid(reason):
        new_game(seats=seats)


def test_the_game_master_is_never_awaited_and_rules_no_country():
    match = new_game(WITH_GM)

    assert match.awaiting == TWO
    with refused("cannot make the move 'setup'"):
        do(match, "gm", "setup", **LEGAL_SETUP)


def test_an_aspect_pool_is_split_at_its_first_colon():
    match = scene(blue=land(might=1, aspects={"red:Motto: On": 2}))

    enact(match, edict("science", {"blue:red:Motto: On": 1}))

    assert last(match, "defender") == "blue"
    assert of(match, "blue", "aspects") == {"red:Motto: On": 1}


def test_an_aspect_named_like_a_stat_is_a_pool_of_its_own():
    match = scene(red=land(might=1, aspects={"might": 2}))

    enact(match, edict(points={"red:might": 1}))

    assert (of(match, "red", "might"), of(match, "red", "aspects")) == (1, {"might": 1})


def test_text_is_kept_and_compared_exactly():
    names = ["Caf\u00e9", "Cafe\u0301", "caf\u00e9", " Caf\u00e9", "\u202eמלך <b>{0}</b>"]
    match = new_game()

    do(
        match,
        "red",
        "setup",
        **LEGAL_SETUP | {"name": "مصر 👑 ", "aspects": dict.fromkeys(names, 1)},
    )

    again = crownlands.load(match.record())
    assert (of(again, "red", "name"), list(of(again, "red", "aspects"))) == ("مصر 👑 ", names)


def name_a_country(text):
    do(new_game(), "red", "setup", **LEGAL_SETUP, name=text)


def name_a_first_aspect(text):
    do(new_game(), "red", "setup", **LEGAL_SETUP | {"aspects": {text: 3, "Wary": 2}})


def name_a_new_aspect(text):
    declare(scene(), red=[edict("create", aspect=text)])


def name_a_free_aspect(text):
    do(scene(red=land(free_aspects=1)), "red", "claim", aspect=text)


def name_a_given_aspect(text):
    do(scene(WITH_GM), "gm", "adjust", country="red", pool=f"red:{text}", amount=1)


def title_an_edict(text):
    declare(scene(), red=[edict(title=text)])


def explain_an_edict(text):
    declare(scene(), red=[edict(text=text)])


def tell_a_story(text):
    match = scene()
    enact(match, edict())
    do(match, "red", "narrate", entry=0, text=text)


@pytest.mark.parametrize(
    ("write", "most"),
    [
        (name_a_country, 40),
        (name_a_first_aspect, 40),
        (name_a_new_aspect, 40),
        (name_a_free_aspect, 40),
        (name_a_given_aspect, 40),
        (title_an_edict, 80),
        (explain_an_edict, 2000),
        (tell_a_story, 2000),
    ],
)
def test_text_is_visible_valid_and_limited_in_code_points(write, most):
    write("👑" * most)

    with refused(f"has {most + 1} characters; the limit is {most}"):
        write("e" + "\u0301" * most)
    for blank in ("", " \t\n\u00a0\u3000"):
        with refused("blank"):
            write(blank)
    with refused("Unicode"):
        write("\ud83d")


def test_huge_pools_are_counted_and_never_listed():
    huge = 10**15
    match = scene(red=land(might=huge), blue=land(might=huge, territory=huge))
    draft = {"do": "declare", "edicts.0": True, "edicts.0.target": "", "edicts.0.outcome": "story"}
    assert match.seen_by("red").ask(draft).options[-1] == huge

    table(match, edict("territory", {"might": huge}, target="blue"))
    resist(match, {"might": huge - 1})
    roll(match, dice=8)

    assert (last(match, "margin"), of(match, "blue", "territory")) == (1, huge - 1)
    assert of(match, "red", "used") == {"might": huge - 2}
