"""What the engine says that a decree costs and gives is what then happens."""

from itertools import product

import pytest

import crownlands
from crownlands.games.regency.engine import decrees
from tests.games.colonise.engine.scenes import THREE, army, land
from tests.games.nanoregent.engine import scenes as court
from tests.games.regency.engine.scenes import country, decree, issue, play, scene, seal


def test_an_ambush_kills_those_that_were_foretold():
    match = scene(a=land("red"), b=land(None, army=army("blue", warrior=6, archer=2)))
    state = match.engine.court
    rule, before = state.regency.decrees.ambush, match.state()

    dead = decrees.ambushed(state.field, rule, state.field.provinces["b"])

    assert match.state() == before
    assert issue(match, "ambush", target="blue", province="b") == "success"
    left = match.engine.field.provinces["b"].army.units
    assert sum(dead.values()) == 2
    assert {kind: n + dead.get(kind, 0) for kind, n in left.items()} == {"warrior": 6, "archer": 2}


@pytest.mark.parametrize(
    ("gold", "short", "result"), [(5, {"gold": 3}, "lapsed"), (8, {}, "success")]
)
def test_annexing_lapses_exactly_if_the_realm_is_short_of_its_cost(gold, short, result):
    match = scene(stock={"gold": gold})
    state = match.engine.court

    assert decrees.shortfall(state.field, state.regency.decrees.annex, "red") == short
    assert issue(match, "annex", province="b") == result


def test_the_aims_that_are_listed_are_all_at_which_a_decree_holds():
    match = crownlands.new_match("regency", THREE, seed=1, map="gull-rock")
    bot, found = crownlands.bot("regency", "normal", seed=1), set()
    while not match.over:
        state, seat = match.engine.whole, match.awaiting[0]
        if state.phase == "declare":
            rivals = [rival for rival in state.seats if rival != seat]
            options = decrees.places(state.field) | {"target": rivals}
            for name, kind in decrees.KINDS.items():
                values = product(*(options[key] for key in kind.fields))
                every = [decrees.Aim(**dict(zip(kind.fields, v, strict=True))) for v in values]
                valid = {aim for aim in every if not decrees.why_not(state, seat, name, aim)}
                assert set(decrees.aims(state, seat, name)) == valid
                found |= {name} if valid else set()
        match.roll() if seat == "dice" else match.play(bot.choose(match.seen_by(seat)))

    assert found == decrees.KINDS.keys()


def test_a_decree_burns_its_price():
    match = scene(rules={"decrees": {"windfall": {"stat": "science", "price": 2}}})

    assert decrees.price(match.engine.court.regency.decrees.windfall) == {"science": 2}
    issue(match, "windfall", {"science": 4})
    assert country(match)["stats"]["science"] == 3


def test_a_decree_keeps_its_aim_in_a_snapshot_whether_sealed_or_on_the_table():
    match = scene(stock={"gold": 8})
    seal(match, red=[decree("annex", province="b"), decree("levy", province="a")])
    play(match, "red", "reveal")
    engine = match.engine

    restored = match.setup.game.restore(match.setup, engine.snapshot(), [])

    assert restored.state() == engine.state()
    assert restored.state()["current"]["edict"]["province"] == "b"


def test_nanoregent_knows_nothing_of_provinces():
    with pytest.raises(crownlands.IllegalMove, match="province"):
        court.do(court.scene(), "red", "declare", edicts=[court.edict(province="a")])
