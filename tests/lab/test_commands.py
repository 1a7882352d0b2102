import json
import os
import signal
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import crownlands
from crownlands.atlas.islands import NAMES
from crownlands.lab.run.playing import play
from crownlands.lab.run.value_lists import read_value_list
from tests import servers
from tests.lab.quick import QUICK, ROOT, UNRULY, command, quick, rows


def playtest(*arguments):
    return command("playtest", *arguments, "--jobs", 1)


def test_the_output_is_the_same_whatever_the_workers_and_hash_seed(tmp_path):
    outputs = []
    for jobs in (1, 2):
        report, sheet = tmp_path / f"{jobs}.html", tmp_path / f"{jobs}.csv"
        done = servers.crownlands(
            *("playtest", "colonise", "--set", "game.round_limit=4", "--games", 6, "--json"),
            *("--bots", f"{UNRULY}:Chatty,normal"),
            *("--map", "all", "--vary", "start.gold=10,20", "--jobs", jobs),
            *("--report", report, "--csv", sheet),
            cwd=ROOT,
            env=os.environ | {"PYTHONHASHSEED": str(jobs)},
        )
        assert done.returncode == 0, done.stderr
        outputs.append((done.stdout, report.read_bytes(), sheet.read_bytes()))

    assert outputs[0] == outputs[1]
    figures = json.loads(outputs[0][0])
    assert (figures["games"], figures["unfinished"]) == (12, 0)
    assert len({game["map"] for game in rows(sheet)}) == len(NAMES)


@pytest.mark.parametrize("name", ["playtest", "tournament"])
@pytest.mark.slow
def test_ctrl_c_keeps_the_finished_games(name, tmp_path):
    sign, sheet, lines = tmp_path / "sign", tmp_path / "games.csv", tmp_path / "games.jsonl"
    arguments = [
        *QUICK[:-1],
        f"{UNRULY}:Signalling,random",
        "--games",
        "1000000",
        "--jobs=2",
        "--json",
    ]
    with subprocess.Popen(
        [sys.executable, "-m", "crownlands", name, *arguments, "--csv", sheet, "--jsonl", lines],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        cwd=ROOT,
        env=os.environ | {"PLAYED_A_WHILE": str(sign)},
        start_new_session=True,
    ) as process:
        try:
            servers.eventually(sign.exists)
        finally:
            os.killpg(process.pid, signal.SIGINT)
        out, error = process.communicate(timeout=30)

    assert process.returncode == 130
    assert "Traceback" not in error
    assert json.loads(out)["games"] == len(rows(sheet)) == len(lines.read_bytes().splitlines()) > 0


def test_the_summary_says_what_differs_and_what_does_not(tmp_path):
    longer = tmp_path / "longer.toml"
    longer.write_text("[END]\r\nmonths = 3\r\n", "utf-16")
    (shorter := tmp_path / "shorter.json").write_text('{"end": {"months": 1}}')

    said = playtest(
        "nanoregent", "--bots", "random", "--games", 12, "--vary", f"rules={shorter},{longer}"
    )

    lines = [" ".join(line.split()) for line in said.stdout.splitlines()]
    assert any(line.startswith("Length in months 1.00 3.00 +2.00") for line in lines)
    assert any(line.startswith("Draws") and line.endswith("no evidence") for line in lines)


def test_a_crashed_game_is_saved_unasked():
    said = playtest(*QUICK[:-1], f"{UNRULY}:Fragile,random", "--games", 2)

    assert said.exit_code == 0
    assert "1 of 2 games crashed" in said.stdout
    assert not crownlands.load(Path(said.stderr.split("Its record: ")[1].strip())).over


def test_a_playtest_starts_from_a_record(tmp_path):
    record = play(quick(), 0).record
    (path := tmp_path / "game.json").write_text(json.dumps(record))
    start = ("nanoregent", "--from", path, "--games", 1, "--bots", "random", "--json")

    figures = json.loads(playtest(*start, "--at", 4, "--records", tmp_path).stdout)

    saved = json.loads((tmp_path / figures["records"][0]["file"]).read_text())
    assert saved["moves"][:4] == record["moves"][:4]
    assert "is over" in playtest(*start).stderr
    assert "no move 999" in playtest(*start, "--at", 999).stderr
    assert "not colonise" in playtest("colonise", *start[1:]).stderr
    assert "named twice" in playtest(*start, "--at", 4, "--report", path).stderr


def test_values_may_hold_commas():
    assert read_value_list("a.b = [0, 4], 'x,y',{ c = 1, d = 2 }") == (
        "a.b",
        ["[0, 4]", "'x,y'", "{ c = 1, d = 2 }"],
    )


