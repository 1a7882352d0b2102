"""The preset `frontiers`, its study, and the guide to making an expansion."""

import tomllib

import pytest

from crownlands import catalog, setups
from crownlands.atlas import islands
from crownlands.core.icon_files import has_icon
from crownlands.core.prose import title
from crownlands.lab.rules.cautions import cautions
from crownlands.lab.rules.validation import seat_counts
from crownlands.lab.run.plan import plan_for
from crownlands.lab.run.playing import play
from tests.lab.quick import script
from tests.manual import page

GAME = catalog.game("colonise")
RULES = setups.ruleset(GAME, "frontiers")


def test_frontiers_seats_up_to_eight():
    assert seat_counts(GAME, RULES) == [2, 3, 4, 5, 6, 7, 8]


@pytest.mark.parametrize("island", islands.EVERY)
def test_every_rule_of_frontiers_can_apply_on_each_island(island):
    board = setups.arrange(GAME.name, [], RULES, island).board
    assert cautions(GAME, RULES, [board]) == []


@pytest.mark.parametrize("table", ["buildings", "units", "factions"])
def test_all_that_frontiers_adds_has_an_icon(table):
    added = RULES[table].keys() - catalog.default_rules(GAME).get(table, {}).keys()
    assert added
    assert all(has_icon(RULES[table][name]["icon"]) for name in added)


@pytest.mark.slow
def test_the_small_study_has_a_row_for_each_victory_faction_item_and_strategy():
    named = {row[0] for row in script("studies/frontiers.py", "--small")}
    assert {f"Won by {title(name)}" for name in RULES["victory"]} < named
    assert {f"Wins of {title(name)}" for name in RULES["factions"]} < named
    assert {f"{title(name)} bought" for name in (*RULES["units"], *RULES["buildings"])} < named
    assert {f"`{name}`" for name in GAME.strategies} < named


def test_bots_win_the_guides_expansion_by_its_own_victory():
    [(_, text)] = page("expansions.md").samples
    rules = setups.ruleset(GAME, tomllib.loads(text))
    assert cautions(GAME, rules) == []
    plan = plan_for(GAME.name, rules=rules, maps=islands.NAMES)
    assert any(play(plan, n).uncrashed().realms.victory == "salt_monopoly" for n in range(6))
