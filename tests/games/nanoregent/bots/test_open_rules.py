"""How the bots use open Edicts, pledges and the world's Aspects, and what they remember."""

from random import Random

import pytest

from crownlands.games.nanoregent.bots.evaluate import relations
from crownlands.games.nanoregent.bots.evaluate.evaluator import Evaluator
from crownlands.games.nanoregent.bots.plan.month import MonthPlanner
from crownlands.games.nanoregent.bots.style import Style
from tests.games.nanoregent.rulesets import SAGA, draw
from tests.games.nanoregent.strategies import (
    HOUSE_RULES,
    REALM,
    bot,
    declare,
    invasion,
    played,
    position,
)

THINKERS = ("easy", "normal", "hard/2000")
EVERYONE = ["random", "easy", "normal", "hard/5000", "diplomat", "invader"]
SEEDS = range(10)
LAND = REALM | {"territory": 3, "cities": [20, 20]}
"""Its Cities pay too late to interrupt a test with income to place."""
GIANT = LAND | {"territory": 9, "stats": {"might": 6}}
STATS_ONLY = {"edicts": SAGA["edicts"] | {"holdings": []}}
"""So that a leader's land is no defence."""


def table(*moves, rules=None, **countries):
    every = dict.fromkeys(("red", "blue", "green", "gold"), LAND) | countries
    return position(*moves, rules=SAGA | {"end": {"months": 8}} | (rules or {}), **every)


def designed(target, pool, amount, **points):
    changes = [{"country": target, "pool": pool, "amount": amount}]
    card = {"title": "A deed", "outcome": "custom", "target": target, "changes": changes}
    return card | {"points": points or {"might": 4}}


def revealed(match, seat, card, **pledges):
    """The seat's card is on the table. Each named seat has pledged so much Might to its target."""
    for each in match.seats:
        move = declare(each, *[card] * (each == seat))
        if each in pledges:
            move["pledges"] = [{"to": card["target"], "points": {"might": pledges[each]}}]
        match.play(move)
    match.play({"by": seat, "do": "reveal"})
    return match


def enacted(match, seat, card):
    revealed(match, seat, card).play({"by": card["target"], "do": "allow"})
    match.play({"by": "dice", "do": "roll", "faces": [0] * 4})
    return match


def declarations(level, match, seat="red"):
    """What bots of that level seal, once they have done the month's chores."""
    moves = []
    for seed in SEEDS:
        game, player = match.copy(), bot(level, seed)
        while (move := player.choose(game.seen_by(seat)))["do"] != "declare":
            game.play(move)
        moves.append(move)
    return moves


def edicts(level, match):
    return [edict for move in declarations(level, match) for edict in move["edicts"]]


def changes(edict):
    return {(each["country"], each["pool"], each["amount"]) for each in edict.get("changes", ())}


def helps(edict, seat):
    return any(country == seat and amount > 0 for country, _, amount in changes(edict))


def attacks(level, match, seat):
    return sum(e.get("target") == seat and not helps(e, seat) for e in edicts(level, match))


def kind_to(seat, move):
    pledged = any(pledge["to"] == seat for pledge in move.get("pledges", ()))
    return pledged or any(helps(edict, seat) for edict in move["edicts"])


def ties(match):
    return Evaluator(match.engine.court, "red", Style()).relations


@pytest.mark.parametrize("seed", range(len(HOUSE_RULES)))
@pytest.mark.slow
def test_every_bot_moves_legally_under_random_open_rules(seed):
    assert played(EVERYONE[: 2 + seed % 5], seed, rules=draw(seed), talking=True).over
    house = list(HOUSE_RULES.values())[seed]
    rules = house | {key: house.get(key, {}) | SAGA[key] for key in SAGA} | {"end": {"months": 2}}
    assert played(EVERYONE[:4], seed, rules=rules).over


