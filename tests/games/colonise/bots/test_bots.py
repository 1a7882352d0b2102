import os
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

import crownlands
from crownlands.atlas.islands import NAMES
from tests.games.colonise.strategies import Economy, Pressure, Rush

SEATS = ("red", "blue", "green")
ROAD = {"borders": [list(pair) for pair in zip("abcdef", "bcdefg", strict=True)]}
NOTHING = {"wood": 0, "stone": 0, "gold": 0, "food": 0}
UNITS = ("warrior", "archer", "settler", "lord", "marshal")
BUILDINGS = ("castle", "library", "farm", "mine", "woodcutter", "market", "walls", "barracks")
LONGEST_TURN = 60
CASTLE = {"castle": 1}


def normal(seed=0):
    return crownlands.bot("colonise", "normal", seed=seed)


class Forgetful:
    def choose(self, seen):
        return crownlands.bot("colonise", "normal", seed=seen.view["round"]).choose(seen)


def take_turn(match, bot):
    seat, moves = match.awaiting[0], []
    while not moves or moves[-1]["do"] not in ("end", "found"):
        assert len(moves) < LONGEST_TURN
        moves.append(bot.choose(match.seen_by(seat)))
        match.play(moves[-1])
    return moves


def play(bots, seed=0, rounds=60, map="random:12:1", rules=None):
    match = crownlands.new_match("colonise", SEATS[: len(bots)], seed=seed, map=map, rules=rules)
    return play_on(match, bots, rounds)


def play_on(match, bots, rounds):
    while not match.over and match.state()["round"] <= rounds:
        if match.awaiting == ["dice"]:
            match.roll()
        else:
            take_turn(match, bots[SEATS.index(match.awaiting[0])])
    return match


def position(provinces, stock=None, map=ROAD, rules=None):
    """Red is to act, and nobody has any resources but Red's `stock`."""
    realms = {"red": NOTHING | (stock or {}), "blue": NOTHING}
    return crownlands.load(
        {
            "format": 1,
            "game": "colonise",
            "seats": ["red", "blue"],
            "map": map,
            "rules": rules or {},
            "position": {"provinces": provinces, "realms": realms},
        }
    )


def land(owner, buildings=None, **units):
    return {"owner": owner, "buildings": buildings or {}} | (army(owner, **units) if units else {})


def army(owner, **units):
    return {"army": {"owner": owner, "units": units}}


def units_in(match, province):
    return match.state()["provinces"].get(province, {}).get("army", {}).get("units", {})


def used(match, field):
    return {move[field] for move in match.record()["moves"] if field in move}


@pytest.mark.parametrize("players", [2, 3])
def test_mirror_games_end_in_conquest(players):
    games = [
        play([normal(seed + i) for i in range(players)], seed, map=island)
        for seed in range(4)
        for island in NAMES
    ]

    assert sum(not match.over for match in games) < players


@pytest.mark.parametrize(
    "rival",
    [lambda seed: crownlands.bot("colonise", "random", seed=seed), Rush, Pressure, Economy],
    ids=["random", "rush", "pressure", "economy"],
)
def test_it_beats_a_simple_strategy_from_either_seat(rival):
    wins = 0
    for seed in range(5):
        wins += play([normal(seed), rival(seed)], seed).winners == ["red"]
        wins += play([rival(seed), normal(seed)], seed).winners == ["blue"]

    assert wins >= 9


def test_it_founds_in_the_heart_of_a_map_and_not_on_its_tail():
    spokes = [["hub", name] for name in "abcde"]
    match = crownlands.new_match("colonise", map={"borders": [*spokes, ["e", "f"], ["f", "g"]]})

    assert normal().choose(match.seen_by("blue"))["province"] == "hub"


@pytest.mark.parametrize("island", NAMES)
def test_it_varies_where_it_founds(island):
    seen = crownlands.new_match("colonise", map=island).seen_by("blue")

    sites = Counter(normal(seed).choose(seen)["province"] for seed in range(100))

    assert len(sites) >= 5
    assert max(sites.values()) <= 30


