"""Standing orders on the page: who is shown them, and what they keep from Next."""

import json

from tests.games.colonise.presentation.scenes import ROAD
from tests.online import Person, data, done

PROVINCES = {
    "a": {"owner": "red", "army": {"units": {"warrior": 2}}},
    "d": {"owner": "red"},
    "e": {"owner": "blue"},
}


def drawn(person, choice=""):
    return "".join(done(person.get("/regions", choice=choice))["regions"])


def offered(page, do):
    moves = (json.loads(each)[0] for each in data("moves", page))
    return next(move for move in moves if move.get("standing", {}).get("do") == do)


def test_orders_quiet_next_show_only_to_their_owner_and_can_be_cancelled_out_of_turn(server):
    order = {"map": {"borders": ROAD}, "position": {"provinces": PROVINCES}}
    host = Person(server).host("colonise", "red", "blue:guest", **order)
    others = host.seats("blue"), host.admits("spectator")
    before = [drawn(each) for each in others]
    assert 'id="next"' in drawn(host)

    army = drawn(host, "turn=1.0.0&province=a&tab=army")
    assert "turn=1.0.0&province=d&from=a" in data("select", army)
    card = drawn(host, "turn=1.0.0&province=d&from=a")
    assert "Send here: 3 turns" in card
    done(host.post("/orders", **offered(card, "send")))
    done(host.post("/orders", **offered(drawn(host, "turn=1.0.0&panel=standing"), "govern")))
    assert 'id="next"' not in drawn(host)
    assert [drawn(each) for each in others] == before

    host.play("end", by="red")
    waiting = drawn(host, "turn=1.1.0&panel=standing")
    assert 'class="journey' in waiting
    assert "Carry out now" not in waiting
    done(host.post("/orders", **offered(waiting, "halt")))
    assert 'class="journey' not in drawn(host)
