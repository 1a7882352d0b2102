"""`--scenario`, for `crownlands play` and `crownlands playtest`."""

import json

import pytest

import crownlands
from crownlands.cli.lab.playtest_options import PlaytestOptions
from crownlands.cli.scenario_table import scenario_table
from crownlands.core.records.record import read_record
from crownlands.terminal.starting import PlayOptions
from tests.servers import crownlands as run

NAMES = ("Verrow", "Ombria", "Fenland")
SETTING = {
    "format": 1,
    "game": "nanoregent",
    "seats": ["a", "b", "c"],
    "scenario": {
        "title": "Winter \x1b[2J",
        "briefing": "The passes are shut.",
        "annotations": {"ruler:c": "Queen Isolde"},
    },
    "position": {"countries": {s: {"name": n} for s, n in zip("abc", NAMES, strict=True)}},
}


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "winter.json").write_text(json.dumps(SETTING))
    return path


def test_a_setting_is_played_by_fewer_players_than_it_has_countries(file, tmp_path):
    options = ("--scenario", file, "--seats", "Ann", "--players", "2")
    played = run("play", *map(str, options), "--db", f"sqlite:///{tmp_path}/db", input="")
    shown = " ".join(played.stdout.split())
    assert (played.returncode, played.stderr) == (0, "")
    assert "The passes are shut." in shown
    assert (
        "Ann plays Verrow and Halcyon plays Ombria. Left out, for want of players: Fenland."
        in shown
    )
    assert "\x1b" not in shown


@pytest.mark.parametrize(("players", "seats"), [(None, "abc"), (2, "ab"), (4, [*"abc", "red"])])
def test_a_playtest_seats_any_number(file, players, seats):
    [variant] = PlaytestOptions(
        "nanoregent", players, None, "", None, [], 0, None, None, file
    ).variants()
    state = variant.plan.begin().state()
    assert variant.plan.seats == tuple(seats)
    assert [each["name"] for each in state["countries"].values()] == list(NAMES[: len(seats)])


@pytest.mark.parametrize("game", ["colonise", "regency"])
def test_a_scenario_of_any_game_begins_after_its_moves(game):
    match = crownlands.new_match(game, seed=1)
    match.play(crownlands.bot(game, "random", 1).choose(match.seen_by(match.awaiting[0])))
    record = read_record(match.record() | {"scenario": {"title": "Begun"}})

    made = scenario_table(record, None, PlayOptions(seats="blue")).record
    assert crownlands.load(made).state() == match.state()
    assert (made["scenario"]["title"], made["table"]["bots"]) == ("Begun", {"red": "normal"})
    with pytest.raises(crownlands.InvalidRecord, match="needs its 2 players"):
        scenario_table(record, None, PlayOptions(players=3))
