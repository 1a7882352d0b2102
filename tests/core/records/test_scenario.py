"""A record's `scenario` key."""

import pytest

import crownlands
from crownlands.core.shapes import Json

TOLD = {"title": "The Long Winter", "briefing": "Snow.\n\nMore snow."}


@pytest.mark.parametrize("game", ["colonise", "nanoregent", "regency"])
def test_a_scenario_is_written_back_with_its_record(game: str) -> None:
    plain = crownlands.new_match(game).record()
    assert "scenario" not in plain

    assert crownlands.load(plain | {"scenario": TOLD}).copy().record()["scenario"] == TOLD


@pytest.mark.parametrize(
    ("scenario", "message"),
    [
        ({"briefing": "Snow."}, "missing the key title"),
        ({"title": " "}, "not blank"),
        ({"title": "a\nb"}, "on one line"),
        ({"title": "x" * 81}, "81 characters; the limit is 80"),
        (TOLD | {"briefing": "x" * 10_001}, "the limit is 10,000"),
        (TOLD | {"breifing": ""}, "Did you mean 'briefing'"),
        (TOLD | {"briefing": "\ud800"}, "not valid Unicode"),
    ],
)
def test_a_faulty_scenario_is_refused(scenario: Json, message: str) -> None:
    with pytest.raises(crownlands.InvalidRecord, match=message):
        crownlands.load(crownlands.new_match("nanoregent").record() | {"scenario": scenario})
