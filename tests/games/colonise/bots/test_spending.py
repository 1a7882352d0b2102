"""What bots buy under bonuses, restrictions, upkeep and other ways to win."""

import pytest

import crownlands
from crownlands.games.colonise.bots.advisor import advise
from crownlands.games.colonise.bots.evaluate.rule_cache import rule_cache_of
from crownlands.games.colonise.engine import foresight, formulas
from tests.games.colonise.bots.test_bots import (
    CASTLE,
    NOTHING,
    ROAD,
    land,
    normal,
    play,
    play_on,
    position,
    take_turn,
    used,
)
from tests.games.colonise.rulesets import draw

PLENTY = dict.fromkeys(NOTHING, 30)
SHRINE = {"shrine": {"cost": {"stone": 1}, "turns": 1}}
FULL = {"castle": 1, "farm": 1, "mine": 1, "woodcutter": 1, "market": 1}


def road(**terrain):
    return ROAD | {"terrain": terrain}


def troop(**keys):
    return {"role": "troop", "attack": 2, "cost": {"gold": 3, "food": 3}} | keys


def built(moves):
    return {(move["building"], move["province"]) for move in moves if move["do"] == "build"}


def summoned(moves):
    return {move["unit"]: move["count"] for move in moves if move["do"] == "summon"}


def favourite(moves):
    counts = summoned(moves)
    return max(counts, key=counts.get)


@pytest.mark.parametrize("seed", range(12))
def test_remembered_figures_are_the_engines(seed):
    drawn = draw(seed, 2)
    match = drawn.match(seed)
    state = play_on(match, [normal(1), normal(2)], rounds=7).engine.field.scratch()
    rule_cache = rule_cache_of(state.rules)
    for place in [at for at in state.places if at.owner and not at.siege]:
        estate, income = rule_cache.survey(state, place), formulas.income(state, place)
        assert (estate.goods, estate.defence) == (income, formulas.defence(state, place))
        for kind in state.rules.buildings:
            gain, buildings = rule_cache.gain_at(state, place, kind), place.buildings
            place.add_level(kind)
            later = formulas.income(state, place)
            assert gain.defence == formulas.defence(state, place) - estate.defence
            for name in state.rules.start:
                assert gain.income.get(name, 0) == later.get(name, 0) - income.get(name, 0)
            place.buildings = buildings


@pytest.mark.parametrize("key", ["building", "owns"])
@pytest.mark.parametrize(
    "bonus",
    [
        {"to": "income", "resource": "gold", "add": 1},
        {"to": "defence", "add": 8},
        {"to": "strength", "add": 2},
    ],
    ids=lambda bonus: bonus["to"],
)
def test_it_builds_for_a_bonus_and_not_for_a_penalty(key, bonus):
    def builds(add):
        when = {key: "shrine"} | ({"side": "defender"} if bonus["to"] == "strength" else {})
        rules = {"buildings": SHRINE, "bonuses": {"faith": bonus | {"add": add, "when": when}}}
        provinces = {"a": land("red", FULL), "b": land("red", FULL), "c": land("blue", CASTLE)}
        moves = take_turn(position(provinces, {"stone": 1}, rules=rules), normal())
        return "shrine" in dict(built(moves))

    assert builds(bonus["add"])
    assert not builds(-bonus["add"])


def test_it_builds_for_a_bonus_in_sieges():
    rules = {
        "buildings": SHRINE,
        "bonuses": {"faith": {"to": "siege", "add": 6, "when": {"owns": "shrine"}}},
    }
    match = position({"a": land("red", FULL), "c": land("blue", CASTLE)}, {"stone": 1}, rules=rules)

    assert built(take_turn(match, normal())) == {("shrine", "a")}


@pytest.mark.parametrize("site", "abc")
def test_it_builds_where_the_ground_adds_to_a_building(site):
    when = {"terrain": "marsh", "building": "farm"}
    rules = {"bonuses": {"rice": {"to": "income", "resource": "food", "add": 2, "when": when}}}
    provinces = {"a": land("red", CASTLE), "b": land("red"), "c": land("red"), "g": land("blue")}
    match = position(provinces, {"wood": 1}, road(**{site: "marsh"}), rules)

    assert built(take_turn(match, normal())) == {("farm", site)}


def test_it_obeys_only_and_limit():
    mint = SHRINE["shrine"] | {"produces": {"gold": 9}, "limit": 1, "only": {"terrain": "hills"}}
    provinces = {name: land("red", FULL) for name in "abc"} | {"g": land("blue")}
    match = position(provinces, PLENTY, road(b="hills", c="hills"), {"buildings": {"mint": mint}})

    sites = [site for kind, site in built(take_turn(match, normal())) if kind == "mint"]

    assert sites in (["b"], ["c"])


