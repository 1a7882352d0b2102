"""The campaign has its own maps, and briefings that agree with its rules."""

import pytest

from crownlands.catalog import scenarios

RECORDS = {e.name: scenarios.record(e.name) for e in scenarios.shipped() if e.kind == "campaign"}


def test_each_scenario_has_a_drawn_map_of_its_own():
    maps = [record["map"] for record in RECORDS.values()]
    assert all("geometry" in each for each in maps)
    assert len({each["name"] for each in maps}) == len(maps) >= 8


@pytest.mark.parametrize("name", RECORDS)
def test_a_briefing_gives_the_rounds_and_provinces_that_decide_the_game(name):
    scenario = RECORDS[name]["scenario"]
    victories = [victory for victory in RECORDS[name]["rules"]["victory"].values() if victory]
    [deadline] = [victory["round"] for victory in victories if "round" in victory]
    assert f"round {deadline}" in scenario["briefing"]
    assert 0 < scenario["par"] <= deadline
    for victory in victories:
        assert all(province in scenario["briefing"] for province in victory.get("holds", ()))
