"""The study of the campaign, at its smallest."""

import pytest

from tests.lab.quick import script


@pytest.mark.slow
def test_a_scenario_gets_a_row_with_an_interval_for_each_bot():
    row = script("studies/campaign.py", "--games", 1, "the-hungry-march")[-1]
    assert row[0] == "The Hungry March"
    assert set(row[1:5]) <= {"0 (0 to 79)", "100 (21 to 100)"}