@pytest.mark.parametrize("level", THINKERS)
def test_a_gift_is_answered(level):
    match = enacted(table(), "green", designed("red", "science", 1))
    assert sum(kind_to("green", move) for move in declarations(level, match)) >= 9
    assert attacks(level, match, "green") == 0


def test_normal_returns_a_gift_once_and_not_for_ever():
    match = enacted(table(), "green", designed("red", "science", 1))
    assert sum(helps(edict, "green") for edict in edicts("normal", match)) >= 8
    enacted(match, "red", designed("green", "science", 1))
    assert not any(helps(edict, "green") for edict in edicts("normal", match))


def test_an_honoured_pledge_is_remembered():
    match = revealed(table(), "blue", invasion("red", might=5), gold=4)
    match.play({"by": "red", "do": "oppose", "points": {}, "call": ["gold"]})
    match.play({"by": "blue", "do": "withdraw"})
    assert ties(match).warmth["gold"] > 0 > ties(match).warmth["blue"]
    assert all(kind_to("gold", move) for move in declarations("normal", match))


def test_a_grudge_fades_and_is_forgotten():
    match, warmths = table(rules={"end": {"months": 12}}), []
    enacted(match, "blue", invasion("red", might=5))
    for _ in range(relations.MONTHS + 1):
        warmths.append(ties(match).warmth["blue"])
        for seat in match.seats:
            match.play(declare(seat))
    assert warmths == sorted(set(warmths))
    assert warmths[-1] == 0


@pytest.mark.parametrize("level", ["easy", "normal"])
def test_a_bot_strikes_back_at_whoever_harmed_it(level):
    match = enacted(table(), "blue", designed("red", "commerce", -1))
    assert attacks(level, match, "blue") > attacks(level, match, "gold")


def test_bots_combine_against_a_runaway_leader():
    match = table(gold=GIANT, rules=STATS_ONLY)
    moves = declarations("normal", match)
    aimed = [e for move in moves for e in move["edicts"] if e.get("target") == "gold"]
    assert len(aimed) >= len(moves)
    assert not any(kind_to("gold", move) for move in moves)


def test_those_who_share_a_foe_warm_to_each_other():
    match = enacted(table(), "blue", invasion("red", might=5))
    enacted(match, "blue", invasion("green", might=4))
    assert ties(match).warmth["green"] > ties(match).warmth["gold"] == 0


def test_a_turtle_keeps_a_friendship_that_a_rusher_breaks():
    match = table(green=GIANT, rules=STATS_ONLY)
    enacted(match, "green", designed("red", "science", 1))
    assert attacks("turtle", match, "green") == 0 < attacks("rusher", match, "green")


@pytest.mark.parametrize("level", ["random", *THINKERS])
def test_a_gift_is_accepted(level):
    match = revealed(table(), "blue", designed("red", "science", 1))
    assert {bot(level, seed).choose(match.seen_by("red"))["do"] for seed in SEEDS} == {"allow"}


@pytest.mark.parametrize("level", THINKERS)
def test_a_defender_with_nothing_left_calls_a_pledge(level):
    match = revealed(table(red={"territory": 1}), "blue", invasion("red", might=4), gold=5)
    assert bot(level).choose(match.seen_by("red"))["call"] == ["gold"]


def test_normal_spares_a_friend_whose_aid_would_change_nothing():
    giant = {"stats": {"might": 40}}
    hopeless = revealed(table(blue=giant), "blue", invasion("red", might=40), gold=2)
    assert bot().choose(hopeless.seen_by("red"))["do"] == "allow"
    enough = revealed(table(), "blue", invasion("red", might=2), gold=6, green=1)
    assert "green" not in bot().choose(enough.seen_by("red")).get("call", ())


