"""The `balanced` preset of Colonise, and the study behind it."""

import re

import pytest

from crownlands import catalog, setups
from crownlands.core.rulesets import differences
from crownlands.lab.rules.sources import RULING, origin
from crownlands.lab.run.playing import play
from studies import colonise_balance as study
from tests.lab.quick import script

CASES = {item: situation for situation in study.SITUATIONS for item in situation.items}


def test_the_preset_changes_only_rulings():
    changed = differences(catalog.default_rules(study.GAME), setups.ruleset(study.GAME, "balanced"))
    # A cost or a bonus is marked as a whole, whatever its resources.
    marked = {tuple(re.sub(r"\.(gold|food)$", "", path).split(".")) for path in changed}
    assert {origin(study.GAME, path) for path in marked} == {RULING}


@pytest.mark.parametrize("item", study.ITEMS)
def test_red_uses_each_item_in_its_situation_unless_it_is_forbidden(item):
    free, forbidden = (study.situated(CASES[item], "balanced", ban, 0) for ban in (None, item))
    number = next(n for n in range(5) if item in play(free, n).uses[0])
    result = play(forbidden, number)
    assert result.error is None
    assert item not in result.uses[0]


def test_an_item_is_worth_the_games_that_a_ban_loses():
    won, lost = 1, 0
    gain = study.worth([won] * 60, [won, lost] * 30)
    assert 0 < gain.low < gain.value == 0.5
    assert study.worth([won, lost] * 30, [lost, won] * 30).low < 0


@pytest.mark.slow
def test_the_small_study_has_a_row_for_each_map_and_item():
    rows = script("studies/colonise_balance.py", "--small")
    maps = [row[1] for row in rows]
    assert maps.count("The Narrow Sea") == maps.count("**All**") == 4
    assert {item.title() for item in study.ITEMS} < {row[0] for row in rows}


def test_the_study_of_starts_names_a_winning_and_a_losing_start_on_each_map():
    _, *rows = script("studies/colonise_starts.py", "--games", 1)
    assert len(rows) == 6
    for *_, best, worst in rows:
        assert (best[-6:], worst[-6:]) == ("1 of 1", "0 of 1")
