"""A second press makes no second table, and a campaign loses no episode unasked."""

import threading
from concurrent.futures import ThreadPoolExecutor

import msgspec
import pytest

from crownlands.core.errors import IllegalMove
from crownlands.tables.lifecycle import next_table
from crownlands.tables.options import TableOrder
from tests.games.colonise.positions import FACING
from tests.online import PLOT, Person, done, pair, refusal, seat_order, under_way, words
from tests.saved_games import FREE_WOOD, WOOD, make_move, seated, service_at, sql
from tests.servers import table_order

NEXT = table_order("nanoregent", ())
FINISH = {"do": "finish"}


def finish(host):
    for seat in ("red", "blue"):
        host.play("finish", by=seat)


def campaign(server):
    """The host at a second episode, and the first one's id."""
    host = Person(server).host("nanoregent", "red", "blue", **under_way("nanoregent"))
    host.play("declare", by="red", edicts=[PLOT])
    host.play("declare", by="blue", edicts=[])
    host.play("reveal", by="red")
    finish(host)
    first, host.id = host.id, done(host.post("/next", **NEXT))["id"]
    return host, first


@pytest.mark.parametrize("way", ["rematch", "next"])
def test_a_second_press_leads_to_the_table_that_exists_until_that_is_deleted(server, way):
    host, guest = pair(server, "nanoregent")
    host.play("finish")
    guest.play("finish")
    order = {"game": "nanoregent", "seats": [seat_order("red"), seat_order("blue:guest")]}

    def press(key):
        return done(host.post(f"/{way}", {"Idempotency-Key": key}, **order))["id"]

    first = press("one tab")
    assert press("another") == press("") == first
    assert host.log().count("The host has opened the next game.") == 1
    done(host.http.delete(f"/tables/{first}"))
    assert first != (second := press("one tab")) == press("another")
    assert f'href="/tables/{second}"' in "".join(guest.players()["regions"])


def test_a_rematch_does_not_stand_in_for_the_next_episode(server):
    host = Person(server).host("nanoregent", "red", "blue", **under_way("nanoregent"))
    finish(host)
    ids = [done(host.post(f"/{way}", **NEXT))["id"] for way in ("rematch", "next") * 2]
    assert ids[:2] == ids[2:] != [ids[0]] * 2


def test_workers_that_are_asked_at_once_make_one_table(db):
    order = msgspec.convert(NEXT | under_way("nanoregent"), TableOrder)
    with service_at(db) as service:
        table = seated(service, game="nanoregent", **under_way("nanoregent"))
        for seat in ("red", "blue"):
            make_move(table, seat, FINISH)
    together = threading.Barrier(3, timeout=30)

    def ask(_):
        with service_at(db) as service:
            own, add = service.open(table.id), service.store.tables.add
            write = own.write
            # Each has found that there is no such table, before any has saved one.
            own.write = lambda *args, **named: (together.wait(), write(*args, **named))[1]
            service.store.tables.add = lambda new: (together.wait(), add(new))
            made = service.create(order, None, "request")
            rematch = next_table.rematch(service.store, own, None)
            return repr(made), rematch, next_table.next_episode(service.store, own, order, None)

    with ThreadPoolExecutor(3) as pool:
        assert len(set(pool.map(ask, range(3)))) == 1
    assert sql(db, "SELECT count(*) FROM tables") == [(4,)]


def test_stored_tables_lead_to_the_followers_that_they_kept_no_answer_for(tmp_path):
    db, order = f"sqlite:///{tmp_path / 'games.db'}", msgspec.convert(NEXT, TableOrder)
    with service_at(db) as service:
        table = seated(service, game="nanoregent")
        episode = next_table.next_episode(service.store, table, order, None)
        rematch = next_table.rematch(service.store, table, None)
        sql(db, "DELETE FROM answers")
        assert next_table.next_episode(service.store, table, order, None) == episode
        assert next_table.rematch(service.store, table, None) == rematch


@pytest.mark.parametrize("path", ["/api/tables", "/tables"])
def test_a_repeated_request_for_a_table_gets_the_same_one(server, path):
    record = {"format": 1, "game": "colonise", "seats": ["red", "blue"], **FACING}
    body = record if path == "/tables" else table_order("colonise", (), **FACING)
    ann, bob = Person(server), Person(server)
    for person in (ann, bob):
        person.http.get("/")

    def ask(http, key, times=20, **changes):
        return done(http.post(path, json=body | changes, headers={"Idempotency-Key": key * times}))

    first = ask(ann.http, "k")
    assert ask(ann.http, "k") == first
    assert ask(server.http, path) == ask(server.http, path)
    others = [ask(ann.http, "l"), ask(ann.http, "k", rules={}), ask(bob.http, "k")]
    others += [ask(ann.http, ""), ask(ann.http, "")]
    others += [ask(server.http, "1", times=19), ask(server.http, "1", times=19)]
    assert len({made["id"] for made in (first, *others)}) == 8
    done(ann.http.delete(f"/tables/{first['id']}"))
    again = ask(ann.http, "k")
    assert not {*map(str, again.values())} & {*map(str, first.values())}


def test_the_moves_of_one_press_are_made_and_undone_together(server):
    host = Person(server).host("colonise", "red", "blue", **FREE_WOOD)
    host.play(**WOOD)
    before = host.view()
    assert host.post("/moves", by="red", moves=[WOOD, {"do": "found"}]).status_code == 422
    assert host.view() == before
    done(host.post("/moves", by="red", moves=[WOOD] * 3))
    assert host.view()["realms"]["red"]["wood"] == before["realms"]["red"]["wood"] + 3
    done(host.post("/undo", by="red"))
    assert host.view() == before


def test_an_earlier_episode_goes_only_with_its_whole_campaign(server):
    host, first = campaign(server)
    status, reason = refusal(host.http.delete(f"/tables/{first}"))
    assert (status, "the whole campaign of 2 episodes" in reason) == (422, True)
    assert PLOT["title"] in host.get("/pages/chronicle").text
    home = host.http.get("/").text
    assert home.count('data-episodes="2"') == 1
    assert all(f"Episode {n}" in words(home) for n in (1, 2))

    token = {"Authorization": f"Bearer {host.remote.host_token}"}
    whole = f"/tables/{first}?campaign=true"
    assert server.http.delete(whole, headers=token).status_code == 403
    done(host.http.delete(whole))
    assert (host.get().status_code, "Your games" in host.http.get("/").text) == (404, False)


def test_a_campaign_is_deleted_from_its_end_one_episode_at_a_time(server):
    host, first = campaign(server)
    for id in (host.id, first):
        done(host.http.delete(f"/tables/{id}"))


def test_an_episode_that_is_opened_meanwhile_stops_a_deletion(db):
    order = msgspec.convert(NEXT, TableOrder)
    with service_at(db) as service:
        table = seated(service, game="nanoregent", **under_way("nanoregent"))
        for seat in ("red", "blue"):
            make_move(table, seat, FINISH)
        delete = service.store.tables.delete

        def late(*args):
            next_table.next_episode(service.store, table, order, None)
            delete(*args)

        service.store.tables.delete = late
        with pytest.raises(IllegalMove, match="whole campaign"):
            service.delete(table.id)
        assert len(service.episodes(table)) == 2
