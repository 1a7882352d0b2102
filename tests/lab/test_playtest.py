import json
import re
from base64 import b64decode

import msgspec
import pytest
from msgspec.structs import replace

import crownlands
from crownlands import catalog
from crownlands.core.metrics import Metrics
from crownlands.core.records.record import read_record
from crownlands.lab.analysis.notable_games import MAX_UNFINISHED
from crownlands.lab.playtest import CANCELLED, PlaytestJob, Variant, run_playtest
from crownlands.lab.report.games_csv import inert
from crownlands.lab.run import playing
from crownlands.lab.run.executor import GameExecutor, local_executor
from crownlands.lab.run.plan import plan_for
from crownlands.lab.run.playing import play
from crownlands.lab.run.resuming import plans_from
from tests.lab.quick import UNRULY, quick, rows, run_plans


def headlines(figures):
    return [finding["headline"] for finding in figures["findings"]]


def test_the_figures_the_csv_and_the_records_agree(tmp_path):
    figures = run_plans(tmp_path, quick(3, [f"{UNRULY}:Unseeded", "random"]), games=12)

    assert json.loads((tmp_path / "figures.json").read_text()) == figures
    games = rows(tmp_path / "games.csv")
    assert [int(game["game"]) for game in games] == list(range(1, 13))
    assert [game["seat_1_bot"] for game in games].count("random") == 6
    assert sum(int(game["moves"]) for game in games) == figures["moves"]
    wins = sum(float(game["seat_1_win"]) for game in games) / 12
    assert figures["wins_by_seat"][0]["value"] == round(wins, 4)
    assert figures["lengths"] == {"3": 12}
    assert figures["records"][0]["kind"] == "typical"
    for each in figures["records"]:
        match, game = crownlands.load(tmp_path / "records" / each["file"]), games[each["game"] - 1]
        assert len(match.record()["moves"]) == int(game["moves"])
        assert ("red" in match.winners) == (float(game["seat_1_win"]) > 0)


@pytest.mark.parametrize("name", catalog.game_names())
def test_every_games_metrics_are_complete(name):
    wanted = {*Metrics.__annotations__, *(key for key in vars(Metrics) if key[0] != "_")}
    assert wanted - set(dir(catalog.metrics(catalog.game(name)))) == set()


def test_uses_are_those_in_the_record():
    game = play(plan_for("colonise", rules={"game": {"round_limit": 6}}), 0)
    built = [m for m in game.record["moves"] if m["by"] == "red" and m.get("building") == "farm"]
    assert game.length == 6
    assert game.uses[0]["farm"] == sum(move["do"] == "build" for move in built) > 0


def test_the_edge_of_skill_is_played_apart(tmp_path):
    job = PlaytestJob((Variant("only", quick(1)),), 20)
    seen = []
    job = msgspec.json.decode(msgspec.json.encode(job), type=PlaytestJob)

    figures = run_playtest(
        job, tmp_path, GameExecutor(), progress=lambda *counts: seen.append(counts)
    )

    assert (figures["games"], figures["edge_of_skill"]["games"]) == (20, 2)
    assert seen == [(done, 22) for done in range(23)]
    assert len(rows(tmp_path / "games.csv")) == 20
    assert run_plans(tmp_path, quick(1, ["random", "easy"]), games=2)["edge_of_skill"] is None


def test_crashes_are_counted_apart_and_a_few_are_kept(tmp_path):
    figures = run_plans(tmp_path, quick(1, [f"{UNRULY}:Fragile", "random"]), games=10)

    assert (figures["games"], figures["crashed"], figures["unfinished"]) == (10, 5, 5)
    assert figures["wins_by_bot"]["random"]["games"] == 5
    assert headlines(figures)[0] == "5 of 10 games crashed."
    kept = [each for each in figures["records"] if each["kind"] == "crashed"]
    assert len(kept) == MAX_UNFINISHED
    assert "red" in crownlands.load(tmp_path / "records" / kept[0]["file"]).awaiting
    page = (tmp_path / "report.html").read_text("utf-8")
    assert "&lt;script&gt;crown" in page
    assert "<script" not in page


@pytest.mark.parametrize(
    ("bot", "error"),
    [("Lawless", "IllegalMove"), ("Quitter", "SystemExit"), ("Brooding", "thought for more than")],
)
def test_an_unruly_bot_crashes_only_its_game(bot, error, monkeypatch):
    monkeypatch.setattr(playing, "MOVE_SECONDS", 0.02)
    game = play(quick(1, [f"{UNRULY}:{bot}"]), 0)
    assert game.status == "crashed"
    assert error in game.error


def test_an_endless_game_is_cut_off_and_kept(tmp_path):
    figures = run_plans(tmp_path, plan_for("colonise", bots=[f"{UNRULY}:Idle"]), games=1)

    assert (figures["cut_off"], figures["length"]) == (1, None)
    assert "No game finished." in headlines(figures)
    match = crownlands.load(tmp_path / "records" / figures["records"][0]["file"])
    assert (match.over, match.state()["round"]) == (False, 61)


