from collections import Counter
from itertools import product

import pytest

from crownlands.games.colonise.engine import marching
from crownlands.games.colonise.presentation import outlook
from tests.games.colonise.engine.scenes import RICH, army, at, do, land, scene, stock

PARTIES = [{"warrior": 1, "settler": 1}, {"warrior": 1, "archer": 1}, {"archer": 3, "lord": 1}]
GUARDS = [None, army("red", warrior=1), army("blue", warrior=2), army("blue", warrior=1)]
LANDS = [("red", 0), (None, 0), ("blue", 0), ("blue", 1), ("blue", 3)]


def units(match, province, seat):
    there = at(match, province, "army")
    return Counter(there["units"] if there and there["owner"] == seat else {})


@pytest.mark.parametrize("compare", ["troops", "attack"])
def test_a_march_turns_out_as_it_was_foreseen(compare):
    results = set()
    for party, guard, (owner, castle), withdraw in product(PARTIES, GUARDS, LANDS, (False, True)):
        match = scene(
            rules={"battle": {"compare": compare}},
            a=land("red", army("red", **party)),
            b=land(owner, guard, castle=castle),
        )
        move = {"by": "red", "do": "move", "from": "a", "to": "b", "withdraw": withdraw}
        before, friends, foes = match.state(), units(match, "b", "red"), units(match, "b", "blue")

        outcome = marching.foresee(match.engine.field, match.engine.read(move))
        battle, test, stays = outcome.battle, outcome.test, outcome.stays
        assert match.state() == before
        match.play(move)

        left = Counter(party) - Counter(battle and battle.lost) - Counter(test and test.lost)
        assert units(match, "a", "red") == (Counter() if stays else left)
        assert units(match, "b", "red") == (friends + left if stays else friends)
        assert units(match, "b", "blue") == (
            Counter() if battle and battle.result == "won" else foes
        )
        if test is not None:
            assert (at(match, "b", "siege") is not None) == (test.result == "won")
        results |= {("battle", battle and battle.result), ("test", test and test.result)}
    assert results >= set(product(("battle", "test"), ("won", "lost", None)))


def test_next_turns_income_is_what_then_arrives():
    match = scene(
        turn="blue",
        stock=dict.fromkeys(RICH, 0),
        a=land("red", farm=2, construction=("mine", 1)),
        b=land("red", army("blue", warrior=1), woodcutter=3),
    )

    forecast = outlook.next_turn(match.engine.field, "red").income
    do(match, "end")

    assert forecast == {"gold": 1, "food": 2, "stone": 1}
    assert stock(match) == {"wood": 0, **forecast}
