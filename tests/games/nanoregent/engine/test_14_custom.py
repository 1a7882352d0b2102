"""Edicts of one's own design, and the world's Aspects."""

from itertools import permutations

import pytest

from crownlands.core.match import refusal
from tests.games.nanoregent.engine.scenes import (
    do,
    edict,
    enact,
    invalid,
    land,
    new_game,
    of,
    opened,
    refused,
    scene,
)
from tests.games.nanoregent.rulesets import SAGA


def change(country, pool, amount):
    return {"country": country, "pool": pool, "amount": amount}


def designs(seen, draft):
    """Each list of changes that `ask` leads to. Every one must leave some points to choose."""
    ask = seen.ask(draft)
    assert ask.options, draft
    if ".changes." not in ask.field:
        return {tuple(value for key, value in draft.items() if key.count(".") == 4)}
    return set().union(*(designs(seen, draft | {ask.field: each}) for each in ask.options))


@pytest.mark.parametrize(
    ("red", "edicts"),
    [
        (land(might=2, resources=1), {}),
        (land(might=1, territory=1, resources=1), {"holdings": [], "takes": ["resources"]}),
        (land(might=4, territory=1), {"max_points": 1}),
    ],
)
def test_ask_offers_exactly_the_changes_that_can_be_paid_for(red, edicts):
    rules = {"edicts": {"changes": 3, **edicts}, "setup": {"stats": ["might"]}}
    match = scene(rules, red=red)
    pools = ["might", "territory", "resources"]
    every = [(seat, pool, n) for seat in ("red", "blue") for pool in pools for n in (1, -1)]
    funds = [
        {pool: n for pool, n in zip(pools, (m, t, r), strict=True) if n}
        for m in range(3)
        for t in range(2)
        for r in range(2)
    ]

    def is_legal(changes):
        card = edict("custom", target="blue", changes=[change(*each) for each in changes])
        moves = ({"by": "red", "do": "declare", "edicts": [card | {"points": p}]} for p in funds)
        return any(refusal(match, move) is None for move in moves)

    lists = [changes for size in (1, 2, 3) for changes in permutations(every, size)]
    draft = {"do": "declare", "edicts.0": True, "edicts.0.target": "blue"}

    assert designs(match.seen_by("red"), draft | {"edicts.0.outcome": "custom"}) == {
        sum(changes, ()) for changes in lists if is_legal(changes)
    }


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        (None, "from 1 to 3 changes, not 0"),
        ([], "from 1 to 3 changes, not 0"),
        ([change("red", "mihgt", 1)], "Did you mean 'might'"),
        ([change("red", "cities", 1)], "no pool 'cities' that an edict can change"),
        ([change("red", ":Winter", 1)], "no pool ':Winter' that an edict can change"),
        ([change("blue", "might", -1)], "make it the edict’s target"),
        ([change("red", "might", 2)], "malformed"),
        ([change("red", "might", True)], "malformed"),
        ([change("red", "might", 1) | {"why": "Glory"}], "malformed"),
    ],
)
def test_a_bad_design_is_refused_with_its_cause(changes, reason):
    countries = {"red": land(might=5), "blue": {}}
    match = opened({"countries": countries, "world": {"Winter": 1}}, rules=SAGA)
    card = edict("custom") | ({} if changes is None else {"changes": changes})

    with refused(reason):
        do(match, "red", "declare", edicts=[card])


def test_a_stat_may_be_called_custom_until_edicts_have_changes():
    rules = {"setup": {"stats": ["might", "custom"]}}
    match = scene(rules)

    enact(match, edict("custom"))

    assert of(match, "red", "custom") == 1
    with invalid("'custom' is already the name of a Stat or an outcome"):
        new_game(rules | SAGA)


def test_the_worlds_aspect_burns_before_that_of_a_seat_whose_name_sorts_first():
    countries = {"red": land(aspects={"Bold": 1}), "1st": land(aspects={"Weak": 1})}
    match = opened({"countries": countries, "world": {"Winter": 1}}, ["red", "1st"], SAGA)
    before = match.copy()
    do(match, "1st", "declare", edicts=[])
    do(match, "red", "declare", edicts=[edict(points={"1st:Weak": 1, ":Winter": 1})])

    do(match, "red", "reveal")
    do(match, "red", "withdraw")

    assert ("world" in match.state(), of(match, "1st", "aspects")) == (False, {"Weak": 1})
    assert before.state()["world"] == {"Winter": 1}


def test_the_standard_rules_show_no_key_of_these_chapters():
    match = new_game()

    assert match.engine.rules == match.record()["rules"]
