"""Forecasts, warnings and the log under chapters 15 to 21, against what the engine then does."""

import re
from collections import Counter
from functools import cache

import pytest

import crownlands
from crownlands.core.match import refusal
from crownlands.games.colonise.engine import choices
from crownlands.games.colonise.presentation import dangers, orders, sums, upkeep, victories, words
from crownlands.games.colonise.presentation.forecast import Forecaster
from tests.games.colonise.presentation.scenes import KNIGHTS, ROAD, WONDER, game, held, war
from tests.games.colonise.presentation.test_forecasts import forces, played


def march(match, origin, target, via=(), **party):
    state = match.engine.field
    return Forecaster(state, {}).march(state.provinces[origin], state.provinces[target], party, via)


def log(match, move, reader="red"):
    events = match.advance(match.engine.read(move))
    return [str(told) for event in events if (told := words.tell(event, reader))]


@cache
def wars():
    return [war(seed) for seed in range(40)]


def total(terms):
    return sum(int(n.replace("−", "-")) for t in terms for n in re.findall(r"−?\d+", t)[:1])


def count(text, *phrases):
    """How many units these phrases name. Each has `{}` for a party."""
    party = r"((?:(?:an?|\d+) [A-Z]\w+(?:, | and )?)+)"
    parties = " ".join(found for each in phrases for found in re.findall(each.format(party), text))
    return sum(int(n) if n.isdecimal() else 1 for n in re.findall(r"\b(an?|\d+) [A-Z]", parties))


def test_every_way_is_legal_and_its_forecast_adds_up_and_counts_the_dead():
    seen = Counter()
    for match in wars():
        state = match.engine.field
        for origin, army in state.armies("red"):
            ways = orders.ways(state, origin)
            assert set(ways) == set(choices.destinations(state, origin, army))
            for target, via in ((state.provinces[to], via) for to in ways for via in ways[to]):
                party = orders.usual_party(state, origin, target, via)
                plan = Forecaster(state, {}).march(origin, target, party, via)
                assert (plan.reason, refusal(match, plan.move)) == (None, None)
                for contest in plan.contests:
                    assert total(contest.theirs) == contest.clash.theirs
                    assert not contest.our_terms or total(contest.our_terms) == contest.clash.ours
                text = " ".join(contest.outcome for contest in plan.contests)
                dead = forces(match, "red") - forces(played(match, plan.move), "red")
                assert count(text, "It costs (?:you )?{}", "whole party: {}") == dead.total(), text
                seen.update(far=bool(via), bonus=bool(plan.bonuses), toll="costs you" in text)
                seen.update(garrison=bool(target.garrison), sides=len(ways[target.name]) > 1)
    assert min(seen.values()) > 0, seen


def test_the_income_upkeep_and_desertion_that_are_foretold_arrive():
    seen = set()
    for match in (each.copy() for each in wars()):
        state, seat = match.engine.field, match.setup.seats[1]
        state.stocks[seat] = dict.fromkeys(state.stocks[seat], 0)
        coming, gains = upkeep.coming(state, seat), Counter()
        for line in sums.realm_income(state, seat):
            for amount, resource in re.findall(r"([+−]\d+) (\w+)", line.goods):
                gains[resource] += total([amount])
        before = forces(match, seat)
        match.play({"by": "red", "do": "end"})
        gains.subtract(coming.due)
        assert (+gains, -gains) == (+Counter(state.stocks[seat]), Counter(coming.short))
        assert before - forces(match, seat) == sum(
            map(Counter, coming.deserters.values()), Counter()
        )
        seen.add(bool(coming.warning))
    assert seen == {True, False}


