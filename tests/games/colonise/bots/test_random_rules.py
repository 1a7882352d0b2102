"""The bots under rulesets drawn at random from the whole vocabulary."""

import pytest

import crownlands
from benchmarks.bots.random_rules import outcome
from crownlands import catalog
from tests.games.colonise.rulesets import draw

GAME = catalog.game("colonise")
BOTS = ["easy", "normal", *GAME.styles, *GAME.strategies]


def play(seed, names, rounds):
    """The match itself refuses an illegal move, and the cap on moves ends an endless turn."""
    drawn = draw(seed)
    match = drawn.match(seed)
    bots = {
        seat: crownlands.bot("colonise", names[(seed + place) % len(names)], seed=seed)
        for place, seat in enumerate(drawn.seats)
    }
    for _ in range(100 * rounds * len(bots)):
        if match.over or match.engine.field.round > rounds:
            return True
        seat = match.awaiting[0]
        match.roll() if seat == "dice" else match.play(bots[seat].choose(match.seen_by(seat)))
    return False


@pytest.mark.parametrize("seed", range(24))
@pytest.mark.slow
def test_no_bot_fails_or_moves_illegally(seed):
    assert play(seed, BOTS, rounds=14)


@pytest.mark.parametrize("seed", range(3))
def test_nor_does_the_bot_that_searches(seed):
    assert play(seed, ["hard/2000", "random"], rounds=5)


def test_normal_beats_random():
    ends = [outcome(seed, "normal", "random", 2, 60) for seed in range(20)]

    assert ends.count("won") >= 17
