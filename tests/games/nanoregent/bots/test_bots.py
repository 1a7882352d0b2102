import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

import crownlands
from tests.games.nanoregent.strategies import (
    HOUSE_RULES,
    REALM,
    SEATS,
    bot,
    declare,
    invaded,
    invasion,
    opposed,
    played,
    position,
    seated,
    step,
)

LEVELS = ("random", "easy", "normal", "hard/5000")


@pytest.fixture(scope="module")
def mirrors():
    return [played(["normal"] * 4, seed) for seed in range(6)]


@pytest.mark.parametrize("house", HOUSE_RULES)
def test_bots_play_and_narrate_under_house_rules(house):
    rules = HOUSE_RULES[house] | {"end": {"months": 4}}
    match = played([*LEVELS, "invader", "farmer"], 1, talking=True, rules=rules)
    chronicle = match.state()["chronicle"]
    assert len({entry["by"] for entry in chronicle}) >= 4 * (house != "nothing to start with")
    assert any("story" in entry for entry in chronicle) or house == "nothing to start with"


def test_eight_bots_found_eight_different_countries():
    countries = played(LEVELS * 2, 0, rules={"end": {"months": 2}}).state()["countries"]
    assert len({country["name"] for country in countries.values()}) == 8


@pytest.mark.parametrize("level", LEVELS)
def test_a_fresh_bot_makes_the_move_that_the_old_one_would(level):
    match, players = seated([level] * 2, 0, rules={"end": {"months": 4}})
    while not match.over:
        if (seat := match.awaiting[0]) != "dice":
            seen = match.seen_by(seat)
            assert bot(level, SEATS.index(seat)).choose(seen) == players[seat].choose(seen)
        step(match, players)


def test_a_seed_gives_the_same_game_under_any_hash_seed():
    code = (
        "from tests.games.nanoregent.strategies import played;"
        "levels = ['normal', 'random', 'easy', 'hard/5000', 'invader', 'diplomat'];"
        "print(played(levels, 3, talking=True, rules={'end': {'months': 4}})"
        ".record()['moves'])"
    )
    games = {
        subprocess.check_output(
            [sys.executable, "-c", code],
            cwd=Path(__file__).parents[4],
            env=os.environ | {"PYTHONHASHSEED": hash_seed, "PYTHONUTF8": "1"},
        )
        for hash_seed in ("1", "2")
    }
    assert len(games) == 1


@pytest.mark.parametrize("level", LEVELS)
def test_a_rivals_sealed_card_does_not_change_a_declaration(level):
    peace = position(declare("red"), red=REALM, blue=REALM)
    war = position(declare("red", invasion("blue", might=6, commerce=6)), red=REALM, blue=REALM)
    for seed in range(5):
        player = bot(level, seed)
        assert player.choose(peace.seen_by("blue")) == player.choose(war.seen_by("blue"))


def test_no_sealed_card_changes_a_choice_in_a_whole_game():
    match, players = seated(["invader", "normal", "normal"], 0)
    compared = 0
    while not match.over:
        seat = match.awaiting[0]
        if seat in ("blue", "green") and (state := match.state())["phase"] == "declare":
            blank = match.copy()
            for rival in state.get("edicts", {}):
                blank.play(declare(rival))
                compared += 1
            choose = players[seat].choose
            assert choose(blank.seen_by(seat)) == choose(match.seen_by(seat))
        step(match, players)
    assert compared > 24


def test_a_rivals_sealed_card_does_not_change_a_defence():
    def defence(second):
        moves = [declare("red", invasion("blue", might=6), second), declare("blue")]
        match = position(*moves, {"by": "red", "do": "reveal"}, red=REALM, blue=REALM)
        return bot().choose(match.seen_by("blue"))

    feast = {"title": "Feast", "points": {"commerce": 1}, "outcome": "story"}
    assert defence(feast) == defence(invasion("blue", commerce=6))


@pytest.mark.parametrize("level", LEVELS)
def test_bots_leave_alone_imposed_aspects_and_those_of_bystanders(level):
    cursed = {"stats": {"might": 9}, "aspects": {"Poor": 3}, "imposed": ["Poor"]}
    rich = {"aspects": {"Rich": 3}, "territory": 1}
    match = position(red=cursed, blue=rich, green=rich)
    hands = [bot(level, seed).choose(match.seen_by("red"))["edicts"] for seed in range(30)]
    uses = {
        (pool, edict.get("target"))
        for hand in hands
        for edict in hand
        for pool in edict["points"]
        if ":" in pool
    }
    assert uses == {("blue:Rich", "blue"), ("green:Rich", "green")}


@pytest.mark.parametrize("level", LEVELS)
def test_a_ruined_country_passes(level):
    assert bot(level).choose(position(red={}, blue={}).seen_by("red")) == declare("red")


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_that_is_not_awaited_has_no_move_to_choose(level):
    with pytest.raises(crownlands.IllegalMove, match="no move to make"):
        bot(level).choose(invaded(4).seen_by("red"))


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_never_votes_first(level):
    match = played([level] * 2, 0, talking=True)
    assert "finish" not in match.state()


@pytest.mark.parametrize("method", ["choose", "react"])
@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_seconds_a_vote_to_finish(level, method):
    sealed = [declare("blue")] if method == "react" else []
    match = position(*sealed, {"by": "red", "do": "finish"}, red=REALM, blue=REALM)
    match.play(getattr(bot(level), method)(match.seen_by("blue")))
    assert match.over
    assert bot(level).react(match.seen_by("blue")) is None


