import pytest

from crownlands import InvalidRecord
from tests.games.colonise.engine.scenes import (
    army,
    at,
    land,
    refused,
    spent,
    stock,
)
from tests.games.regency.engine.scenes import (
    STAT_OF,
    STATS,
    country,
    decree,
    issue,
    new_game,
    scene,
    seal,
    settle,
)

AT_BLUE = {"target": "blue", "province": "b"}


def changed(name, **keys):
    return {"decrees": {name: keys}}


@pytest.mark.parametrize("name", STAT_OF)
def test_a_decree_can_be_removed(name):
    match = scene(rules={"decrees": {name: False}})

    with refused("no outcome"):
        seal(match, red=[decree(name)])
    assert match.seen_by("red").rules["decrees"].keys() == STAT_OF.keys() - {name}


@pytest.mark.parametrize(("price", "left"), [(0, 5), (1, 4), (5, 0)])
def test_the_stat_and_the_price(price, left):
    match = scene(rules=changed("windfall", stat="science", price=price))

    assert issue(match, "windfall", {"science": 5}) == "success"
    assert country(match)["stats"] == dict.fromkeys(STATS, 5) | {"science": left}


@pytest.mark.parametrize(
    ("keys", "units"),
    [({}, {"warrior": 3}), ({"amount": 1}, {"warrior": 1}), ({"unit": "archer"}, {"archer": 3})],
)
def test_the_levys_unit_and_amount(keys, units):
    match = scene(rules=changed("levy", **keys), b=land("blue", army("blue", warrior=1)))

    issue(match, "levy", province="a")

    assert at(match, "a", "army") == spent("red", **units)


@pytest.mark.parametrize(("keys", "left"), [({}, 6), ({"one_in": 2}, 4), ({"one_in": 0}, 8)])
def test_the_ambushs_share_is_its_own_and_not_the_plagues(keys, left):
    rules = changed("ambush", **keys) | {"colonise": {"problems": {"plague": False}}}
    match = scene(rules=rules, b=land("blue", army("blue", warrior=8)))

    issue(match, "ambush", **AT_BLUE)

    assert at(match, "b", "army") == army("blue", warrior=left)


@pytest.mark.parametrize(("keys", "turns"), [({}, 2), ({"turns": 1}, 1), ({"turns": 0}, 0)])
def test_the_saps_turns(keys, turns):
    match = scene(rules=changed("sap", **keys), b=land("blue", army("red", warrior=3), castle=1))

    issue(match, "sap", **AT_BLUE)

    assert at(match, "b", "siege")["turns"] == turns


@pytest.mark.parametrize(
    ("cost", "result", "left"),
    [({"gold": 0, "wood": 5}, "success", (12, 0)), ({"wood": 6}, "lapsed", (11, 5))],
)
def test_the_annexations_cost(cost, result, left):
    match = scene(rules=changed("annex", cost=cost))

    assert issue(match, "annex", province="b") == result
    assert (stock(match)["gold"], stock(match)["wood"]) == left


def test_the_balanced_preset_annexes_for_three_gold():
    rules = new_game(rules="balanced").record()["rules"]
    results = [
        issue(scene(rules=rules, stock={"gold": gold}), "annex", province="b") for gold in (2, 3)
    ]

    assert results == ["lapsed", "success"]


def test_the_limit_on_points_can_be_lifted():
    match = scene(rules={"nanoregent": {"edicts": {"max_points": 0}}})

    assert issue(match, "windfall", dict.fromkeys(STATS, 5)) == "success"


def test_decrees_follow_the_fields_house_rules():
    tower = {"cost": {"stone": 1}, "turns": 1, "max_level": 2}
    rules = {"colonise": {"tax": {"wood": 2}, "buildings": {"tower": tower}}}
    match = scene(rules=rules, a=land("red", tower=1))
    seal(match, red=[decree("windfall"), decree("improve", province="a", building="tower")])

    settle(match)
    assert stock(match)["wood"] == 7
    settle(match)
    assert at(match, "a", "buildings") == {"tower": 2}


@pytest.mark.parametrize(
    ("rules", "fault"),
    [
        (changed("curse", stat="might", price=1), "curse"),
        (changed("levy", unit="lord"), r"decrees\.levy\.unit"),
        ({"colonise": {"units": {"warrior": False}}}, r"decrees\.levy\.unit"),
        (changed("levy", amount=0), r"levy\.amount"),
        (changed("levy", turns=1), "turns"),
        (changed("bribe", stat="luck"), r"decrees\.bribe\.stat"),
        (changed("bribe", price=-1), r"bribe\.price"),
        (changed("annex", cost={"gems": 1}), r"decrees\.annex\.cost"),
        ({"cities": {"max": -1}}, r"cities\.max"),
        ({"nanoregent": {"setup": {"stats": [*STATS, "levy"]}}}, "names a decree"),
        ({"nanoregent": {"renew": {"interval": 0}}}, r"nanoregent\.renew\.interval"),
        ({"colonise": {"siege": {"open_turns": "one"}}}, r"colonise\.siege\.open_turns"),
        ({"siege": {}}, "siege"),
    ],
)
def test_a_bad_ruleset_is_refused_by_its_key(rules, fault):
    with pytest.raises(InvalidRecord, match=fault):
        new_game(rules=rules)
