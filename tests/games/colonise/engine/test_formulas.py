"""The engine's questions: their totals, and the terms that make them up."""

from collections import Counter
from functools import partial
from random import Random

from crownlands.games.colonise.engine import formulas
from crownlands.games.colonise.engine.formulas import BASE
from crownlands.games.colonise.engine.formulas import Contribution as Term
from tests.games.colonise.engine.scenes import army, land, scene
from tests.games.colonise.presentation.test_forecasts import random_match


def answer(question):
    terms = []
    return question(terms=terms), terms


def test_each_term_names_its_source():
    fort = land("red", army("red", warrior=2, lord=1, marshal=1), castle=2, walls=1, farm=3)
    state = scene(a=fort).engine.field
    place = state.provinces["a"]
    group = (state, place, "red", place.army.units)

    assert answer(partial(formulas.income, state, place)) == (
        {"gold": 1, "food": 3},
        [Term(BASE, 1, "gold"), Term("farm", 3, "food")],
    )
    assert answer(partial(formulas.defence, state, place)) == (
        15,
        [Term("castle", 10), Term("walls", 5)],
    )
    assert answer(partial(formulas.siege_attack, *group)) == (
        7,
        [Term("warrior", 4), Term("lord", 3)],
    )
    assert answer(partial(formulas.strength, *group, {}, defending=True)) == (
        4,
        [Term(BASE, 2), Term("marshal", 2)],
    )
    assert formulas.upgrade_cost(state, place, "castle") == {"stone": 10}


def questions(state):
    yield partial(formulas.realm_income, state, "red")
    yield partial(formulas.upgrades_allowed, state, "red")
    yield partial(formulas.price, state, "red", "wood")
    for place in state.realm("red"):
        yield partial(formulas.income, state, place)
        yield partial(formulas.defence, state, place)
        yield partial(formulas.build_cost, state, place, "library")
        yield partial(formulas.summon_cost, state, place, "archer")
        for kind in place.buildings:
            yield partial(formulas.upgrade_cost, state, place, kind)
    for place, force in state.armies("red"):
        yield partial(formulas.siege_attack, state, place, "red", force.units)
        for side in (True, False):
            yield partial(formulas.strength, state, place, "red", force.units, {}, defending=side)


def test_the_terms_add_up_to_the_total_which_is_the_same_without_them():
    rng = Random(8)
    for match in (random_match(rng) for _ in range(60)):
        for question in questions(match.engine.field):
            total, terms = answer(question)
            sums = Counter()
            for term in terms:
                sums[term.resource] += term.amount
            assert sums == Counter(total if isinstance(total, dict) else {"": total})
            assert question() == total


def test_a_realms_income_is_that_of_its_provinces():
    rng = Random(9)
    for state in (random_match(rng).engine.field for _ in range(60)):
        parts = [Counter(formulas.income(state, place)) for place in state.realm("red")]
        assert sum(parts, Counter()) == formulas.realm_income(state, "red")
