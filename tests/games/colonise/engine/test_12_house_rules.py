import pytest

import crownlands
from tests.games.colonise.engine.scenes import (
    THREE,
    TWO,
    army,
    at,
    do,
    found,
    land,
    march,
    new_game,
    next_turn,
    refused,
    roll,
    scene,
    spent,
    stock,
)

DESIGN = """
[start]
iron = 1

[buildings.forge]
cost = { stone = 2 }
turns = 1
requires = "castle"
produces = { iron = 4 }

[units.knight]
role = "troop"
cost = { iron = 2 }
attack = 6

[problems.rust]
faces = [4]
lose_one_in = { iron = 2 }
"""


def accepts(action):
    try:
        action()
    except (crownlands.IllegalMove, crownlands.InvalidRecord):
        return False
    return True


def seats_two(rules):
    return accepts(lambda: new_game(TWO, rules))


def seats_four(rules):
    return accepts(lambda: new_game([*THREE, "gold"], rules))


def rolls_eight(rules):
    return accepts(lambda: roll(scene(rules=rules, phase="roll"), 8))


def over_after_round_two(rules):
    match = scene(rules=rules, round=2, turn="blue")
    do(match, "end")
    return match.over


def first_founder(rules):
    return new_game(rules=rules).awaiting[0]


def first_buildings(rules):
    match = new_game(rules=rules)
    found(match, "a")
    return at(match, "a", "buildings")


def founds_next_door(rules):
    return accepts(lambda: found(new_game(rules=rules), "a", "b"))


def second_seats_food(rules):
    match = new_game(rules=rules)
    found(match, "a")
    return stock(match, "blue")["food"]


def gold_next_turn(rules, **buildings):
    match = scene(rules=rules, a=land("red", **buildings))
    next_turn(match)
    return stock(match)["gold"]


def gold_with_a_market(rules):
    return gold_next_turn(rules, market=2)


def gold_under_siege(rules):
    match = scene(rules=rules, turn="blue", a=land("red", army("blue", warrior=1)))
    do(match, "end")
    return stock(match)["gold"]


def buys_four_wood(rules):
    return accepts(lambda: do(scene(rules=rules), "buy", resource="wood", count=4))


def buys_food(rules):
    return accepts(lambda: do(scene(rules=rules), "buy", resource="food"))


def battle(rules, invader, defender):
    match = scene(
        rules=rules,
        a=land("red", army("red", **invader)),
        b=land(None, army("blue", **defender)),
    )
    march(match, "a", "b")
    return match


def three_archers_against_four_warriors(rules):
    return at(battle(rules, {"archer": 3}, {"warrior": 4}), "b", "army")["owner"]


def two_warriors_against_one_and_a_marshal(rules):
    return at(battle(rules, {"warrior": 2}, {"warrior": 1, "marshal": 1}), "b", "army")["owner"]


def left_of_ten_after_a_battle(rules):
    return at(battle(rules, {"warrior": 10}, {"warrior": 11}), "a", "army")["units"]["warrior"]


def left_of_six_after_a_siege_test(rules):
    match = scene(rules=rules, a=land("red", army("red", warrior=6)), b=land("blue", castle=3))
    march(match, "a", "b")
    return at(match, "a", "army")["units"]["warrior"]


def turns_to_take(rules, **buildings):
    match = scene(rules=rules, b=land("blue", army("red", archer=2), **buildings))
    for turns in range(1, 9):
        next_turn(match)
        if at(match, "b", "owner") == "red":
            return turns
    return None


def turns_to_take_a_castle(rules):
    return turns_to_take(rules, castle=1)


def farm_started(rules):
    match = scene(rules=rules)
    do(match, "build", province="a", building="farm")
    return stock(match)["wood"], at(match, "a", "construction")["turns"]


def builds_walls_alone(rules):
    return accepts(lambda: do(scene(rules=rules), "build", province="a", building="walls"))


def top_farm_in_one_turn(rules):
    match = scene(rules=rules, a=land("red", farm=1, library=1))
    while accepts(lambda: do(match, "upgrade", province="a", building="farm")):
        pass
    return at(match, "a", "buildings")["farm"]


def summoned(rules, unit, count=1, **buildings):
    match = scene(rules=rules, a=land("red", **buildings))
    accepts(lambda: do(match, "summon", province="a", unit=unit, count=count))
    return at(match, "a", "army")


def archer_from_a_farm(rules):
    return summoned(rules, "archer", farm=1)


def archer_from_a_castle(rules):
    return summoned(rules, "archer", castle=1)


def two_lords(rules):
    return summoned(rules, "lord", 2, castle=1)


def lord_marches_alone(rules):
    return accepts(lambda: march(scene(rules=rules, a=land("red", army("red", lord=1))), "a", "b"))


def gold_after_a_two(rules):
    match = scene(rules=rules, phase="roll")
    roll(match, 2)
    return stock(match)["gold"]


