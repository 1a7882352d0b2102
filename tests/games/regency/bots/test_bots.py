import os
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

import crownlands
from crownlands.games.colonise import bots as field_bots
from crownlands.games.regency import GAME
from crownlands.games.regency.bots import HardBot, NormalBot
from crownlands.games.regency.bots.advisor import advise
from crownlands.games.regency.bots.evaluate.decrees import DecreeEvaluator
from crownlands.games.regency.bots.evaluate.standing import standing
from crownlands.games.regency.bots.search.simulation import ENOUGH, DecreeSimulation
from crownlands.games.regency.bots.text import stories
from crownlands.games.regency.engine.decrees import Aim
from crownlands.lab.run.executor import GameExecutor, results
from crownlands.lab.run.plan import plan_for
from tests.games.colonise.engine.scenes import MAP, THREE, TWO, army, at, land, refused
from tests.games.regency.engine.scenes import STAT_OF, STATS, decree, play, scene, seal

TWO_SHORT = {"stats": {"might": 2, "science": 1}, "shifts": 1}


def play_out(match, bots, watch=lambda match, seat: None):
    while not match.over:
        if (seat := match.awaiting[0]) == "dice":
            match.roll()
        else:
            watch(match, seat)
            match.play(bots[seat].choose(match.seen_by(seat)))
    return match


def normal_bots(match):
    return {seat: NormalBot(seed) for seed, seat in enumerate(match.seats)}


def declared(match, bot=None, seat="red"):
    """The seat's decrees, once its chores are done."""
    bot = bot or NormalBot(0)
    while seat in match.awaiting and match.state()["phase"] == "declare":
        match.play(move := bot.choose(match.seen_by(seat)))
    hand = [edict for edict in move["edicts"] if edict["outcome"] in STAT_OF]
    return {edict["outcome"]: edict.get("province") for edict in hand}


def only(stat, points=3):
    return {"red": {"stats": {stat: points}}, "blue": {"stats": {}}}


def months(limit):
    return {"game": {"round_limit": limit}}


THREATENED = {
    "b": land("red", army("red", warrior=2), castle=1),
    "c": land("blue", army("blue", warrior=4)),
}
HUNTING = {"b": land("red", army("red", warrior=7)), "c": land("blue", army("blue", warrior=8))}
OCCASIONS = {
    "levy": (THREATENED, "b", "attack b with strength 4, and you would defend with 5"),
    "ambush": (HUNTING, "c", "defend with 6, and you can attack it with 7"),
    "windfall": (dict.fromkeys("bcf", land("red")), None, "pay 4 gold more"),
    "improve": ({"a": land("red", market=1)}, "a", "1 gold more every turn"),
    "sap": (
        {"e": land("blue", army("red", warrior=5), castle=1)},
        "e",
        "fall at your next siege test, instead of after 3",
    ),
    "incite": ({"b": land("blue", farm=2, mine=1)}, "b", "b has no units and no defence"),
}
BARE = {"wood": 0, "stone": 0, "gold": 0, "food": 0}


@pytest.mark.parametrize("name", OCCASIONS)
def test_normal_takes_each_decrees_occasion_and_the_advisor_says_why(name):
    provinces, where, why = OCCASIONS[name]
    # A level is worth three points only to a court with points to spare.
    courts = only(STAT_OF[name], 9 if name == "improve" else 3)
    match = scene(courts=courts, stock=BARE, **provinces)

    assert why in advise(match.seen_by("red")).why
    assert declared(match) == {name: where}


def test_it_bribes_an_army_that_would_flee_before_it_could_attack():
    courts = {"blue": {"stats": {"commerce": 3}}, "red": {"stats": {}}}
    match = scene(
        courts=courts,
        b=land("red", army("red", warrior=6)),
        c=land("blue", army("blue", warrior=9)),
    )

    assert "not flee" in advise(match.seen_by("blue")).why
    assert declared(match, seat="blue") == {"bribe": "b"}