@pytest.mark.parametrize("after", [0, 1, 5])
def test_cancelling_keeps_the_finished_games(tmp_path, after):
    done = []
    figures = run_plans(
        tmp_path,
        quick(1),
        quick(2),
        games=1000,
        progress=lambda count, total: done.append(count),
        cancelled=lambda: done[-1] >= 2 * after,
    )

    assert (figures["games"], figures["stopped"]) == (2 * after, CANCELLED)
    assert len(rows(tmp_path / "games.csv")) == 2 * after
    assert f"It holds {after} of 1,000 games" in (tmp_path / "report.html").read_text("utf-8")


def test_a_dead_worker_is_named_and_the_finished_games_are_kept(tmp_path):
    with local_executor(1, background=True) as executor:
        figures = run_plans(
            tmp_path, quick(1, [f"{UNRULY}:Fatal", "random"]), games=24, executor=executor
        )

    assert "A worker process died" in figures["stopped"]
    assert 0 < figures["games"] == len(rows(tmp_path / "games.csv")) < 10


def test_the_same_rules_on_the_same_seeds_differ_in_nothing(tmp_path):
    figures = run_plans(tmp_path, quick(1), quick(1), games=8)

    changes = figures["comparison"]["differences"]
    assert {each["difference"]["value"] for each in changes} == {0}
    assert headlines(figures)[0] == "plan 2 and plan 1 are the same game."


def test_a_favoured_seat_is_the_first_finding(tmp_path):
    position = {"countries": {"red": {"income": 9}, "blue": {"income": 9, "territory": 9}}}
    figures = run_plans(tmp_path, replace(quick(1), position=position), games=30)
    assert headlines(figures)[0] == "Seat 2 wins more than an even share."


def test_a_unit_that_nobody_can_afford_is_named(tmp_path):
    dear = {"role": "troop", "attack": 1, "cost": {"gold": 500}}
    rules = {"game": {"round_limit": 2}, "units": {"war_elephant": dear}}
    figures = run_plans(
        tmp_path, plan_for("colonise", bots=["random", "easy"], rules=rules), games=30
    )

    assert figures["uses"]["war_elephant"]["seats"] == {"share": 0, "mean": 0}
    [neglect] = [line for line in headlines(figures) if line.endswith("hardly used.")]
    assert "War Elephant" in neglect
    assert "Farm" not in neglect


def test_a_game_that_nobody_wins_has_a_report(tmp_path):
    plan = plan_for("nanoregent", bots=["random"], rules={"end": {"months": 1, "scored": False}})
    assert "Nobody wins." in headlines(run_plans(tmp_path, plan, games=2))


@pytest.mark.parametrize("name", ["=1+1", "+a", "-a", "@a", " =a", "\ta", "\uff1da"])
def test_names_never_become_formulas(name):
    assert inert(name) == f"'{name}"


def test_the_csv_disarms_seats_and_labels(tmp_path):
    run_playtest(
        PlaytestJob((Variant("@all", quick(1, seats=["=red", "blue"])),), 1),
        tmp_path,
        GameExecutor(),
    )
    [game] = rows(tmp_path / "games.csv")
    assert (game["variant"], game["seat_1_name"], game["seat_2_name"]) == ("'@all", "'=red", "blue")


def test_a_report_holds_its_records_or_links_to_them(tmp_path):
    names = [each["file"] for each in run_plans(tmp_path, quick(), games=4)["records"]]
    page = (tmp_path / "report.html").read_text("utf-8")
    held = re.findall(r'href="data:application/json;base64,([^"]+)" download="([^"]+)"', page)
    assert [name for _, name in held] == names
    assert b64decode(held[0][0]) == (tmp_path / "records" / names[0]).read_bytes()

    run_plans(tmp_path, quick(), games=4, link=lambda name: f"/watch/{name}")
    page = (tmp_path / "report.html").read_text("utf-8")
    assert re.findall(r'(?:href|src)="([^"]+)"', page) == [f"/watch/{name}" for name in names]


@pytest.fixture(scope="module")
def recorded():
    return play(plan_for("colonise", rules={"game": {"round_limit": 4}}), 0).record


def test_a_playtest_goes_on_from_a_records_moves(recorded):
    [plan] = plans_from(read_record(recorded), 12, [recorded["rules"]], ["random"], 0)
    first, second = (play(plan, number).record["moves"] for number in (0, 1))
    assert first[:12] == second[:12] == recorded["moves"][:12]
    assert first != second


def test_under_other_rules_every_variant_starts_from_the_state(recorded):
    dear = {"buildings": {name: {"cost": {"gold": 99}} for name in recorded["rules"]["buildings"]}}
    plans = plans_from(read_record(recorded), 12, [recorded["rules"], dear], [], 0)
    state = crownlands.load(recorded | {"moves": recorded["moves"][:12], "dice": None}).state()
    assert [(plan.opening, plan.begin().state()) for plan in plans] == [((), state)] * 2


def test_under_other_rules_nanoregent_keeps_its_last_month():
    record = play(quick(4), 0).record
    rules = record["rules"] | {"renew": {"interval": 1}}
    [plan] = plans_from(read_record(record), len(record["moves"]) // 2, [rules], ["random"], 0)
    assert plan.position["month"] > 1
    assert play(plan, 0).length == 4


def test_under_other_rules_a_game_in_setup_replays_its_moves(recorded):
    [plan] = plans_from(read_record(recorded), 1, [{"start": {"gold": 1}}], [], 0)
    assert (plan.position, len(plan.opening)) == (None, 1)
