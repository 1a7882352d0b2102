import json
from pathlib import Path

import crownlands

SAMPLES = Path(__file__).parent.parent / "samples" / "colonise"
FILES = {"record": "record.json", "ruleset": "ruleset.toml", "map": "map.json"}


def text(what):
    return (SAMPLES / FILES[what]).read_text("utf-8")


def record():
    return json.loads(text("record"))


def opened(what, source):
    """What a record, a ruleset or a map amounts to, given as a path or a dict."""
    if what == "record":
        return crownlands.load(source).state()
    if what == "ruleset":
        return crownlands.new_match("colonise", rules=source).seen_by("red").rules
    return crownlands.new_match("colonise", map=source).seen_by("red").map


FOUND = [
    {"by": "blue", "do": "found", "province": "C"},
    {"by": "red", "do": "found", "province": "A"},
    {"by": "dice", "do": "roll", "faces": [6]},
]


def begun(**given):
    match = crownlands.new_match("colonise", map={"borders": [["A", "B"], ["B", "C"]]}, **given)
    for move in FOUND:
        match.play(move)
    return match
