"""An online game goes on whoever is absent, loses nothing, and leaks nothing."""

import re
import socket
import sqlite3
from contextlib import ExitStack, closing
from urllib.parse import urlsplit

import httpx
import pytest

import crownlands
from tests.online import GAMES, PASS, PLOT, RAID, Person, done, pair, refusal, seat_order, under_way
from tests.servers import Server, eventually

both_games = pytest.mark.parametrize("game", GAMES)

DECLARED = [("red", {"do": "declare", "edicts": [RAID]}), ("blue", PASS["nanoregent"])]
REVEALED = [*DECLARED, ("red", {"do": "reveal"})]
OPPOSED = [*REVEALED, ("blue", {"do": "oppose", "points": {"might": 2}})]
DECISIONS = {
    "found": ("colonise", None, "blue", "found"),
    "act": ("colonise", [], "red", "end"),
    "income": ("colonise", [("red", {"do": "end"})], "dice", "roll"),
    "setup": ("nanoregent", None, "red", "setup"),
    "declare": ("nanoregent", [], "red", "declare"),
    "reveal": ("nanoregent", DECLARED, "red", "reveal"),
    "oppose": ("nanoregent", REVEALED, "blue", "oppose allow"),
    "press": ("nanoregent", OPPOSED, "red", "press withdraw"),
    "contest": ("nanoregent", [*OPPOSED, ("red", {"do": "press"})], "dice", "roll"),
}
"""The game, the moves that lead to each kind of decision, who is asked, and what a skip does."""


def at_decision(server, kind):
    """A host with no seat, who sees the record as game master, and a guest in every place."""
    game, moves, role, _ = DECISIONS[kind]
    order = {} if moves is None else under_way(game)
    rules = {"table": {"gm": True}} if game == "nanoregent" else None
    host = Person(server).host(
        game, "red:guest", "blue:guest", dice="watcher", rules=rules, **order
    )
    done(host.act("offer", place="dice"))
    people = {place: host.seats(place, place.replace("dice", "Wat")) for place in PLACES}
    for seat, move in moves or ():
        people[seat].play(**move)
    assert role in host.view()["awaiting"]
    return host, people, role


PLACES = ("red", "blue", "dice")


def moves(person):
    return done(person.api("/record"))["moves"]


@pytest.mark.parametrize("kind", DECISIONS)
def test_at_every_decision_the_host_can_skip_call_a_bot_and_give_the_seat_back(server, kind):
    host, people, role = at_decision(server, kind)
    before, asked = len(moves(host)), people[role].read()["question"]
    [skip] = [button for button in host.buttons("skip") if button["place"] == role]
    done(host.act("skip", **skip))
    assert host.act("skip", **skip).status_code == 412
    [made] = moves(host)[before:]
    assert (made["by"], made["do"] in DECISIONS[kind][3].split()) == (role, True)
    assert not made.get("edicts")
    assert "The host skipped" in people["blue"].log()
    assert people[role].send("end", {"If-Match": asked}).status_code == 412
    assert people[role].post("/undo").status_code == 422

    host, people, role = at_decision(server, kind)
    done(host.act("bot", place=role))
    eventually(lambda: role in [move["by"] for move in moves(host)[before:]])
    assert people[role].send("end").status_code == 403
    done(host.act("back", place=role))
    assert "is back, and the computer steps aside" in people["red"].log()
    assert people[role].send("nonsense").status_code == 422


@both_games
def test_a_player_lends_their_own_seat_to_the_computer_and_takes_it_back(server, game):
    host, guest = pair(server, game)
    done(guest.act("bot", place="blue"))
    assert "The computer is playing for you." in guest.panel()
    assert guest.send("nonsense").status_code == 403
    done(guest.act("back", place="blue"))
    assert (host.read()["seats"][1]["bot"], guest.send("nonsense").status_code) == (None, 422)


@both_games
def test_a_rewind_is_public_and_the_dice_fall_as_they_did(server, game):
    host, guest = pair(server, game)
    people, start = {"red": host, "blue": guest}, guest.view()
    script = [*OPPOSED, ("red", {"do": "press"})]
    if game == "colonise":
        script = [("red", PASS[game]), ("blue", PASS[game])] * 4

    def play():
        for seat, move in script:
            people[seat].play(**move)
        return moves(host)

    first = play()
    assert sum(len(move.get("faces", ())) for move in first) >= 8
    [button] = host.buttons("rewind")
    assert host.act("rewind", step=1, last=button["last"] - 1).status_code == 412
    assert host.act("rewind", step=0, **button).status_code == 422
    done(host.act("rewind", step=1, **button))
    guest.answer("agree")
    assert guest.view() == start
    assert play() == first
    done(host.act("rewind", step=1, **button))
    guest.answer("agree")
    for person in (guest, host.admits("spectator")):
        told = re.findall(
            r"The host rewound the game, taking back \d+ moves by red and blue", person.log()
        )
        assert len(told) == 2


