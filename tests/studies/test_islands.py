"""The studies of fair islands and of the challenge of the day, at their smallest."""

import runpy
from pathlib import Path

import pytest

from crownlands.catalog import challenge
from tests.lab.quick import script


@pytest.mark.slow
def test_plain_and_fair_islands_are_both_played():
    rows = script("studies/fair_islands.py", "--games", 2, "--islands", 1, "--seats", 2)
    assert [row[:2] for row in rows[-2:]] == [["2", "plain"], ["2", "fair"]]


@pytest.mark.slow
def test_a_bot_wins_a_days_challenge():
    study = runpy.run_path(str(Path(__file__).parents[2] / "studies/challenge.py"))
    assert study["played"](challenge.record("daily-2026-03-01"), "normal").won