def test_its_marches_follow_up_its_decree():
    match = scene(courts=only("might"), stock=BARE, rules={"colonise": months(9)}, **HUNTING)
    bots = normal_bots(match)
    while match.state().get("turn") != "blue":
        if (seat := match.awaiting[0]) == "dice":
            play(match, "dice", "roll", faces=[0] * 4 if "current" in match.state() else [6])
        else:
            match.play(bots[seat].choose(match.seen_by(seat)))

    assert [entry["edict"]["outcome"] for entry in match.state()["chronicle"]] == ["ambush"]
    assert (at(match, "c", "army") or {}).get("owner") != "blue"


@pytest.mark.parametrize(("month", "expected"), [(10, {}), (36, {"annex": "b"})])
def test_it_annexes_when_land_is_about_to_decide(month, expected):
    assert declared(scene(month=month, courts=only("diplomacy"))) == expected


@pytest.mark.parametrize(
    "court", [TWO_SHORT, {"stats": {"might": 1, "science": 1}, "income": 1, "shifts": 1}]
)
def test_it_places_income_and_shifts_to_afford_a_decree(court):
    assert declared(scene(courts={"red": court}, **THREATENED)) == {"levy": "b"}


def test_it_levies_no_troops_only_to_lose_them():
    match = scene(courts=only("might"), c=land("blue", army("blue", warrior=20)), b=land("red"))

    assert "levy" not in declared(match)


@pytest.mark.parametrize(("troops", "answer"), [(3, "allow"), (16, "oppose")])
def test_it_opposes_an_ambush_only_if_that_would_hurt(troops, answer):
    match = scene(b=land("blue", army("blue", warrior=troops)), courts={"blue": TWO_SHORT})
    seal(match, red=[decree("ambush", target="blue", province="b")])
    play(match, "red", "reveal")

    assert NormalBot(0).choose(match.seen_by("blue"))["do"] == answer


def test_it_follows_the_rulesets_numbers():
    def hand(**windfall):
        return declared(scene(courts=only("science", 1), rules={"decrees": {"windfall": windfall}}))

    assert hand(stat="science", price=0) == {"windfall": None}
    assert hand(stat="science", price=2) == {}


def test_hard_changes_its_mind_by_simulating():
    class Deluded(HardBot):
        effort = 1 / 100
        style = replace(HardBot.style, levy=0.01, ambush=0.01)

    class Rash(NormalBot):
        style = Deluded.style

    assert declared(scene(courts=only("might"), **HUNTING), Rash(0)) == {}
    assert declared(scene(courts=only("might"), **HUNTING), Deluded(0)).keys() & {"levy", "ambush"}


def test_in_a_decided_game_hard_stops_simulating_and_still_values_a_decree():
    won = {name: land("red", army("red", warrior=50), castle=1) for name in "abcdf"}
    state, style = scene(courts=only("commerce"), **won).engine.whole, NormalBot.style
    windfall = DecreeEvaluator(state, "red", style).value("windfall", Aim())
    simulation = DecreeSimulation(state, "red", Random(0))

    (revised,) = simulation.revised([windfall], style, budget=10**7)

    assert revised.worth == pytest.approx(windfall.worth * style.trust / (style.trust + ENOUGH))
    assert 0 < simulation.work < ENOUGH * 1000


def test_a_lesser_hard_also_searches_less_on_the_map(monkeypatch):
    efforts, plan = [], field_bots.HardBot.plan
    monkeypatch.setattr(
        field_bots.HardBot, "plan", lambda bot, at: efforts.append(bot.effort) or plan(bot, at)
    )

    for name in ("hard/1000", "hard/4000"):
        crownlands.bot("regency", name).choose(scene(phase="act").seen_by("red"))

    assert efforts == [1 / 1000, 1 / 4000]


def test_a_bot_that_is_not_awaited_says_so():
    play(match := scene(), "red", "declare", edicts=[])

    for ask in (NormalBot(0).choose, advise):
        with refused("no move to make"):
            ask(match.seen_by("red"))


