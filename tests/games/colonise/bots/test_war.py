"""What the bots' armies and Settlers make of ground, garrisons, speed, allies and victories."""

from itertools import pairwise

import pytest

import crownlands
from crownlands.games.colonise.bots.advisor import advise
from crownlands.games.colonise.bots.evaluate.claims import bids
from tests.games.colonise.bots.test_bots import (
    CASTLE,
    NOTHING,
    ROAD,
    army,
    land,
    normal,
    take_turn,
    units_in,
)

FAR = {"g": land("blue", CASTLE)}
RIDER = {"units": {"rider": {"role": "troop", "cost": {"gold": 9}, "attack": 2, "speed": 2}}}
COSTLY = {"battle": {"winner_loss_percent": 100}}
TEAMS = {"game": {"teams": 2}}
HIGH_GROUND = {"to": "strength", "add": 3, "when": {"terrain": "hills", "side": "defender"}}
OLD_GOLD = {"to": "income", "resource": "gold", "add": 4, "when": {"terrain": "hills"}}
WONDER = {
    "buildings": {"wonder": {"cost": {"stone": 99}, "turns": 3}},
    "victory": {"wonder": {"buildings": {"wonder": 1}, "turns": 4}},
}


def roads(*ways, hills=""):
    """A map from strings of Provinces, each of which borders the next."""
    borders = [list(pair) for way in ways for pair in pairwise(way)]
    return {"borders": borders} | ({"terrain": dict.fromkeys(hills, "hills")} if hills else {})


def scene(provinces, rules, map=ROAD, stock=None, **more):
    """Red is to act. With teams, Green is its ally. Only Red has any resources."""
    owners = {each.get("owner") for each in provinces.values()}
    seats = [seat for seat in ("red", "blue", "green") if seat in owners]
    realms = dict.fromkeys(seats, NOTHING) | {"red": NOTHING | (stock or {})}
    position = {"provinces": provinces, "realms": realms, **more}
    record = {"format": 1, "game": "colonise", "seats": seats, "map": map, "rules": rules}
    return crownlands.load(record | {"position": position})


def marches(match):
    return [move for move in take_turn(match, normal()) if move["do"] == "move"]


def besieged(match):
    return {name for name, each in match.state()["provinces"].items() if "siege" in each}


def hint(match):
    advice = advise(match.seen_by("red"))
    return advice.what, advice.why


def wins_next(match):
    """Whether Blue wins as its turn begins."""
    match.play({"by": "dice", "do": "roll", "faces": [4]})
    return "blue" in match.winners


@pytest.mark.parametrize(("hills", "attacks"), [("", True), ("c", False)])
def test_it_attacks_on_the_flat_but_not_uphill(hills, attacks):
    provinces = {"a": land("red"), "b": army("red", warrior=4), "c": army("blue", warrior=2)}
    rules = {"bonuses": {"high_ground": HIGH_GROUND}}
    match = scene(provinces | FAR, rules, roads("abcdefg", hills=hills))

    assert any(move["to"] == "c" for move in marches(match)) == attacks


@pytest.mark.parametrize("hills", "ab")
def test_an_outnumbered_army_makes_for_the_hills(hills):
    provinces = {"h": land("red"), "c": army("red", warrior=2), "d": land("blue", warrior=4)}
    rules = {"bonuses": {"high_ground": HIGH_GROUND}}
    match = scene(provinces, rules, roads("hacbh", "adb", "cd", hills=hills))

    take_turn(match, normal())

    assert units_in(match, hills) == {"warrior": 2}


@pytest.mark.parametrize(("kind", "attacks"), [("warrior", True), ("archer", False)])
def test_it_minds_a_bonus_against_its_own_kind_of_troop(kind, attacks):
    shields = {"to": "strength", "add": 2, "when": {"against": "archer"}}
    provinces = {"a": land("red"), "b": army("red", **{kind: 3}), "c": army("blue", warrior=2)}
    match = scene(provinces | FAR, {"bonuses": {"shields": shields}})

    assert any(move["to"] == "c" for move in marches(match)) == attacks


@pytest.mark.parametrize(("rules", "stays"), [({}, True), (COSTLY, False)])
def test_it_lays_no_siege_that_a_costly_victory_would_leave_too_weak(rules, stays):
    match = scene({"a": land("red", warrior=4), "b": land("blue", CASTLE, warrior=3)}, rules)

    [move] = marches(match)

    assert (move["to"], "withdraw" in move, besieged(match) == {"b"}) == ("b", not stays, stays)


@pytest.mark.parametrize(("hills", "pays"), [("h", True), ("", False)])
def test_it_clears_a_garrison_only_if_the_land_is_worth_the_dead(hills, pays):
    match = scene(
        {"a": land("red", warrior=5, settler=1), **FAR},
        COSTLY | {"bonuses": {"old_gold": OLD_GOLD}},
        roads("habcdefg", hills=hills),
        garrisons={"h": {"warrior": 3}},
    )

    take_turn(match, normal())

    assert ("garrisons" not in match.state(), "settler" in units_in(match, "h")) == (pays, pays)