def arming(rules, blue, map=ROAD):
    provinces = {"a": land("red", FULL), "c": blue}
    rules = rules | {"units": rules["units"] | dict.fromkeys(["archer", "lord", "marshal"], False)}
    return take_turn(position(provinces, PLENTY, map, rules), normal())


@pytest.mark.parametrize(("terrain", "kind"), [("forest", "ranger"), ("plains", "warrior")])
def test_it_raises_the_troops_that_suit_the_ground(terrain, kind):
    when = {"unit": "ranger", "terrain": "forest"}
    rules = {
        "units": {"ranger": troop(cost={"gold": 4, "food": 3})},
        "bonuses": {"cover": {"to": "strength", "add": 1, "per": "unit", "when": when}},
    }

    assert favourite(arming(rules, land("blue", warrior=4), road(a=terrain, c=terrain))) == kind


@pytest.mark.parametrize(("enemy", "kind"), [("knight", "pikeman"), ("warrior", "warrior")])
def test_it_raises_the_troops_that_counter_the_enemys(enemy, kind):
    when = {"unit": "pikeman", "against": "knight"}
    rules = {
        "units": {
            "pikeman": troop(cost={"gold": 4, "food": 3}),
            "knight": troop(cost={"gold": 99}),
        },
        "bonuses": {"pikes": {"to": "strength", "add": 1, "per": "unit", "when": when}},
    }

    assert favourite(arming(rules, land("blue", **{enemy: 4}))) == kind


@pytest.mark.parametrize(("buildings", "bought"), [({"castle": 3, "walls": 1}, True), ({}, False)])
def test_it_raises_siege_engines_against_walls(buildings, bought):
    rules = {
        "units": {"ram": troop(attack=0, cost={"gold": 7, "food": 3})},
        "bonuses": {"rams": {"to": "siege", "add": 8, "per": "unit", "when": {"unit": "ram"}}},
    }

    assert ("ram" in summoned(arming(rules, land("blue", buildings)))) == bought


def test_a_hero_at_his_limit_does_not_hide_a_siege_engine():
    rules = {"units": {"ram": troop(attack=9, cost={"gold": 9}), "lord": {"cost": NOTHING}}}
    provinces = {"a": land("red", FULL, lord=1, warrior=2), "c": land("blue", {"castle": 3})}

    assert "ram" in summoned(take_turn(position(provinces, PLENTY, rules=rules), normal()))


def test_an_army_that_is_strong_but_cannot_breach_is_given_attack():
    rules = {"bonuses": {"mud": {"to": "siege", "add": -38, "when": {"terrain": "marsh"}}}}
    provinces = {"a": land("red", FULL, warrior=20, lord=1), "e": land("blue", CASTLE)}

    def troops(ground):
        counts = summoned(take_turn(position(provinces, PLENTY, road(e=ground), rules), normal()))
        return counts.keys() & {"warrior", "archer"}

    assert troops("marsh")
    assert not troops("plains")


@pytest.mark.parametrize(("front", "kind"), [("g", "rider"), ("b", "warrior")])
def test_it_pays_for_speed_when_the_front_is_far(front, kind):
    rules = {"units": {"rider": troop(speed=2, cost={"gold": 4, "food": 3}), "archer": False}}
    provinces = {"a": land("red", FULL), front: land("blue", warrior=2)}
    match = position(provinces, PLENTY, rules=rules)

    counts = summoned(take_turn(match, normal()))

    assert max(["rider", "warrior"], key=lambda each: counts.get(each, 0)) == kind


def test_it_summons_where_its_best_troop_is_allowed():
    rules = {"units": {"knight": troop(cost={"gold": 1}, only={"terrain": "hills"})}}
    provinces = {"a": land("red", FULL), "b": land("red", FULL), "e": land("blue", warrior=5)}
    match = position(provinces, PLENTY, road(a="hills"), rules)

    assert favourite(take_turn(match, normal())) == "knight"


HUNGRY = {"units": {name: {"upkeep": {"food": 1}} for name in ("warrior", "archer")}}


def test_it_buys_the_food_that_its_army_would_lack():
    provinces = {"a": land("red", CASTLE, warrior=4), "g": land("blue")}
    match = position(provinces, {"gold": 12}, rules=HUNGRY)

    assert "more food" in advise(match.seen_by("red")).why

    take_turn(match, normal())

    assert match.state()["realms"]["red"]["food"] == 4


def test_it_buys_no_food_that_a_farm_will_bring_in_time():
    farming = land("red", CASTLE, warrior=1) | {"construction": {"building": "farm", "turns": 1}}
    match = position({"a": farming, "g": land("blue")}, {"gold": 3}, rules=HUNGRY)

    assert "buy" not in [move["do"] for move in take_turn(match, normal())]


