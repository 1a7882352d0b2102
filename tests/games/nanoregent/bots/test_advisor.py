import pytest

import crownlands
from crownlands import catalog
from crownlands.games.nanoregent import GAME
from crownlands.games.nanoregent.bots.evaluate.standing import standing
from tests.games.nanoregent.strategies import (
    HOUSE_RULES,
    REALM,
    declare,
    invaded,
    invasion,
    opposed,
    played,
    position,
    seated,
    step,
)

advise = catalog.part(GAME.advisor)


@pytest.mark.parametrize("house", ["", "other prices", "renamed Stats", "no prices", "no dice"])
def test_a_seat_can_follow_advice_through_a_whole_game(house):
    match, players = seated(["normal", "rusher", "easy"], 0, rules=HOUSE_RULES.get(house, {}))
    verbs = set()
    while not match.over:
        if "red" not in match.awaiting:
            step(match, players)
            continue
        move, what, why = advice = advise(match.seen_by("red"))
        assert advice == advise(match.seen_by("red"))
        assert what[0].isupper()
        assert why.endswith(".")
        assert ". " not in why
        match.play(move)
        verbs.add(move["do"])
    assert verbs >= {"setup", "renew", "declare", "reveal"}


def test_advice_gives_away_no_sealed_card():
    peace = position(declare("blue"), red=REALM, blue=REALM)
    war = position(declare("blue", invasion("red", might=6, commerce=6)), red=REALM, blue=REALM)
    assert advise(peace.seen_by("red")) == advise(war.seen_by("red"))


def test_advice_to_invade_names_the_city_at_stake():
    match = position(red=REALM, blue={"name": "Brume", "territory": 2, "cities": [1, 1]})
    advice = advise(match.seen_by("red"))
    assert advice.what.startswith("Invade Brume with")
    assert advice.why.startswith("Brume loses a City if you take")


def test_advice_on_a_contest_gives_the_true_odds():
    assert advise(opposed(3, {"might": 6, "commerce": 6}).seen_by("red"))[1:] == (
        "Withdraw",
        "With 3 points against 12 you succeed 0% of the time, and withdrawing burns only 1 point.",
    )
    assert "against 6 you succeed 58%" in advise(opposed(6, {"might": 6}).seen_by("red")).why
    assert advise(invaded(6).seen_by("blue")).what.startswith("Oppose with")
    assert advise(invaded(30).seen_by("blue")).why.startswith("With 16 points against 30,")


def test_a_seat_that_is_not_awaited_gets_no_advice():
    with pytest.raises(crownlands.IllegalMove, match="no move to make"):
        advise(invaded(4).seen_by("red"))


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
