"""Regency's bots and advisor under Colonise's optional mechanics."""

import pytest

import crownlands
from crownlands.games.regency.bots import HardBot
from crownlands.games.regency.bots.advisor import advise
from crownlands.games.regency.bots.evaluate.decrees import DecreeEvaluator
from crownlands.games.regency.bots.style import DecreeWeights, Style
from crownlands.games.regency.engine.decrees import Aim
from tests.games.colonise import rulesets
from tests.games.colonise.engine.scenes import MAP, TWO, army, land
from tests.games.regency.bots.test_bots import BARE, declared, normal_bots, only, play_out
from tests.games.regency.engine.scenes import scene


def under(rules, terrain=None, **position):
    record = scene(rules={"colonise": rules}, **position).record()
    return crownlands.load(record | {"map": MAP | {"terrain": terrain or {}}})


def worth(match, decree, *aim, **weights):
    style = Style(decrees=DecreeWeights(**weights))
    return DecreeEvaluator(match.engine.whole, "red", style).value(decree, Aim(*aim)).worth


def test_it_incites_the_province_on_which_a_rivals_victory_rests():
    lands = {"b": land("red"), "c": land("blue"), "f": land("blue", farm=3, mine=3)}
    assert declared(under({}, courts=only("diplomacy"), **lands)) == {"incite": "f"}
    match = under({"victory": {"shrine": {"holds": ["c"]}}}, courts=only("diplomacy"), **lands)
    assert declared(match) == {"incite": "c"}


def test_the_advisor_says_that_a_decree_blocks_a_victory():
    rules = {"victory": {"shrine": {"holds": ["b"], "seats": [2]}}}
    match = under(rules, courts=only("diplomacy"), stock=BARE, b=land("blue"))
    assert "sets back the rival" in advise(match.seen_by("red")).why


@pytest.mark.parametrize(
    ("victory", "stat", "wanted"),
    [
        ({"holds": ["f"]}, "diplomacy", {"annex": "f"}),
        ({"buildings": {"castle": 2}}, "science", {"improve": "b"}),
    ],
)
def test_it_seals_the_decree_that_wins_this_month(victory, stat, wanted):
    position = {"courts": only(stat), "b": land("red", castle=1)}
    assert declared(under({}, **position)) == {}
    match = under({"victory": {"crown": victory}}, **position)
    assert "nearer to a victory" in advise(match.seen_by("red")).why
    assert declared(match) == wanted


def test_it_values_land_and_levels_with_their_bonuses():
    when = {"terrain": "hills", "building": "mine"}
    rules = {
        "bonuses": {
            "ore": {"to": "income", "resource": "gold", "add": 2, "when": {"terrain": "hills"}},
            "seam": {"to": "income", "resource": "gold", "add": 4, "per": "level", "when": when},
        }
    }
    mines = {"a": land("red", mine=1), "b": land("red", mine=1)}
    match = under(rules, dict.fromkeys("bf", "hills"), courts=only("science", 9), **mines)
    assert worth(match, "annex", "", "f") > worth(match, "annex", "", "c")
    assert worth(match, "improve", "", "b", "mine") > worth(match, "improve", "", "a", "mine")
    assert "b will give you 4 gold and 1 stone more" in advise(match.seen_by("red")).why


def test_a_levy_that_it_could_not_feed_is_worth_less():
    rules = {"units": {"warrior": {"upkeep": {"wood": 3}}}}
    facing = {"b": land("blue", army("blue", archer=1))}
    fed, hungry = (under(rules, stock=BARE | {"wood": n}, **facing) for n in (99, 0))
    levy = ("levy", "", "a")
    assert worth(hungry, *levy) < worth(hungry, *levy, unfed=1.0)
    assert worth(fed, *levy) == worth(fed, *levy, unfed=1.0)


def test_an_ambush_counts_on_a_fast_army_that_is_not_beside_its_prey():
    lands = {
        "a": land("red", army("red", warrior=7)),
        "b": land("red"),
        "c": land("blue", army("blue", archer=8)),
    }
    fast = {"units": {"warrior": {"speed": 2}}}
    match = under(fast, courts=only("might"), stock=BARE, **lands)
    assert worth(match, "ambush", "blue", "c") > worth(under({}, **lands), "ambush", "blue", "c")
    assert "defend with 6, and you can attack it with 7" in advise(match.seen_by("red")).why


@pytest.mark.parametrize("seed", range(4))
def test_normal_beats_random_under_random_rules_and_the_advisor_always_has_a_legal_move(seed):
    seats, rules, board = rulesets.draw(seed, 2, teams=False, round_limit=12)
    match = crownlands.new_match("regency", seats, seed=seed, rules={"colonise": rules}, map=board)
    bots = normal_bots(match) | {"blue": crownlands.bot("regency", "random", seed=seed)}

    def watch(match, seat):
        if match.engine.whole.at_court:
            match.check(advise(match.seen_by(seat)).move)

    assert play_out(match, bots, watch).winners == ["red"]


def test_hard_plays_frontiers_to_its_end():
    match = crownlands.new_match("regency", TWO, seed=1, rules="frontiers", map="gull-rock")
    hard = HardBot(1)
    hard.effort = 0.002
    play_out(match, {"red": hard, "blue": crownlands.bot("regency", "random", seed=1)})
    assert match.winners == ["red"]
