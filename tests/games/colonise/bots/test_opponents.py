"""The levels, styles and strategies, and what they make of house rules."""

from collections import Counter
from dataclasses import replace

import pytest

import crownlands
from crownlands.games.colonise import GAME
from crownlands.games.colonise.bots import HardBot, NormalBot
from tests.games.colonise.bots.test_bots import (
    BUILDINGS,
    CASTLE,
    NOTHING,
    UNITS,
    army,
    land,
    normal,
    play,
    position,
    take_turn,
    units_in,
)

NAMES = ["easy", "hard/1000", *GAME.styles, *GAME.strategies]


def bot(name, seed=0):
    return crownlands.bot("colonise", name, seed=seed)


def wins(name, rival, games, rules=None):
    return sum(
        play(
            [bot(name, seed), bot(rival, seed)][:: -1 if seed % 2 else 1], seed, rules=rules
        ).winners
        == ["blue" if seed % 2 else "red"]
        for seed in range(games)
    )


def bought(name="normal", rules=None, games=3, rounds=20):
    """What two such bots build and summon against each other."""
    count = Counter()
    for seed in range(games):
        match = play([bot(name, seed), bot(name, seed + 1)], seed, rounds, "narrow-sea", rules)
        for move in match.record()["moves"]:
            if move["do"] in ("build", "summon"):
                count[move.get("building") or move["unit"]] += move.get("count", 1)
    return count


@pytest.mark.parametrize(
    ("name", "rival", "games", "least"),
    [("easy", "random", 4, 3), ("normal", "easy", 10, 8), ("hard/400", "normal", 6, 4)],
)
@pytest.mark.slow
def test_each_level_beats_the_one_below(name, rival, games, least):
    assert wins(name, rival, games) >= least


@pytest.mark.parametrize(
    ("name", "rival", "games", "least"),
    [("easy", "random", 3, 3), ("normal", "easy", 10, 6), ("hard/400", "normal", 3, 2)],
)
@pytest.mark.slow
def test_each_level_beats_the_one_below_under_frontiers(name, rival, games, least):
    assert wins(name, rival, games, "frontiers") >= least


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(
    "rules",
    [
        {"game": {"round_limit": 5}, "battle": {"compare": "attack"}},
        {"game": {"round_limit": 4}, "units": dict.fromkeys(UNITS, False)},
        {"game": {"round_limit": 4}, "buildings": dict.fromkeys(BUILDINGS[1:], False)},
        {"game": {"round_limit": 4}, "units": {name: {"cost": NOTHING} for name in UNITS}},
    ],
    ids=["attack", "no units", "only castles", "free units"],
)
def test_every_bot_plays_three_seats_under_house_rules(name, rules):
    assert play([bot(name, seed) for seed in range(3)], rules=rules).over


def test_the_styles_differ_as_they_say():
    usual = bought(rounds=14)

    assert bought("builder", rounds=14)["settler"] > usual["settler"]
    assert bought("turtle", rounds=14)["walls"] > usual["walls"] + 3


def test_a_rusher_founds_as_near_as_it_may_and_an_easy_bot_keeps_away():
    road = {"borders": [[f"{n:02}", f"{n + 1:02}"] for n in range(8)]}
    match = crownlands.new_match("colonise", map=road)
    match.play({"by": "blue", "do": "found", "province": "00"})

    for seed in range(5):
        assert bot("rusher", seed).choose(match.seen_by("red"))["province"] == "02"
        assert bot("easy", seed).choose(match.seen_by("red"))["province"] > "02"


@pytest.mark.parametrize(
    ("table", "kind", "good", "bad"),
    [
        ("units", "lord", {"attack": 12}, {"cost": {"gold": 9}}),
        ("units", "marshal", {"defence": 6}, {"defence": 0}),
        ("buildings", "walls", {"defence": 50}, {"defence": 1, "cost": {"gold": 5}}),
        ("buildings", "barracks", {"turns": 1}, {"drill": False}),
        ("buildings", "library", {"upgrades": 2}, {"cost": {"gold": 30}}),
        ("buildings", "market", {"produces": {"gold": 2}}, {"cost": {"gold": 40}}),
    ],
)
def test_it_buys_a_kind_when_the_rules_make_it_pay_and_only_then(table, kind, good, bad):
    assert bought(rules={table: {kind: good}}, games=2)[kind] >= 2
    assert bought(rules={table: {kind: bad}}, games=2)[kind] == 0


def test_a_lord_lets_one_archer_besiege_a_castle_while_the_rest_go_on():
    star = {"borders": [["hub", name] for name in "ab"]}
    forts = {name: land("blue", CASTLE) for name in "ab"}
    match = position({"hub": land("red", archer=3, lord=1), **forts}, map=star)

    take_turn(match, normal())

    parties = sorted((units_in(match, name) for name in "ab"), key=len)
    assert parties == [{"archer": 2}, {"archer": 1, "lord": 1}]


def test_two_armies_meet_where_neither_would_be_safe_alone():
    fork = {"borders": [["a", "c"], ["b", "c"], ["c", "d"]]}
    provinces = {
        "a": army("red", warrior=3),
        "b": army("red", warrior=3),
        "c": land("red", CASTLE),
        "d": land("blue", warrior=5),
    }
    match = position(provinces, map=fork)

    take_turn(match, normal())

    assert units_in(match, "c") == {"warrior": 6}


def test_hard_finds_a_win_that_its_rules_of_thumb_would_miss():
    class Idle(NormalBot):
        style = replace(NormalBot.style, inertia=1000, raids=False)

    class Thoughtful(HardBot):
        style, effort = Idle.style, 0.0025

    provinces = {"a": land("red"), "c": army("red", archer=4), "d": land("blue")}
    idle, wise = position(provinces), position(provinces)

    take_turn(idle, Idle(0))
    take_turn(wise, Thoughtful(0))

    assert units_in(idle, "d") == {}
    assert "archer" in units_in(wise, "d")


def test_hards_work_follows_its_effort_and_is_done_once_a_turn():
    match = play([normal(1), normal(2)], rounds=7, map="narrow-sea")
    match.roll()

    def work(name):
        hard, game = bot(name), match.copy()
        game.play(hard.choose(game.seen_by("red")))
        planning = hard.work
        assert take_turn(game, hard)
        assert hard.work == planning
        return planning

    assert 0 < 2 * work("hard/400") < work("hard/80")


def test_hard_plans_again_after_an_undo_and_always_alike():
    match = play([normal(1), normal(2)], rounds=7, map="narrow-sea")
    match.roll()
    hard = bot("hard/400")
    first = hard.choose(match.seen_by("red"))

    moves = take_turn(match.copy(), hard)

    assert moves[0] == first
    assert moves == take_turn(match.copy(), bot("hard/400"))
