"""Small samples of the ladder, and how the levels, styles and strategies differ."""

from collections import Counter
from itertools import product

import pytest

from crownlands.games.nanoregent import GAME
from crownlands.games.nanoregent.bots.search.month_search import mixture
from tests.games.nanoregent.strategies import REALM, bot, declare, played, playtest, position

START = {"stats": {"might": 4, "commerce": 4}, "territory": 3, "cities": [2, 2]}


def hands(level, match, seeds=range(12)):
    return [bot(level, seed).choose(match.seen_by("red"))["edicts"] for seed in seeds]


def invasions(hands):
    return sum(e["outcome"] == "territory" and "target" in e for hand in hands for e in hand)


@pytest.mark.parametrize(
    ("levels", "games", "least"),
    [
        (["easy", "random"], 6, 5),
        (["normal", "easy"], 6, 5),
        (["hard/2000", "normal"], 32, 20),
        (["normal", "invader"], 6, 4),
        (["normal", "farmer"], 6, 4),
        (["normal", "farmer", "farmer", "farmer"], 4, 2),
    ],
)
@pytest.mark.slow
def test_the_better_bot_wins(levels, games, least):
    assert playtest(levels, games)[0] >= least


def test_normal_invades_only_while_the_rules_make_it_pay():
    def invaded(rules):
        return invasions(hands("normal", position(red=START, blue=START, rules=rules)))

    assert invaded({}) >= 12
    assert invaded({"edicts": {"takes": []}}) <= 3
    assert invaded({"price": {"territory": 7}}) <= 3


@pytest.mark.parametrize("level", ["normal", "hard/2500"])
def test_a_bot_buys_what_the_rules_make_a_bargain(level):
    def gathered(rules):
        match = position(red=START, blue={}, rules=rules | {"end": {"months": 1}})
        return [edict["outcome"] for hand in hands(level, match, range(3)) for edict in hand]

    assert gathered({}) == ["territory"] * 6
    assert gathered({"score": {"resources": 9}}) == ["resources"] * 6


def test_each_style_has_its_mark():
    deeds = {style: Counter() for style in GAME.styles}
    for style, seed in product(deeds, range(2)):
        for entry in played([style] * 4, seed).state()["chronicle"]:
            deeds[style][entry["edict"]["outcome"], "target" in entry["edict"]] += 1

    def most(outcome, *, hostile):
        return max(deeds, key=lambda style: deeds[style][outcome, hostile])

    assert most("territory", hostile=True) == "rusher"
    assert most("cities", hostile=False) == "builder"
    assert most("create", hostile=True) == "diplomat"
    assert deeds["turtle"]["territory", True] < deeds["rusher"]["territory", True] / 2


def test_the_invader_throws_everything_at_the_leader():
    leader = REALM | {"territory": 9, "aspects": {"Rich": 3}}
    ((edict,),) = hands("invader", position(red=START, blue=REALM, green=leader), [0])
    assert edict["target"] == "green"
    assert edict["points"] == START["stats"] | {"territory": 3, "cities": 2, "green:Rich": 3}


def test_the_farmer_turns_aspects_into_land_and_attacks_nobody():
    state = played(["farmer"] * 2, 0).state()
    edicts = [entry["edict"] for entry in state["chronicle"]]
    assert Counter(edict["outcome"] for edict in edicts)["increase"] > 20
    assert not any("target" in edict for edict in edicts)
    assert state["countries"]["red"]["territory"] > 6


def test_hard_strikes_the_one_blow_that_wins_the_last_month():
    match = position(
        red={"stats": {"might": 8}, "territory": 3, "cities": [2]},
        blue={"territory": 2, "cities": [2, 2], "resources": 7},
        green={"territory": 2, "resources": 1},
        rules={"end": {"months": 1}, "edicts": {"holdings": []}},
    )
    for hand in hands("hard/2500", match, range(3)):
        assert [(e["outcome"], e["target"]) for e in hand] == [("territory", "blue")] * 2


def test_hard_does_not_always_play_the_same_cards():
    match = position(red=START, blue=START)
    shapes = {
        tuple((edict["outcome"], sum(edict["points"].values())) for edict in hand)
        for hand in hands("hard/2500", match, range(8))
    }
    assert len(shapes) > 2


def test_a_mixture_hedges_between_equals_and_drops_what_is_worse():
    assert mixture([[1, 0], [0, 1], [0, 0]], 0.8) == pytest.approx([0.5, 0.5, 0], abs=0.05)


def test_every_bot_can_be_described_in_a_menu():
    for name in ("easy", "normal", "hard", *GAME.styles, *GAME.strategies):
        assert "\n" not in type(bot(name)).__doc__
        assert bot(name).choose(position(red={}, blue={}).seen_by("red")) == declare("red")
