"""Teams and other ways to win."""

import pytest

from crownlands.games.colonise.engine import foresight, victories
from tests.games.colonise.engine.scenes import THREE, army, do, land, next_turn, roll, scene

TEAMS = {"game": {"teams": 2}}


def countdowns(match, seat="red"):
    return foresight.countdowns(match.engine.field, seat)


def test_progress_counts_a_share_in_whole_provinces_and_an_allys_land_but_not_its_stock():
    glory = {"share": 51, "holds": ["a", "c", "c", "e"], "stock": {"gold": 11}, "seats": [3]}
    match = scene(seats=THREE, rules=TEAMS | {"victory": {"glory": glory}}, c=land("green"))

    goals = victories.progress(match.engine.field, "red", "glory")

    assert [(goal.key, goal.subject, goal.have, goal.need) for goal in goals] == [
        ("share", "", 2, 4),
        ("holds", "", 2, 3),
        ("stock", "gold", 10, 11),
        ("seats", "", 0, 1),
    ]


def test_a_countdown_runs_to_the_turn_at_which_the_realm_wins():
    match = scene(rules={"victory": {"glory": {"holds": ["a"], "turns": 3}}})
    seen = []

    while not match.over:
        seen.append((countdowns(match), countdowns(match, "blue")))
        next_turn(match)

    assert seen == [({"glory": 3}, {}), ({"glory": 2}, {}), ({"glory": 1}, {})]
    assert (match.winners, match.state()["victory"], countdowns(match)) == (["red"], "glory", {})


@pytest.mark.parametrize(
    ("glory", "pieces"),
    [
        ({"stock": {"gold": 11}}, {}),
        ({"round": 2}, {}),
        ({"buildings": {"farm": 1}}, {"a": land("red", construction=("farm", 1))}),
        ({"holds": ["b"]}, {"b": land("blue", army("red", warrior=1))}),
    ],
)
def test_a_victory_that_the_next_turn_itself_will_bring_is_foreseen(glory, pieces):
    match = scene(rules={"victory": {"glory": glory}}, turn="blue", **pieces)
    before = match.state()

    assert countdowns(match) == {"glory": 1}
    assert match.state() == before
    do(match, "end")
    assert countdowns(match) == {"glory": 1}
    roll(match)
    assert match.winners == ["red"]


def test_no_victory_is_foreseen_after_the_last_round():
    rules = {"game": {"round_limit": 1}, "victory": {"glory": {"share": 1}}}
    match = scene(rules=rules)

    assert (countdowns(match), countdowns(match, "blue")) == ({}, {"glory": 1})


def test_a_seat_that_resigned_shares_its_allys_victory():
    rules = TEAMS | {"victory": {"glory": {"holds": ["c"]}}}
    match = scene(seats=THREE, rules=rules, c=land("green"))

    do(match, "resign")
    roll(match)
    do(match, "end")
    roll(match)

    assert match.winners == ["red", "green"]


def test_a_snapshot_holds_a_claim_of_any_length():
    claims = {"claims": {"red": {"glory": 10**15}}}
    match = scene(rules={"victory": {"glory": {"round": 1}}}, phase="roll", more=claims)

    roll(match)

    restored = match.setup.game.restore(match.setup, match.engine.snapshot(), [])
    assert restored.state() == match.state()
