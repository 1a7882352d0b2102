"""Speed, upkeep and winners' losses."""

from itertools import permutations

import pytest

from crownlands.core.match import refusal
from crownlands.games.colonise.engine import foresight, ways
from tests.games.colonise.engine.scenes import (
    THREE,
    army,
    at,
    do,
    land,
    march,
    refused,
    scene,
    spent,
    stock,
)

FAST = {
    "units": {"archer": {"speed": 4}, "settler": {"speed": 2}},
    "terrain": {"forest": {"rough": True}},
}


def all_moves(seen, draft):
    ask = seen.ask(draft)
    if ask.move:
        return [ask.move]
    assert ask.options, draft
    return [move for each in ask.options for move in all_moves(seen, draft | {ask.field: each})]


def key(move):
    return move["to"], tuple(move.get("via", ())), frozenset(move["units"])


@pytest.mark.parametrize(
    "land_between",
    [
        {},
        {"terrain": {"f": "forest"}},
        {"c": land("blue")},
        {"more": {"garrisons": {"f": {"warrior": 1}}}},
        {"c": land("green"), "seats": THREE, "rules": FAST | {"game": {"teams": 2}}},
    ],
)
def test_ask_offers_exactly_the_legal_parties_and_ways(land_between):
    kinds = ["warrior", "archer", "settler", "lord"]
    home = land("red", army("red", **dict.fromkeys(kinds, 1)))
    match = scene(**{"rules": FAST, "a": home, **land_between})
    parties = {frozenset(party) for size in range(1, 5) for party in permutations(kinds, size)}
    paths = [path for size in range(1, 5) for path in permutations("bcdef", size)]
    tries = [
        {"by": "red", "do": "move", "from": "a", "to": to, "units": dict.fromkeys(party, 1)}
        | ({"via": via} if via else {})
        for *via, to in paths
        for party in parties
    ]
    legal = {key(move) for move in tries if refusal(match, move) is None}
    state = match.engine.field

    assert set(map(key, all_moves(match.seen_by("red"), {"do": "move", "from": "a"}))) == legal
    for party in parties - {frozenset(["lord"]), frozenset(["lord", "settler"])}:
        found = ways.routes(state, "red", state.provinces["a"], dict.fromkeys(party, 1))
        assert {(to, via, party) for to in found for via in found[to]} <= legal
        assert set(found) == {to for to, _, each in legal if each == party}


@pytest.mark.parametrize(
    ("via", "to", "reason"),
    [
        ("bfc", "d", "can cross 2 borders, not 4"),
        ("b", "d", "b does not border d"),
        ("b", "a", "the same Province twice"),
        ("x", "c", "no Province 'x'"),
    ],
)
def test_a_bad_way_is_refused_with_its_cause(via, to, reason):
    match = scene(rules=FAST, a=land("red", army("red", archer=1, settler=1)))

    with refused(reason):
        march(match, "a", to, via=via)


def test_a_party_that_dies_after_passing_through_leaves_no_army_behind():
    guards = {"garrisons": {"c": {"warrior": 2}}}
    match = scene(rules=FAST, a=land("red", army("red", archer=1)), more=guards)

    march(match, "a", "c", via="b")

    assert match.state()["provinces"] == {"a": {"owner": "red"}, "e": {"owner": "blue"}}


def test_a_winners_losses_can_cost_it_the_siege_test():
    fort = land("blue", army("blue", warrior=2), castle=1)
    rules = {"battle": {"winner_loss_percent": 50}}
    match = scene(rules=rules, a=land("red", army("red", warrior=3)), b=fort)

    march(match, "a", "b")

    assert (at(match, "a", "army"), at(match, "b", "army")) == (spent("red", warrior=1), None)


def test_a_garrisons_losses_stay_in_the_game_where_it_fought():
    match = scene(
        rules={"battle": {"winner_loss_percent": 100}},
        a=land("red", army("red", warrior=2)),
        more={"garrisons": {"b": {"warrior": 3}}},
    )
    before = match.copy()

    march(match, "a", "b")

    assert match.state()["garrisons"] == {"b": {"warrior": 2}}
    assert before.state()["garrisons"] == {"b": {"warrior": 3}}


def test_a_shortfall_is_foreseen_with_the_farm_that_is_about_to_be_finished():
    match = scene(
        rules={"units": {"warrior": {"upkeep": {"food": 1, "gold": 1}}}},
        turn="blue",
        stock={"food": 2, "gold": 9},
        a=land("red", army("red", warrior=5, lord=1), construction=("farm", 1)),
    )

    assert foresight.shortfall(match.engine.field, "red") == {"food": 2}
    assert foresight.shortfall(match.engine.field, "blue") == {}

    do(match, "end")

    assert (stock(match)["food"], stock(match)["gold"]) == (0, 5)
    assert at(match, "a", "army") == army("red", warrior=3, lord=1)


@pytest.mark.parametrize(
    ("only", "reason"),
    [
        ({"terrain": ["hills", "marsh"]}, "That needs hills or marsh; a is plains."),
        ({"building": "barracks"}, "That needs a finished Barracks in a."),
        ({"terrain": "plains", "owns": "library"}, "That needs a finished Library in your realm."),
        ({"faction": "hill_folk"}, "That is only for the Hill Folk."),
    ],
)
def test_a_unit_that_is_not_allowed_says_what_it_needs(only, reason):
    rules = {"units": {"lord": {"only": only}}, "factions": {"hill_folk": {}}}
    match = scene(rules=rules, a=land("red", castle=1))

    with refused(reason):
        do(match, "summon", province="a", unit="lord")
    assert "lord" not in match.seen_by("red").ask({"do": "summon", "province": "a"}).options
