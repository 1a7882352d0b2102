"""Terrain, bonuses, factions, teams and victories in the terminal."""

import re

import pytest

import crownlands
from crownlands.core.prose import title
from crownlands.games.colonise.presentation.reference import Reference
from tests.games.colonise.rulesets import SEATS, draw
from tests.terminal.rigs import moves, said, sit, table

DIAMOND = {
    "borders": [
        ["Ash", "Bay"],
        ["Ash", "Cove"],
        ["Bay", "Dell"],
        ["Cove", "Dell"],
        ["Dell", "End"],
    ],
    "terrain": {"Dell": "hills", "End": "forest"},
}
RULES = {
    "terrain": {"forest": {"rough": True}},
    "units": {
        "knight": {"role": "troop", "cost": {}, "speed": 2, "upkeep": {"food": 2}},
        "rider": {"role": "troop", "cost": {}, "only": {"faction": "nomads"}},
    },
    "buildings": {"lodge": {"cost": {}, "turns": 1, "only": {"terrain": "forest"}}},
    "bonuses": {
        "charge": {"to": "strength", "add": 1, "per": "unit", "when": {"unit": "knight"}},
        "heights": {"to": "strength", "add": 2, "when": {"terrain": "hills", "side": "defender"}},
        "soil": {"to": "income", "resource": "food", "add": 1, "when": {"building": "farm"}},
    },
    "factions": {"nomads": {"start": {"food": 3}}, "[b]guild": {}},
    "victory": {"hoard": {"stock": {"gold": 50}, "turns": 2}},
}


def riding(service, **position):
    provinces = {
        "Ash": {
            "owner": "Ann",
            "buildings": {"castle": 1},
            "army": {"units": {"knight": 3, "warrior": 1}},
        },
        "Bay": {"owner": "Ann"},
        "End": {"owner": "Bob"},
    }
    start = {"provinces": provinces, "garrisons": {"Dell": {"warrior": 2}}} | position
    return table(service, "colonise", map=DIAMOND, rules=RULES, position=start)


def test_founding_asks_for_a_faction_that_is_free(service):
    id = table(service, "colonise", map=DIAMOND, rules=RULES)
    told = said(service, id, "ash", "nomads", "end", "nomads", "")
    assert "The Nomads start with 3 more food. Riders can be summoned only by the Nomads." in told
    assert "Another realm has taken the Nomads." in told
    assert [move["faction"] for move in moves(service, id)] == ["nomads", "[b]guild"]


def test_a_fast_army_is_offered_a_far_garrison_by_either_way_and_told_its_bonuses(service):
    id = riding(service)
    told = said(service, id, "move", "dell", "cove", "all", "yes")
    assert "Dell Attack and win: guarded, hills, battle 6 to 4, through Bay" in told
    assert "All who can go so far is 3 Knights." in told
    assert "6 to 4 (yours: 3 troops, +3 Charge; theirs: 2 troops, +2 Heights)" in told
    assert "Charge: Knights gain 1 strength each." in told
    [move] = moves(service, id)
    assert (move["via"], move["units"]) == (["Cove"], {"knight": 3})


def test_a_slow_unit_cannot_be_sent_far(service):
    id = riding(service)
    assert "can cross 1 border, not 2" in said(service, id, "move dell bay 1 warrior")
    assert moves(service, id) == []


def test_an_allys_land_is_refused_with_its_reason_and_a_team_races_as_one(service):
    provinces = {
        "Ash": {"owner": "Ann", "army": {"units": {"warrior": 1}}},
        "Bay": {"owner": "Cy"},
        "End": {"owner": "Bob"},
    }
    order = {"rules": {"game": {"teams": 2}, "victory": {"sway": {"share": 80}}}, "map": DIAMOND}
    id = table(
        service, "colonise", ("Ann", "Bob", "Cy"), position={"provinces": provinces}, **order
    )
    told = said(service, id, "board", "move bay")
    assert "Sway Ann 1 1 1 2/4 Bob 2 1 0 1/4 Cy 1, ally 1 0 2/4" in told
    assert "Sway Team 1 2 of 4 Provinces" in told
    assert "Bay is your ally" in told


def test_what_is_forbidden_says_why_and_a_site_says_what_it_adds(service):
    told = said(service, riding(service), "summon", "back", "build", "farm")
    assert "Rider Not now. That is only for the Nomads." in told
    assert "Lodge Not now. That needs forest; Ash is plains." in told
    assert "Bay +1 food (Soil)" in told


