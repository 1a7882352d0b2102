"""Bots measured against each other, and bots whose weights are changed by name."""

import subprocess

import pytest

from crownlands import catalog
from crownlands.catalog.named_bots import new_bot
from crownlands.catalog.weights import weights_of
from crownlands.core.errors import InvalidRecord
from crownlands.lab.ladder import Pairing, play_ladder, standard_pairings
from crownlands.lab.run.executor import GameExecutor
from crownlands.lab.run.plan import plan_for
from tests.lab.quick import UNRULY, quick, script


def test_a_bot_is_followed_from_seat_to_seat():
    pairings = [Pairing("normal", "random"), Pairing("random", "normal")]
    strong, weak = play_ladder(plan_for("colonise"), pairings, 2, GameExecutor())
    assert (strong.wins, strong.games, weak.wins) == (2, 2, 0)
    assert strong.share.low < strong.share.value == 1


def test_a_game_that_crashes_is_counted_apart():
    [score] = play_ladder(quick(), [Pairing(f"{UNRULY}:Fragile", "random")], 4, GameExecutor())
    assert (score.games, score.crashed) == (2, 2)
    assert "KeyError" in score.first_error


def test_an_unknown_bot_is_refused_before_any_game_is_played():
    pairings = [Pairing("easy", "random"), Pairing("easy", "nromal")]
    with pytest.raises(InvalidRecord, match=r"no bot .nromal"):
        next(play_ladder(quick(), pairings, 1, GameExecutor()))


@pytest.mark.parametrize("name", catalog.game_names())
def test_the_standard_ladder_has_every_bot(name):
    game = catalog.game(name)
    pairings = standard_pairings(game)
    assert pairings[:3] == [("easy", "random"), ("normal", "easy"), ("hard", "normal")]
    every = {*catalog.bots(game), *game.strategies} - {*game.scenario_bots}
    assert {bot for pair in pairings for bot in pair} == every


def test_a_name_changes_the_weights_of_that_bot_alone():
    game = catalog.game("regency")
    changed = weights_of(new_bot(game, "normal@hoard=9@field.horizon=3", 0))
    usual = weights_of(new_bot(game, "normal", 0))
    differing = {name: each.value for name, each in changed.items() if each != usual[name]}
    assert differing == {"hoard": 9, "field.horizon": 3}


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("normal@horizn=3", "no weight .horizn.*horizon"),
        ("normal@horizon", "as in normal@NAME=0.5"),
        ("normal@horizon=nan", "as in normal@NAME=0.5"),
        ("random@horizon=3", "no weight .horizon"),
        ("mixed@horizon=3", "Name a style"),
    ],
)
def test_a_bad_weight_is_refused_with_its_cause(name, cause):
    with pytest.raises(InvalidRecord, match=cause):
        plan_for("colonise", bots=[name])


def test_the_script_prints_a_row_for_each_pairing():
    bots = ["--bots", "normal", "--against", "random", "normal@horizon=0.01"]
    columns, *rows = script("benchmarks/bots/ladder.py", "colonise", *bots, "--games", 2)
    assert columns[-1] == "CPU ms a round"
    assert [row[1:4] for row in rows] == [
        ["`random`", "2", "100 (34 to 100)"],
        ["`normal@horizon=0.01`", "2", "100 (34 to 100)"],
    ]


def test_the_script_refuses_bad_input_in_one_line():
    with pytest.raises(subprocess.CalledProcessError) as ended:
        script("benchmarks/bots/ladder.py", "colonise", "--rules", "balancd")
    [line] = ended.value.stderr.splitlines()
    assert "balanced" in line
