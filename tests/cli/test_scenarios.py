"""`--scenario`, for `crownlands play` and `crownlands playtest`."""

import json
from contextlib import closing

import pytest

import crownlands
from crownlands import catalog
from crownlands.catalog import scenarios
from crownlands.cli.lab.playtest_options import PlaytestOptions
from crownlands.cli.scenario_table import scenario_table
from crownlands.cli.scenarios import read_scenario
from crownlands.core.records.record import read_record
from crownlands.storage.store import Store
from crownlands.tables import progress
from crownlands.tables.access.grants import TERMINAL
from crownlands.terminal.starting import PlayOptions, order_for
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
        "nanoregent", players, None, "", None, [], 0, None, None, str(file)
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


def test_every_scenario_that_is_listed_is_a_record_that_loads():
    listed = json.loads(run("scenarios", "--json").stdout)
    assert len({each["name"] for each in listed}) == len(listed) == len(scenarios.shipped())
    for each in listed:
        assert set(each) == {"name", "record"}
        match = crownlands.load(each["record"])
        assert not match.over
        assert match.record()["scenario"]["briefing"]


def test_a_lesson_is_played_by_name_to_its_ending_and_counts_as_progress(tmp_path):
    db = f"sqlite:///{tmp_path}/db"
    played = run("play", "--scenario", "First-Harvest", "--db", db, input="end\ny\n" * 12)
    shown = " ".join(played.stdout.split())
    assert (played.returncode, played.stderr) == (0, "")
    assert "Goals: Have" in shown
    assert "Step 1 of" in shown
    assert "Lost in round" in shown
    assert scenarios.record("first-harvest")["scenario"]["lost"].split(".")[0] in shown
    with closing(Store(db)) as store:
        assert list(progress.played(store, TERMINAL)) == ["first-harvest"]


def test_a_wrong_try_at_a_puzzle_is_told_what_beats_it(tmp_path):
    db = f"sqlite:///{tmp_path}/db"
    played = run("play", "--scenario", "sally-forth", "--db", db, input="end\ny\n" * 2)
    assert "That fails to: Halcyon moves an Archer from Mossmouth" in played.stdout
    assert "You win by" not in played.stdout


def test_a_name_that_is_nearly_a_scenarios_is_corrected():
    refused = run("playtest", "nanoregent", "--scenario", "salt-rod")
    assert refused.returncode != 0
    assert "Did you mean 'salt-road'?" in refused.stderr


@pytest.mark.parametrize(
    ("asked", "bots", "names"),
    [
        (PlayOptions(changes=["end.months=3"]), ["easy", "", "hard"], {}),
        (PlayOptions("Ann,Bo"), ["", "", "hard"], {"b": "Ann", "a": "Bo"}),
        (PlayOptions("c"), ["easy", "normal", ""], {}),
        (PlayOptions("Ann", "random"), ["random", "", "random"], {"b": "Ann"}),
    ],
)
def test_people_take_the_seats_with_no_bot_first_and_its_bots_keep_the_rest(asked, bots, names):
    scenario = SETTING["scenario"] | {"bots": {"a": "easy", "c": "hard"}}
    table = scenario_table(read_record(SETTING | {"scenario": scenario}), None, asked)
    assert table.bots == dict(zip("abc", bots, strict=True))
    assert table.record["table"].get("names", {}) == names


def test_what_a_preset_added_can_be_removed():
    changes = ["buildings.wonder=false", "victory.wonder=false"]
    order = order_for(catalog.game("colonise"), PlayOptions(rules="frontiers", changes=changes))
    rules = crownlands.new_match("colonise", rules=order.rules).engine.rules
    assert "wonder" not in rules["buildings"]
    assert "dominion" in rules["victory"]


def test_a_misspelt_bot_is_refused_and_not_played_by_normal(tmp_path):
    file = tmp_path / "winter.json"
    file.write_text(json.dumps(SETTING | {"scenario": {"title": "Winter", "bots": {"b": "hrad"}}}))
    with pytest.raises(crownlands.InvalidRecord, match="there is no bot 'hrad'"):
        read_scenario(str(file))