def test_a_move_meant_for_the_game_before_a_rewind_is_refused(server):
    host, guest = pair(server, "colonise")
    host.play("end")
    asked = guest.play("buy", resource="wood")["question"]
    [button] = host.buttons("rewind")
    done(host.act("rewind", step=button["last"], **button))
    assert guest.send("end", {"If-Match": asked}).status_code == 412


def test_a_rewind_keeps_who_sits_where(server):
    host, guest = pair(server, "colonise")
    host.play("end")
    new = host.admits("reissue", "blue")
    host.rewind(1)
    new.answer("agree")
    assert host.view()["awaiting"] == ["red"]
    assert (guest.read()["seat"], new.read()["seat"]) == ("spectator", "blue")


def test_each_request_sent_twice_has_one_effect(server):
    host, guest = pair(server, "colonise")
    key = {"Idempotency-Key": "k"}
    skips = [host.act("skip", key, place="red") for _ in range(2)]
    assert done(skips[0]) == done(skips[1])
    key = {"Idempotency-Key": "l"}
    links = [done(host.post("/links", key, kind="reissue", place="blue")) for _ in range(2)]
    assert links[0] == links[1]
    done(guest.follow(links[0]["url"]))
    assert [host.log().count(text) for text in ("host skipped", "issued a new link")] == [1, 1]
    key = {"Idempotency-Key": "m"}
    assert done(host.post("/rematch", key)) == done(host.post("/rematch", key))


def finished(server, game):
    rules = {"game": {"round_limit": 1}} if game == "colonise" else {"end": {"months": 1}}
    host, guest = pair(server, game, rules=rules)
    assert guest.post("/links", kind="replay").status_code == 403
    for person in (host, guest):
        person.play(**PASS[game])
    assert host.view()["over"]
    return host, guest


@both_games
def test_a_finished_game_has_a_replay_link_and_offers_no_action(server, game):
    host, guest = finished(server, game)
    assert "?replay=1#" in guest.link("replay")
    friend = guest.admits("replay")
    assert friend.get(replay=1, step=1).is_success
    assert crownlands.load(done(friend.api("/record"))).over
    assert done(friend.api("/record"))["dice"]["secret"] in friend.get("/dice").text
    assert (guest.read()["question"], guest.players()["turn"]) == (None, "")
    assert guest.send(**PASS[game]).status_code == 422
    assert host.act("skip", place="blue").status_code == 412
    assert "cannot be rewound" in refusal(host.act("rewind", step=1, last=2))[1]


@pytest.mark.parametrize(
    ("game", "way"), [("colonise", "rematch"), ("nanoregent", "rematch"), ("nanoregent", "next")]
)
def test_guests_come_along_to_the_next_game(server, game, way):
    host, guest = finished(server, game)
    watcher, lost = host.admits(), guest.admits("device", "blue")
    guest = host.admits("reissue", "blue")
    order = {"game": game, "seats": [seat_order("red"), seat_order("blue:guest")]}
    id = done(host.post(f"/{way}", **(order if way == "next" else {})))["id"]
    assert f'href="/tables/{id}"' in "".join(guest.players()["regions"])
    for person in (host, guest, watcher, lost):
        person.id = id
    assert [p.read()["seat"] for p in (host, guest, watcher)] == ["red", "blue", "spectator"]
    assert lost.api().status_code == 401
    assert host.send(**PASS[game], by="blue").status_code == 403
    assert not host.players()["gathering"]


def test_a_replay_link_gives_that_one_game(server):
    host, guest = finished(server, "nanoregent")
    outsiders = [guest.admits("replay"), host.admits("replay"), host.admits("spectator")]
    first = host.id
    order = {"game": "nanoregent", "seats": [seat_order("red"), seat_order("blue:guest")]}
    host.id = guest.id = done(host.post("/next", **order))["id"]
    guest.play("declare", edicts=[PLOT])
    host.play("declare", edicts=[])
    guest.play("reveal")
    assert PLOT["title"] in guest.get("/pages/chronicle").text

    for outsider in outsiders:
        pages = [outsider.get(part) for part in ("", "/pages/chronicle", "/pages/campaign")]
        shown = "".join(page.raise_for_status().text for page in pages) + str(outsider.players())
        assert (PLOT["title"] in shown, host.id in shown) == (False, False)
        assert outsider.http.get(f"/tables/{host.id}/players").status_code == 401
    host.id = first
    done(host.act("close"))
    assert [outsider.api().status_code for outsider in outsiders] == [401] * 3


def test_a_defeated_seat_is_never_awaited_and_watches_on(server):
    host = Person(server).host("colonise", "red", "blue:guest", "green:guest", timer=600)
    blue, green = host.seats("blue"), host.seats("green")
    for seat in ("green", "blue", "red"):
        done(host.act("skip", place=seat))
    host.play("end")
    blue.play("resign")
    for person in (green, host, green):
        assert blue.players()["turn"] == ""
        person.play("end")
    assert host.act("skip", place="blue").status_code == 412
    assert (blue.get().status_code, blue.view()["awaiting"]) == (200, ["red"])


