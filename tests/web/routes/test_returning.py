"""A player who comes back finds the games that wait, and watches what they missed."""

import json
import re

import pytest

import crownlands
from crownlands.web.routes.home import GAMES_A_PAGE
from crownlands.web.views.table.catch_up import EARLIER, LATEST, SHORTEST
from tests.online import Person, data, done, pair, words
from tests.tables.access.test_devices import link


def frame(person):
    return json.loads(data("frame", person.get().text)[0])


def watch(person):
    now = done(person.get("/regions"))
    return done(person.post("/looked", step=now["step"], notes=now["notes"]))


def cards(person):
    return re.findall(r'<li class="saved-game.*?</li>', person.http.get("/").text, re.DOTALL)


def test_home_leads_with_the_soonest_deadline_from_beyond_its_first_page(server):
    host, ids = Person(server), []
    for timer in (86400, 3600, 0):
        host.host("nanoregent", timer=timer).seats("blue")
        ids.append(host.id)
    for _ in range(GAMES_A_PAGE):
        host.host("nanoregent", "red", "blue")
    found = cards(host)
    assert [re.search(r"/tables/(\w+)", card)[1] for card in found[:3]] == [ids[1], ids[0], ids[2]]
    left = [int(seconds) for card in found for seconds in data("left", card)]
    assert left == pytest.approx([3600, 86400], abs=600)
    assert len(found) == GAMES_A_PAGE + 3


def test_what_was_missed_is_played_once_on_any_device_and_is_not_spoilt(server):
    host, guest = pair(server, "colonise")
    phone = link(guest, Person(server, guest.id))
    start = watch(guest)["step"]
    host.play("build", province="a", building="farm")
    [card] = map(words, cards(phone))
    assert ("News to watch" in card, "Farm" in card) == (True, False)
    host.play("end")
    opened = frame(phone)
    assert [step for step, _ in opened["missed"]["stops"]] == [*range(start, opened["last"] + 1)]
    assert (opened["step"], "began a Farm" in words(phone.get().text)) == (start, False)

    watch(phone)
    assert done(guest.post("/looked", step=start, notes=0))["stops"] == []
    assert frame(guest)["step"] == opened["last"]
    assert "News to watch" not in cards(guest)[0]

    # A move that takes the place of one that was seen is news.
    guest.play("build", province="c", building="farm")
    seen = done(host.get("/regions"))
    done(guest.post("/undo"))
    guest.play("end")
    again = done(host.post("/looked", step=seen["step"], notes=seen["notes"]))
    assert [step for step, _ in again["stops"][:2]] == [seen["step"] - 1, seen["step"]]


def test_many_missed_months_are_hurried(server):
    match = crownlands.new_match("nanoregent", ["red", "blue", "green", "gold"], seed=3)
    bot = crownlands.bot("nanoregent", "random", 1)
    while not match.over and match.state()["month"] < 7:
        role = match.awaiting[-1]
        match.roll() if role == "dice" else match.play(bot.choose(match.seen_by(role)))
    person = Person(server)
    person.http.get("/")
    person.id = done(person.http.post("/tables", json=match.record()))["id"]
    *stops, last = done(person.post("/looked", step=0, notes=0))["stops"]
    assert EARLIER < sum(ms for _, ms in stops) <= SHORTEST + EARLIER + LATEST
    assert stops == sorted(stops)
    assert last[0] == frame(person)["last"]
