"""What a playtest says first, and how it goes on from a recorded game under other rules."""

import json
import re

import pytest

import crownlands
from crownlands.core.errors import InvalidRecord
from crownlands.core.records.record import read_record
from crownlands.lab.run.plan import plan_for
from crownlands.lab.run.playing import play
from crownlands.lab.run.resuming import CannotResume, plans_from
from tests.lab.quick import command, run_plans

KNIGHT = {"role": "troop", "cost": {"gold": 1}, "attack": 9}
TOWER = {"cost": {"wood": 1}, "turns": 1, "produces": {"gold": 3}}


def playtest(*arguments):
    return command("playtest", *arguments, "--jobs", 1)


def first_move_at(record, **wanted):
    match = crownlands.load(record | {"moves": [], "dice": None})
    for number, move in enumerate(record["moves"], 1):
        match.advance(match.engine.read(move), verified=False)
        if wanted.items() <= match.state().items():
            return number
    raise AssertionError(f"The game never has {wanted}.")


def test_a_comparison_leads_with_what_was_changed_and_labels_each_figure(tmp_path):
    short = {"game": {"round_limit": 7}}
    added = short | {"units": {"knight": KNIGHT}, "buildings": {"tower": TOWER}}
    plans = [plan_for("colonise", bots=["normal", "easy"], rules=each) for each in (short, added)]
    change, verdict, *_ = run_plans(tmp_path, *plans, games=16)["findings"]

    assert [point.partition(" (")[0] for point in change["points"]] == ["Knight: new", "Tower: new"]
    leading = "\n".join(sorted(verdict["points"][:2]))
    assert re.fullmatch(
        r"Knights summoned per player: [0-9.]+ with plan 2; no Knight in plan 1\.\n"
        r"Towers built per player: [0-9.]+ with plan 2; no Tower in plan 1\.",
        leading,
    )
    assert re.search(r": \S+ with plan 2; \S+ with plan 1\.$", verdict["points"][2])
    assert verdict["points"][0] in (tmp_path / "report.html").read_text("utf-8")


def test_a_key_with_no_effect_is_named_as_such():
    quick = ("regency", "--bots", "easy", "--games", 1, "--set", "colonise.game.round_limit=1")
    warning = (
        "nanoregent.end.months has no effect in Regency. "
        "Its length is set by colonise.game.round_limit."
    )
    varied = playtest(*quick, "--vary", "nanoregent.end.months=2,12")
    assert varied.stderr.splitlines() == [warning]
    assert " ".join(varied.stdout.split("\n\n")[1].split()).startswith(f"! {warning}")
    assert "More games" not in varied.stdout

    alone = playtest(*quick, "--set", "NanoRegent.score.stat=2", "--json")
    assert "score.stat has no effect" in json.loads(alone.stdout)["findings"][0]["headline"]
    tuned = command("tune", *quick, "--search", "nanoregent.end.months=2..9", "--aim", "even")
    assert (tuned.exit_code, tuned.stderr.strip()) == (2, warning)


def test_a_change_that_never_comes_into_play_is_named_as_such():
    quick = ("nanoregent", "--bots", "easy", "--games", 2, "--set", "end.months=1")
    said = playtest(*quick, "--vary", "table.text_length=1000,2000").stdout
    assert "* Longest text: 2000, instead of 1000." in said
    assert "! Longest text: the change had no effect on these games." in said


def test_a_new_thing_that_goes_unused_is_named_as_such(tmp_path):
    short = {"game": {"round_limit": 3}}
    added = short | {"units": {"knight": KNIGHT | {"cost": {"gold": 999}}}, "start": {"gold": 30}}
    plans = [plan_for("colonise", rules=each) for each in (short, added)]
    verdict = run_plans(tmp_path, *plans, games=2)["findings"][1]
    assert verdict["points"][0] == "The new Knight went unused in the games that were compared."


def test_a_varied_value_with_a_long_name_is_named_once():
    quick = ("regency", "--bots", "easy", "--games", 1, "--set", "colonise.game.round_limit=2")
    said = playtest(*quick, "--vary", "colonise.buildings.farm.cost.wood=1,99", "--json")
    change, verdict, *_ = json.loads(said.stdout)["findings"]
    assert change["headline"] == "What changed, from a setting of 1 to a setting of 99:"
    assert change["points"] == ["Farm, cost: 99 wood, instead of 1 wood."]
    assert "colonise.buildings" not in json.dumps(verdict)


def test_a_collapse_on_both_sides_is_said_first():
    said = playtest("nanoregent", "--games", 3, "--vary", "renew.interval=2,3", "--json")
    first = json.loads(said.stdout)["findings"][0]
    assert (first["tone"], first["headline"]) == ("warning", "The game collapsed on both sides.")
    assert "of seats with renew.interval=3" in first["detail"]


@pytest.mark.parametrize(
    ("game", "rules", "late"),
    [
        ("nanoregent", {"end": {"months": 16}}, {"month": 14}),
        ("colonise", {"game": {"round_limit": 4}}, {"round": 3}),
        ("regency", {"colonise": {"game": {"round_limit": 4}}}, {"month": 3}),
    ],
)
def test_from_a_record_every_ruleset_plays_as_long(tmp_path, game, rules, late):
    played = play(plan_for(game, bots=["easy"], rules=rules), 0)
    (path := tmp_path / "game.json").write_text(json.dumps(played.record))
    start = (game, "--from", path, "--at", first_move_at(played.record, **late))
    start += ("--bots", "easy", "--games", 1)

    figures = json.loads(playtest(*start, "--vary", "rules=default,balanced", "--json").stdout)
    assert [each["median_length"] for each in figures["variants"]] == [played.length] * 2

    key = {"nanoregent": "end.months", "colonise": "game.round_limit"}.get(game)
    refusal = playtest(*start, "--vary", f"{key or 'colonise.game.round_limit'}=2,20").stderr
    assert re.search(r"end the game after \w+ 2\. .* from the start of \w+ 2 instead", refusal)


def test_inside_a_regency_court_other_rules_go_on_from_the_courts_start(tmp_path):
    rules = {"colonise": {"game": {"round_limit": 3}}}
    record = play(plan_for("regency", rules=rules), 0).record
    dear = {"colonise": rules["colonise"] | {"buildings": {"farm": {"cost": {"gold": 99}}}}}
    at = first_move_at(record, month=3, phase="resolve")

    plans = plans_from(read_record(record), at, [rules, dear], ["easy"], 0)
    assert [plan.begin().state()["month"] for plan in plans] == [3, 3]
    first = run_plans(tmp_path, *plans, games=1)["findings"][0]
    assert first["headline"] == "Every game goes on from the start of month 3."


def test_the_earlier_start_that_is_offered_is_one_that_runs():
    rules = {"game": {"round_limit": 5}, "buildings": {"tower": TOWER}}
    record = read_record(play(plan_for("colonise", rules=rules), 0).record)
    with pytest.raises(CannotResume, match="has the building Tower") as refusal:
        plans_from(record, len(record.moves) - 1, [rules, {}], [], 0)
    assert len(plans_from(record, refusal.value.at, [rules, {}], [], 0)) == 2

    with pytest.raises(InvalidRecord, match="at least 0"):
        plans_from(record, 9, [{"tax": {"gold": -1}}], [], 0)
