import pytest

import crownlands
from crownlands import catalog
from crownlands.games.nanoregent import GAME
from crownlands.games.nanoregent.engine.odds import odds
from tests.games.nanoregent.rulesets import SAGA, draw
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
    assert advice.why.startswith("Brume would lose a City if you took")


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


def test_advice_under_open_rules_is_legal_and_names_all_that_it_suggests():
    kinds = set()
    for seed in range(4):
        rules = draw(seed, 6) if seed else SAGA | {"end": {"months": 8}}
        match, players = seated(["normal", "rusher", "diplomat", "normal"], seed, rules=rules)
        while not match.over:
            if (seat := match.awaiting[0]) != "dice" and match.state()["phase"] != "setup":
                move, what, _ = advise(match.seen_by(seat))
                match.check(move)
                names = {each: c["name"] for each, c in match.state()["countries"].items()}
                aims = [*move.get("edicts", ()), *move.get("pledges", ())]
                others = [each.get("target") or each.get("to") for each in aims]
                assert all(names[s] in what for s in [*others, *move.get("call", ())] if s)
                kinds |= {*move, *(key for each in aims for key in each)}
            step(match, players)
    assert kinds >= {"changes", "pledges"}


def test_advice_counts_a_pledge_to_the_seat_and_knows_of_no_other():
    def invaded_with(*pledges):
        red, green = declare("red", invasion("blue", might=6)), declare("green")
        moves = red, declare("blue"), green | {"pledges": list(pledges)}
        bare = REALM | {"stats": {}, "aspects": {}, "resources": 0}
        countries = {"red": REALM, "blue": bare, "green": REALM | {"name": "Ys"}}
        match = crownlands.new_match(
            "nanoregent", list(countries), rules=SAGA, position={"countries": countries}
        )
        for move in moves:
            match.play(move)
        return match

    pledged, alone = invaded_with({"to": "blue", "points": {"might": 6}}), invaded_with()
    assert advise(pledged.seen_by("red")) == advise(alone.seen_by("red"))
    pledged.play({"by": "red", "do": "reveal"})
    move, what, why = advise(pledged.seen_by("blue"))
    assert what.startswith("Call on Ys")
    stops = 1 - odds(pledged.engine.court.rules, 6, 6 + sum(move["points"].values())).chance
    assert why.startswith(f"The aid is 6 points. Against 6, you stop it {stops:.0%} of the time")
