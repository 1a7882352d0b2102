"""Maps of other kinds over HTTP."""

import json

import pytest

from tests.online import done, refusal, words

SQUARES = {
    "type": "FeatureCollection",
    "features": [
        {
            "type": "Feature",
            "properties": {"name": name, "code": f"c{x}"},
            "geometry": {
                "type": "Polygon",
                "coordinates": [[[x, 0], [x + 1, 0], [x + 1, 1], [x, 1], [x, 0]]],
            },
        }
        for x, name in enumerate(["<b>Ash", "Elm", "Oak"])
    ],
}


@pytest.mark.slow
def test_large_geojson_is_imported_and_named_by_the_chosen_property(browser):
    large = json.dumps(SQUARES).encode() + b" " * 5 * 2**20

    answer = done(browser.post("/api/maps?name_by=code", content=large))
    shown = done(browser.post("/files/map", json=SQUARES))["html"]
    asking = done(browser.post("/files/map?name_by=colour", json=SQUARES))

    assert sorted(answer["map"]["geometry"]["centres"]) == ["c0", "c1", "c2"]
    assert (answer["name_by"], sorted(answer["properties"])) == ("code", ["code", "name"])
    assert "&lt;b&gt;Ash" in shown
    assert "<b>Ash" not in shown
    assert asking["map"] is None
    assert "Choose a property" in words(asking["html"])
    assert refusal(browser.post("/api/maps", content=b"a,b\n" * 2**20)) == (
        400,
        "The map is too large: the limit is 2 MB.",
    )


def test_a_table_takes_a_table_of_neighbours_as_its_map(browser):
    seats = [{"name": "red"}, {"name": "blue"}]
    order = {"game": "colonise", "seats": seats, "map": {"Elm": ["Ash", "Oak"]}}

    id = done(browser.post("/api/tables", json=order))["id"]

    borders = done(browser.get(f"/api/tables/{id}/setup"))["map"]["borders"]
    assert borders == [["Ash", "Elm"], ["Elm", "Oak"]]