def test_sealed_edicts_and_private_messages_change_nothing_that_others_fetch(server):
    order = under_way("nanoregent", ("red", "blue", "green"))
    parts = ("", "/log", "/regions", "/dice", "/since?step=0&notes=0", "/players?shown=panel")
    seen = []
    for hands in ([[]], [[PLOT], [], [PLOT, PLOT]]):
        host = Person(server).host("nanoregent", "red", "blue:guest", "green:guest", **order)
        blue, green = host.seats("blue"), host.seats("green")
        others = (host, host.admits("spectator"))
        green.play("declare", edicts=[])
        blue.play("declare", edicts=hands[0])
        with ExitStack() as streams:
            events = [streams.enter_context(person.stream()) for person in others]
            heard = [next(each) for each in events]
            for hand in hands[1:]:
                blue.play("declare", edicts=hand)
                done(blue.act("say", text="Hush", to="green"))
            homes = [person.http.get("/").text for person in others]
            done(host.post("/assist", assist="off"))
            heard += [next(each) for each in events]
        texts = [person.get(part).raise_for_status().text for part in parts for person in others]
        texts = [*homes, *texts, *(person.api().text for person in others)]
        # Who is present depends on when the streams' closing is noticed.
        differing = f"{host.id}|{host.read()['dice_hash']}| here|Here|Away"
        seen.append([heard, *(re.sub(differing, "", text) for text in texts)])
    for first, second in zip(*seen, strict=True):
        assert first == second


@pytest.mark.slow
def test_a_restart_keeps_seats_cards_talk_and_timers(own_server):
    tables = [at_decision(own_server, kind)[1] for kind in DECISIONS]
    host, guest = pair(own_server, "nanoregent")
    guest.play("declare", edicts=[PLOT])
    done(guest.act("say", text="Hush", to="red"))
    before = [person.read() for people in tables for person in people.values()]
    timed = [pair(own_server, game)[0] for game in GAMES]
    done(host.act("timer", seconds=3600))
    for each in timed:
        done(each.act("timer", seconds=1))
    own_server.kill()
    with closing(sqlite3.connect(own_server.db.removeprefix("sqlite:///"))) as db:

        def timeouts():
            query = "select count(distinct table_id) from entries where entry like '%\"timeout\"%'"
            return db.execute(query).fetchone()[0]

        own_server.start()
        eventually(lambda: timeouts() == len(timed))
    assert all("Time ran out for red." in each.log() for each in timed)
    assert [person.read() for people in tables for person in people.values()] == before
    assert guest.view()["edicts"] == {"blue": [PLOT]}
    assert "Hush" in host.panel()
    assert 3400 < int(re.search(r'data-left="(\d+)"', "".join(host.players()["regions"]))[1]) < 3600


def test_the_network_is_let_in_by_choice_and_no_token_is_stored_or_logged(tmp_path, monkeypatch):
    monkeypatch.setenv("CROWNLANDS_NETWORK_ADDRESS", "127.0.0.2")
    with Server(tmp_path) as server:
        host = Person(server).host("colonise")
        network = f"http://127.0.0.2:{server.port}"

        def is_open():
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.2", server.port)) == 0

        for header in ("X-Forwarded-For", "X-Real-IP", "Forwarded"):
            proxied = {header: "192.0.2.1"}
            assert host.http.post("/sharing", json={"on": True}, headers=proxied).status_code == 403
        assert not is_open()
        for _ in range(2):
            assert done(host.http.post("/sharing", json={"on": True})) == {"address": network}
        links = [host.link(kind) for kind in ("invitation", "spectator", "host")]
        assert links[0].startswith(f"{network}/join/{host.id}#")
        guest = Person(server)
        guest.http.base_url = network
        done(guest.follow(links[0]))
        done(guest.act("claim", place="blue", name="Ann"))
        links += [guest.link("device", "Ann"), host.link("reissue", "red")]
        with guest.stream() as events:
            next(events)
            assert done(host.http.post("/sharing", json={"on": False})) == {"address": None}
            with pytest.raises(httpx.TransportError):
                list(events)
        assert not is_open()
        done(host.http.post("/sharing", json={"on": True}))
        assert guest.read()["seat"] == "Ann"
        secrets = [urlsplit(link).fragment for link in links]
        secrets += [person.http.cookies["crownlands"] for person in (host, guest)]
        secrets += [*host.remote.tokens.values(), host.remote.host_token]
        stored = b"".join(file.read_bytes() for file in tmp_path.iterdir())
    assert b"Ann" in stored
    assert (len(set(secrets)), min(map(len, secrets))) == (len(secrets), 32)
    assert [secret for secret in secrets if secret.encode() in stored] == []
    assert server.log.read_text() == ""