def test_it_summons_a_settler_for_land_that_it_is_about_to_clear():
    match = scene(
        {"a": land("red", CASTLE, warrior=3), "b": land("blue", {"castle": 3})},
        {"buildings": {"barracks": False}},
        roads("hab"),
        {"gold": 3, "food": 1},
        garrisons={"h": {"warrior": 1}},
    )

    assert hint(match) == (
        "Summon a Settler in a",
        "Your army can beat the garrison of h, but only a Settler claims it.",
    )


def test_it_cuts_through_any_garrison_that_walls_it_in():
    rules = COSTLY | {"units": {"settler": False}}
    match = scene({"a": land("red", warrior=9), **FAR}, rules, garrisons={"b": {"warrior": 8}})

    assert hint(match)[1] == (
        "You will win the battle 9 to 8, and clear the land for a Settler. It costs you 8 Warriors."
    )


def test_it_goes_round_a_garrison_that_it_cannot_beat():
    provinces = {"a": land("red", warrior=2), "c": land("blue")}
    match = scene(provinces, {}, roads("abc", "adefc"), garrisons={"b": {"warrior": 9}})

    assert [move["to"] for move in marches(match)] == ["d"]


@pytest.mark.parametrize(("hills", "raided"), [("", {"c"}), ("b", set())])
def test_riders_raid_two_borders_off_unless_the_way_is_rough(hills, raided):
    rules = RIDER | {"terrain": {"hills": {"rough": True}}}
    provinces = {"a": land("red", warrior=2, rider=1), "c": land("blue"), **FAR}
    match = scene(provinces, rules, roads("abcdefg", hills=hills))

    take_turn(match, normal())

    assert besieged(match) == raided


@pytest.mark.parametrize(("kind", "ends"), [("warrior", "c"), ("rider", "b")])
def test_it_keeps_out_of_the_reach_of_a_faster_army(kind, ends):
    provinces = {"a": land("red"), "c": army("red", warrior=2), "e": land("blue", **{kind: 5})}
    match = scene(provinces, RIDER)

    take_turn(match, normal())

    assert units_in(match, ends) == {"warrior": 2}


def test_a_fast_settler_rides_to_its_site():
    provinces = {"a": land("red", settler=1), "b": land("red"), **FAR}

    assert hint(scene(provinces, {"units": {"settler": {"speed": 2}}})) == (
        "Move a Settler from a to c by way of b",
        "It is unclaimed, and can be settled next turn.",
    )


@pytest.mark.parametrize("hills", "bh")
def test_a_settler_picks_the_richer_ground(hills):
    rules = {"bonuses": {"old_gold": OLD_GOLD}}
    match = scene({"a": land("red", settler=1), **FAR}, rules, roads("habcdefg", hills=hills))

    assert [move["to"] for move in marches(match)] == [hills]


def test_a_settler_walks_past_nearer_land_to_what_a_victory_names():
    rules = {"victory": {"crown": {"holds": ["c"]}}}
    match = scene({"a": land("red", settler=1), **FAR}, rules, roads("habcdefg"))

    assert hint(match)[1] == "That is on the way to c, which is unclaimed."


def test_it_relieves_an_ally():
    siege = land("green") | army("blue", warrior=2)
    match = scene({"a": land("red", warrior=3), "b": siege, **FAR}, TEAMS)

    assert (
        hint(match)[1] == "You will win the battle 3 to 2, and break the siege of your ally green."
    )
    take_turn(match, normal())
    assert (besieged(match), units_in(match, "a")) == (set(), {"warrior": 3})


def test_it_marches_round_an_ally_and_fears_nothing_from_it():
    provinces = {"a": land("red", warrior=1), "b": land("green", warrior=9), "c": land("blue")}
    match = scene(provinces, TEAMS, roads("abc", "adefc"))

    assert [move["to"] for move in marches(match)] == ["d"]


@pytest.mark.parametrize(("ally", "site"), [("w", "y"), ("z", "x")])
def test_it_leaves_an_ally_the_land_beside_it(ally, site):
    provinces = {"a": land("red", settler=1), "b": land("red"), ally: land("green"), **FAR}
    match = scene(provinces, TEAMS, roads("wxbyz", "bag"))

    assert hint(match)[1] == f"That is on the way to {site}, which is unclaimed."


@pytest.mark.parametrize(("ally", "target"), [("w", "x"), ("z", "y")])
def test_it_attacks_where_its_ally_faces_the_enemy_too(ally, target):
    provinces = {"a": land("red", warrior=1), "x": land("blue"), "y": land("blue")}
    match = scene(provinces | {ally: land("green")}, TEAMS, roads("wxayz"))

    assert [move["to"] for move in marches(match)] == [target]


@pytest.mark.parametrize(("claim", "sieges"), [(3, {"b"}), (1, set())])
def test_it_spends_troops_on_a_doomed_siege_only_to_stop_a_win(claim, sieges):
    provinces = {"a": land("red", warrior=2), "b": land("blue", {"wonder": 1})}
    provinces["c"] = land("blue", warrior=9)
    match = scene(provinces, WONDER, claims={"blue": {"wonder": claim}})

    take_turn(match, normal())

    assert besieged(match) == sieges
    assert not wins_next(match)


