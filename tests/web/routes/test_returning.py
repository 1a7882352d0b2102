"""A player who comes back finds the games that wait, and watches what they missed."""

import json
import re

import pytest

import crownlands
from crownlands.web.routes.home import GAMES_A_PAGE
from crownlands.web.views.table.catch_up import EARLIER, LATEST, SHORTEST
from tests.online import PASS, Person, data, done, pair, words
from tests.servers import eventually
from tests.tables.access.test_devices import link

STUDY = {"science": 1}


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


def test_what_orders_did_for_a_skipped_player_is_played_and_listed_to_them(server):
    host, guest = pair(server, "colonise")
    host.play("end")
    done(guest.post("/orders", by="blue", do="orders", standing={"do": "govern", "on": True}))
    watch(guest)
    done(host.act("skip", place="blue"))
    opened = frame(guest)
    assert [step for step, _ in opened["missed"]["stops"]] == [
        *range(opened["step"], opened["last"] + 1)
    ]
    since = {"step": opened["last"], "notes": opened["missed"]["notes"]}
    own, rivals = (words(done(each.get("/since", **since))["html"]) for each in (guest, host))
    assert own.startswith("The host skipped blue. You began a")
    assert rivals == "The host skipped blue."


def test_a_month_that_is_played_back_says_only_what_became_of_that_months_cards(server):
    sundays = {"days": ["sunday"], "time": "20:00", "zone": "UTC"}
    host, guest = pair(server, "nanoregent", schedule=sundays)
    reveals = []
    for sealed in (True, False, True):
        if sealed:
            guest.play(**PASS["nanoregent"])
        else:
            done(host.act("skip", place="blue"))
        before = done(host.get("/regions"))["last"]
        host.play("declare", edicts=[{"title": "Study", "outcome": "science", "points": STUDY}])
        reveals.append(before + 1)
        eventually(lambda: host.view()["month"] > len(reveals))
    shown = [words(" ".join(done(guest.get("/regions", step=n))["regions"])) for n in reveals]
    assert ["skipped you, so you passed" in each for each in shown] == [False, True, False]


def test_an_end_that_was_watched_is_not_news_again_when_the_next_game_opens(server):
    host, guest = pair(server, "colonise")
    watch(guest)
    host.play("resign")
    assert "Watch the end" in cards(guest)[0]
    watch(guest)
    done(host.post("/rematch"))
    [finished] = (card for card in cards(guest) if guest.id in card)
    assert ("You won" in finished, "to watch" in finished) == (True, False)


def test_an_alerts_link_in_a_strange_browser_says_how_to_get_in(server):
    host, _ = pair(server, "colonise")
    stranger = Person(server).http
    page, missing = (
        stranger.get(path, headers={"Accept": "text/html"}) for path in (f"/tables/{host.id}", "/x")
    )
    assert (page.status_code, 'href="/devices"' in page.text) == (401, True)
    assert 'href="/devices"' not in missing.text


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