def test_desertion_is_foretold_before_each_order(service):
    before, _, after = said(service, riding(service), "board", "buy food 3").partition("> buy")
    assert "Ann 6 food; 4 food short: 1 troop will desert" in before
    assert "Upkeep will be 4 food short, and a Knight in Ash will desert." in before
    assert "Next income: 2 gold; upkeep: 6 food." in before
    assert "Upkeep will be 1 food short" in after


def test_a_turn_opens_with_garrisons_and_a_rival_about_to_win(service):
    position = {"realms": {"Bob": {"gold": 60}}, "claims": {"Bob": {"hoard": 1}}}
    brief, _, full = said(service, riding(service, **position), "board").partition("> board")
    assert "Dell Hills nobody Garrison: 2 Warriors" in brief
    assert "Hoard Ann 2 4 10/50 Bob 1 0 60/50" in brief
    assert "Bob wins by Hoard next turn." in brief
    assert "Cove Plains nobody" in full
    assert "60 of 50 gold; wins in 1 turn; held for 1 of 2 turns" in full


def test_eight_seats_in_teams_fit_80_columns_and_allies_are_named(service):
    seats = [f"{seat} of the far marches" for seat in SEATS]
    rules = crownlands.catalog.preset(crownlands.catalog.game("colonise"), "frontiers")
    rules = rules | {"game": {"max_seats": 8, "teams": 2}, "setup": {"spacing": 1}}
    id = table(service, "colonise", seats, rules=rules)
    printed = sit(service, id, [*["", ""] * 8, "board", "rules", "map"])
    assert [move["do"] for move in moves(service, id)] == ["found"] * 8
    assert max(map(len, printed.splitlines())) <= 80
    assert printed.partition("> board")[2].partition("> rules")[0].count("1, ally") == 3


@pytest.mark.parametrize(("count", "teams"), [(2, 0), (4, 0), (8, 2)])
def test_a_turn_of_frontiers_leaves_room_for_news_on_24_rows(service, count, teams):
    seats, colonise = SEATS[:count], crownlands.catalog.game("colonise")
    rules = crownlands.catalog.preset(colonise, "frontiers")
    rules = rules | {"game": {"max_seats": 8, "teams": teams}}
    empty = service.open(table(service, "colonise", seats, rules=rules)).state.match
    garrisons = empty.state()["garrisons"]
    free = [name for name in empty.engine.field.provinces if name not in garrisons]
    provinces = {
        name: {"owner": seats[-1 - n % count], "army": {"units": {"warrior": 1}}}
        for n, name in enumerate(free[: count * 2])
    }
    position = {"provinces": provinces, "garrisons": garrisons}
    position["factions"] = dict.fromkeys(seats, "horse_lords")
    position["realms"] = {seats[0]: {"food": 50}}
    order = {"rules": rules, "map": empty.record()["map"], "position": position}
    printed = sit(service, table(service, "colonise", seats, **order), [])
    opening = printed[printed.index("  Province ") :]
    assert len(opening.splitlines()) <= 20
    assert [name for name, at in provinces.items() if at["owner"] == seats[0]] == [
        name for name in provinces if re.search(rf"{name} +\w+ +{seats[0]} ", opening)
    ]


def test_the_published_game_shows_none_of_it(service):
    told = said(service, table(service, "colonise"), "", "", "board", "rules", "borders").lower()
    unused = ("terrain", "garrison", "faction", "upkeep", "victory", "speed", "team")
    assert [word for word in unused if word in told] == []


@pytest.mark.parametrize("seed", range(6))
def test_a_random_ruleset_is_named_in_full_and_can_be_played(service, seed):
    drawn = draw(seed)
    match, bot = drawn.match(seed), crownlands.bot("colonise", "random", seed=seed)
    while not match.over and (match.state()["round"] < 6 or match.awaiting == ["dice"]):
        seat = match.awaiting[0]
        match.roll() if seat == "dice" else match.play(bot.choose(match.seen_by(seat)))
    position = match.state()
    id = table(
        service, "colonise", drawn.seats, rules=drawn.rules, map=drawn.map, position=position
    )
    asking = ["board", "rules", "build", "back", "summon", "back", "move", "1", "1"]
    spoken, printed = (sit(service, id, asking, plain) for plain in (True, False))

    book = Reference(match.engine.field.rules)
    names = [*book.rules.units, *book.rules.buildings, *book.factions, *book.terrains]
    wanted = [*map(title, names), *book.bonuses.values(), *book.victories.values()]
    assert [text for text in wanted if text not in spoken] == []
    assert max(map(len, printed.splitlines())) <= 80
