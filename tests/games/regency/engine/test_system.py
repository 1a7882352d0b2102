"""Colonise's chapters 15 to 21 under `colonise` (C21.3)."""

import json
from pathlib import Path

import pytest

import crownlands
from tests.games.colonise import rulesets
from tests.games.colonise.engine.scenes import MAP, TWO, army, at, land, march, roll, stock
from tests.games.regency.engine.scenes import (
    SETUP,
    country,
    finish_round,
    issue,
    load,
    new_game,
    play,
    scene,
    seal,
)

CROWN = {"victory": {"crown": {"share": 50, "turns": 2}}}
HALF = {"b": land("red"), "f": land("red")}
CASES = json.loads((Path(rulesets.__file__).with_name("cases-system.json")).read_text("utf-8"))
OF_THE_MAP = ("realms", "provinces", "garrisons", "factions", "claims", "victory", "winners")


def on_the_map(match):
    return {key: match.state().get(key) for key in OF_THE_MAP}


def field(**rules):
    return {"colonise": rules}


def pass_the_court(match):
    while (phase := match.state()["phase"]) in ("setup", "declare"):
        if phase == "setup":
            match.play({"by": match.awaiting[0], **SETUP})
        else:
            seal(match)


@pytest.mark.parametrize("seed", range(8))
def test_with_no_edicts_the_map_plays_as_colonise_does_under_any_rules(seed):
    drawn = rulesets.draw(seed, teams=False, round_limit=5)
    rules = field(**drawn.rules, setup={"late_bonus": {"gold": 0}}) | {"cities": {"max": 0}}
    alone = drawn.match(seed)
    joined = crownlands.new_match("regency", drawn.seats, rules=rules, map=drawn.map)
    bot = crownlands.bot("colonise", "random", seed=seed)
    while not alone.over:
        pass_the_court(joined)
        assert on_the_map(joined) == on_the_map(alone)
        if (seat := alone.awaiting[0]) == "dice":
            move = {"by": seat, "do": "roll", "faces": [1 + len(str(alone.state())) % 6]}
        else:
            move = bot.choose(alone.seen_by(seat))
        alone.play(move)
        joined.play(move)
    assert (joined.over, on_the_map(joined)) == (True, on_the_map(alone))


def refusal(record):
    with pytest.raises(crownlands.InvalidRecord) as raised:
        crownlands.load(record)
    return str(raised.value)


def test_what_colonise_refuses_is_refused_in_the_same_words_with_its_place_under_colonise():
    refused = [case["record"] for case in CASES if case.get("invalid")]
    refused = [record for record in refused if "teams" not in json.dumps(record)]
    assert len(refused) > 10
    for record in refused:
        joined = record | {"game": "regency", "rules": field(**record.get("rules", {}))}
        assert refusal(joined) == refusal(record).replace("rules.", "rules.colonise.", 1)


def test_teams_are_refused():
    with pytest.raises(crownlands.InvalidRecord, match=r"rules\.colonise\.game\.teams: Regency"):
        new_game(rules=field(game={"teams": 2}))
    assert not new_game(rules=field(game={"teams": 0})).over


def test_the_default_ruleset_shows_none_of_the_new_keys():
    alone = crownlands.new_match("colonise", TWO).seen_by("red").rules
    joined = new_game().seen_by("red").rules["colonise"]
    assert (joined.keys(), joined["units"]) == (alone.keys(), alone["units"])


def test_garrisons_stand_from_the_start_and_a_faction_is_chosen_at_founding():
    rules = field(terrain={"ruins": {"garrison": {"warrior": 2}}}, factions={"clans": {}})
    board = MAP | {"terrain": {"c": "ruins"}}
    match = crownlands.new_match("regency", TWO, rules=rules, map=board)
    assert match.view("blue")["garrisons"] == {"c": {"warrior": 2}}
    pass_the_court(match)
    asked = match.seen_by("blue").ask({"do": "found", "province": "e"})
    assert (asked.field, list(asked.options)) == ("faction", ["clans"])


@pytest.mark.parametrize("phase", ["declare", "roll", "act"])
def test_a_position_gives_garrisons_factions_and_claims_to_every_view(phase):
    given = {
        "garrisons": {"c": {"archer": 2}},
        "factions": {"blue": "clans"},
        "claims": {"red": {"crown": 1}},
    }
    position = {"phase": phase, "provinces": {"a": land("red"), "e": land("blue")}}
    match = load(
        position | given | {"victory": "crown"}, rules=field(**CROWN, factions={"clans": {}})
    )
    for shown in (match.state(), match.view("spectator"), match.seen_by("red").imagine(1).state()):
        assert {key: shown.get(key) for key in (*given, "victory")} == given | {"victory": None}