def test_what_a_rival_sealed_changes_no_choice():
    choices = []
    for hand in ([], [decree("ambush", target="red", province="b")]):
        play(match := scene(**HUNTING), "blue", "declare", edicts=hand)
        seen = match.seen_by("red")
        choices.append((crownlands.bot("regency", "hard/1000", seed=1).choose(seen), advise(seen)))

    assert choices[0] == choices[1]


def test_weighing_a_decree_on_the_table_leaves_the_game_as_it_was():
    match = scene(b=land("blue", army("blue", warrior=16)))
    seal(match, red=[decree("ambush", target="blue", province="b")], blue=[decree("windfall")])
    play(match, "red", "reveal")
    before = match.state()

    assert NormalBot(0).choose(match.seen_by("blue"))["do"] == "oppose"
    assert match.state() == before


def test_a_bot_reads_how_many_cards_a_rival_holds_but_never_what_they_say():
    def peeked(*hand):
        play(match := scene(**HUNTING), "blue", "declare", edicts=list(hand))
        declaring = match.seen_by("red").peek().state()
        seal(match)
        return declaring, match.seen_by("red").peek().state()

    ambush = peeked(decree("ambush", target="red", province="b"))

    assert ambush == peeked(decree("windfall"))
    assert ambush[0] == peeked()[0]
    assert ambush[1]["unrevealed"] == {"blue": 1}


def test_a_bot_that_has_just_sat_down_declares_as_one_that_has_played_all_along():
    match = crownlands.new_match("regency", TWO, seed=2, rules={"colonise": months(12)})
    bots, checked = normal_bots(match), []

    def watch(match, seat):
        if match.engine.court.at_court:
            fresh = NormalBot(TWO.index(seat)).choose(match.seen_by(seat))
            assert fresh == bots[seat].choose(match.seen_by(seat))
            checked.append(fresh["do"])

    play_out(match, bots, watch)
    assert {"renew", "shift", "declare", "reveal"} <= set(checked)


HOUSE_RULES = [
    {"decrees": dict.fromkeys(STAT_OF, False), "cities": {"max": 0}},
    {"decrees": {name: {"price": 0, "stat": "science"} for name in STAT_OF}},
    {"decrees": {"levy": {"price": 9}, "ambush": {"one_in": 1}, "annex": {"cost": {"gold": 0}}}},
    {
        "nanoregent": {
            "edicts": {"per_month": 4, "max_points": 0},
            "renew": {"interval": 1, "income": 3, "shifts": 3, "cross": True},
            "aspects": {"max": 0, "foreign": "opponent"},
        }
    },
    {
        "nanoregent": {
            "price": {"stat": 0, "increase": 2, "create": 0, "oppose": 0, "extra_burn": True},
            "roll": {"difficulty": 3, "ties": "defender"},
            "table": {"title_length": 20, "text_length": 30},
        }
    },
    {"nanoregent": {"setup": {"stat_points": 0, "aspect_points": 0}, "renew": {"shifts": 0}}},
    {
        "nanoregent": {"setup": {"stats": ["wit"]}, "score": {"stat": 0}},
        "decrees": {name: {"stat": "wit"} for name in STAT_OF},
    },
    {
        "colonise": {
            "battle": {"compare": "attack"},
            "tax": {"gold": 0, "food": 2},
            "units": {"knight": {"role": "troop", "cost": {"food": 2}, "attack": 5}},
            "buildings": {"library": False},
        }
    },
]


@pytest.mark.parametrize("number", range(len(HOUSE_RULES)))
def test_every_bot_and_the_advisor_play_legally_under_house_rules(number):
    rules = HOUSE_RULES[number] | {"colonise": months(9) | HOUSE_RULES[number].get("colonise", {})}
    seats = THREE if number % 2 else TWO
    names = ["hard/2000", "easy", *GAME.styles, "normal", "passive"] * 3
    bots = {
        seat: crownlands.bot("regency", names[number + n], seed=n) for n, seat in enumerate(seats)
    }
    match = crownlands.new_match("regency", seats, seed=number, rules=rules, map=MAP)

    def watch(match, seat):
        if match.engine.court.at_court:
            match.check(advise(match.seen_by(seat)).move)
        elif story := bots[seat].react(match.seen_by(seat)):
            match.play(story)

    assert play_out(match, bots, watch).winners


