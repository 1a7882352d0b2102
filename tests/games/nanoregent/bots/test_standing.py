import pytest

from crownlands.games.nanoregent.bots.evaluate.standing import standing
from tests.games.nanoregent.strategies import (
    REALM,
    played,
    position,
    seated,
)


def test_standing_is_even_at_first_and_exact_at_the_end():
    assert standing(seated(["easy"] * 4, 0)[0].engine)["gold"] == 0.25
    match = played(["normal", "random", "random"], 0)
    assert standing(match.engine) == {seat: seat in match.winners for seat in match.seats}


def test_a_lead_counts_for_more_as_the_end_draws_near():
    def chances(months):
        rules = {"end": {"months": months}}
        return standing(position(red=REALM | {"territory": 4}, blue=REALM, rules=rules).engine)

    assert 0.5 < chances(12)["red"] < chances(1)["red"] < 1
    assert sum(chances(12).values()) == pytest.approx(1)


def test_standing_bears_a_huge_lead():
    match = position(red={"stats": {"might": 10**9}}, blue={})
    assert standing(match.engine) == {"red": 1, "blue": 0}
