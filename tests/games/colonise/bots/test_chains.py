"""Bots plan through chains of requirements and purchases."""

import pytest

from crownlands.games.colonise.bots.style import Style
from tests.games.colonise.bots.test_bots import (
    CASTLE,
    ROAD,
    land,
    normal,
    play,
    play_on,
    position,
    take_turn,
    used,
)

IRON = {"start": {"iron": 0}}
IRON_TROOP = {
    "warrior": {"cost": {"gold": 1, "food": 0, "iron": 1}},
    "archer": False,
}


def works(**keys):
    return {"cost": {"stone": 1}, "turns": 1} | keys


def mine_works(**forge):
    return {
        "shed": works(),
        "shaft": works(requires="shed"),
        "forge": works(requires="shaft", **forge),
    }


FORGE = mine_works(produces={"iron": 1})
TO_A_TROOP = {
    "requires": IRON | {"buildings": FORGE, "units": IRON_TROOP},
    "only": IRON
    | {
        "buildings": {
            "shed": works(),
            "shaft": works(only={"owns": "shed"}, limit=1),
            "forge": works(only={"building": "shaft"}, produces={"iron": 3}),
        },
        "units": IRON_TROOP,
    },
    "the unit's only": {
        "buildings": mine_works(),
        "units": {"warrior": {"only": {"building": "forge"}}, "archer": False},
    },
    "the unit's owns": {
        "buildings": mine_works(),
        "units": {"warrior": {"only": {"owns": "forge"}}, "archer": False},
    },
    "products": {
        "start": {"iron": 0, "coal": 0, "planks": 0},
        "buildings": {
            "shed": works(produces={"planks": 1}),
            "shaft": works(cost={"planks": 2}, produces={"coal": 1}),
            "forge": works(cost={"coal": 2}, produces={"iron": 1}),
        },
        "units": IRON_TROOP,
    },
    "a bonus": IRON
    | {
        "buildings": mine_works(),
        "bonuses": {
            "ore": {"to": "income", "resource": "iron", "add": 1, "when": {"owns": "forge"}}
        },
        "units": IRON_TROOP,
    },
    "a price": {
        "start": {"iron": 0, "coal": 0},
        "prices": {"iron": {"coal": 1}},
        "buildings": mine_works(produces={"coal": 1}),
        "units": IRON_TROOP,
    },
    "upkeep": IRON
    | {
        "buildings": mine_works(produces={"iron": 4}),
        "units": {"warrior": {"upkeep": {"iron": 1}}, "archer": False},
    },
    "summoning": {
        "buildings": mine_works(summons=True) | {"castle": {"summons": False}},
    },
}


def duel(rules, seed=0, **options):
    return play([normal(seed), normal(seed + 1)], seed, rules=rules, **options)


@pytest.mark.parametrize("link", TO_A_TROOP)
def test_it_builds_its_way_to_the_only_troop_and_conquers(link):
    unarmed = normal(2)
    unarmed.style = Style(troops_per_province=0)

    match = play([normal(1), unarmed], rules=TO_A_TROOP[link])

    assert {"shed", "shaft", "forge"} <= used(match, "building")
    assert match.winners == ["red"]


def test_games_between_equals_end_when_the_only_troop_needs_a_chain():
    assert all(duel(TO_A_TROOP["requires"], seed).over for seed in range(3))


def test_it_builds_its_way_to_a_settler():
    rules = {"buildings": mine_works(), "units": {"settler": {"only": {"owns": "forge"}}}}

    assert "settler" in used(duel(rules, rounds=12), "unit")


def test_it_buys_a_resource_with_one_that_it_must_also_buy():
    rules = {
        "start": {"iron": 0, "coal": 0},
        "prices": {"iron": {"coal": 2}, "coal": {"gold": 1}},
        "units": IRON_TROOP | {"marshal": False},
    }
    provinces = {"a": land("red", CASTLE), "b": land("blue", warrior=3)}
    match = position(provinces, {"gold": 9, "iron": 0, "coal": 0}, rules=rules)

    take_turn(match, normal())

    assert match.state()["provinces"]["a"]["army"]["units"]["warrior"] == 3


