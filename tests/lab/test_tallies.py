"""The figures of NanoRegent's open rules, in a playtest's JSON, CSV, report and terminal."""

import json
from statistics import fmean

import pytest

import crownlands
from tests.lab.quick import command, rows

GAMES = ["nanoregent", "--players", 3, "--games", 6, "--jobs", 1, "--set", "end.months=4"]


def aiders(record):
    match = crownlands.load(record | {"moves": [], "dice": None})
    events = [event for move in record["moves"] for event in match.advance(match.engine.read(move))]
    return sum(len(event.facts.get("aid", ())) for event in events if event.kind == "opposed")


def test_the_tallies_are_those_of_the_records(tmp_path):
    files = {kind: tmp_path / kind for kind in ("jsonl", "csv", "report")}
    options = [part for kind, path in files.items() for part in (f"--{kind}", path)]
    played = command(
        "playtest", *GAMES, "--rules", "saga", "--bots", "friend,friend,invader", "--json", *options
    )
    tallies = json.loads(played.stdout)["tallies"]
    records = [json.loads(line) for line in files["jsonl"].read_text("utf-8").splitlines()]
    hands = [[e["edict"] for e in crownlands.load(r).state()["chronicle"]] for r in records]
    wanted = {
        "Edicts with a target": [fmean("target" in e for e in hand) for hand in hands],
        "Edicts of their own design": [fmean("changes" in e for e in hand) for hand in hands],
        "Pledges called a game": [*map(aiders, records)],
    }
    for name, values in wanted.items():
        assert 0 < tallies[name]["value"] == pytest.approx(fmean(values), abs=1e-4)
        column = [float(row[name.lower().replace(" ", "_")]) for row in rows(files["csv"])]
        assert column == pytest.approx(values, abs=1e-4)
        assert name in files["report"].read_text("utf-8")


def test_only_rules_that_use_them_show_them():
    assert "Edicts with a target" not in command("playtest", *GAMES).stdout
    compared = command("playtest", *GAMES, "--rules", "saga", "--vary", "edicts.pledges=0,1").stdout
    assert "Edicts with a target" in compared