ARCHER = spent("red", archer=1)
SETTINGS = [
    ("game.min_seats", 3, seats_two, True, False),
    ("game.max_seats", 4, seats_four, False, True),
    ("game.die", 8, rolls_eight, False, True),
    ("game.round_limit", 2, over_after_round_two, False, True),
    ("setup.building", "farm", first_buildings, {"castle": 1}, {"farm": 1}),
    ("setup.spacing", 1, founds_next_door, False, True),
    ("setup.reverse", False, first_founder, "blue", "red"),
    ("setup.late_bonus.food", 5, second_seats_food, 4, 7),
    ("start.gold", 0, gold_next_turn, 11, 1),
    ("tax.gold", 4, gold_next_turn, 11, 14),
    ("prices.wood.gold", 2, buys_four_wood, False, True),
    ("prices.food", False, buys_food, True, False),
    ("battle.compare", "attack", three_archers_against_four_warriors, "blue", "red"),
    ("battle.loss_percent", 11, left_of_ten_after_a_battle, 5, 8),
    ("siege.fortified_turns", 5, turns_to_take_a_castle, 3, 5),
    ("siege.open_turns", 2, turns_to_take, 1, 2),
    ("siege.loss_percent", 0, left_of_six_after_a_siege_test, 3, 6),
    ("siege.cuts_off", False, gold_under_siege, 10, 11),
    ("buildings.farm.cost.wood", 3, farm_started, (4, 1), (2, 1)),
    ("buildings.farm.turns", 4, farm_started, (4, 1), (4, 4)),
    ("buildings.farm.max_level", 1, top_farm_in_one_turn, 2, 1),
    ("buildings.walls.requires", "", builds_walls_alone, False, True),
    ("buildings.farm.summons", True, archer_from_a_farm, None, ARCHER),
    ("buildings.castle.drill", True, archer_from_a_castle, ARCHER, army("red", archer=1)),
    ("buildings.market.produces.gold", 3, gold_with_a_market, 13, 17),
    ("buildings.castle.defence", 6, turns_to_take_a_castle, 3, None),
    ("buildings.library.upgrades", 2, top_farm_in_one_turn, 2, 3),
    ("units.lord.role", "troop", lord_marches_alone, False, True),
    ("units.archer.cost.wood", 6, archer_from_a_castle, ARCHER, None),
    ("units.archer.attack", 2, turns_to_take_a_castle, 3, None),
    ("units.marshal.defence", 0, two_warriors_against_one_and_a_marshal, "blue", "red"),
    ("units.lord.limit", 0, two_lords, None, spent("red", lord=2)),
    ("units.archer", False, archer_from_a_castle, ARCHER, None),
    ("problems.bandits.faces", [5, 6], gold_after_a_two, 7, 10),
    ("problems.bandits.lose_one_in.gold", 0, gold_after_a_two, 7, 10),
    ("problems.bandits", False, gold_after_a_two, 7, 10),
]


@pytest.mark.parametrize(
    ("key", "value", "result", "off", "on"), SETTINGS, ids=[row[0] for row in SETTINGS]
)
def test_a_setting_applies_when_it_is_on_and_only_then(key, value, result, off, on):
    for name in reversed(key.split(".")):
        value = {name: value}

    assert (result(None), result(value)) == (off, on)


def test_the_literal_preset_drops_the_late_bonus_and_the_cut_off():
    literal = new_game(rules="literal").record()["rules"]
    standard = new_game().record()["rules"]

    assert (second_seats_food("literal"), gold_under_siege(literal)) == (2, 11)
    assert [table for table in standard if standard[table] != literal[table]] == ["setup", "siege"]


def test_units_rest_before_the_round_limit_ends_the_game():
    rules = {"game": {"round_limit": 3}}
    match = scene(rules=rules, round=3, turn="blue", e=land("blue", spent("blue", warrior=1)))

    do(match, "end")

    assert (match.state()["round"], match.winners) == (3, ["red", "blue"])
    assert at(match, "e", "army") == army("blue", warrior=1)


def test_comparing_attack_a_marshal_still_adds_his_defence():
    rules = {"battle": {"compare": "attack"}}

    match = battle(rules, {"warrior": 2}, {"warrior": 1, "marshal": 1})

    assert at(match, "a", "army") == spent("red", warrior=2)


def test_the_first_kind_of_settler_in_name_order_settles():
    rules = {"units": {"pilgrim": {"role": "settler", "cost": {}}}}
    match = scene(rules=rules, b=land(None, army("red", settler=1, pilgrim=1)))

    do(match, "settle", province="b")

    assert at(match, "b", "army") == army("red", settler=1)


def test_problems_that_share_a_face_strike_in_name_order():
    def gold_left(name):
        rules = {"problems": {name: {"faces": [2], "lose_one_in": {"gold": 2}}}}
        match = scene(rules=rules, phase="roll", stock={"gold": 3})
        roll(match, 2)
        return stock(match)["gold"]

    assert (gold_left("arson"), gold_left("tithe")) == (2, 1)


def test_a_building_a_unit_and_a_problem_added_in_a_toml_file_play_and_are_recorded(tmp_path):
    (tmp_path / "iron.toml").write_text(DESIGN)
    match = new_game(rules=tmp_path / "iron.toml")
    found(match, "c", "a")
    roll(match)

    do(match, "build", province="a", building="forge")
    do(match, "end")
    roll(match)
    do(match, "end")
    roll(match, 4)
    assert stock(match)["iron"] == 3
    assert "knight" in match.seen_by("red").ask({"do": "summon", "province": "a"}).options
    do(match, "summon", province="a", unit="knight")
    for origin, target in ("ab", "bc"):
        next_turn(match)
        march(match, origin, target)

    assert at(match, "c", "siege") == {"turns": 0, "from": "b"}
    assert crownlands.load(match.record()).state() == match.state()


def test_what_was_removed_stays_removed_in_a_record():
    record = scene(rules={"buildings": {"farm": False}}).record()

    with refused("no building 'farm'"):
        do(crownlands.load(record), "build", province="a", building="farm")


def test_house_rules_do_not_leak_into_the_next_game():
    before = new_game().record()["rules"]

    new_game(rules={"buildings": {"farm": {"cost": {"wood": 9}}, "mine": False}})

    assert new_game().record()["rules"] == before