def test_it_keeps_for_a_chain_what_it_cannot_replace():
    gems = {"cost": {"gems": 1}, "turns": 1}
    rules = {
        "start": {"iron": 0, "gems": 3},
        "buildings": {name: kind | gems for name, kind in FORGE.items()}
        | {"jeweller": gems | {"produces": {"gold": 5}}},
        "units": IRON_TROOP,
    }

    assert "warrior" in used(duel(rules, rounds=12), "unit")


def test_it_builds_a_producer_before_the_stock_for_it_is_gone():
    rules = {
        "start": {"gems": 2},
        "buildings": {
            "shed": works(cost={"gems": 2}),
            "forge": works(cost={"gems": 2}, requires="shed"),
            "cutter": works(cost={"gems": 1}, produces={"gems": 1}),
        },
        "units": {"warrior": {"only": {"owns": "forge"}}, "archer": False},
    }

    assert "warrior" in used(duel(rules, rounds=14), "unit")


@pytest.mark.parametrize(
    "end", [{"units": IRON_TROOP}, {"victory": {"industry": {"buildings": {"forge": 1}}}}]
)
def test_it_settles_the_ground_that_a_chain_needs(end):
    road = {"borders": [[f"{n:02}", f"{n + 1:02}"] for n in range(12)], "terrain": {"01": "hills"}}
    buildings = FORGE | {"shaft": works(requires="shed", only={"terrain": "hills"})}
    rules = IRON | {"buildings": buildings} | end
    provinces = {"04": land("red", CASTLE), "12": land("blue")}
    match = position(provinces, {"gold": 9, "food": 3, "stone": 5, "wood": 2}, road, rules)

    state = play_on(match, [normal(), normal()], rounds=16).state()

    assert "forge" in state["provinces"]["01"]["buildings"]


def test_it_builds_the_steps_to_a_rich_producer():
    assert "forge" in used(duel({"buildings": mine_works(produces={"gold": 4})}), "building")


@pytest.mark.parametrize(("gold", "built"), [(1, True), (12, False)])
def test_it_builds_for_a_troop_only_if_that_is_a_fair_buy(gold, built):
    knight = {"role": "troop", "attack": 3, "cost": {"gold": gold}, "only": {"building": "forge"}}

    match = duel({"buildings": mine_works(), "units": {"knight": knight}}, rounds=15)

    assert ("shed" in used(match, "building")) == built
    assert ("knight" in used(match, "unit")) == built


def test_it_builds_its_way_to_a_victory():
    rules = {"buildings": mine_works(), "victory": {"industry": {"buildings": {"forge": 1}}}}

    match = duel(rules)

    assert (match.state()["victory"], match.state()["round"]) == ("industry", 4)


def test_it_builds_its_way_to_what_a_victory_is_built_of():
    rules = IRON | {
        "buildings": FORGE | {"colossus": works(cost={"iron": 4})},
        "victory": {"awe": {"buildings": {"colossus": 1}}},
    }

    state = duel(rules).state()

    assert state["victory"] == "awe"
    assert state["round"] <= 9


def test_it_builds_its_way_to_the_stock_for_a_victory():
    rules = IRON | {"buildings": FORGE, "victory": {"iron_age": {"stock": {"iron": 5}}}}

    assert duel(rules).state()["victory"] == "iron_age"


def test_it_begins_no_chain_that_cannot_be_finished():
    rules = IRON | {
        "buildings": mine_works(produces={"iron": 1}, cost={"iron": 1}),
        "units": IRON_TROOP,
    }

    assert "shed" not in used(duel(rules, rounds=8), "building")


def test_a_tangle_of_conditions_is_given_up_in_good_time():
    names = [f"hall {n}" for n in range(60)]
    halls = {name: works(only={"owns": names, "building": names}) for name in names}
    rules = {"buildings": halls, "units": {"warrior": {"only": {"owns": names}}, "archer": False}}
    match = position({"a": land("red", CASTLE), "g": land("blue")}, map=ROAD, rules=rules)

    assert take_turn(match, normal()) == [{"by": "red", "do": "end"}]
