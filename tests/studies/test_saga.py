"""The study of `saga` at its smallest, and the fixed strategies that it tries."""

import pytest

from crownlands.lab.run.plan import plan_for
from crownlands.lab.run.playing import play
from tests.games.nanoregent.rulesets import draw
from tests.lab.quick import script

SCHEMERS = ["friend", "friend", "thief", "saboteur", "skirmisher"]


@pytest.mark.slow
def test_the_study_has_a_row_for_each_table_and_strategy():
    rows = script("studies/saga.py", "--games", 1, "--seats", 3)
    assert {"3", "`invader`", "`thief`", "`friend`, the pair"} < {row[0] for row in rows}


@pytest.mark.parametrize("seed", range(8))
def test_the_strategies_move_legally_under_any_rules(seed):
    rules = draw(seed) if seed else None
    assert play(plan_for("nanoregent", bots=SCHEMERS, rules=rules), seed).error is None
