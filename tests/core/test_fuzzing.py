import json
from contextlib import suppress

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import crownlands
from crownlands import files
from crownlands.conformance.mutants import changed, leaves
from tests.core.samples import record, text

seeded = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=250,
    suppress_health_check=list(HealthCheck),
)

SCENARIO = {
    "format": 1,
    "game": "colonise",
    "seats": ["red", "blue"],
    "map": {"borders": [["a", "b"], ["b", "c"]]},
    "position": {
        "phase": "act",
        "round": 2,
        "turn": "red",
        "realms": {"red": {"gold": 9}},
        "provinces": {
            "a": {"owner": "red", "buildings": {"castle": 1, "library": 1}},
            "b": {
                "owner": "blue",
                "construction": {"building": "farm", "turns": 1},
                "army": {"owner": "red", "units": {"warrior": 3}, "spent": {"warrior": 1}},
                "siege": {"turns": 0, "from": "a"},
            },
        },
    },
    "moves": [
        {"by": "red", "do": "move", "from": "b", "to": "c", "units": {"warrior": 1}},
        {"by": "red", "do": "end"},
        {"by": "dice", "do": "roll", "faces": [1]},
    ],
}
MOVES = [
    *SCENARIO["moves"],
    {"by": "red", "do": "buy", "resource": "wood", "count": 1},
    {"by": "red", "do": "summon", "province": "a", "unit": "lord", "count": 1},
    {"by": "red", "do": "upgrade", "province": "a", "building": "castle"},
    {"by": "red", "do": "move", "from": "b", "to": "a", "withdraw": True},
]

WORDS = sorted({w for p, v in leaves([SCENARIO, MOVES]) for w in (*p, v) if isinstance(w, str)})
words = st.sampled_from([*WORDS, "", "RED", "\ud800", "\x00", "é" * 50])
odd = st.sampled_from([None, True, False, -1, 0, 1, 2, 2**63, 10**400, 0.5, float("nan"), b"a"])
values = st.recursive(
    words | odd,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words | odd, inner, max_size=3),
    max_leaves=4,
)


def mutants(original):
    paths = {path[:depth] for path, _ in leaves(original) for depth in range(1, len(path) + 1)}
    places = st.sampled_from(sorted(paths, key=repr))
    return st.builds(lambda path, value: changed(original, path, value), places, values)


SAMPLE = record() | {"moves": record()["moves"][:10]}


@seeded
@given(mutants(SCENARIO) | mutants(SAMPLE))
def test_a_mutated_record_is_refused_as_invalid_or_else_can_be_saved(mutant):
    try:
        match = crownlands.load(mutant)
    except crownlands.InvalidRecord:
        return
    saved = json.dumps(match.record(), allow_nan=False, ensure_ascii=False).encode()

    assert crownlands.load(json.loads(saved)).state() == match.state()


@seeded
@given(st.integers(0, 400), st.integers(0, 3), st.binary(max_size=3))
def test_a_damaged_ruleset_file_raises_nothing_but_invalid_record(start, length, junk):
    whole = text("ruleset").encode()

    with suppress(crownlands.InvalidRecord):
        rules = files.parse(whole[:start] + junk + whole[start + length :], "ruleset")
        crownlands.new_match("colonise", rules=rules)


@seeded
@given(values | st.one_of(*map(mutants, MOVES)))
def test_any_move_is_either_recorded_or_refused_as_illegal(move):
    match = crownlands.load(SCENARIO | {"moves": []})
    before = match.state()

    with suppress(crownlands.IllegalMove):
        match.play(move)

    played = match.record()["moves"]
    assert played == [move] if played else match.state() == before
