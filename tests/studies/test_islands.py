"""The studies of fair islands and of the challenge of the day, at their smallest."""

import pytest

from tests.lab.quick import script


@pytest.mark.slow
def test_plain_and_fair_islands_are_both_played():
    rows = script("studies/fair_islands.py", "--games", 2, "--islands", 1, "--seats", 2)
    assert [row[:2] for row in rows[-2:]] == [["2", "plain"], ["2", "fair"]]


@pytest.mark.slow
def test_a_bot_wins_a_days_challenge():
    *_, (_, days, _, won, *_) = script("studies/challenge.py", "--days", 1)
    assert days == won == "1"
