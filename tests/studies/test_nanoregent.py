"""The NanoRegent studies at their smallest, and what the `balanced` preset promises."""

import re

import pytest

from crownlands.games.nanoregent.metrics import fates
from crownlands.lab.run.executor import GameExecutor, results
from crownlands.lab.run.plan import plan_for
from tests.lab.quick import ROOT, script


def rows(name, *options):
    """For each first cell in the study's tables, the figures of the first row that has it."""
    found = {}
    for first, *cells in script(f"studies/{name}", *options):
        figures = re.findall(r"(-?\d+) \(", " ".join(cells))
        found.setdefault(first.strip("`"), list(map(int, figures)))
    return found


def games(bots, count):
    plan = plan_for("nanoregent", bots=bots, rules="balanced")
    return [game for (game,) in results([plan], count, GameExecutor())]


@pytest.mark.parametrize(
    ("health", "spiral"),
    [
        ([13, 9, 7, 7, 5, 3, 6, 6], True),
        ([13, 9, 7, 7, 5, 4, 3, 0], False),
        ([3, 6, 6, 6, 6, 6, 6, 7], False),
        ([3, 7, 3, 0, 0, 0, 0, 0], True),
        ([4] * 12, False),
    ],
)
def test_a_death_spiral_begins_early_and_never_ends(health, spiral):
    assert fates(health) == {"death spiral": spiral}


def test_the_study_of_cities_finds_more_ruin_the_less_they_pay():
    monthly, _, quarterly, _, _ = rows("city_interval.py", "--games", "1", "--bots", "scripts")[
        "scripts"
    ]
    assert monthly < quarterly


@pytest.mark.slow
def test_the_study_of_balance_finds_the_skirmisher_tamed():
    found = rows("nanoregent_balance.py", "--games", "1")
    assert found["skirmisher"] == [100, 0, 0]
    assert found["normal"][0] >= 75, "In Rich Neighbours, invading pays."
    assert {"invader", "farmer", "founder", "dove", "default", "balanced"} < set(found)


def test_balanced_duels_have_invasions_and_cities_and_no_ruin():
    for game in games(["normal"], 4):
        assert not any(fate["death spiral"] for fate in game.fates)
        assert all(uses["invasion"] and uses["cities"] for uses in game.uses)


@pytest.mark.parametrize(("bot", "least"), [("Founder", 5), ("Miser", 10)])
def test_normal_holds_its_own_in_a_race_for_land(bot, least, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "studies")
    played = games(["normal", f"nanoregent_rivals:{bot}"], 12)
    assert sum(game.wins[game.first_bot_seat] for game in played) >= least