def test_it_lays_as_many_sieges_as_it_takes_to_spoil_a_share():
    theirs = {name: land("blue") for name in "bcd"} | {"e": land("blue", warrior=9)}
    match = scene(
        {"a": land("red", warrior=3), **theirs},
        {"victory": {"dominion": {"share": 60}}},
        roads("abe", "ace", "ade"),
    )

    assert hint(match)[1] == (
        "blue would win by Dominion next turn, and this is one of the attacks that stop it. "
        "blue’s army in e could destroy them, 9 to 1."
    )
    take_turn(match, normal())
    assert len(besieged(match)) == 2
    assert not wins_next(match)


def test_it_keeps_up_a_siege_on_which_the_game_hangs():
    provinces = {"a": land("red"), "b": land("blue", CASTLE) | army("red", archer=2)}
    provinces["c"] = land("blue", warrior=9)
    match = scene(provinces, {"victory": {"crown": {"holds": ["b"]}}})

    take_turn(match, normal())

    assert not wins_next(match)


@pytest.mark.parametrize(("deadline", "attacks"), [(1, True), (2, False)])
def test_it_storms_a_stronger_defender_only_when_time_has_run_out(deadline, attacks):
    provinces = {"a": land("red", warrior=4), "b": land("blue", warrior=6)}
    match = scene(
        provinces, {"victory": {"endurance": {"holds": ["b"], "round": deadline, "seats": [2]}}}
    )

    assert advise(match.seen_by("red")).move.get("to") != "b"
    assert any(move["to"] == "b" for move in marches(match)) == attacks


def test_it_rides_to_stop_a_win_and_says_so():
    provinces = {"a": land("red", rider=1), "c": land("blue", {"wonder": 1})}
    provinces["d"] = land("blue", warrior=9)
    match = scene(provinces, WONDER | RIDER, claims={"blue": {"wonder": 3}})

    assert hint(match) == (
        "Move a Rider from a to c by way of b",
        "blue would win by Wonder next turn, and this stops it. "
        "blue’s army in d could destroy them, 9 to 1.",
    )


@pytest.mark.parametrize(("claims", "step"), [({"blue": {"wonder": 1}}, "b"), ({}, "h")])
def test_it_passes_up_easy_land_to_reach_whoever_is_about_to_win(claims, step):
    theirs = land("blue", {"wonder": 1} if claims else {})
    provinces = {"a": land("red", warrior=1), "h": land("green"), "d": theirs}

    assert [
        move["to"] for move in marches(scene(provinces, WONDER, roads("habcd"), claims=claims))
    ] == [step]


@pytest.mark.parametrize(("place", "target"), [(2, "b"), (3, "h")])
def test_it_turns_on_whoever_need_only_last_a_few_more_rounds(place, target):
    rules = {"victory": {"siege": {"round": 4, "seats": [place]}}}
    provinces = {"a": land("red", warrior=1), "b": land("blue"), "h": land("green")}

    assert [move["to"] for move in marches(scene(provinces, rules, roads("hab")))] == [target]


def test_small_armies_gather_for_a_garrison_that_none_could_beat():
    provinces = {"a": land("red", warrior=2), "b": land("red", warrior=2), **FAR}
    rules = {"bonuses": {"old_gold": OLD_GOLD}}
    match = scene(provinces, rules, roads("habcdefg", hills="h"), garrisons={"h": {"warrior": 3}})

    take_turn(match, normal())

    assert units_in(match, "a") == {"warrior": 4}


def test_it_arms_for_a_block_and_says_why():
    provinces = {"a": land("red", CASTLE), "c": land("blue", {"wonder": 1, "castle": 1})}
    match = scene(provinces, WONDER, stock={"gold": 9, "food": 9}, claims={"blue": {"wonder": 1}})

    assert hint(match)[1] == (
        "blue is near the Wonder victory, and a siege of c sets that back. "
        "Your army is still too weak."
    )


@pytest.mark.parametrize(("buildings", "step"), [({"wonder": 1}, "b"), ({}, "h")])
def test_it_guards_what_its_own_claim_rests_on(buildings, step):
    ours = {"a": land("red", warrior=3), "b": land("red", buildings)}
    theirs = {"h": land("blue"), "d": land("blue", warrior=3)}
    match = scene(ours | theirs, WONDER, roads("habcd"))

    assert marches(match)[-1]["to"] == step


@pytest.mark.parametrize(
    ("victory", "claim", "turns"),
    [
        ({"holds": ["a"], "turns": 3}, 0, 3),
        ({"holds": ["a"], "turns": 3}, 2, 1),
        ({"round": 6}, 0, 5),
        ({"round": 6, "seats": [2]}, 0, None),
    ],
)
def test_it_counts_the_turns_to_a_victory(victory, claim, turns):
    claims = {"red": {"crown": claim}} if claim else {}
    match = scene({"a": land("red"), **FAR}, {"victory": {"crown": victory}}, claims=claims)

    assert [bid.turns for bid in bids(match.engine.field, "red")] == ([turns] if turns else [])
