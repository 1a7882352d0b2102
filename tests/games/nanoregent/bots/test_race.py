"""How `hard` plays when land cannot be lost."""

import pytest

from crownlands.games.nanoregent.bots.evaluate.model import rule_model
from crownlands.games.nanoregent.bots.evaluate.race import RaceEvaluator
from crownlands.games.nanoregent.bots.style import Style
from tests.games.nanoregent.strategies import HOUSE_RULES, bot, played, position

CITY_READY = {"stats": {"might": 2}, "territory": 1, "resources": 2}


def race(country, months, **rules):
    rules |= {"edicts": {"takes": []}, "end": {"months": months}}
    return position(red=country, blue={}, rules=rules)


@pytest.mark.parametrize(
    ("country", "months", "rules", "score"),
    [
        # One month is left, and its two cards spend only four of the nine points.
        ({"stats": {"might": 9}}, 2, {}, 5 + 2 * 3),
        ({"stats": {"might": 9}}, 2, {"score": {"resources": 5}}, 5 + 2 * 5),
        ({"stats": {"might": 9}}, 2, {"price": {"territory": 4}}, 9),
        # The City pays after months 1 and 3, or after month 2 alone.
        ({"territory": 1, "cities": [1]}, 3, {}, 3 + 6 + 2),
        ({"territory": 1, "cities": [2]}, 3, {}, 3 + 6 + 1),
        # A City that is founded in month 2 first pays after month 4.
        (CITY_READY, 3, {"score": {"cities": 9}}, 3 + 9),
        (CITY_READY, 4, {"score": {"cities": 9}}, 3 + 9 + 1),
        # Relief comes after each month, until the Stats reach its level.
        ({}, 3, {"renew": {"relief": 2}, "price": {"territory": 9, "resources": 9}}, 2),
        # The first Aspect point can be shifted to a Stat, which makes up the price of land.
        ({"stats": {"might": 1}, "aspects": {"Rich": 3}}, 2, {}, 3),
    ],
)
def test_a_race_is_judged_by_the_score_within_reach(country, months, rules, score):
    state = race(country, months, **rules).engine.court
    numbers = rule_model(state.rules).country(state.countries["red"])
    final_score = RaceEvaluator(state, "red", Style()).final_score("red", numbers)
    assert final_score == pytest.approx(score, abs=Style().valuation.spare_stat * numbers.stats)


def test_hard_writes_no_edict_that_changes_nothing():
    match = race({"stats": {"might": 1}, "territory": 4}, 6)
    for seed in range(4):
        assert bot("hard/2500", seed).choose(match.seen_by("red"))["edicts"] == []


@pytest.mark.parametrize("name", ["no prices", "dear land", "no score", "slow income"])
def test_hard_finishes_a_race_under_house_rules(name):
    rules = HOUSE_RULES[name] | {"edicts": {"takes": []}, "end": {"months": 4}}
    assert played(["hard/5000", "normal"], 0, rules=rules).winners
