"""What a ruleset may say in chapters 15 to 20, and how the rest is refused."""

import pickle

import pytest

import crownlands
from crownlands import catalog
from crownlands.games.colonise.engine.ruleset import read_rules
from tests.games.colonise.engine.scenes import MAP, TWO, invalid, new_game
from tests.games.colonise.rulesets import draw


def bonus(**keys):
    return {"bonuses": {"edge": {"to": "strength", "add": 1, **keys}}}


def victory(**keys):
    return {"victory": {"glory": keys}}


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        (bonus(when={"terain": "hills"}), r"bonuses.edge.when: .*'terain'. Did you mean 'terrain'"),
        (bonus(when={"terrain": "hils"}), r"edge.when.terrain: .*'hils'. Did you mean 'hills'"),
        (bonus(when={"against": ["archer", "lrd"]}), r"when.against: .* Did you mean 'lord'"),
        (bonus(when={"side": "attacker"}), r"when.side: .* 'invader', 'defender'"),
        (bonus(when={"faction": "elves"}), r"when.faction: .* There are none"),
        (bonus(when={"unit": 3}), r"when.unit: expected a name, got a number"),
        (bonus(when={"unit": [["lord"]]}), r"when.unit: expected a name, got a list"),
        (bonus(when={"unit": ["lord"] * 201}), r"when.unit: give from 1 to 200 names"),
        (bonus(when="hills"), r"edge.when: expected a table"),
        (bonus(to="defence", when={"unit": "lord"}), r"when: 'unit' cannot be tested here"),
        (bonus(to="strenght"), r"edge.to: .* Did you mean 'strength'"),
        (bonus(add=0.5), r"edge.add: expected a whole number"),
        (bonus(per=""), r"edge.per: '' is not allowed"),
        (bonus(per="unit"), r"edge.per: .* needs 'unit'"),
        (bonus(resource="gold"), r"edge.resource: only a bonus to income"),
        (bonus(to="income", resource="gld"), r"edge.resource: .* Did you mean 'gold'"),
        (bonus(text="Sharp."), r"edge: unknown key 'text'"),
        ({"bonuses": {f"b{n}": bonus()["bonuses"]["edge"] for n in range(101)}}, "limit is 100"),
        ({"bonuses": {"edge": True}}, r"bonuses.edge: expected a table"),
        ({"units": {"lord": {"only": {"side": "invader"}}}}, r"lord.only: 'side' cannot be tested"),
        ({"units": {"lord": {"speed": 0}}}, r"lord.speed: it must be at least 1"),
        ({"units": {"lord": {"upkeep": {"fod": 1}}}}, r"lord.upkeep: .* Did you mean 'food'"),
        ({"units": {"lord": {"icon": "a\nb"}}}, r"units.lord: the icon .* control character"),
        ({"terrain": {"dunes": {"look": "hill"}}}, r"dunes.look: .* Did you mean 'hills'"),
        ({"terrain": {"dunes": {"rough": 1}}}, r"terrain.dunes: expected true or false"),
        ({"terrain": {"dunes": {"garrison": {}}}}, r"terrain.dunes: .*garrison"),
        ({"terrain": {"dunes": {"garrison": {"archer": 0}}}}, r"archer: it must be at least 1"),
        ({"terrain": {"dunes": {"garrison": {"archr": 1}}}}, r"garrison: .* mean 'archer'"),
        ({"factions": {"elves": {"start": {"gems": 1}}}}, r"elves.start: unknown resource"),
        ({"factions": {"elves": {"text": "a" * 501}}}, r"factions.elves: .*500"),
        ({"problems": {"fair": {"faces": [6], "gain": {"troops": 1}}}}, r"gain: unknown resource"),
        ({"game": {"teams": 1}}, r"game.teams: give 2 or more"),
        ({"game": {"desertion_percent": 101}}, r"desertion_percent: it must be at most 100"),
        (victory(share=0), r"glory.share: it must be at least 1"),
        (victory(share=101), r"glory.share: it must be at most 100"),
        (victory(shares=50), r"victory.glory: .* Did you mean 'share'"),
        (victory(turns=2, seats=[1]), r"victory.glory: it needs one of share, holds"),
        (victory(round=3, holds=[]), r"victory.glory: .*holds"),
        (victory(round=3, seats=[0]), r"victory.glory: .*seats"),
        (victory(round=3, stock={}), r"victory.glory: .*stock"),
        (victory(stock={"gold": 0}), r"stock.gold: it must be at least 1"),
        (victory(buildings={"casle": 2}), r"glory.buildings: .* Did you mean 'castle'"),
        (victory(holds=["a", "z"]), r"glory.holds: there is no Province 'z'"),
    ],
)
def test_a_fault_is_refused_with_its_place_and_the_nearest_name(rules, message):
    with invalid(message):
        new_game(rules=rules)


def test_a_maps_unknown_terrain_is_refused_with_its_province():
    board = MAP | {"terrain": {"c": "forrest"}}

    with invalid(r"map.terrain.c: there is no terrain 'forrest'. Did you mean 'forest'"):
        crownlands.new_match("colonise", TWO, rules={"terrain": {"marsh": {}}}, map=board)


def test_keys_may_be_in_any_letter_case():
    loud = {"Bonuses": {"gone": False, "edge": {"TO": "siege", "Add": 1, "When": {"Unit": "lord"}}}}

    assert new_game(rules=loud).engine.rules["bonuses"] == {
        "edge": {"to": "siege", "add": 1, "when": {"unit": ["lord"]}}
    }


def test_a_change_may_say_that_a_terrain_is_not_rough():
    guarded = {"terrain": {"ruins": {"garrison": {"warrior": 1}}, "dunes": {}}}
    smooth = {"terrain": {"ruins": {"rough": False}, "dunes": {"rough": False}}}
    rules = crownlands.core.rulesets.merge(guarded, smooth)

    assert new_game(rules=rules).engine.rules["terrain"] == guarded["terrain"]


def test_the_standard_rules_show_no_key_of_these_chapters():
    rules, standard = new_game().engine.rules, catalog.default_rules(catalog.game("colonise"))

    assert rules.keys() == standard.keys()
    assert [rules["game"], rules["battle"]] == [standard["game"], standard["battle"]]
    assert rules["units"]["settler"].keys() == {"role", "cost", "attack", "defence", "limit"}
    assert rules["buildings"]["farm"].keys().isdisjoint({"only", "limit", "icon"})
    assert rules["problems"] == standard["problems"]


@pytest.mark.parametrize("seed", range(10))
def test_any_ruleset_comes_back_whole_from_its_data_and_from_a_pickle(seed):
    engine = draw(seed).match().engine

    assert read_rules(engine.rules) == engine.field.rules
    assert pickle.loads(pickle.dumps(engine)).field.same_as(engine.field)