def test_a_forecast_names_each_sides_bonuses_and_the_winners_losses():
    rules = KNIGHTS | {
        "battle": {"winner_loss_percent": 50},
        "bonuses": {
            "charge": {"to": "strength", "add": 1, "per": "unit", "when": {"unit": "knight"}},
            "mire": {"to": "strength", "add": -5, "when": {"side": "defender"}},
        },
    }
    provinces = {"a": held("red", knight=3), "e": held("blue")}
    match = game(rules, provinces, garrisons={"c": {"warrior": 2}})
    plan = march(match, "a", "c", ("b",), knight=3)
    (battle,) = plan.contests
    assert battle.our_terms == ["3 troops", "+3 Charge"]
    assert battle.theirs == ["2 troops", "−5 Mire", "+3 (never below 0)"]
    assert list(plan.bonuses) == ["Charge", "Mire"]
    assert battle.outcome == "You destroy 2 Warriors. It costs you a Knight."
    assert plan.withdrawal == "If you withdraw, the rest come back to b."
    assert log(match, plan.move) == [
        "You won a battle in c, 6 to 0, and destroyed the garrison: 2 Warriors. "
        "The victory cost a Knight. The way led through b."
    ]


def test_a_party_that_relieves_an_ally_is_told_that_it_goes_back():
    besieged = held("green") | {"army": {"owner": "blue", "units": {"warrior": 1}}}
    provinces = {"a": held("red", warrior=2), "b": besieged, "c": held("blue")}
    match = game({"game": {"teams": 2}}, provinces, ("red", "blue", "green"))
    plan = march(match, "a", "b", warrior=2)
    assert (plan.gist, plan.may_withdraw) == ("Attack and win", False)
    assert plan.notes == ["It is your ally’s land, so your party goes back to a."]


@pytest.mark.parametrize(
    ("owner", "changes", "dangerous"),
    [
        ("blue", {}, True),
        ("green", {}, False),
        ("blue", {"terrain": {"b": "marsh"}}, False),
        ("blue", {"garrisons": {"b": {"warrior": 1}}}, False),
    ],
)
def test_fast_enemies_are_a_threat_unless_the_way_is_barred(owner, changes, dangerous):
    rules = KNIGHTS | {"game": {"teams": 2}, "terrain": {"marsh": {"rough": True}}}
    provinces = {
        "a": held("red", warrior=1),
        "c": held(owner, knight=2, archer=5),
        "e": held("blue"),
    }
    state = game(rules, provinces, ("red", "blue", "green"), **changes).engine.field
    warning = "blue’s army in c could destroy them, 2 to 1." if dangerous else None
    assert dangers.threat(state, state.provinces["a"], str) == warning


@pytest.mark.parametrize(("kind", "alarmed"), [("knight", True), ("warrior", False)])
def test_the_alarm_sounds_for_an_army_two_of_its_own_moves_away(kind, alarmed):
    state = game(KNIGHTS, {"a": held("red"), "e": held("blue", **{kind: 2})}).engine.field
    assert bool(dangers.alarm(state, str)) == alarmed


@pytest.mark.parametrize(("warriors", "score"), [(2, None), (5, "4 to 0")])
def test_the_alarm_counts_those_who_would_fight_through_a_garrison(warriors, score):
    provinces = {"a": held("red"), "c": held("blue", warrior=warriors)}
    rules = {"battle": {"winner_loss_percent": 50}}
    state = game(rules, provinces, garrisons={"b": {"warrior": 2}}).engine.field
    alarm = dangers.alarm(state, str)
    told = score and f"It stands in c, and would beat your best army {score}."
    assert (alarm and alarm.text) == told


def test_a_victory_is_warned_of_from_before_it_is_met_until_it_wins():
    site = held("blue") | {"construction": {"building": "wonder", "turns": 1}}
    match, told = game(WONDER, {"a": held("red"), "b": site}), []
    while not match.over:
        (bid,) = victories.bids(match.engine.field, "spectator", str)
        seat = match.awaiting[0]
        move = {"do": "roll", "faces": [6]} if seat == "dice" else {"do": "end"}
        told += [bid.heading, *(s for s in log(match, {"by": seat, **move}) if "Glory" in s)]
    assert list(dict.fromkeys(told)) == [
        "blue wins by Glory in 2 turns",
        "blue’s claim to Glory held: 1 of 2 turns.",
        "blue wins by Glory next turn",
        "blue wins by Glory after this roll",
        "blue’s claim to Glory held: 2 of 2 turns.",
        "blue met the goal Glory, and won the game.",
    ]


