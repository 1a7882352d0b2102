"""One link lets a person's browsers share everything, and can be withdrawn."""

import re
from contextlib import closing

from crownlands.storage.designs import Designs, keeper_for
from crownlands.storage.queries.progress import count_attempt
from crownlands.storage.store import Store
from crownlands.tables import progress
from crownlands.tables.access import devices
from crownlands.tables.reader import TableReader
from tests.online import Person, data, done, pair, refusal, under_way, words
from tests.tables.access.test_officials import owner_of


def press(person, button, **body):
    person.http.get("/devices")
    return person.http.post(f"/devices/{button}", json=body)


def token_of(person):
    done(press(person, "link"))
    return re.search(r'/devices#([\w-]+)"', person.http.get("/devices").text)[1]


def link(person, other):
    done(press(other, "follow", token=token_of(person)))
    return other


def removable(person):
    return sorted({*re.findall("[0-9a-f]{16}", "".join(data("devices", page(person))))})


def page(person):
    return person.http.get("/devices").text


def games(person):
    return {*re.findall(r'<h3><a href="/tables/(\w+)"', person.http.get("/").text)}


def test_linked_devices_share_all_and_one_that_is_cut_off_keeps_what_it_brought(server):
    laptop, _ = pair(server, "colonise")
    _, phone = pair(server, "colonise")
    first, as_guest, own = laptop.id, phone.id, phone.host("colonise", "a", "b").id
    token = token_of(laptop)
    assert "keeps its 2 games" in words(done(press(phone, "ask", token=token))["html"])
    assert (games(laptop), games(phone)) == ({first}, {as_guest, own})

    for _ in range(2):
        done(press(phone, "follow", token=token))
    later = phone.host("colonise", "a", "b").id
    assert games(laptop) == games(phone) == {first, as_guest, own, later}
    phone.id = first
    phone.play("build", province="a", building="farm")
    done(press(laptop, "unlink"))
    assert refusal(press(Person(server), "follow", token=token))[0] == 422

    with phone.stream() as events:
        next(events)
        done(press(laptop, "unlink", devices=removable(laptop)))
        assert list(events) == []
    assert phone.send("end").status_code == 401
    assert (games(laptop), games(phone)) == ({first, later}, {as_guest, own})


def test_a_later_device_cannot_lock_out_or_carry_off_an_earlier_one(server):
    first = Person(server)
    second = link(first, Person(server))
    [handle] = removable(first)
    third = link(second, Person(server))
    assert [len(removable(each)) for each in (first, second, third)] == [2, 2, 1]
    assert refusal(press(third, "unlink", devices=[handle]))[0] == 403
    assert "already" in refusal(press(third, "follow", token=token_of(Person(server))))[1]


def test_the_log_says_when_rival_seats_come_together(server):
    host, guest = pair(server, "nanoregent")
    said = "red and blue are held on linked devices"
    asked = done(press(guest, "ask", token=token_of(host)))["html"]
    assert "both sides: red and blue" in words(asked)
    assert said not in host.log()
    link(host, link(host, guest).admits("spectator"))
    assert host.log().count(said) == 1

    # Linked first, and seated afterwards.
    host.host("nanoregent", **under_way("nanoregent"))
    done(guest.follow(host.link("invitation")))
    done(guest.act("claim", place="blue", name="blue"))
    assert host.log().count(said) == 1


def test_the_owners_powers_stay_with_their_browser(server):
    stranger = Person(server).host("colonise", "a", "b")
    owner = owner_of(server).host("colonise", "a", "b")
    phone = link(owner, Person(server, stranger.id))
    assert (phone.get().status_code, stranger.id in games(phone)) == (401, False)
    assert owner.id in games(phone)
    assert stranger.id in games(owner)


def test_designs_and_progress_are_merged_and_only_a_digest_is_stored(db):
    with closing(Store(db)) as store:

        def designs(cookie):
            keeper = keeper_for(store, store.devices.browser(cookie).visitor)
            return Designs(store, keeper, "colonise", "map")

        for cookie in ("laptop", "phone", "desk"):
            designs(cookie).change("Isle", lambda _, cookie=cookie: {"by": cookie})
            with store.writing() as writing:
                count_attempt(writing, cookie, f"{cookie} lesson")
        store.tokens.add_owner("desk")
        devices.make_link(store, store.devices.browser("laptop"), "secret", "A browser")
        token = devices.token_of(store.devices.of("laptop")[0], "secret")
        assert token not in repr(store.devices.of("laptop"))

        for count, cookie in enumerate(("phone", "desk"), 2):
            devices.follow(TableReader(store), store.devices.browser(cookie), token, "A browser")
            assert len(designs("laptop").saved()) == len(progress.played(store, "phone")) == count
            assert designs(cookie).saved() == designs("laptop").saved()
        going = [*map(devices.handle_of, store.devices.of("laptop")[1:])]
        devices.unlink(store, store.devices.browser("laptop"), going)
        assert designs("phone").saved() == {"Isle": {"by": "phone"}}
        assert [*progress.played(store, "phone")] == ["phone lesson"]
        assert {"by": "laptop"} in designs("laptop").saved().values()
