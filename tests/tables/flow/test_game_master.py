"""The game master's holds and prepared events."""

import re
import time
from types import SimpleNamespace

import pytest

from crownlands.core.seats import GM
from crownlands.tables.access import seating
from crownlands.tables.access.grants import Access
from crownlands.tables.change import Actor
from crownlands.tables.flow import game_master, holds, host_actions
from tests.games.regency.pages.tables import MARCHES, WITH_GM
from tests.online import PASS, PLOT, Person, done, refusal, under_way
from tests.saved_games import as_host, make_move, seated, service_at
from tests.servers import eventually

COMET = {"do": "announce", "title": "A Comet", "changes": [{"pool": "might", "amount": 1}]}
MASTERED = {"rules": WITH_GM["nanoregent"], **under_way("nanoregent")}


def as_gm(table, plan, *args):
    return table.write(Actor(GM), plan, *args)


def later(seconds, monkeypatch, module):
    monkeypatch.setattr(module, "time", SimpleNamespace(time=lambda: time.time() + seconds))


@pytest.fixture
def db(tmp_path):
    return f"sqlite:///{tmp_path / 'games.db'}"


@pytest.fixture
def gathered(server):
    """A host who plays red, a guest who plays blue, and a guest who is the game master."""
    host = Person(server).host("nanoregent", **MASTERED)
    return host, host.seats("blue"), host.seats("gm", "Gem")


@pytest.mark.parametrize("game", ["nanoregent", "regency"])
def test_a_held_reveal_stops_the_steward_and_timers_and_outlives_a_restart(db, game, monkeypatch):
    order = MASTERED if game == "nanoregent" else {"rules": WITH_GM, **MARCHES}
    edict = PLOT | {"points": {"might": 1}}
    with service_at(db) as service:
        table = seated(service, game=game, assist="full", timer=60, **order)
        as_gm(table, game_master.hold, "reveal")
        make_move(table, "red", {"do": "declare", "edicts": [edict]})
        make_move(table, "blue", PASS["nanoregent"])
    with service_at(db) as service:
        table = service.open(table.id)
        later(3600, monkeypatch, host_actions)
        as_host(table, host_actions.time_out)
        refused = make_move(table, "red", {"do": "reveal"})["body"]["detail"]
        assert refused == "The game master is holding the reveal until they are ready."
        assert make_move(table, GM, COMET)["outcome"] == "done"
        assert (table.state.awaited, table.state.match.state()["chronicle"]) == ([GM], [])

        monkeypatch.undo()
        as_gm(table, game_master.release, "reveal")
        eventually(lambda: table.state.match.state()["chronicle"])


def test_bots_play_up_to_a_held_month_and_programs_are_told_to_wait(server):
    table = server.table("red:normal", "blue", game="nanoregent", **MASTERED)
    hold = server.http.post(
        f"/tables/{table.id}/gm/hold", json={"point": "month"}, headers=table.auth("gm")
    )
    done(hold)
    question = table.read("blue")["question"]

    def waits():
        if table.view()["awaiting"] == ["blue"] or table.view()["month"] == 1:
            table.send("blue", "declare", edicts=[])
            table.send("blue", "allow")
        return table.view()["awaiting"] == [GM]

    eventually(waits)
    assert (table.view()["month"], table.read("blue")["question"]) == (2, None)
    assert table.send("blue", "declare", {"If-Match": question}, edicts=[]).status_code == 412
    assert table.send("blue", "declare", edicts=[]).status_code == 422
    assert "edicts" not in table.view("gm")


@pytest.mark.parametrize("way_out", ["a day passes", "the host", "the place changes hands"])
def test_a_game_master_who_has_gone_cannot_freeze_the_table(db, way_out, monkeypatch):
    with service_at(db) as service:
        table = seated(service, game="nanoregent", **MASTERED)
        as_gm(table, game_master.hold, "month")
        for seat in ("red", "blue"):
            make_move(table, seat, PASS["nanoregent"])
        player, watcher = Access(places=("blue",)), Access()
        assert game_master.overrule_in(table.state, player) > 0
        later(holds.PATIENCE + 1, monkeypatch, game_master)
        assert game_master.overrule_in(table.state, player) == 0
        assert game_master.overrule_in(table.state, watcher) is None

        if way_out == "a day passes":
            later(holds.LONGEST + 1, monkeypatch, host_actions)
            as_host(table, host_actions.time_out)
        elif way_out == "the host":
            as_host(table, host_actions.skip, GM, None)
        else:
            as_host(table, seating.offer, GM)
        assert (table.state.awaited, table.state.history.due) == (["red", "blue"], {})