def test_the_warning_says_how_to_stop_a_victory_and_the_forecast_that_it_does():
    wonder = {"owner": "blue", "buildings": {"wonder": 1}}
    provinces = {"a": held("red", warrior=1), "b": wonder, "c": held("blue")}
    match = game(WONDER, provinces, claims={"blue": {"glory": 1}})
    assert victories.bids(match.engine.field, "red", str)[0].text == "To stop it, besiege b."
    plan = march(match, "a", "b", warrior=1)
    assert plan.notes == ["This keeps blue from winning by Glory."]
    match.play(plan.move)
    (bid,) = victories.bids(match.engine.field, "red", str)
    assert bid[1:4] == (
        "You win by Glory in 2 turns",
        "Unless an enemy breaks the siege of b.",
        True,
    )
    match.play({"by": "red", "do": "end"})
    assert "blue’s claim to Glory was broken." in log(
        match, {"by": "dice", "do": "roll", "faces": [6]}
    )


def test_of_two_realms_that_are_about_to_win_the_later_is_told_so():
    site = {"construction": {"building": "wonder", "turns": 1}}
    state = game(WONDER, {"a": held("red") | site, "c": held("blue") | site}).engine.field
    assert [bid[1:4] for bid in victories.bids(state, "red", str)] == [
        ("blue wins by Glory in 2 turns", "To stop it, besiege c.", False),
        ("You would win by Glory in 2 turns", "But blue gets there first.", False),
    ]


@pytest.mark.parametrize(
    ("victory", "text"),
    [
        ({"stock": {"gold": 1}}, "That needs 1 gold in store, and next turn there will be 11."),
        (
            {"stock": {"gold": 11}},
            "That needs 11 gold in store, and next turn there will be 11. "
            "But Bandits could stop it.",
        ),
        ({"round": 1}, "Only conquest can stop it."),
        ({"holds": ["c"], "share": 20}, "To stop it, besiege c or 1 of their Provinces."),
    ],
)
def test_each_kind_of_victory_has_its_own_warning(victory, text):
    state = game(
        {"victory": {"glory": victory}}, {"a": held("red"), "c": held("blue")}
    ).engine.field
    assert victories.bids(state, "red", str)[0].text == text


def test_a_founding_tells_the_faction_and_what_it_brings():
    rules = {"factions": {"horse_lords": {"start": {"food": 3}}}}
    match = crownlands.new_match("colonise", ["red", "blue"], rules=rules, map={"borders": ROAD})
    move = {"by": "blue", "do": "found", "province": "a", "faction": "horse_lords"}
    assert (
        log(match, move)[0] == "blue founded a realm of the Horse Lords in a. That brought 3 food."
    )


def test_upkeep_desertion_and_good_fortune_are_told():
    rules = {
        "units": {"warrior": {"upkeep": {"food": 1}}},
        "problems": {"harvest": {"faces": [6], "gain": {"food": 4}}},
    }
    match = game(rules, {"a": held("red"), "c": held("blue", warrior=4)})
    warning = upkeep.coming(match.engine.field, "blue").warning
    assert warning == "Upkeep will be 2 food short, and a Warrior in c will desert."
    assert log(match, {"by": "red", "do": "end"}, "blue")[1:] == [
        "You paid 2 food in upkeep, and fell 2 food short.",
        "Your unpaid army in c lost a Warrior to desertion.",
    ]
    roll = {"by": "dice", "do": "roll", "faces": [6]}
    assert log(match, roll, "blue")[1:] == ["The Harvest brought you 4 food."]
