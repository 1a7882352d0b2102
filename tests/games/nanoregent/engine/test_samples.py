"""Files of format 1 must open, and mean the same, for ever. Never edit the samples."""

import json
import re
from pathlib import Path

import crownlands
from crownlands.core.rulesets import differences
from tests.games.nanoregent.engine.scenes import (
    new_game,
    preset,
)

SAMPLES = Path(__file__).parents[3] / "samples" / "nanoregent"


def test_the_sample_record_opens_to_known_values():
    match = crownlands.load(SAMPLES / "record.json")
    state = match.state()

    assert (match.winners, state["month"], state["finish"]) == (["france"], 5, ["poland"])
    assert [(entry["result"], entry.get("margin")) for entry in state["chronicle"]] == [
        ("success", 1),
        ("success", 4),
        ("success", 2),
        ("withdrawn", None),
    ]
    assert state["chronicle"][0]["story"] == "The border moved overnight."
    assert state["countries"] == {
        "france": {
            "name": "La Côte",
            "stats": {"might": 3, "commerce": 1, "science": 2, "diplomacy": 1},
            "territory": 3,
            "resources": 2,
            "cities": [2],
            "aspects": {"Inquisitive": 2, "Proud": 1, "Overstretched": 1},
            "imposed": ["Overstretched"],
            "income": 1,
            "shifts": 1,
            "score": 27,
        },
        "poland": {
            "name": "Polska",
            "stats": {"might": 1, "commerce": 1, "science": 1, "diplomacy": 0},
            "territory": 2,
            "resources": 1,
            "cities": [1, 1],
            "aspects": {"Pacifist": 1, "Poor": 1},
            "imposed": ["Poor"],
            "shifts": 1,
            "score": 23,
        },
    }


def test_the_sample_ruleset_opens_to_known_values():
    rules = new_game(SAMPLES / "ruleset.toml").record()["rules"]

    assert differences(preset(None), rules) == {
        "table.gm": True,
        "setup.stats": ["might", "commerce", "science", "faith"],
        "edicts.max_points": 5,
        "edicts.takes": ["territory"],
        "roll.ties": "defender",
        "roll.consolation": [1, 3],
        "end.months": 2,
    }


def test_known_keys_of_a_record_may_be_in_any_letter_case():
    text = (SAMPLES / "record.json").read_text(encoding="utf-8")
    shouted = re.sub(r'"[a-z_]+":', lambda key: key[0].upper(), text)

    assert crownlands.load(json.loads(shouted)).state() == crownlands.load(json.loads(text)).state()
