"""Every shipped scenario that has a goal can be won against its own bots, but not by passing."""

import warnings

import pytest

from crownlands.catalog import scenarios
from tests.scenarios.solving import SOLUTIONS, Solution, has_goal, play, search, stored_one_wins

NAMES = [each.name for each in scenarios.shipped()]


@pytest.mark.parametrize("name", NAMES)
def test_it_can_be_won_but_not_by_passing_every_turn(name):
    passed = play(name, Solution())
    assert not passed.won
    if has_goal(passed) and not stored_one_wins(name):
        assert search(name), "Neither a stored solution nor any bot wins it."
        warnings.warn(
            f"To save a search, run: python -m tests.scenarios.solving {name}", stacklevel=1
        )


def test_every_solution_belongs_to_a_scenario():
    assert {file.stem for file in SOLUTIONS.iterdir()} <= set(NAMES)
