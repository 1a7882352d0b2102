"""Nobody who plays against guests is also game master or Watcher, unless the log says so."""

from contextlib import closing

import pytest

from crownlands.storage.store import Store
from crownlands.tables.access import officials, seating
from crownlands.tables.access.grants import digest
from tests.online import PLOT, Person, done, seat_order, under_way
from tests.saved_games import as_host, seated, service_at
from tests.servers import eventually

FREED = "so the place of the game master is now free."
RULES = {"table": {"gm": True}, "end": {"months": 1}}


def mastered(server, *seats, **order):
    position = under_way("nanoregent", [seat.partition(":")[0] for seat in seats])
    return Person(server).host("nanoregent", *seats, rules=RULES, **position, **order)


def peeps(person):
    """Whether the browser can read a sealed card, by lifting any curtain or by the record."""
    page = person.get(choice="seat=gm&asked=declare-1")
    return PLOT["title"] in person.api().text + page.text + person.api("/record").text


def token_peeps(host, role):
    return PLOT["title"] in host.remote.get(role).text + host.remote.get(role, "/record").text


def begun_without_one(server):
    host = mastered(server, "red", "blue:guest")
    guest = host.seats("blue")
    done(host.act("begin"))
    return host, guest


def joined_by_invitation(server):
    host = mastered(server, "red:guest", "blue:guest")
    guest = host.seats("blue")
    done(host.follow(host.link("invitation")))
    done(host.act("claim", place="red", name="Hal"))
    done(host.act("begin"))
    return host, guest


def joined_on_a_second_device(server):
    host = mastered(server, "red:guest", "blue:guest")
    guest, phone = host.seats("blue"), host.seats("red")
    done(phone.follow(host.link("host")))
    return host, guest


def offered_later(server):
    host = mastered(server, "red", "blue")
    done(host.act("offer", place="blue"))
    return host, host.seats("blue")


def reissued_later(server):
    host = mastered(server, "red", "blue")
    return host, host.admits("reissue", "blue")


def reissued_to_the_host(server):
    host = mastered(server, "red:guest", "blue:guest")
    guest, _ = host.seats("blue"), host.seats("red")
    done(host.follow(host.link("reissue", "red")))
    return host, guest


def lent_and_taken_back(server):
    host, guest = offered_later(server)
    done(host.act("bot", place="red"))
    assert host.read()["seat"] == "red"
    done(host.act("back", place="red"))
    return host, guest


def taken_from_the_computer(server):
    host = mastered(server, "red:easy", "blue:guest")
    guest = host.seats("blue")
    done(host.act("back", place="red"))
    return host, guest


@pytest.mark.parametrize(
    "way",
    [
        begun_without_one,
        joined_by_invitation,
        joined_on_a_second_device,
        offered_later,
        reissued_later,
        reissued_to_the_host,
        lent_and_taken_back,
        taken_from_the_computer,
    ],
)
def test_a_host_who_plays_guests_is_game_master_only_by_taking_the_place(server, way):
    host, guest = way(server)
    guest.play("declare", edicts=[PLOT])

    assert (peeps(host), token_peeps(host, "gm")) == (False, False)
    assert (FREED in guest.log()) == (way is not begun_without_one)
    assert "The game master Free" in guest.panel()

    done(host.act("take", place="gm"))
    assert (peeps(host), token_peeps(host, "gm")) == (True, False)
    assert "The host now holds the place of the game master." in guest.log()
    assert "The game master The host, also playing as" in guest.panel()


def test_a_game_masters_device_loses_the_place_with_the_host(server):
    host = mastered(server, "red", "blue")
    tablet = host.admits("device", "gm")
    host.admits("reissue", "blue").play("declare", edicts=[PLOT])

    assert tablet.api().status_code == 401


def test_a_host_with_no_seat_is_game_master_and_the_log_says_so(server):
    host = mastered(server, "red:guest", "blue:guest")
    assert "The host is the game master, and sees every sealed card." in host.admits().panel()
    _, blue = host.seats("red"), host.seats("blue")
    blue.play("declare", edicts=[PLOT])

    assert peeps(host)
    assert blue.log().count("The host is the game master") == 1


def test_a_player_who_opens_a_link_to_the_place_is_named(server):
    host = mastered(server, "red", "blue:guest")
    guest = host.seats("blue", "Ann")
    for player, name, seat in ((guest, "Ann", "Ann"), (host, "The host", "red")):
        done(player.follow(host.link("reissue", "gm")))
        onlooker = host.admits("spectator")
        told = f"{name} plays a seat, and now also holds the place of the game master."
        assert told in onlooker.panel()
        assert f"lso playing as {seat}" in onlooker.panel()