def test_only_the_game_master_holds_and_prepares_and_players_must_be_patient(gathered):
    host, guest, master = gathered
    for person in (host, guest):
        assert person.post("/gm/hold", point="month").status_code == 403
        assert person.post("/gm/prepare", move=COMET).status_code == 403
    assert refusal(master.post("/gm/hold", point="moon"))[0] == 422
    done(master.post("/gm/hold", point="month"))
    for person in (host, guest):
        person.play("declare", edicts=[])

    assert "The game master is holding the next month." in guest.panel()
    assert guest.buttons("go-on") == []
    assert guest.act("go-on", point="month").status_code == 403
    [button] = host.buttons("go-on")
    done(host.act("go-on", **button))
    assert "stopped waiting for the game master" in guest.log()


def test_a_prepared_event_is_kept_rewritten_and_played_once(db):
    with service_at(db) as service:
        table = seated(service, game="nanoregent", **MASTERED)
        for move in (COMET, COMET, COMET | {"title": "A Flood"}):
            as_gm(table, game_master.prepare, move)
        assert as_gm(table, game_master.prepare, {"do": "announce"})["outcome"] == "illegal"
        broken = as_gm(table, game_master.prepare, COMET | {"title": "\ud800"})
        assert "not valid Unicode" in broken["body"]["detail"]
    with service_at(db) as service:
        table = service.open(table.id)
        comet, flood = game_master.prepared(table.state)
        as_gm(table, game_master.prepare, COMET | {"title": "Two Comets"}, comet)
        as_gm(table, game_master.drop, flood)
        presses = [as_gm(table, game_master.play_prepared, id) for id in (comet, comet, flood)]

        assert [press["outcome"] for press in presses] == ["done", "illegal", "illegal"]
        assert [event["title"] for event in table.state.match.state()["events"]] == ["Two Comets"]
        assert game_master.prepared(table.state) == {}


def test_prepared_events_have_limits(db, monkeypatch):
    monkeypatch.setattr(game_master, "MAX_PREPARED", 1)
    with service_at(db) as service:
        table = seated(service, game="nanoregent", **MASTERED)
        moves = (COMET | {"text": "x" * 40_000}, COMET, COMET | {"title": "A Flood"})
        answers = [as_gm(table, game_master.prepare, move)["body"] for move in moves]
    assert "too long to keep" in answers[0]["detail"]
    assert "version" in answers[1]
    assert "which is the limit" in answers[2]["detail"]


def test_prepared_events_follow_their_writer_and_not_the_place(gathered):
    host, _, master = gathered

    def kept(person):
        return "A Comet" in person.get("/regions", choice="pen=prepared").text

    version = master.read()["version"]
    done(master.post("/gm/prepare", move=COMET))
    assert master.read()["version"] == version
    assert kept(master.admits("device", "gm"))
    [id] = re.findall(r'id="kept-(\w+)"', master.get("", choice="pen=prepared").text)
    done(master.post("/gm/play", id=id))
    assert "Prepared (1)" not in master.get("/regions", choice="pen=event").text

    host.rewind(-1)
    assert "Prepared (1)" in master.get("/regions", choice="pen=event").text
    successor = host.admits("reissue", "gm")
    assert not kept(successor)
    assert successor.post("/gm/play", id=id).status_code == 422


def test_a_rivals_stream_is_silent_while_events_are_prepared(gathered):
    _, guest, master = gathered
    with guest.stream() as events:
        _, first = next(events)
        done(master.post("/gm/prepare", move=COMET))
        master.play(**COMET)
        assert next(events)[1] == first | {"version": first["version"] + 1}


def test_the_next_episode_keeps_the_worlds_aspects_and_no_hold(server):
    rules = {"table": {"gm": True}, "aspects": {"world": True}}
    host = Person(server).host("nanoregent", "red", "blue", **MASTERED | {"rules": rules})
    host.play("announce", by=GM, title="Frost", changes=[{"pool": ":Ice", "amount": 2}])
    done(host.post("/gm/hold", point="month"))
    host.play("finish", by=GM)
    order = {"game": "nanoregent", "seats": [{"name": "red"}, {"name": "blue"}], "rules": rules}
    host.id = done(host.post("/next", position={"world": {"Ice": 1, "Fog": 1}}, **order))["id"]
    assert (host.view()["world"], host.view()["awaiting"]) == (
        {"Ice": 2, "Fog": 1},
        ["red", "blue"],
    )


def test_going_back_past_the_last_seal_needs_agreement_where_a_pledge_may_have_been_seen(server):
    rules = {"edicts": {"pledges": 1}}
    host = Person(server).host("nanoregent", rules=rules, **under_way("nanoregent"))
    guest = host.seats("blue")
    for person in (guest, host):
        person.play("declare", edicts=[PLOT])
    assert host.post("/undo").status_code == 422
    host.rewind(-1)
    assert (guest.view()["phase"], len(guest.buttons("agree"))) == ("resolve", 1)
