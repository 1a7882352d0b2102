"""`crownlands tournament`, and every game of a run as JSON Lines."""

import json
import os
from collections import Counter
from pathlib import Path

import pytest

import crownlands
from crownlands.lab.playtest import CANCELLED, Variant
from crownlands.lab.run import playing
from crownlands.lab.run.executor import GameExecutor
from crownlands.lab.tournament import TournamentJob, run_tournament
from tests import servers
from tests.lab.quick import QUICK, ROOT, UNRULY, command, quick, rows

SHORT = QUICK[:3]


def tournament(bots, games, *options):
    return command("tournament", *SHORT, "--bots", bots, "--games", games, "--jobs", 1, *options)


def figures_of(*arguments):
    said = tournament(*arguments, "--json")
    assert said.exit_code == 0, said.stderr
    return json.loads(said.stdout)


def lines(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def test_it_prints_a_cross_table_and_ratings_with_the_strongest_first():
    figures, said = figures_of("random,normal,easy", 6), tournament("random,normal,easy", 6)

    ranked = [*figures["ratings"]]
    assert (figures["games"], ranked[-1]) == (18, "random")
    printed = [line.split()[1:] for line in said.stdout.splitlines() if line[1:3] == ". "]
    for bot, cross, rated in zip(ranked, printed[:3], printed[3:], strict=True):
        rating, row = figures["ratings"][bot], figures["scores"][bot]
        assert rating["low"] < rating["value"] < rating["high"]
        assert cross == [bot, *(f"{row[r]['value']:.0%}" if r != bot else "-" for r in ranked)]
        assert rated[:3] == [bot, f"{rating['value']:.0f}", f"{rating['low']:.0f}"]


@pytest.mark.parametrize(("players", "games"), [(2, 2), (3, 6), (4, 2)])
def test_each_bot_has_each_seat_as_often_and_the_table_adds_up_its_wins(players, games, tmp_path):
    sheet = tmp_path / "games.csv"
    figures = figures_of("easy,random", games, "--players", players, "--csv", sheet)

    seats = [(n, game) for game in rows(sheet) for n in range(1, players + 1)]
    held = Counter((n, game[f"seat_{n}_bot"]) for n, game in seats)
    assert (len(held), {*held.values()}) == (2 * players, {games // 2})
    wins = sum(float(game[f"seat_{n}_win"]) for n, game in seats if game[f"seat_{n}_bot"] == "easy")
    assert figures["scores"]["easy"]["random"]["value"] == pytest.approx(wins / games, abs=1e-3)
    assert figures["scores"]["random"]["easy"]["value"] == pytest.approx(1 - wins / games, abs=1e-3)


def test_a_number_of_games_that_cannot_rotate_the_seats_is_pointed_out():
    assert "multiple of 6" in tournament("easy,random", 2, "--players", 3).stderr
    assert tournament("easy,random", 2).stderr == ""


def test_a_pairings_games_depend_on_neither_the_other_bots_nor_their_order(tmp_path):
    two, three = tmp_path / "2.jsonl", tmp_path / "3.jsonl"
    tournament("easy,random", 2, "--jsonl", two)
    tournament("random,normal,easy", 2, "--jsonl", three)
    assert all(record in lines(three) for record in lines(two))
    assert len({record["dice"]["hash"] for record in lines(three)}) == 6


@pytest.mark.slow
def test_workers_give_the_same_output_and_files(tmp_path):
    outputs = []
    for jobs in (1, 2):
        paths = {
            option: tmp_path / f"{jobs}{option}" for option in ("--report", "--csv", "--jsonl")
        }
        done = servers.crownlands(
            *("tournament", *SHORT, "--bots", f"{UNRULY}:Chatty,mixed,easy", "--games", 4),
            *("--json", "--jobs", jobs, *(word for pair in paths.items() for word in pair)),
            cwd=ROOT,
            env=os.environ | {"PYTHONHASHSEED": str(jobs)},
        )
        outputs.append([json.loads(done.stdout), *map(Path.read_bytes, paths.values())])
    assert outputs[0] == outputs[1]


def test_crashes_are_laid_to_their_bot_and_change_no_rating(tmp_path):
    lawless, unborn, page = f"{UNRULY}:Lawless", f"{UNRULY}:Unborn", tmp_path / "report.html"
    sound, figures = figures_of("easy,random", 4), figures_of(f"easy,{lawless},random", 4)

    assert figures["crashes"] == {"easy": 0, lawless: 8, "random": 0}
    assert (figures["ratings"], figures["unrated"]) == (sound["ratings"], [lawless])
    assert figures_of(f"easy,{unborn}", 2)["crashes"] == {"easy": 0, unborn: 2}

    said = tournament(f"{UNRULY}:Fragile,random", 4, "--report", page)
    assert "leave out 2 games that crashed" in said.stdout
    assert not crownlands.load(Path(said.stderr.split("Its record: ")[1].strip())).over
    assert "&lt;script&gt;crown" in page.read_text("utf-8")


def test_a_tournament_with_no_sound_game_rates_nobody(tmp_path):
    said = tournament(f"{UNRULY}:Quitter,easy", 2, "--report", tmp_path / "report.html")
    assert (said.exit_code, "no game by which to rate" in said.stdout) == (0, True)


def test_a_game_that_is_cut_off_is_a_draw(monkeypatch):
    monkeypatch.setattr(playing, "MAX_MOVES", 4)
    figures = figures_of("normal,random", 3, "--players", 3)
    assert figures["cut_off"] == 3
    assert [rating["value"] for rating in figures["ratings"].values()] == [1500, 1500]


def test_cancelling_leaves_games_of_every_pairing(tmp_path):
    job, played = TournamentJob((Variant("", quick()),), ("random", "easy", "normal"), 1000), []
    figures = run_tournament(
        job, tmp_path, GameExecutor(), cancelled=lambda: len(played) == 6, each_game=played.append
    )
    assert figures["stopped"] == CANCELLED
    assert {cell["games"] for row in figures["scores"].values() for cell in row.values()} == {2}


def test_each_ruleset_gets_a_round_robin_of_its_own(tmp_path):
    figures = figures_of("easy,random", 2, "--vary", "end.months=1,2", "--records", tmp_path)
    parts = [(each["label"], each["games"], len(each["ratings"])) for each in figures["variants"]]
    assert (figures["games"], parts) == (4, [("end.months=1", 2, 2), ("end.months=2", 2, 2)])
    assert crownlands.load(tmp_path / figures["records"][0]["file"]).over


def test_it_goes_on_from_a_record(tmp_path):
    record, path, games = playing.play(quick(), 0).record, tmp_path / "game.json", tmp_path / "all"
    path.write_text(json.dumps(record))
    tournament("easy,random", 2, "--from", path, "--at", 4, "--jsonl", games)
    assert [each["moves"][:4] for each in lines(games)] == [record["moves"][:4]] * 2


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "from 2 to 32 bots"),
        ("--bots easy", "from 2 to 32 bots"),
        ("--bots " + ",".join(f"hard/{n}" for n in range(1, 34)), "from 2 to 32 bots"),
        ("--bots easy,random,easy", "'easy' is given twice"),
        ("--bots easy,nromal", "normal"),
        ("--bots easy,random --players 1", "2"),
        ("--bots easy,random --jsonl missing/games.jsonl", "Cannot write"),
        ("--bots easy,random --jsonl same --csv same", "named twice"),
    ],
)
def test_bad_input_gets_one_message(arguments, cause):
    said = command("tournament", "colonise", *arguments.split())
    [line] = said.stderr.splitlines()
    assert (said.exit_code, said.stdout, cause in line) == (2, "", True)


@pytest.mark.parametrize(
    "options",
    [
        "colonise --set game.round_limit=3 --map all --bots normal,easy",
        f"nanoregent --vary end.months=1,2 --bots {UNRULY}:Fragile,easy",
        "regency --set colonise.game.round_limit=2 --bots normal",
    ],
)
def test_a_playtest_writes_the_record_of_each_row_as_a_line(options, tmp_path):
    games, sheet, one = tmp_path / "games.jsonl", tmp_path / "games.csv", tmp_path / "one.json"
    games.write_text("an earlier run\n")
    command("playtest", *options.split(), "--games=4", "--jobs=1", "--jsonl", games, "--csv", sheet)

    assert len(rows(sheet)) >= 4
    for record, row in zip(lines(games), rows(sheet), strict=True):
        match = crownlands.load(record)
        won = [seat for n, seat in enumerate(match.seats, 1) if float(row[f"seat_{n}_win"])]
        assert (match.over, match.winners) == (row["status"] == "finished", won)
        assert len(record["moves"]) == int(row["moves"])
        assert match.record() == record
    one.write_text(json.dumps(record))
    assert command("verify", one).exit_code == 0
