import json
from collections import Counter

import msgspec
import pytest

from crownlands import InvalidRecord
from crownlands.core.events import Event
from tests.games.colonise.engine.scenes import (
    THREE,
    TWO,
    army,
    do,
    land,
    refused,
    roll,
)
from tests.games.regency.engine.scenes import (
    SETUP,
    STAT_OF,
    STATS,
    decree,
    fate,
    load,
    new_game,
    play,
    scene,
    seal,
    settle,
    story,
)

GM = {"nanoregent": {"table": {"gm": True}}}
WHOLE_GAME = [
    *({"by": seat, **SETUP} for seat in THREE),
    *({"by": by, "do": "found", "province": at} for by, at in zip(THREE[::-1], "eca", strict=True)),
    {"by": "red", "do": "declare", "edicts": [story() | {"target": "blue"}]},
    {"by": "blue", "do": "declare", "edicts": [decree("windfall")]},
    {"by": "green", "do": "declare", "edicts": []},
    {"by": "red", "do": "reveal"},
    {"by": "blue", "do": "oppose", "points": {"blue:Proud": 2}},
    {"by": "green", "do": "object", "against": "blue", "aspect": "blue:Proud"},
    {"by": "red", "do": "press"},
    {"by": "dice", "do": "roll", "faces": [0] * 8},
    {"by": "blue", "do": "reveal"},
    {"by": "dice", "do": "roll", "faces": [0] * 4},
    {"by": "blue", "do": "narrate", "entry": 1, "text": "They paid."},
    {"by": "dice", "do": "roll", "faces": [2]},
    {"by": "red", "do": "resign"},
    {"by": "dice", "do": "roll", "faces": [6]},
    {"by": "blue", "do": "end"},
    {"by": "dice", "do": "roll", "faces": [6]},
    {"by": "green", "do": "end"},
    {"by": "blue", "do": "declare", "edicts": []},
    {"by": "green", "do": "declare", "edicts": []},
    {"by": "dice", "do": "roll", "faces": [6]},
    {"by": "blue", "do": "end"},
    {"by": "dice", "do": "roll", "faces": [6]},
    {"by": "green", "do": "resign"},
    {"by": "blue", "do": "narrate", "entry": 0, "text": "It was long ago."},
]


def moments():
    """The match before each move of the whole game, the move, and the events so far."""
    match, events = new_game(THREE), []
    for move in WHOLE_GAME:
        yield match, move, events
        events = events + match.advance(match.engine.read(move))


def test_r6_1_a_roll_takes_the_dice_of_its_phase():
    match = scene()
    seal(match, red=[story()])
    play(match, "red", "reveal")
    with refused("4 faces"):
        roll(match)

    fate(match)

    with refused("one number from 1 to 6"):
        fate(match, 1)


def test_r6_1_each_games_moves_are_refused_in_the_others_phases():
    match = scene(rules=GM)
    with refused("court is sitting"):
        play(match, "red", "buy", resource="wood")
    play(match, "gm", "adjust", country="red", pool="might", amount=1)
    seal(match)
    roll(match)

    with refused("not sitting"):
        play(match, "gm", "adjust", country="red", pool="might", amount=1)
    with refused("not sitting"):
        play(match, "red", "declare", edicts=[])


def test_r6_1_narrating_is_legal_in_every_phase_and_changes_only_the_story():
    phases = set()
    for match, _, _ in moments():
        if (before := match.state())["chronicle"]:
            play(twin := match.copy(), "blue", "narrate", entry=0, text="Again.")
            before["chronicle"][0]["story"] = "Again."
            assert twin.state() == before
            phases.add(before["phase"])

    assert phases == {"declare", "resolve", "roll", "act", "over"}


def test_r6_2_the_state_has_the_keys_of_both_games_by_phase():
    always = {"awaiting", "over", "winners", "phase", "month", "chronicle"}
    always |= {"countries", "realms", "provinces"}
    extras = {}
    for match, _, _ in moments():
        state = match.state()
        assert state.keys() >= always
        extras.setdefault(state["phase"], set()).update(state.keys() - always)
        if state["phase"] in ("setup", "found"):
            assert state["month"] == 1
            assert not any("defeated" in realm for realm in state["realms"].values())

    assert extras == {
        "setup": set(),
        "found": {"turn"},
        "declare": {"edicts"},
        "resolve": {"edicts", "unrevealed", "current"},
        "roll": {"turn"},
        "act": {"turn", "roll"},
        "over": set(),
    }


def test_a_snapshot_from_any_moment_plays_on_to_the_same_end():
    *_, (end, _, _) = moments()
    for played, (match, _, events) in enumerate(moments()):
        stored = msgspec.json.decode(msgspec.json.encode(events), type=list[Event])
        snapshot = json.loads(json.dumps(match.engine.snapshot()))
        engine = match.setup.game.restore(match.setup, snapshot, stored)
        assert engine.state() == match.state()

        for move in map(engine.read, WHOLE_GAME[played:]):
            engine.check(move)
            engine.apply(move)

        assert engine.state() == end.state()