TUNE = "tune nanoregent --bots random --games 1 --jobs 1"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("playtest chess", "no game"),
        ("playtest colonise --players 4", "3"),
        ("playtest colonise --bots nromal", "normal"),
        ("playtest colonise --bots no_such_module:Bot", "did not load"),
        ("playtest colonise --players 2 --bots random,random,random", "3 bots for 2 players"),
        ("playtest colonise --map nowhere", "no map"),
        ("playtest colonise --rules missing.toml", "Cannot read"),
        ("playtest colonise --set start", "KEY=VALUE"),
        ("playtest colonise --set units.lord.cost.gold=-1", "gold"),
        ("playtest colonise --at 3", "--from"),
        ("playtest colonise --report missing/report.html", "Cannot write"),
        ("playtest colonise --csv .", "Cannot write"),
        ("playtest colonise --jobs 1 --cluster tcp://127.0.0.1:0", "not both"),
        ("playtest nanoregent --set end.months=false", "end.months"),
        ("playtest nanoregent --map all", "without a map"),
        ("playtest nanoregent --vary renew.intervl=1,2", "interval"),
        ("playtest nanoregent --vary renew.interval=1", "two or more"),
        ("playtest nanoregent --vary renew.interval=1,1", "twice"),
        ("playtest nanoregent --vary renew.interval=1,2,3 --vary roll.dice=1,2,3", "limit is 8"),
        ("playtest nanoregent --vary rules=default,gentel", "gentle"),
        ("playtest nanoregent --rules gentle --vary rules=default,literal", "not both"),
        (f"{TUNE} --search renew.intervl=1..3 --aim even", "interval"),
        (f"{TUNE} --search renew.interval=3..1 --aim even", "range"),
        (f"{TUNE} --search renew.interval=1..3 --aim fun", "An aim is"),
        (f"{TUNE} --search renew.interval=1..3 --aim length=nan", "at least 1"),
        (f"{TUNE} --search renew.interval=1..3 --aim wins:easy=0.5", "not playing"),
        (f"{TUNE} --search renew.interval=1..3 --aim comebacks=20", "0.6 or 60%"),
        ("watch missing.json", "Cannot read"),
    ],
)
def test_bad_input_gets_one_message(arguments, message):
    said = command(*arguments.split())
    assert (said.exit_code, said.stdout) == (2, "")
    [line] = said.stderr.splitlines()
    assert message in line


@pytest.mark.parametrize(
    ("module", "arguments", "extra"),
    [
        ("optuna", f"{TUNE} --search renew.interval=1..3 --aim even", "tune"),
        ("distributed", "playtest nanoregent --cluster tcp://127.0.0.1:0", "cluster"),
    ],
)
def test_a_missing_extra_gives_its_command(module, arguments, extra, monkeypatch):
    monkeypatch.setitem(sys.modules, module, None)
    said = command(*arguments.split())
    assert said.exit_code == 2
    assert f"pip install 'crownlands[{extra}]'" in said.stderr


def test_tuning_finds_a_length_checks_it_on_other_seeds_and_writes_the_ruleset(tmp_path):
    out = tmp_path / "tuned.toml"
    said = command(
        *("tune", *QUICK, "--rules", "gentle", "--search", "end.months=1..4", "--games", 2),
        *("--aim", "length=3", "--seed", 7, "--jobs", 1, "--out", out, "--json"),
    )

    found = json.loads(said.stdout)
    assert found["values"] == {"end.months": 3}
    assert found["check"] == {"seed": 8, "games": 8}
    length = found["aims"][0]
    assert (length["before"]["verdict"], length["after"]["verdict"]) == ("missed", "met")
    assert tomllib.loads(out.read_text())["renew"]["relief"] > 0
    assert json.loads(playtest(QUICK[0], "--rules", out, "--games", 1, "--json").stdout)[
        "lengths"
    ] == {"3": 1}


def test_tuning_weighs_several_aims_passes_over_invalid_rules_and_admits_a_miss():
    arguments = (
        *("tune", *QUICK[:-1], "easy,random", "--search", "end.months=1,2", "--games", 2),
        *("--search", "renew.interval=-3..9", "--trials", 4, "--jobs", 1, "--aim", "even"),
        *("--aim", "length=40", "--aim", "wins:easy=60%"),
    )
    said = command(*arguments).stdout

    assert "The best of 4 rulesets" in said
    assert "Wins of easy" in said
    [length] = [line for line in said.splitlines() if line.startswith("Length")]
    assert length.endswith("  missed")
    assert command(*arguments).stdout == said