def guarded(garrison, phase="declare", **provinces):
    position = scene(phase=phase, **provinces).record()["position"]
    return load(position | {"garrisons": {"b": garrison}})


def test_a_guarded_province_cannot_be_annexed():
    match = guarded({"warrior": 1})
    assert issue(match, "annex", province="b") == "lapsed"
    assert at(match, "b", "owner") is None


def test_a_garrison_is_no_reason_for_a_levy():
    assert issue(guarded({"warrior": 1}), "levy", province="a") == "lapsed"


@pytest.mark.parametrize(("warriors", "earned"), [(2, 1), (3, 0), (4, 0)])
def test_only_a_defeat_by_a_garrison_earns_a_free_aspect(warriors, earned):
    match = guarded({"warrior": 3}, "act", a=land("red", army("red", warrior=warriors)))
    march(match, "a", "b")
    assert [country(match, seat).get("free_aspects", 0) for seat in TWO] == [earned, 0]


def test_a_beaten_garrison_consoles_no_seat_whatever_its_name():
    provinces = {"a": land("red", army("red", warrior=4)), "e": land("None")}
    position = {"phase": "act", "provinces": provinces, "garrisons": {"b": {"warrior": 1}}}
    match = load(position, ["red", "None"])
    march(match, "a", "b")
    assert "free_aspects" not in country(match, "None")


def test_a_windfall_is_tax_alone():
    rules = field(bonuses={"mint": {"to": "income", "resource": "gold", "add": 5}})
    match = scene(rules=rules, stock={"gold": 0})
    assert issue(match, "windfall") == "success"
    # The windfall's 1, and then the turn's own income of 1 and 5.
    assert stock(match)["gold"] == 7


def test_levy_and_improve_ignore_only():
    marsh = {"only": {"terrain": "marsh"}}
    rules = field(units={"warrior": marsh}, buildings={"farm": marsh})
    provinces = {"a": land("red", farm=1), "b": land("blue", army("blue", archer=1))}
    levied, improved = scene(rules=rules, **provinces), scene(rules=rules, **provinces)
    issue(levied, "levy", province="a")
    issue(improved, "improve", province="a", building="farm")
    assert at(levied, "a", "army")["units"] == {"warrior": 3}
    assert at(improved, "a", "buildings") == {"farm": 2}


def test_levied_troops_need_upkeep_in_the_same_month():
    rules = field(units={"warrior": {"upkeep": {"food": 1}}})
    match = scene(rules=rules, stock={"food": 2}, b=land("blue", army("blue", archer=1)))
    issue(match, "levy", province="a")
    assert (stock(match)["food"], at(match, "a", "army")["units"]) == (0, {"warrior": 2})


def test_a_bonus_to_defence_keeps_a_province_from_being_incited():
    match = scene(rules=field(bonuses={"dykes": {"to": "defence", "add": 1}}), b=land("blue"))
    assert issue(match, "incite", target="blue", province="b") == "lapsed"


def test_a_victory_ends_the_game_at_once_with_no_renewal():
    match = scene(rules=field(**CROWN), a=land("red", castle=1), **HALF)
    seal(match)
    finish_round(match)
    assert (match.state()["phase"], match.state()["claims"]) == ("declare", {"red": {"crown": 1}})
    seal(match)
    roll(match)
    state = match.state()
    assert (state["phase"], state["month"], state["victory"]) == ("over", 2, "crown")
    assert (match.winners, match.awaiting) == (["red"], [])
    assert "income" not in country(match)
    with pytest.raises(crownlands.IllegalMove):
        play(match, "blue", "declare", edicts=[])


def test_a_decree_can_break_a_claim_in_its_last_month():
    position = scene(b=land("blue"), c=land("blue")).record()["position"]
    match = load(position | {"claims": {"blue": {"crown": 1}}}, rules=field(**CROWN))
    assert issue(match, "incite", target="blue", province="b") == "success"
    finish_round(match)
    assert (match.over, match.state().get("claims")) == (False, None)


def test_a_victorys_round_is_the_month():
    match = scene(rules=field(victory={"patience": {"round": 4, "seats": [2]}}), month=3)
    for _ in range(2):
        assert not match.over
        seal(match)
        finish_round(match)
    assert (match.winners, match.state()["month"]) == (["blue"], 4)