def test_a_defender_who_won_tells_the_story_and_names_both_countries():
    match = opposed(2, {"might": 6})
    match.play({"by": "red", "do": "press"})
    match.play({"by": "dice", "do": "roll", "faces": [0] * 8})
    assert bot().react(match.seen_by("red")) is None
    story = bot().react(match.seen_by("blue"))["text"]
    assert "Ardent" in story
    assert "Brume" in story


def test_no_story_serves_for_two_different_results():
    stories = []
    for faces in (None, [1] * 4 + [-1] * 4, [-1] * 4 + [1] * 4):
        match = opposed(4, {"might": 4})
        match.play({"by": "red", "do": "press" if faces else "withdraw"})
        if faces:
            match.play({"by": "dice", "do": "roll", "faces": faces})
        seen = match.seen_by(match.state()["chronicle"][0]["narrator"])
        stories += {bot(seed=seed).react(seen)["text"] for seed in range(20)}
    assert len(set(stories)) == len(stories) > 12


def test_a_bot_that_joins_a_long_game_tells_only_its_recent_stories():
    match = position(red={"stats": {"might": 999}}, blue={})
    feast = {"title": "Feast", "points": {"might": 4}, "outcome": "story"}
    for _ in range(150):
        for move in (declare("red", feast), declare("blue"), {"by": "red", "do": "reveal"}):
            match.play(move)
        match.roll()
    assert bot().react(match.seen_by("red"))["entry"] > 0


def test_normal_opposes_an_invasion_that_it_can_stop():
    move = bot().choose(invaded(6).seen_by("blue"))
    assert move["do"] == "oppose"
    assert sum(move["points"].values()) >= 9
    assert move["burn"][0] in REALM["stats"]


def test_normal_wastes_nothing_on_a_hopeless_defence():
    assert bot().choose(invaded(30).seen_by("blue"))["do"] == "allow"


@pytest.mark.parametrize(("might", "answer"), [(3, "withdraw"), (14, "press")])
def test_normal_withdraws_only_when_outbid(might, answer):
    match = opposed(might, {"might": 6, "commerce": 6})
    assert bot().choose(match.seen_by("red"))["do"] == answer


def test_a_free_edict_burns_nothing_even_where_extra_burns_are_allowed():
    rules = {"price": {"territory": 0, "extra_burn": True}}
    hand = bot().choose(position(red=REALM, blue={}, rules=rules).seen_by("red"))["edicts"]
    assert [edict.get("burn") for edict in hand if edict["outcome"] == "territory"] == [None] * 2


def test_normal_founds_a_city_when_it_has_the_land_and_the_resources():
    match = position(red=REALM | {"territory": 4, "resources": 2}, blue={})
    assert "cities" in [edict["outcome"] for edict in bot().choose(match.seen_by("red"))["edicts"]]


def test_normal_feints_at_a_giant_now_and_then_and_backs_down_when_opposed():
    feints = 0
    for seed in range(120):
        match = position(red=REALM | {"territory": 5}, blue=REALM | {"stats": {"might": 60}})
        player = bot(seed=seed)
        move = player.choose(match.seen_by("red"))
        for index, edict in enumerate(move["edicts"]):
            if edict.get("target") and edict["outcome"] == "territory":
                feints += 1
                assert sum(edict["points"].values()) == 4
                match.play(move)
                match.play(declare("blue"))
                match.play({"by": "red", "do": "reveal", "edict": index})
                match.play({"by": "blue", "do": "oppose", "points": {"might": 12}})
                assert player.choose(match.seen_by("red"))["do"] == "withdraw"
    assert 3 <= feints <= 24


def targets_after(attack):
    """Whom blue aims at, over ten seeds, in the month after red's attack on green."""
    strong = REALM | {"stats": {"might": 8, "commerce": 8}}
    match = position(red=strong, blue=strong, green=REALM, gold=strong)
    for move in (declare("red", attack), *map(declare, ("blue", "green", "gold"))):
        match.play(move)
    match.play({"by": "red", "do": "reveal"})
    match.play({"by": "green", "do": "allow"})
    match.play({"by": "dice", "do": "roll", "faces": [0] * 4})
    match.play({"by": "blue", "do": "renew", "stats": ["might"]})
    hands = [bot(seed=seed).choose(match.seen_by("blue"))["edicts"] for seed in range(10)]
    return Counter(edict.get("target") for hand in hands for edict in hand)


def test_normal_strikes_twice_at_a_rival_who_goes_all_in():
    targets = targets_after(invasion("green", might=8, commerce=8, territory=2, cities=2))
    assert targets["red"] > 12
    assert targets["gold"] < 3
    assert targets_after(invasion("green", might=4))["red"] < 5


def test_normal_holds_a_reserve_in_the_first_month_at_a_large_table():
    match = position(red=REALM, blue=REALM, green=REALM, gold=REALM)
    hands = [bot(seed=seed).choose(match.seen_by("red"))["edicts"] for seed in range(10)]
    staked = [sum(sum(edict["points"].values()) for edict in hand) for hand in hands]
    assert sum(0 < points <= 8 for points in staked) >= 7


def test_normal_bots_found_cities_in_whole_games(mirrors):
    entries = [entry for match in mirrors for entry in match.state()["chronicle"]]
    done = Counter(entry["edict"]["outcome"] for entry in entries if entry["result"] == "success")
    assert done["cities"] >= 2 * len(mirrors)


def test_a_table_of_normal_bots_is_lively(mirrors):
    entries = [entry for match in mirrors for entry in match.state()["chronicle"]]
    hostile = Counter(entry["edict"]["outcome"] for entry in entries if "target" in entry["edict"])
    verbs = Counter(move["do"] for match in mirrors for move in match.record()["moves"])
    assert len(mirrors) * 4 < hostile["territory"] < len(entries) / 2
    assert min(hostile["create"], verbs["oppose"], verbs["withdraw"], verbs["claim"]) >= 3
