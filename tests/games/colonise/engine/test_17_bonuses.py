"""Bonuses, as the terms of the engine's questions."""

from collections import Counter
from functools import partial

import pytest

import crownlands
from crownlands.games.colonise.engine import formulas
from crownlands.games.colonise.engine.formulas import BASE, BONUS, FLOOR
from crownlands.games.colonise.engine.formulas import Contribution as Term
from tests.games.colonise.engine.scenes import army, land, scene
from tests.games.colonise.engine.test_formulas import answer
from tests.games.colonise.rulesets import draw


def test_a_bonus_is_a_term_under_its_own_name_even_if_a_unit_has_the_same():
    rules = {"bonuses": {"archer": {"to": "siege", "add": 2, "per": "unit"}}}
    rules["bonuses"]["archer"]["when"] = {"unit": ["archer", "archer"]}
    state = scene(rules=rules).engine.field
    question = partial(formulas.siege_attack, state, state.provinces["e"], "red", {"archer": 2})

    assert answer(question) == (10, [Term("archer", 6), Term("archer", 4, kind=BONUS)])


def test_a_province_that_would_give_less_than_nothing_takes_nothing_from_the_others():
    blight = {"to": "income", "resource": "gold", "add": -5, "when": {"terrain": "marsh"}}
    match = scene(rules={"bonuses": {"blight": blight}}, terrain={"b": "marsh"}, b=land("red"))

    assert answer(partial(formulas.realm_income, match.engine.field, "red")) == (
        {"gold": 1},
        [Term(BASE, 2, "gold"), Term("blight", -5, "gold", BONUS), Term(BASE, 4, "gold", FLOOR)],
    )


def test_a_garrison_owns_nothing_and_is_of_no_faction_on_unowned_land():
    conditions = [{"owns": "castle"}, {"faction": "elves"}, {"land": "own"}, {"land": "unowned"}]
    bonuses = {
        f"b{n}": {"to": "strength", "add": 10**n, "when": when} for n, when in enumerate(conditions)
    }
    state = scene(
        rules={"bonuses": bonuses, "factions": {"elves": {}}},
        more={"garrisons": {"b": {"warrior": 2}}, "factions": {"red": "elves"}},
        a=land("red", army("red", warrior=1), castle=1),
    ).engine.field
    guards = state.provinces["b"]

    assert formulas.strength(state, guards, None, guards.garrison, {}, defending=True) == 1002


def questions(state):
    for seat in state.survivors:
        yield partial(formulas.realm_income, state, seat)
        yield partial(formulas.upkeep, state, seat)
    for place in state.places:
        yield partial(formulas.income, state, place)
        yield partial(formulas.defence, state, place)
        for _, force in state.armies(state.turn)[:2]:
            group = state, place, state.turn, force.units
            yield partial(formulas.siege_attack, *group)
            yield partial(formulas.strength, *group, {"archer": 1}, defending=bool(place.index % 2))


@pytest.mark.parametrize("seed", range(12))
def test_under_any_rules_the_terms_add_up_to_a_total_of_0_or_more(seed):
    match, bot = draw(seed, 2).match(seed), crownlands.bot("colonise", "random", seed=seed)
    for _ in range(150):
        if match.awaiting == ["dice"]:
            match.roll()
        elif not match.over:
            match.play(bot.choose(match.seen_by(match.awaiting[0])))
    for question in questions(match.engine.field):
        total, terms = answer(question)
        totals = total if isinstance(total, dict) else {"": total}
        sums = Counter()
        for term in terms:
            sums[term.resource] += term.amount
        assert sums == Counter(totals)
        assert min(totals.values(), default=0) >= 0
        assert question() == total