def test_the_computer_keeps_the_game_masters_seats_while_the_place_is_free(server):
    host = mastered(server, "red", "blue:guest", "green:gm")
    host.seats("blue")
    done(host.act("begin"))
    eventually(lambda: "green" not in host.view()["awaiting"])
    assert host.remote.read("green")["seat"] == "spectator"

    master = host.seats("gm", "Gem")
    assert master.read()["seats"][2]["bot"] is None
    master.play("declare", by="green", edicts=[])


def test_a_host_who_offers_a_seat_stops_being_the_watcher(server):
    host = Person(server).host("colonise", "red", "blue", dice="watcher", **under_way("colonise"))
    done(host.act("offer", place="blue"))
    guest = host.seats("blue")
    host.play("end")

    assert "so the place of the Watcher is now free." in guest.log()
    assert guest.view()["awaiting"] == ["blue"]
    assert host.send("roll", by="dice", faces=[6]).status_code == 403
    assert host.remote.get("dice").status_code == 401


@pytest.mark.parametrize("way", ["rematch", "next"])
def test_the_place_must_be_taken_again_in_the_next_game(server, way):
    host, guest = begun_without_one(server)
    done(host.act("take", place="gm"))
    host.play("declare", by="red", edicts=[])
    guest.play("declare", edicts=[])
    order = {"game": "nanoregent", "seats": [seat_order("red"), seat_order("blue:guest")]}
    body = {**order, "rules": RULES} if way == "next" else {}
    host.id = guest.id = done(host.post(f"/{way}", **body))["id"]
    done(host.act("begin"))
    guest.play("declare", edicts=[PLOT])

    assert not peeps(host)


@pytest.mark.parametrize("way", ["rematch", "next"])
def test_the_next_games_log_names_a_guest_who_is_still_its_game_master(server, way):
    host = mastered(server, "red", "blue:guest")
    host.seats("blue")
    master = host.seats("gm", "Gwen")
    master.play("finish")
    order = {"game": "nanoregent", "seats": [seat_order("red"), seat_order("blue:guest")]}
    body = {**order, "rules": RULES} if way == "next" else {}
    host.id = master.id = done(host.post(f"/{way}", **body))["id"]
    done(host.act("timer", seconds=3600))
    host.admits("spectator")

    assert master.read()["seat"] == "gm"
    assert host.log().count("Gwen is still the game master, and sees every sealed card.") == 1


@pytest.mark.parametrize("took", [False, True])
def test_a_stored_table_is_put_right_when_it_is_read(tmp_path, monkeypatch, took):
    db = f"sqlite:///{tmp_path / 'games.db'}"
    with monkeypatch.context() as patch, service_at(db) as service:
        patch.setattr(officials, "_may_conflict", lambda now: False)
        table = seated(service, game="nanoregent", rules=RULES)
        as_host(table, seating.offer, "blue")
        if took:
            as_host(table, seating.take, "gm")
    with service_at(db) as service:
        table = service.open(table.id)
        access = table.state.access(service.browser_credentials(table, table.options, "creator"))

    assert access.places == (("red", "gm") if took else ("red",))
    assert table.state.history.notes[-1].note.kind == ("take" if took else "vacate")


def owner_of(server):
    """A new browser that has opened the owner's link."""
    owner = Person(server)
    owner.http.get("/")
    with closing(Store(server.db)) as store:
        store.tokens.add_owner(digest(owner.http.cookies["crownlands"]))
    return owner


@pytest.mark.parametrize("maker", ["program", "browser"])
def test_the_owner_only_hosts_anothers_table_until_they_play_there_in_the_log(server, maker):
    order = {"rules": RULES, **under_way("nanoregent")}
    remote = (
        server.table(game="nanoregent", **order)
        if maker == "program"
        else Person(server).host("nanoregent", "red", "blue", **order).remote
    )
    remote.play("blue", "declare", edicts=[PLOT])
    owner = owner_of(server)
    owner.id = remote.id

    assert not peeps(owner)
    assert owner.send("declare", by="red", edicts=[]).status_code == 403
    done(owner.act("timer", seconds=600))
    assert Person(server, remote.id).act("adopt", remote.auth("host")).status_code == 403

    done(owner.act("adopt", **owner.buttons("adopt")[0]))
    assert "The server’s owner now holds the host’s places too" in owner.log()
    owner.play("declare", by="red", edicts=[])
    assert remote.read("blue")["seat"] == "blue"


def test_the_owner_plays_on_after_a_cleared_cookie(server):
    before = owner_of(server).host("colonise", "red", "blue", **under_way("colonise"))
    after = owner_of(server)
    after.id = before.id
    after.play("end", by="red")

    guest = before.admits("reissue", "blue")
    done(guest.act("say", text="Hush", to="red"))
    assert after.read()["seat"] == "spectator", "Another person may have the owner's link."
    done(after.act("adopt"))
    assert (after.read()["seat"], "Hush" in after.panel()) == ("red", False)
    assert "Hush" in before.panel()
