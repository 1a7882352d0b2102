import json

import pytest

from tests.games.colonise.positions import FACING
from tests.online import LAND, PLOT, Person, data, done, refusal, words
from tests.servers import eventually

THREE = ("red", "blue", "green")


def findings(person, **query):
    return done(person.get("/review/turns", **query))["html"]


def last_month(server):
    """Red, the host, rewrites a card, and seals only a pledge that is never called."""
    rules = {"end": {"months": 1}, "edicts": {"pledges": 1}}
    position = {"countries": dict.fromkeys(THREE, LAND)}
    host = Person(server).host(
        "nanoregent", "red", "blue:guest", "green:guest", position=position, rules=rules
    )
    guests = host.seats("blue"), host.seats("green", "<b>Wren")
    host.play("declare", edicts=[PLOT])
    host.play("declare", edicts=[], pledges=[{"to": "blue", "points": {"might": 2}}])
    assert refusal(host.get("/review"))[0] == 409
    guests[0].play("declare", edicts=[])
    guests[1].play("declare", edicts=[])
    return host, guests[0]


@pytest.mark.slow
def test_a_review_shows_a_lasting_secret_only_to_its_author_and_can_be_tried_again(server):
    host, blue = last_month(server)
    spectator = host.admits("spectator")

    own, seen = findings(host, seat="red"), findings(spectator, seat="red")
    assert "You pledged 2 Might to blue." in words(own)
    assert "clearly better in only one" in words(own)
    assert "red sealed no Edict." in words(seen)
    assert "red pledged" not in words(seen + findings(blue, seat="red"))
    assert "Hidden plot" not in own + seen
    offer = spectator.get("/review").text
    assert "Choose whose turns" in offer
    assert "&lt;b&gt;Wren" in offer

    [address], [bots] = data("record", own), data("bots", own)
    assert json.loads(bots) == {"red": "", "blue": "normal", "green": "normal"}
    assert done(host.http.get(address))["moves"] == []


def test_turns_that_were_skipped_or_lent_to_a_bot_are_not_the_players(server):
    rules = {"game": {"round_limit": 4}}
    host = Person(server).host("colonise", "red", "blue", rules=rules, **FACING)
    host.play("end", by="red")
    host.play("end", by="blue")
    done(host.act("skip", place="red"))
    host.play("end", by="blue")
    done(host.act("bot", place="red", level="easy"))
    eventually(lambda: host.view()["awaiting"] == ["blue"])
    host.play("resign", by="blue")

    reds = words(findings(host, seat="red"))
    assert "tried red’s 1 turn," in reds
    assert refusal(host.get("/review", seat="grey"))[0] == 404


def test_moves_that_came_with_a_scenario_are_not_the_players(server):
    moves = [{"by": "red", "do": "end"}]
    start = {"format": 1, "game": "colonise", "seats": ["red", "blue"], **FACING, "moves": moves}
    host = Person(server)
    host.http.get("/")
    host.id = done(host.http.post("/tables", json=start | {"scenario": {"title": "Late"}}))["id"]
    host.play("resign", by="blue")
    assert refusal(host.get("/review", seat="red"))[0] == 404
