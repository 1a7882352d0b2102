"""Playtests of a scenario, whose bots keep their seats."""

import json

import pytest
from msgspec.structs import replace

from crownlands.cli.lab.playtest_options import PlaytestOptions
from crownlands.core.errors import InvalidRecord
from crownlands.core.records.record import read_record
from crownlands.lab.difficulty import difficulty_job, verdict_of
from crownlands.lab.run.passing import PASSING
from crownlands.lab.run.playing import play

DUEL = {
    "format": 1,
    "game": "colonise",
    "seats": ["red", "blue"],
    "scenario": {"title": "A duel", "bots": {"red": "easy"}, "seed": "fixed"},
    "rules": {"game": {"round_limit": 3}},
    "map": {"borders": [["a", "b"], ["b", "c"]]},
    "position": {"provinces": {"a": {"owner": "red"}, "c": {"owner": "blue"}}},
}


@pytest.mark.parametrize(
    ("bots", "seated"),
    [
        ("", [["easy", "normal"]] * 2),
        ("random", [["easy", "random"]] * 2),
        ("normal,random", [["normal", "random"], ["random", "normal"]]),
    ],
)
def test_bots_play_the_peoples_seats_unless_they_are_more(tmp_path, bots, seated):
    (file := tmp_path / "duel.json").write_text(json.dumps(DUEL))
    options = PlaytestOptions("colonise", None, None, bots, None, [], 0, None, None, str(file))
    [variant] = options.variants()
    assert [play(variant.plan, number).bots for number in range(2)] == seated


def test_the_players_seat_passes_under_the_scenarios_own_dice():
    plan = difficulty_job(read_record(DUEL)).plan_for(PASSING)
    games = [play(replace(plan, seed=seed), seed).record["moves"] for seed in range(2)]
    assert {move["do"] for move in games[0] if move["by"] == "blue"} == {"end"}
    first, second = ([move["faces"] for move in game if move["by"] == "dice"] for game in games)
    assert first == second != []


def test_a_scenario_with_no_person_has_no_difficulty():
    told = {"title": "Bots", "bots": {"red": "easy", "blue": "easy"}}
    with pytest.raises(InvalidRecord, match="Leave one to a person"):
        difficulty_job(read_record(DUEL | {"scenario": told}))


@pytest.mark.parametrize(
    ("wins", "verdict"),
    [
        ((6, 0, 0, 0), "It wins itself"),
        ((1, 6, 9, 9), "Easy"),
        ((0, 5, 6, 9), "Moderate"),
        ((0, 8, 0, 9), "Challenging"),
        ((0, 0, 3, 9), "Challenging"),
        ((0, 0, 2, 3), "Hard"),
        ((0, 0, 1, 0), "Very hard"),
        ((1, 0, 0, 0), "Very hard"),
        ((0, 0, 0, 0), "Perhaps impossible"),
    ],
)
def test_the_verdict_is_that_of_the_weakest_level_that_wins(wins, verdict):
    assert verdict_of({n: {"wins": won, "games": 10} for n, won in enumerate(wins)})[0] == verdict
