import pytest

from benchmarks.bots import presses, surrender
from crownlands.games.colonise.standing.surrender import hopeless
from tests.games.colonise.engine.scenes import RICH, army, land, scene

EMPIRE = {
    "a": land("red", army("red", warrior=30), castle=2, farm=3, market=2),
    **{name: land("red", farm=3, mine=3, castle=1) for name in "bcf"},
}
WONDER = {"victory": {"wonder": {"buildings": {"library": 1}, "turns": 4}}}


@pytest.mark.parametrize(
    ("position", "beaten"),
    [
        ({}, ["blue"]),
        ({"round": 3}, []),
        ({"e": land("blue", library=1), "rules": WONDER}, []),
        ({"e": land("blue", army("blue", warrior=90), castle=3, farm=3, market=2)}, []),
    ],
)
def test_only_a_realm_with_no_way_back_is_hopeless(position, beaten):
    match = scene(**EMPIRE | {"round": 20, "stock": RICH} | position)

    assert [seat for seat in match.seats if hopeless(match.seen_by(seat))] == beaten


def test_a_weak_realm_is_not_hopeless_beside_a_strong_ally():
    rules = {"game": {"teams": 2}}
    match = scene(seats=["red", "blue", "green"], rules=rules, round=20, d=land("green"), **EMPIRE)

    assert [seat for seat in match.seats if hopeless(match.seen_by(seat))] == ["blue"]


@pytest.mark.parametrize("table", [surrender.TABLES[0], surrender.TABLES[4]])
def test_a_game_between_bots_would_end_sooner_with_the_same_winner(table):
    games, offers, still_won, *_, rounds_saved = surrender.measure(table, range(2))

    assert (games, offers, still_won) == (2, 2, 0)
    assert float(rounds_saved) > 0


def test_a_scripted_player_wins_with_far_fewer_presses():
    game = presses.compare(2, "easy", "balanced")

    assert all(result.won for result in game)
    assert game.with_orders.presses.total() <= 0.4 * game.same_moves.presses.total()
