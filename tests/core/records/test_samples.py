"""Files of format 1 must open, and mean the same, for ever. Never edit the samples."""

import crownlands
from tests.core.samples import SAMPLES, opened, record


def test_the_sample_record_opens_to_its_known_end():
    state = opened("record", SAMPLES / "record.json")

    assert (state["winners"], state["round"]) == (["blue"], 10)
    assert state["realms"] == {
        "red": {"wood": 8, "stone": 0, "gold": 2, "food": 9, "defeated": True},
        "blue": {"wood": 4, "stone": 5, "gold": 5, "food": 6},
    }
    assert state["provinces"]["Yewmouth"] == {
        "owner": "blue",
        "buildings": {"farm": 2, "woodcutter": 1},
        "army": {"owner": "blue", "units": {"knight": 1}},
    }


def test_the_sample_record_is_written_back_as_it_was_read():
    assert crownlands.load(record()).record() | {"revision": 1} == record()


def test_the_sample_ruleset_opens_to_its_known_values():
    rules = opened("ruleset", SAMPLES / "ruleset.toml")

    assert rules["start"] == {"wood": 5, "stone": 5, "gold": 20, "food": 2}
    assert rules["units"]["knight"]["attack"] == 6
    assert rules["problems"]["flood"] == {"faces": [4], "lose_one_in": {"stone": 2}}
    assert {"stable", "market"} & rules["buildings"].keys() == {"stable"}


def test_the_default_ruleset_is_still_the_one_that_the_sample_record_holds():
    match = crownlands.new_match("colonise", rules=str(SAMPLES / "ruleset.toml"))

    assert match.record()["rules"] == record()["rules"]


def test_the_sample_map_opens_to_its_known_values_and_is_not_laid_out():
    match = crownlands.new_match("colonise", map=SAMPLES / "map.json")
    match.play({"by": "blue", "do": "found", "province": "Brück"})

    assert match.seen_by("red").ask({"do": "found"}).options == ["Elm", "Fen"]
    assert match.record()["map"].keys() == {"name", "borders"}
    assert match.record()["map"]["name"] == "Île Verte"
