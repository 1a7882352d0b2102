import pytest

import crownlands
from crownlands import catalog
from crownlands.games.nanoregent import GAME
from tests.games.nanoregent.strategies import (
    HOUSE_RULES,
    REALM,
    declare,
    invaded,
    invasion,
    opposed,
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