def test_an_invasion_is_rated_lower_where_an_unseen_pledge_may_meet_it():
    def planner(pledges):
        match = table(rules={"edicts": {"changes": 3, "pledges": pledges}})
        enacted(match, "green", designed("gold", "science", 1))
        enacted(match, "gold", designed("green", "science", 1))
        return MonthPlanner(Evaluator(match.engine.court, "red", Style(ardour=9.0)), Random(0))

    wary, heedless = planner(1), planner(0)
    assert wary.best().worth < heedless.best().worth
    assert wary.habits.aid["gold"] > wary.habits.aid["blue"] > 0


@pytest.mark.parametrize("level", ["random", *THINKERS])
def test_a_pledge_that_a_bot_cannot_see_changes_nothing(level):
    def sealed(*pledges):
        match = table(declare("gold") | {"pledges": list(pledges)})
        return [bot(level, seed).choose(match.seen_by("red")) for seed in range(3)]

    secrets = ({"to": seat, "points": {"might": 6}} for seat in ("red", "blue"))
    assert all(sealed(pledge) == sealed() for pledge in secrets)


@pytest.mark.parametrize("level", ["easy", "normal"])
def test_an_imposed_aspect_is_shaken_off(level):
    match = table(red=LAND | {"aspects": {"Poor": 1}, "imposed": ["Poor"]})
    assert any(("red", "red:Poor", -1) in changes(edict) for edict in edicts(level, match))


@pytest.mark.parametrize("level", THINKERS)
def test_the_worlds_aspects_pay_before_anything_of_its_own(level):
    match = table()
    match.engine.court.world = {"Winter": 3}
    burned = [edict["burn"][0] for edict in edicts(level, match)]
    assert burned.count(":Winter") >= len(SEEDS) / 2


@pytest.mark.parametrize("level", ["normal", "hard/2000"])
def test_a_sacrifice_is_made_only_at_prices_that_reward_it(level):
    def sacrifices(**score):
        rules = {"end": {"months": 1}, "score": score}
        match = table(red={"stats": {"might": 9}, "resources": 2}, rules=rules)
        return sum(("red", "resources", -1) in changes(edict) for edict in edicts(level, match))

    assert sacrifices(resources=0) > sacrifices(resources=9) == 0


def test_random_tries_everything():
    match = played(["random"] * 6, 0, rules=SAGA)
    moves = match.record()["moves"]
    cards = [edict for move in moves for edict in move.get("edicts", ())]
    assert {"pledges", "changes", "world"} <= {key for each in moves + cards for key in each}


def test_each_fixed_strategy_does_what_it_is_named_for():
    match = played(["friend", "friend", "thief", "saboteur", "skirmisher"], 0, rules=SAGA)
    sealed = [move for move in match.record()["moves"] if "edicts" in move]
    hands = {s: [e for m in sealed if m["by"] == s for e in m["edicts"]] for s in match.seats}
    assert any(kind_to("blue", move) for move in sealed if move["by"] == "red")
    assert all(helps(edict, "blue") for edict in hands["red"] if edict.get("target") == "blue")
    theft, sabotage = hands["green"][0], hands["gold"][0]
    assert theft["burn"][0].startswith(theft["target"] + ":")
    assert {(country, n) for country, _, n in changes(sabotage)} == {(sabotage["target"], -1)}
    skirmishes = played(["skirmisher"] * 3, 0, rules=SAGA).engine.court.chronicle
    raids = [each.edict for each in skirmishes if each.edict.outcome == "territory"]
    assert max(sum(edict.points.values()) for edict in raids if edict.target) == 5


def test_a_table_of_normal_bots_has_dealings_under_saga():
    rules = SAGA | {"edicts": SAGA["edicts"] | {"max_points": 8}}
    games = [played(["normal"] * 4, seed, rules=rules).engine.court for seed in range(4)]
    cards = [entry.edict for game in games for entry in game.chronicle]
    assert sum(bool(card.target) for card in cards) >= 0.35 * len(cards)
    assert sum(bool(card.changes) for card in cards) >= 0.1 * len(cards)
    assert sum(len(game.aiders) for game in games) >= len(games)