def test_no_two_rolls_are_the_same_question():
    asked = [match.engine.question("dice") for match, move, _ in moments() if move["by"] == "dice"]

    assert len(set(asked)) == len(asked) == 7


def test_r6_3_only_other_seats_unrevealed_edicts_are_hidden():
    match = scene(seats=THREE, rules=GM)
    secret = decree("improve", province="a", building="barracks")
    seal(match, red=[story(), secret])
    play(match, "red", "reveal")
    public = {key: value for key, value in match.state().items() if key != "edicts"}

    assert match.view("red") == match.view("gm") == public | {"edicts": {"red": [secret]}}
    assert match.view("blue") == match.view("green") == match.view("spectator") == public
    assert "barracks" not in json.dumps(public)


def borderland(**stats):
    return scene(
        courts={"red": {"stats": stats}} if stats else None,
        a=land("red", farm=1),
        b=land("red"),
        c=land("blue", army("blue", warrior=4)),
        f=land("blue"),
        d=land("blue", army("red", warrior=4), castle=1),
    )


def test_what_is_imagined_does_not_depend_on_what_was_sealed():
    dreams = []
    for hand in ([], [story()], [decree("levy", province="b"), decree("windfall")]):
        play(match := borderland(), "red", "declare", edicts=hand)
        dreams.append([match.seen_by("blue").imagine(seed).state() for seed in range(5)])

    assert dreams[0] == dreams[1] == dreams[2]


def test_imagined_hands_are_legal_and_hold_decrees_that_would_not_lapse():
    play(match := borderland(), "red", "declare", edicts=[])
    outcomes = Counter()
    for seed in range(60):
        hand = match.seen_by("blue").imagine(seed).state().get("edicts", {}).get("red", [])
        borderland().check({"by": "red", "do": "declare", "edicts": hand})
        outcomes.update(edict["outcome"] for edict in hand)
        for edict in hand:
            seal(alone := borderland(), red=[edict])
            assert settle(alone) == "success"

    assert outcomes.keys() > STAT_OF.keys() - {"annex"}
    assert "annex" not in outcomes


def test_a_decree_is_not_imagined_twice_in_a_month_or_beyond_a_rivals_means():
    match = borderland(commerce=9, might=2)
    seal(match, red=[decree("windfall"), story()])
    play(match, "red", "reveal")

    hands = [match.seen_by("blue").imagine(seed).state()["edicts"]["red"] for seed in range(30)]

    assert {edict["outcome"] for (edict,) in hands} & STAT_OF.keys() == {"bribe"}


OWNED = {"a": land("red"), "e": land("blue")}


def test_r6_4_a_position_opens_in_the_court_of_month_1_with_bare_countries():
    state = load({"provinces": OWNED, "turn": "blue", "roll": 3, "chronicle": [1]}).state()

    assert (state["month"], state["phase"], state["awaiting"]) == (1, "declare", TWO)
    assert state["countries"]["red"] == {
        "name": "red",
        "stats": dict.fromkeys(STATS, 0),
        "aspects": {},
    }
    assert (state["chronicle"], state.get("turn")) == ([], None)


def test_r6_4_a_position_in_the_round_has_had_its_court():
    match = load({"provinces": OWNED, "month": 7, "phase": "act", "turn": "blue", "roll": 3})
    assert (match.awaiting, match.state()["roll"]) == (["blue"], 3)

    do(match, "end")

    assert (match.state()["month"], match.state()["phase"]) == (8, "declare")


def test_r6_4_holdings_and_the_countries_of_the_landless_are_dropped():
    countries = {"red": {"territory": 1, "cities": [1, 2], "score": 9}, "green": {"name": "Gone"}}

    state = load({"provinces": OWNED, "countries": countries}, THREE).state()

    assert state["countries"].keys() == set(TWO)
    assert state["countries"]["red"].keys() == {"name", "stats", "aspects"}
    assert state["realms"]["green"]["defeated"]


def test_r6_4_a_state_between_courts_is_a_position():
    for match, _, _ in moments():
        state = match.state()
        if state["phase"] in ("roll", "act"):
            again = load(state, THREE).state()
            assert all(again[key] == state[key] for key in ("month", "turn", "realms", "provinces"))


@pytest.mark.parametrize(
    ("position", "reason"),
    [
        ({"provinces": {"a": land("red")}}, "two seats"),
        ({"provinces": OWNED, "phase": "resolve"}, "phase"),
        ({"provinces": OWNED, "month": 0}, "month"),
        ({"provinces": OWNED, "countries": {"red": {"stats": {"luck": 1}}}}, "luck"),
    ],
)
def test_r6_4_a_bad_position_is_refused_by_name(position, reason):
    with pytest.raises(InvalidRecord, match=reason):
        load(position)