@pytest.mark.parametrize("gold", range(6, 40, 3))
def test_what_it_summons_last_does_not_starve_what_it_summoned_first(gold):
    provinces = {"a": land("red", CASTLE), "b": land("blue", warrior=2)}
    match = position(provinces, {"gold": gold, "food": 1, "wood": 4}, rules=HUNGRY)

    take_turn(match, normal())

    assert not foresight.shortfall(match.engine.field, "red")


def test_it_raises_no_more_troops_than_it_can_feed():
    rules = HUNGRY | {"prices": {"food": False}}
    provinces = {"a": land("red", FULL), "e": land("blue", warrior=30)}
    match = position(provinces, PLENTY | {"gold": 300, "food": 20}, rules=rules)

    counts = summoned(take_turn(match, normal()))

    assert 2 <= counts.get("warrior", 0) + counts.get("archer", 0) <= 6


def test_it_leaves_no_turn_with_desertion_to_come_in_a_game_at_peace():
    unarmed = crownlands.bot("colonise", "easy", seed=1)
    match, bot = crownlands.new_match("colonise", rules=HUNGRY, seed=1, map="narrow-sea"), normal()
    for rounds in range(1, 8):
        state = play_on(match, [bot, unarmed], rounds).engine.field
        assert not foresight.shortfall(state, "blue")
    assert formulas.upkeep(state, "red")


def test_it_still_fights_when_no_troop_can_ever_be_fed():
    rules = {
        "start": {"ambrosia": 0},
        "units": {name: {"upkeep": {"ambrosia": 1}} for name in ("warrior", "archer")},
    }

    assert used(play([normal(1), normal(2)], rounds=12, rules=rules), "unit") & {
        "warrior",
        "archer",
    }


WONDER = {
    "buildings": {"wonder": {"cost": {"stone": 20, "gold": 10}, "turns": 2, "limit": 1}},
    "victory": {"wonder": {"buildings": {"wonder": 1}, "turns": 2}},
}
REALM = {name: land("red", FULL | {"library": 1}) for name in "abcd"} | {
    "f": land("blue", CASTLE, warrior=1)
}


def test_it_raises_a_wonder_far_from_the_front():
    match = position(REALM, PLENTY, rules=WONDER)

    assert built(take_turn(match, normal())) & {("wonder", site) for site in "abc"}


def test_it_saves_for_a_wonder_and_wins_by_it():
    match = play_on(
        position(REALM, rules=WONDER | {"siege": {"fortified_turns": 30}}), [normal()] * 2, 14
    )

    assert (match.winners, match.state()["victory"]) == (["red"], "wonder")


@pytest.mark.parametrize("test", [{"seats": [2]}, {"share": 100}, {"round": 90}], ids=str)
def test_it_does_not_race_for_a_victory_that_is_out_of_its_reach(test):
    rules = WONDER | {"victory": {"wonder": WONDER["victory"]["wonder"] | test}}

    assert "wonder" not in dict(built(take_turn(position(REALM, PLENTY, rules=rules), normal())))


def test_it_upgrades_for_a_victory():
    rules = {"victory": {"towers": {"buildings": {"castle": 8}}}}
    match = position(REALM, {"stone": 20}, rules=rules)

    assert play_on(match, [normal()] * 2, 2).state()["victory"] == "towers"


def test_it_keeps_a_winning_stock_with_a_margin_for_bandits():
    rules = {"victory": {"riches": {"stock": {"gold": 30}}}}
    match = position(REALM, PLENTY | {"gold": 45}, rules=rules)
    take_turn(match, normal())
    match.play({"by": "dice", "do": "roll", "faces": [6]})
    match.play({"by": "blue", "do": "end"})

    match.play({"by": "dice", "do": "roll", "faces": [2]})

    assert match.winners == ["red"]


def test_it_arms_to_stop_a_rivals_wonder_before_it_invests():
    provinces = {"a": land("red", CASTLE), "b": land("blue", CASTLE | {"wonder": 1})}
    rules = WONDER | {"victory": {"wonder": {"buildings": {"wonder": 1}, "turns": 3}}}
    match = position(provinces, {"gold": 6, "food": 2, "wood": 4, "stone": 3}, rules=rules)

    moves = take_turn(match, normal())

    units = match.state()["provinces"]["a"]["army"]["units"]
    assert formulas.attack(match.engine.field, units) > 5
    assert moves[0]["do"] == "summon"


def test_it_buys_the_rest_of_a_winning_stock():
    rules = {"victory": {"granary": {"stock": {"food": 20}}}}
    match = position(REALM, {"gold": 60, "food": 10}, rules=rules)

    assert play_on(match, [normal()] * 2, 2).state()["victory"] == "granary"
