import json
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import crownlands
from crownlands.conformance.mutants import changed, leaves
from tests.games.nanoregent.engine.scenes import (
    invalid,
    new_game,
    opened,
    preset,
)

RECORD = json.loads((Path(__file__).parents[3] / "samples/nanoregent/record.json").read_bytes())
QUICK = settings(
    max_examples=100,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
WORDS = st.sampled_from(
    [
        "",
        ":",
        "\ud800",
        "gm",
        "dice",
        "france",
        "poland",
        "might",
        "cities",
        "create",
        "poland:Pacifist",
        "france:",
    ]
)
VALUES = st.recursive(
    WORDS | st.sampled_from([None, True, -1, 0, 1, 2, 0.5, 10**15, 10**30]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(WORDS, inner, max_size=2),
    max_leaves=3,
)


def places(value):
    """The path to every value and to everything that holds one."""
    paths = (path[:end] for path, _ in leaves(value) for end in range(1, len(path) + 1))
    return list(dict.fromkeys(paths))


@pytest.mark.parametrize(
    ("rules", "reason"),
    [
        ({"prices": {}}, "unknown key 'prices'. Did you mean 'price'"),
        ({"roll": False}, "rules.roll: expected a table"),
        ({"roll": {"dice": 21}}, "rules.roll.dice: it must be at most 20"),
        ({"roll": {"ties": "defence"}}, "rules.roll.ties: .* Did you mean 'defender'"),
        ({"roll": {"consolation": [4]}}, "rules.roll: .*consolation"),
        ({"roll": {"consolation": [4, 0]}}, "rules.roll.consolation: .*smaller"),
        ({"renew": {"interval": 0}}, "rules.renew.interval: it must be at least 1"),
        ({"edicts": {"takes": ["cities"]}}, "rules.edicts.*takes"),
        ({"table": {"min_seats": 3, "max_seats": 2}}, "rules.table: min_seats"),
        ({"setup": {"stats": []}}, "rules.setup: .*stats"),
        ({"setup": {"stats": ["a:b"]}}, "rules.setup.stats: 'a:b' has a colon"),
        ({"setup": {"stats": ["story"]}}, "rules.setup.stats: 'story' is already"),
        ({"setup": {"stats": ["a", "a"]}}, "rules.setup.stats: 'a' is already"),
    ],
)
def test_a_broken_ruleset_is_refused_with_the_place_named(rules, reason):
    with invalid(reason):
        new_game(rules)


@pytest.mark.parametrize(
    ("position", "reason"),
    [
        ({"month": 0}, "position.month: it must be at least 1"),
        ({"countrys": {}}, "Did you mean 'countries'"),
        ({"countries": []}, "position.countries: expected a table"),
        ({"countries": {"red": None}}, "position.countries.red: expected a table"),
        ({"countries": {"red": {"territory": 1.5}}}, "red.territory: expected a whole number"),
        ({"countries": {"red": {"income": -1}}}, "red.income: it must be at least 0"),
        ({"countries": {"red": {"cities": [0]}}}, "red: .*cities"),
        ({"countries": {"red": {"cities": 2}}}, "red: .*cities"),
        ({"countries": {"red": {"stats": {"mite": 1}}}}, "red.stats: unknown Stat 'mite'"),
        ({"countries": {"red": {"aspects": {" ": 1}}}}, "red: An Aspect’s name cannot be blank"),
        ({"countries": {"red": {"name": ""}}}, "red: A country’s name cannot be blank"),
    ],
)
def test_a_broken_position_is_refused_with_the_place_named(position, reason):
    with invalid(reason):
        opened(position)


START = {"rules": preset(None), "position": RECORD["position"]}


@QUICK
@given(st.sampled_from(places(START)), VALUES)
def test_any_ruleset_or_position_is_refused_by_name_or_can_be_played(path, value):
    try:
        match = crownlands.load({**RECORD, **changed(START, path, value), "moves": []})
    except crownlands.InvalidRecord as error:
        complaint = str(error)
    else:
        bot = crownlands.bot("nanoregent", "random", seed=0)
        for _ in range(8):
            if match.awaiting == ["dice"]:
                match.roll()
            elif not match.over:
                match.play(bot.choose(match.seen_by(match.awaiting[0])))
        return
    assert complaint.removeprefix("record.").startswith((path[0], "This game seats"))


@settings(QUICK, max_examples=250)
@given(st.sampled_from(places(RECORD["moves"])), VALUES)
def test_any_move_is_played_or_refused_as_illegal_without_a_trace(path, value):
    match = crownlands.load({**RECORD, "moves": RECORD["moves"][: path[0]]})
    before = match.state()

    try:
        match.play(changed(RECORD["moves"], path, value)[path[0]])
    except crownlands.IllegalMove as error:
        reason = str(error)
    else:
        assert crownlands.load(match.record()).state() == match.state()
        return
    assert reason.encode()
    assert match.state() == before