def test_a_whole_game_is_narrated_and_advised_even_after_a_realm_falls():
    match = crownlands.new_match("regency", THREE, seed=1, map="gull-rock")
    bots, advised = normal_bots(match), Counter()

    def watch(match, seat):
        if match.engine.court.at_court or not advised["end"]:
            advice = advise(match.seen_by(seat))
            match.check(advice.move)
            assert advice.what[0].isupper()
            assert advice.why.endswith(".")
            assert "{" not in advice.what + advice.why
            advised[advice.move["do"]] += 1
        # Late stories must cope with rivals who have left.
        while match.engine.field.defeated and (story := bots[seat].react(match.seen_by(seat))):
            match.play(story)

    play_out(match, bots, watch)

    assert advised.keys() >= {"setup", "found", "renew", "shift", "claim", "declare", "reveal"}
    assert advised.keys() >= {"oppose", "allow", "end"}
    (winner,) = match.winners
    told = [e for e in match.state()["chronicle"] if e["narrator"] == winner and "story" in e]
    assert {entry["edict"]["outcome"] for entry in told} > {"levy", "might"}


def test_a_decrees_story_names_its_place():
    match = scene(b=land("blue"))
    seal(match, red=[decree("incite", target="blue", province="b")])
    for move in ({"by": "red", "do": "reveal"}, {"by": "blue", "do": "allow"}):
        match.play(move)
    play(match, "dice", "roll", faces=[0] * 4)

    story = NormalBot(0).react(match.seen_by("red"))

    names = {"country": "red", "rival": "blue", "province": "b"}
    assert story["text"] in [line.format(**names) for line in stories.SUCCEEDED["incite"]]
    assert NormalBot(0).react(match.seen_by("blue")) is None
    assert stories.TITLES.keys() == stories.SUCCEEDED.keys() == STAT_OF.keys()


def test_the_standing_counts_the_court_until_the_last_month_and_is_exact_at_the_end():
    def red(month, points):
        courts = {"red": {"stats": dict.fromkeys(STATS, points)}, "blue": {"stats": {}}}
        chances = standing(scene(month=month, courts=courts).engine)
        assert sum(chances.values()) == pytest.approx(1)
        return chances["red"]

    assert red(5, 2) > red(5, 1) > red(5, 0)
    assert red(36, 2) == red(36, 0)
    play(match := scene(phase="act"), "red", "resign")
    assert standing(match.engine) == {"red": 0, "blue": 1}


@pytest.mark.parametrize(
    ("bot", "rival"), [("normal", "passive"), ("normal", "easy"), ("easy", "random")]
)
def test_the_ladder(bot, rival):
    plan = plan_for("regency", bots=[bot, rival], maps=["gull-rock"], seed=5)
    games = [game for (game,) in results([plan], 4, GameExecutor())]

    assert sum(game.wins[game.number % 2] for game in games) >= 3
    if rival == "passive":
        assert not any(game.uses[1 - game.number % 2].keys() & {*STAT_OF, *STATS} for game in games)


PLAY = """
from crownlands.lab.run.plan import plan_for
from crownlands.lab.run.playing import play
rules = {"colonise": {"game": {"round_limit": 8}}}
plan = plan_for("regency", bots=["hard/2000", "diplomat", "easy"], rules=rules, maps=["gull-rock"])
print(play(plan, 0).record["moves"])
"""


def test_a_seeded_game_is_the_same_under_every_hash_seed():
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", PLAY], env=os.environ | {"PYTHONHASHSEED": n}
        )
        for n in "12"
    )

    assert b"'province'" in first
    assert first == second
