"""Regency's bots and advisor with edicts of their own design, pledges and the world's Aspects."""

import pytest

import crownlands
from crownlands import catalog
from crownlands.games.regency import GAME
from crownlands.games.regency.bots import NormalBot
from crownlands.games.regency.bots.advisor import advise
from tests.games.colonise.engine.scenes import THREE, army, land
from tests.games.nanoregent.rulesets import SAGA, draw
from tests.games.regency.bots.test_bots import play_out
from tests.games.regency.engine.scenes import scene

EMPIRE = dict.fromkeys("bcf", land("blue", army("blue", warrior=30), castle=3, farm=3))


def declaration(match):
    while (move := NormalBot(0).choose(match.seen_by("red")))["do"] != "declare":
        match.play(move)
    return move


def test_regencys_saga_is_nanoregents():
    assert catalog.preset(GAME, "saga")["nanoregent"] == catalog.preset(GAME.bases[1], "saga")


def test_it_sabotages_a_runaway_leader_and_pledges_to_the_third_realm():
    courts = {
        "red": {"stats": {"science": 9, "commerce": 1}},
        "blue": {"stats": {"might": 2}, "aspects": {"Proud": 3}},
    }
    match = scene(seats=THREE, rules={"nanoregent": SAGA}, courts=courts, d=land("green"), **EMPIRE)
    move = declaration(match)
    changes = [change for edict in move["edicts"] for change in edict.get("changes", ())]
    assert {"country": "blue", "pool": "might", "amount": -1} in changes
    assert [pledge["to"] for pledge in move["pledges"]] == ["green"]
    advice = advise(match.seen_by("red"))
    assert "pledge" in advice.what
    assert "The lead on the map is with blue" in advice.why


def test_it_turns_the_worlds_aspects_into_stats():
    event = {"month": 2, "title": "Peace", "changes": [{"pool": ":Golden Age", "amount": 3}]}
    rules = {"nanoregent": SAGA | {"timeline": {"peace": event}}}
    match = crownlands.new_match(
        "regency", rules=rules | {"colonise": {"game": {"round_limit": 4}}}, seed=0
    )
    play_out(match, {seat: NormalBot(0) for seat in match.seats})
    edicts = [entry["edict"] for entry in match.state()["chronicle"]]
    assert any(":Golden Age" in edict["burn"] for edict in edicts if "changes" in edict)


@pytest.mark.parametrize("seed", range(6))
def test_bots_and_advice_are_legal_under_random_open_rules(seed):
    rules = {"nanoregent": draw(seed, holdings=False), "colonise": {"game": {"round_limit": 5}}}
    match = crownlands.new_match("regency", THREE, rules=rules, seed=seed)
    names = ["normal", "diplomat", "easy", "turtle", "rusher"][seed % 3 :]
    bots = {seat: crownlands.bot("regency", names[n], seed=n) for n, seat in enumerate(THREE)}

    def follow_advice(match, seat):
        if match.engine.whole.at_court:
            match.copy().play(advise(match.seen_by(seat)).move)

    assert play_out(match, bots, follow_advice).over
