"""Each answer that the engine gives beforehand is what then happens."""

from itertools import product

import pytest

from crownlands.games.nanoregent.engine import (
    burning,
    contesting,
    declaring,
    ending,
    odds,
    renewing,
    settling,
)
from tests.games.nanoregent.engine.scenes import (
    THREE,
    declare,
    do,
    edict,
    land,
    of,
    refused,
    resist,
    scene,
    table,
)


def test_a_city_burns_the_total_of_its_prices_parts():
    match = scene(red=land(might=2, science=2, resources=3, territory=1))
    price = match.engine.court.outcomes["cities"].price
    table(match, edict("cities", {"might": 2, "science": 2, "resources": 3}))
    do(match, "dice", "roll", faces=[0] * 4)

    assert ([part.points for part in price], burning.total(price)) == ([2, 2], 4)
    assert sum(of(match, "red", pool) for pool in ("might", "science", "resources")) == 7 - 4


def test_every_free_point_can_be_declared_and_no_more():
    red, blue = land(might=3, resources=2, aspects={"Proud": 2}), land(aspects={"Meek": 1})
    match = scene({"edicts": {"holdings": []}}, red=red, blue=blue)
    first = edict(points={"might": 1, "red:Proud": 2})

    free = declaring.free_points(match.engine.court, "red", "blue", "story", first["points"])

    assert free == {"might": 2, "blue:Meek": 1}
    do(match, "red", "declare", edicts=[first, edict(points=free, target="blue")])
    with refused("You allocate 4 Might"):
        do(match, "red", "declare", edicts=[first, edict(points=free | {"might": 3})])


@pytest.mark.parametrize(("fields", "defender"), [({}, "green"), ({"target": "blue"}, "blue")])
def test_the_defender_that_is_foretold_is_the_one_who_is_asked(fields, defender):
    match = scene(seats=THREE, green=land(aspects={"Vain": 1}))
    do(match, "red", "declare", edicts=[card := edict(points={"green:Vain": 1}, **fields)])
    [sealed] = match.engine.court.edicts["red"]

    assert contesting.defender_of(match.engine.court, "red", sealed, sealed.points) == defender
    table(match, card)
    assert match.awaiting == [defender]


@pytest.mark.parametrize("defence", [None, 3])
@pytest.mark.parametrize("margins", [[0, 4], [2, 2], [3, 999]])
def test_the_odds_of_a_free_aspect_are_the_share_of_rolls_that_give_one(margins, defence):
    match = scene({"roll": {"dice": 2, "difficulty": 3, "consolation": margins}})
    table(match, edict(points={"might": 2}, target="blue"))
    resist(match, {"might": defence}) if defence else do(match, "blue", "allow")
    state, given = match.engine.court, []
    for faces in product((-1, 0, 1), repeat=match.engine.throw().dice):
        do(thrown := match.copy(), "dice", "roll", faces=list(faces))
        given.append(any(of(thrown, seat, "free_aspects") for seat in ("red", "blue")))

    sides = settling.strength(state.current), settling.defence_strength(state.current)
    assert sides == (2, defence)
    assert odds.consolation(state.rules, *sides) == (sum(given), len(given))


@pytest.mark.parametrize("roll", [{}, {"ties": "defender"}, {"difficulty": 2, "dice": 1}])
def test_the_sure_points_are_the_fewest_that_cannot_fail(roll):
    rules = scene({"roll": roll}).engine.court.rules
    sure = odds.sure_points(rules)

    assert odds.odds(rules, sure - 1).chance < odds.odds(rules, sure).chance == 1


def test_the_terms_of_income_add_up_to_what_the_renewal_pays():
    poor = land(might=1, territory=3, cities=[1, 1, 2])
    match = scene({"renew": {"income": 2, "relief": 4}}, red=poor)
    rules, country = match.engine.court.rules, match.engine.court.countries["red"]

    terms = renewing.income_terms(rules, country, renewing.paying_cities(country))
    declare(match)

    assert (terms, of(match, "red", "income")) == ({"cities": 4, "relief": 1}, 5)


@pytest.mark.parametrize("pool", ["might", "territory", "cities", "resources", "red:Proud"])
def test_a_point_adds_its_score_to_one_term(pool):
    rules = {"table": {"gm": True}, "score": {"aspect": 5}}
    match = scene(rules, red=land(territory=1, aspects={"Proud": 1}))
    state, score = match.engine.court, of(match, "red", "score")
    before = ending.score_terms(state.rules, state.countries["red"])

    do(match, "gm", "adjust", country="red", pool=pool, amount=1)

    after = ending.score_terms(state.rules, match.engine.court.countries["red"])
    gains = [after[kind] - before[kind] for kind in after if after[kind] != before[kind]]
    assert gains == [ending.point_score(state.rules, pool)] == [of(match, "red", "score") - score]