def test_it_expands_and_builds_in_peace():
    road = {"borders": [[f"{n:02}", f"{n + 1:02}"] for n in range(20)]}
    match = crownlands.new_match("colonise", map=road, seed=1)
    match.play({"by": "blue", "do": "found", "province": "03"})
    match.play({"by": "red", "do": "found", "province": "17"})

    state = play_on(match, [normal(1), normal(2)], rounds=6).state()

    for seat in ("red", "blue"):
        realm = [at for at in state["provinces"].values() if at.get("owner") == seat]
        assert len(realm) >= 3
        assert sum(len(at.get("buildings", {})) for at in realm) >= 5


def test_it_buys_what_it_needs_to_garrison_its_last_castle():
    match = position(
        {"a": land("red", CASTLE), "b": army("blue", archer=3), "g": land("blue")}, {"gold": 30}
    )

    take_turn(match, normal())
    match.play({"by": "dice", "do": "roll", "faces": [6]})
    match.play({"by": "blue", "do": "move", "from": "b", "to": "a"})

    assert match.state()["provinces"]["a"]["army"]["owner"] == "red"


def test_it_lifts_a_siege_with_a_stronger_army():
    match = position(
        {
            "a": land("red", CASTLE) | army("blue", archer=2),
            "b": land("red", warrior=3),
            "c": land("blue"),
        }
    )

    take_turn(match, normal())

    assert "siege" not in match.state()["provinces"]["a"]


def test_it_retreats_from_a_stronger_army():
    match = position({"a": land("red"), "c": army("red", warrior=2), "d": land("blue", warrior=5)})

    take_turn(match, normal())

    assert units_in(match, "b") == {"warrior": 2}


def test_it_counts_the_troops_that_a_rival_can_drill():
    fort = land("blue", {"castle": 1, "barracks": 1})
    provinces = {"a": land("red"), "c": army("red", warrior=1), "d": fort}
    match = position(provinces, rules={"tax": {"gold": 9, "food": 9}})

    take_turn(match, normal())

    assert units_in(match, "b") == {"warrior": 1}


def test_it_is_not_cowed_by_a_hoard_that_is_never_spent():
    fort = land("blue", {"castle": 1, "barracks": 1})
    match = position({"a": land("red", CASTLE), "b": fort}, dict.fromkeys(NOTHING, 30))
    match.engine.field.stocks["blue"] = dict.fromkeys(NOTHING, 1000)

    take_turn(match, normal())

    assert units_in(match, "a")["archer"] >= 3


@pytest.mark.parametrize(("compare", "attacks"), [("troops", False), ("attack", True)])
def test_it_judges_a_battle_by_the_rule_in_force(compare, attacks):
    provinces = {"b": land("red", archer=3), "c": land("blue", warrior=4)}
    match = position(provinces, rules={"battle": {"compare": compare}})

    moves = take_turn(match, normal())

    assert any(move.get("to") == "c" for move in moves) == attacks


def test_it_lays_parallel_sieges_that_would_survive_a_plague():
    star = {"borders": [["hub", name] for name in "abc"]}
    forts = {name: land("blue", CASTLE) for name in "abc"}
    match = position({"hub": land("red", warrior=9), **forts}, map=star)

    take_turn(match, normal())

    assert [units_in(match, name) for name in "abc"] == [{"warrior": 3}] * 3


def test_it_leaves_a_fortress_alone_until_it_can_pass_the_test():
    match = position({"a": land("red", warrior=2), "b": land("blue", CASTLE)})

    assert take_turn(match, normal()) == [{"by": "red", "do": "end"}]


def test_it_gives_like_orders_together():
    provinces = {"a": land("red", CASTLE), "c": land("blue", CASTLE, warrior=4)}

    moves = take_turn(position(provinces, {"gold": 200}), normal())

    orders = [move.get("unit") or move["resource"] for move in moves if "count" in move]
    assert max(move.get("count", 0) for move in moves) >= 4
    assert len(orders) == len(set(orders))


def test_it_uses_a_good_new_unit_and_the_building_that_pays_for_it():
    rules = {
        "start": {"iron": 0},
        "buildings": {"forge": {"cost": {"stone": 1}, "turns": 1, "produces": {"iron": 1}}},
        "units": {"knight": {"role": "troop", "attack": 4, "cost": {"gold": 1, "iron": 1}}},
    }

    match = play([normal(1), normal(2)], rounds=12, rules=rules)

    assert "forge" in used(match, "building")
    assert "knight" in used(match, "unit")


def test_it_passes_over_a_bad_new_building():
    folly = {"cost": {"stone": 1}, "turns": 1}

    match = play([normal(1), normal(2)], rules={"buildings": {"folly": folly}})

    assert "folly" not in used(match, "building")


def test_it_conquers_when_every_kind_has_another_name():
    defaults = crownlands.new_match("colonise").seen_by("red").rules
    rules = {
        "setup": {"building": "new castle"},
        "buildings": dict.fromkeys(BUILDINGS, False),
        "units": dict.fromkeys(UNITS, False),
    }
    for table in ("buildings", "units"):
        for name, kind in defaults[table].items():
            requires = {"requires": "new castle"} if kind.get("requires") else {}
            rules[table][f"new {name}"] = kind | requires

    assert play([normal(1), normal(2)], rules=rules).over


@pytest.mark.parametrize(
    "rules",
    [
        "literal",
        {"battle": {"compare": "attack"}},
        {"game": {"round_limit": 5}},
        {"units": {"settler": False, "archer": False}},
        {"start": dict.fromkeys(NOTHING, 10**12)},
    ],
    ids=["literal", "attack", "round limit", "fewer units", "vast stocks"],
)
def test_it_finishes_a_game_under_house_rules(rules):
    assert play([normal(1), normal(2)], rules=rules).over


@pytest.mark.parametrize(
    "rules",
    [
        {"units": {name: {"cost": NOTHING, "limit": 0} for name in UNITS}},
        {"buildings": {name: {"cost": NOTHING, "max_level": 10**12} for name in BUILDINGS}},
        {"prices": {name: {"gold": 0} for name in NOTHING}},
        {"prices": {"gold": {"wood": 1}, "wood": {"gold": 1}}},
        {"units": dict.fromkeys(UNITS, False)},
        {"buildings": dict.fromkeys(BUILDINGS[1:], False)},
    ],
    ids=["free units", "free buildings", "free goods", "trade loop", "no units", "only castles"],
)
def test_its_turns_end_under_degenerate_rules(rules):
    match = play([normal(), Forgetful()], rounds=15, rules=rules)

    assert match.over or match.state()["round"] == 16


def test_it_commands_a_vast_army():
    match = position({"a": land("red", archer=10**12), "b": land("blue", warrior=10**11)})

    take_turn(match, normal())

    assert units_in(match, "b").keys() == {"archer"}


def test_a_new_bot_for_every_move_still_conquers():
    assert all(play([Forgetful(), Forgetful()], seed).over for seed in range(3))


def test_one_bot_can_play_every_seat():
    shared = play([normal(5)] * 3, rounds=10)

    assert shared.state() == play([normal(5), normal(5), normal(5)], rounds=10).state()


def test_it_drops_its_plan_when_handed_another_position():
    provinces = {"a": land("red", CASTLE), "g": land("blue")}
    bot = normal()
    assert bot.choose(position(provinces, dict.fromkeys(NOTHING, 20)).seen_by("red"))["do"] != "end"

    assert bot.choose(position(provinces).seen_by("red"))["do"] == "end"


def test_it_refuses_to_move_out_of_turn():
    match = position({"a": land("red"), "g": land("blue")})

    with pytest.raises(crownlands.IllegalMove, match="no move to make"):
        normal().choose(match.seen_by("blue"))


def test_different_seeds_give_different_games_with_the_same_dice():
    games = {str(play([normal(seed), normal(seed)], rounds=8).state()) for seed in range(4)}

    assert len(games) == 4


def test_a_seed_gives_the_same_game_in_any_process():
    script = (
        "from tests.games.colonise.bots.test_bots import *; "
        "print(play([normal(1)] * 3).record()['moves'])"
    )

    def moves(hash_seed):
        return subprocess.check_output(
            [sys.executable, "-c", script],
            cwd=Path(__file__).parents[4],
            env=os.environ | {"PYTHONHASHSEED": hash_seed},
        )

    assert moves("1") == moves("2")


def test_the_bot_in_the_manual_plays_a_whole_game(capsys):
    page = (Path(__file__).parents[4] / "docs/bot-authors/writing-a-bot.md").read_text(
        encoding="utf-8"
    )

    bot, game, *_ = re.findall(r"```python\n(.*?)```", page, re.DOTALL)

    exec(bot + game, {})

    assert len(bot.splitlines()) <= 20
    assert capsys.readouterr().out == "['blue']\n"
