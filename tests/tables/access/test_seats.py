"""Invitations, links and seats: each lets in whom it should, and nobody else."""

import re
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from urllib.parse import urlsplit

import pytest

from crownlands.core.errors import IllegalMove
from crownlands.core.shapes import fit
from crownlands.storage.rows import Grant
from crownlands.tables import chat
from crownlands.tables.access import seating
from crownlands.tables.access.grants import Credentials
from crownlands.tables.change import Actor
from crownlands.tables.log import capacity
from crownlands.tables.options import TableOrder
from tests.online import (
    GAMES,
    PASS,
    PLOT,
    Person,
    data,
    done,
    pair,
    refusal,
    seat_order,
    under_way,
    words,
)
from tests.saved_games import facing, service_at
from tests.servers import eventually

both_games = pytest.mark.parametrize("game", GAMES)
WITH_GM = {"table": {"gm": True}}


def bearer(link):
    return {"Authorization": f"Bearer {urlsplit(link).fragment}"}


def at_once(action, people):
    together = threading.Barrier(len(people))

    def act(person):
        together.wait()
        return action(person)

    with ThreadPoolExecutor(len(people)) as pool:
        return list(pool.map(act, people))


@both_games
def test_guests_name_their_seats_and_the_last_one_begins_the_game(server, game):
    host = Person(server).host(game, "red", "blue:guest", "green:guest")
    ann = host.admits()
    assert "Sit here" in ann.get().text
    done(ann.act("claim", place="blue", name="  Ann   Lee "))
    assert "has not begun" in refusal(host.send(**PASS[game]))[1]
    bo = host.seats("green", "<b>Bo")
    assert [seat["name"] for seat in host.read()["seats"]] == ["red", "Ann Lee", "<b>Bo"]
    assert [each.read()["seat"] for each in (host, ann, bo)] == ["red", "Ann Lee", "<b>Bo"]
    assert not host.players()["gathering"]
    assert re.search("Ann Lee joined.*<b>Bo joined.*The game begins", host.panel())
    assert "<b>Bo" not in ann.get().text + "".join(ann.players()["regions"])
    assert host.send(**PASS[game], by="Ann Lee").status_code == 403
    assert [host.remote.get(seat).status_code for seat in ("red", "blue")] == [200, 401]


@both_games
def test_a_guest_who_takes_a_seat_of_a_position_replaces_its_token(server, game):
    host = Person(server).host(game, **under_way(game))
    assert host.remote.read("blue")["seat"] == "blue"
    ann = host.seats("blue", "Ann")
    assert (ann.read()["seat"], host.remote.get("blue").status_code) == ("blue", 401)
    assert "Ann took the seat of blue." in host.log()


@both_games
def test_of_guests_who_race_for_a_seat_one_gets_it(server, game):
    host = Person(server).host(game, "red", "blue:guest", "green:guest")
    guests = [host.admits() for _ in range(4)]
    answers = at_once(lambda g: g.act("claim", place="blue", name=f"G{guests.index(g)}"), guests)
    assert sorted(answer.status_code for answer in answers) == [200, 422, 422, 422]
    seats = [guest.read()["seat"] for guest in guests]
    assert seats == [f"G{n}" if a.is_success else "spectator" for n, a in enumerate(answers)]


def test_one_browser_gets_one_seat_however_fast_it_clicks(server):
    guest = Person(server).host("colonise", "red", "blue:guest", "green:guest").admits()
    answers = at_once(lambda seat: guest.act("claim", place=seat, name=seat), ["blue", "green"])
    assert sorted(answer.status_code for answer in answers) == [200, 422]


def test_a_name_that_could_be_mistaken_for_another_is_refused(server):
    host = Person(server).host("colonise", "red", "blue:guest", "green:guest")
    guest = host.admits()
    taken = ("RED", "green", "dice", "host", "The host", "the Watcher", "The game master")
    for name in (*taken, "A spectator", "re\u200bd", "\uff52ed"):
        assert "is taken" in refusal(guest.act("claim", place="blue", name=name))[1], name
    for name, reason in (
        (" ", "blank"),
        ("\u200b", "blank"),
        ("x" * 99, "long"),
        ("a\0", "control"),
    ):
        assert reason in refusal(guest.act("claim", place="blue", name=name))[1]
    assert guest.act("claim", place="red", name="Ann").status_code == 422
    assert host.read()["version"] == 0


def test_a_seat_is_never_taken_by_a_token_that_could_not_keep_it(server):
    host = Person(server).host("colonise")
    program, invited = Person(server, host.id), bearer(host.link("invitation"))
    for action, token in (("claim", invited), ("take", host.remote.auth("host"))):
        status, reason = refusal(program.act(action, token, place="blue", name="Ann"))
        assert (status, "browser" in reason) == (403, True)
    assert host.read()["version"] == 0


@both_games
def test_the_computer_keeps_a_free_seat_until_its_guest_comes(server, game):
    host = Person(server).host(game, **under_way(game))
    done(host.act("begin"))
    assert host.read()["seats"][1]["bot"] == "normal"
    assert "free" in refusal(host.act("back", place="blue"))[1]
    late = host.seats("blue", "Ann")
    assert (late.read()["seat"], host.read()["seats"][1]["bot"]) == ("blue", None)


@both_games
def test_a_device_link_gives_that_seat_and_nothing_more(server, game):
    host, guest = pair(server, game)
    phone, tablet = guest.admits("device", "blue"), host.admits("device", "red")
    assert [each.read()["seat"] for each in (guest, phone, tablet)] == ["blue", "blue", "red"]
    tablet.play(**PASS[game])
    phone.play(**PASS[game])
    assert tablet.act("timer", seconds=60).status_code == 403
    for asker, place in ((host, "blue"), (guest, "red"), (guest, "gm"), (guest, "spectator")):
        assert asker.post("/links", kind="device", place=place).status_code == 403


def test_only_the_host_runs_the_table(server):
    host, guest = pair(server, "colonise")
    watcher, before = host.admits("spectator"), host.read()
    actions = ("offer", "take", "begin", "close", "skip", "timer", "rewind", "bot", "back", "leave")
    for person in (guest, watcher):
        answers = [person.act(action, place="red") for action in actions]
        answers += [
            person.post("/links", kind=kind, place="red")
            for kind in ("invitation", "spectator", "host", "reissue", "replay")
        ]
        answers += [person.post("/rematch"), person.post("/assist", assist="off")]
        answers.append(person.http.delete(f"/tables/{host.id}"))
        assert {answer.status_code for answer in answers} == {403}
    assert host.act("leave", place="blue").status_code == 403
    assert host.read() == before
    done(host.act("offer", place="blue"))
    assert watcher.act("claim", place="blue", name="Eve").status_code == 403


@both_games
def test_a_reissued_link_works_once_and_shuts_out_the_old_devices(server, game):
    host, guest = pair(server, game)
    old_link = guest.link("device", "blue")
    phone = guest.admits("device", "blue")
    with phone.stream() as events:
        next(events)
        link = host.link("reissue", "blue")
        assert list(events) == []
    assert (phone.api().status_code, guest.read()["seat"]) == (401, "spectator")
    assert guest.send(**PASS[game], by="blue").status_code == 403
    assert Person(server).follow(old_link).status_code == 401
    assert "The host issued a new link to the seat of blue." in guest.log()

    peek = server.http.get(f"/api/tables/{host.id}", headers=bearer(link))
    assert peek.status_code == 401, "The host could look through the link without spending it."
    people = [Person(server) for _ in range(4)]
    statuses = [answer.status_code for answer in at_once(lambda p: p.follow(link), people)]
    assert sorted(statuses) == [200, 401, 401, 401]
    holder = people[statuses.index(200)]
    done(holder.follow(link))
    assert holder.read()["seat"] == "blue"
    assert host.read()["seat"] == "red"


def test_withdrawn_links_stop_working_and_players_stay(server):
    host, guest = pair(server, "colonise")
    links = [host.link("invitation"), host.link("spectator")]
    watcher = host.admits("spectator")
    assert host.link("invitation") == links[0]
    with watcher.stream() as events:
        next(events)
        done(host.act("close"))
        assert list(events) == []
    assert [Person(server).follow(link).status_code for link in links] == [401, 401]
    assert (watcher.api().status_code, guest.read()["seat"]) == (401, "blue")
    assert host.admits("spectator").read()["seat"] == "spectator"


def test_the_game_master_alone_sees_sealed_edicts(server):
    seats = ("red", "blue:guest", "green:gm")
    order = under_way("nanoregent", ("red", "blue", "green"))
    host = Person(server).host("nanoregent", *seats, rules=WITH_GM, **order)
    guest, gm = host.seats("blue"), host.admits("reissue", "gm")
    guest.play("declare", edicts=[PLOT])
    gm.play("declare", edicts=[], by="green")
    assert gm.view()["edicts"] == {"blue": [PLOT]}
    assert [host.remote.get(role).status_code for role in ("gm", "green")] == [401, 401]
    for person in (host, host.admits("host"), host.admits("spectator"), host.admits()):
        peeping = person.get(choice="seat=blue&asked=declare-1")
        assert "Hidden plot" not in person.api().text + peeping.text + person.panel()
        assert person.api("/record").status_code == 403
    done(host.act("bot", place="blue"))
    assert "Hidden plot" not in host.api().text + host.get(choice="seat=blue&asked=declare-1").text


def test_a_guest_who_is_the_watcher_alone_rolls(server):
    host, guest = pair(server, "colonise", dice="watcher", watcher="Wat")
    watcher = host.seats("dice", "Wat")
    host.play("end")
    for person in (host, guest):
        assert person.send("roll", by="dice", faces=[6]).status_code == 403
        assert person.post("/roll").status_code == 403
    watcher.play("roll", faces=[2])
    assert guest.view()["awaiting"] == ["blue"]
    assert host.remote.get("dice").status_code == 401


def test_a_visitor_sees_only_their_own_tables(server):
    (host, guest), (other, _) = pair(server, "colonise"), pair(server, "nanoregent")
    for person in (host, guest):
        home = person.http.get("/").text
        assert (host.id in home, other.id in home) == (True, False)
    link = host.link("invitation")
    assert Person(server).follow(link.replace(host.id, other.id)).status_code == 401
    guest.id = other.id
    parts = ("", "/log", "/players", "/regions", "/dice", "/rulebook", "/pages/chronicle")
    assert {guest.get(part).status_code for part in parts} == {401}
    assert guest.act("say", text="Hello").status_code == 401
    doors = [guest.http.get(f"/join/{id}").text.replace(id, "") for id in (other.id, "0" * 16)]
    assert doors[0] == doors[1]


@both_games
def test_a_player_who_leaves_becomes_a_bot(server, game):
    host, guest = pair(server, game)
    phone = guest.admits("device", "blue")
    done(guest.act("leave", place="blue"))
    assert (phone.api().status_code, guest.read()["seat"]) == (401, "spectator")
    assert guest.act("back", place="blue").status_code == 403
    assert host.read()["seats"][1]["bot"] == "normal"
    assert "blue left the table." in host.log()
    host.play(**PASS[game])
    eventually(lambda: "blue" not in host.view()["awaiting"])


@both_games
def test_talk_is_heard_by_all_and_a_private_message_by_two(server, game):
    host = Person(server).host(game, "red", "blue:guest", "green:guest")
    blue, green, watcher = host.seats("blue"), host.seats("green"), host.admits("spectator")
    version = host.read()["version"]
    with host.stream(page=1) as events:
        next(events)
        for _ in range(2):
            done(blue.act("say", {"Idempotency-Key": "k"}, text="<i>Peace</i> to all"))
        assert next(events) == ("players", {})
    done(blue.act("say", text="Let us rob red", to="green"))
    heard = [person.panel() for person in (host, watcher, blue, green)]
    assert [text.count("<i>Peace</i> to all") for text in heard] == [1] * 4
    assert ["Let us rob red" in text for text in heard] == [False, False, True, True]
    assert (host.players()["messages"], host.read()["version"]) == (1, version)
    for person, message in (
        (host, {"text": "Forged", "by": "blue"}),
        (watcher, {"text": "Psst", "to": "red"}),
        (blue, {"text": "Psst", "to": "nobody"}),
        (blue, {"text": " \n"}),
        (blue, {"text": "x" * 1001}),
    ):
        assert person.act("say", **message).status_code == 422
    done(host.act("take", place="green"))
    assert "Let us rob red" not in host.panel()
    assert "The host now holds the seat of green." in blue.panel()


def test_the_host_cannot_read_private_messages_by_reissuing_a_seat_to_themselves(server):
    host = Person(server).host("colonise", "red", "blue:guest", "green:guest")
    blue, _ = host.seats("blue"), host.seats("green")
    done(blue.act("say", text="Let us rob red", to="green"))
    assert "Let us rob red" not in host.admits("reissue", "green").panel()
    assert "Let us rob red" in blue.admits("device", "blue").panel()


@pytest.mark.parametrize("device", ["first", "second"])
def test_the_hosts_private_messages_are_kept_while_the_computer_plays_for_them(server, device):
    host, guest = pair(server, "colonise")
    host.play("end")
    done(guest.act("say", text="Before", to="red"))
    lender = host if device == "first" else host.admits("device", "red")
    done(lender.act("bot", place="red"))
    done(guest.act("say", text="Meanwhile", to="red"))
    assert "The computer is playing for you." in host.panel()
    done(lender.act("back", **lender.buttons("back")[0]))

    for person in (host, lender):
        assert re.search("Before.*Meanwhile", person.panel())
    assert host.read()["seats"][0]["bot"] is None


def test_a_private_message_is_refused_once_its_recipient_has_gone(server):
    host, guest = pair(server, "colonise")
    [holder] = data("holder", "".join(host.players()["regions"]))
    message = {"text": "Hush", "to": "blue", "holder": int(holder)}
    done(host.act("say", **message))
    done(host.act("offer", place="blue"))
    assert "has left" in refusal(host.act("say", text="Hush", to="blue"))[1]
    guest = host.seats("blue", "Eve")
    assert "has left" in refusal(host.act("say", **message))[1]
    assert "Hush" not in guest.panel()


@both_games
def test_a_late_guest_goes_by_their_own_name_and_inherits_no_words(server, game):
    host = Person(server).host(game, **under_way(game))
    done(host.act("begin"))
    ann = host.seats("blue", "Ann")
    done(ann.act("say", text="Hello"))
    done(ann.act("bot", place="blue"))
    assert "Privately to Ann" in host.panel()
    assert "The computer now plays for Ann." in host.log()
    done(host.act("offer", place="blue"))
    done(host.seats("blue", "Bo").act("say", text="Goodbye"))

    assert re.search("Ann Hello.*freed the seat of Ann.*Bo Goodbye", host.panel())


def test_a_late_guest_wins_under_their_own_name(server):
    host = Person(server).host("colonise", **under_way("colonise"))
    done(host.act("begin"))
    host.seats("blue", "Ann")
    host.play("resign")

    assert "Ann won the game." in host.log()
    assert "Ann won" in words(host.http.get("/").text)
    assert "blue" not in words(" ".join(done(host.get("/regions"))["regions"])).replace(
        "the seat of blue", ""
    )


def test_a_guest_cannot_fill_the_log_by_coming_and_going(tmp_path, monkeypatch):
    monkeypatch.setattr(capacity, "CHANGES", 4)
    seats = [seat_order(seat) for seat in ("red", "blue:guest", "green:guest")]
    with service_at(f"sqlite:///{tmp_path / 'games.db'}") as service:
        order = fit({"game": "colonise", "seats": seats}, TableOrder, "table")
        table = service.open(service.create(order, "host").id)

        def act(action, place, plan, *args):
            grants = (
                Grant("", "spectator", invited=True),
                *service.store.tokens.grants(table.id, "guest"),
            )

            def checked(change):
                seating.check_allowed(change, action, place)
                plan(change, *args)

            return table.write(Actor(credentials=Credentials("guest", grants)), checked)["outcome"]

        for names in (["blue", *"abcde"], ["green"] * 4):
            outcomes = []
            for place, name in pairwise(names):
                outcomes.append(act("claim", place, seating.claim, "guest", place, name))
                if outcomes[-1] == "done":
                    act("leave", name, seating.leave, name)
            assert outcomes == ["done"] * (len(names) - 2) + ["illegal"]


def test_one_speaker_cannot_use_up_the_tables_messages(tmp_path, monkeypatch):
    monkeypatch.setattr(chat, "MAX_EACH", 2)
    with service_at(f"sqlite:///{tmp_path / 'games.db'}") as service:
        table = facing(service)
        for speaker in ({}, {"host": True}, {"by": "red"}):
            message = chat.Message("Hello", 0, **speaker)
            for key in "ab":
                service.say(table, message, f"{speaker} {key}")
            with pytest.raises(IllegalMove, match="may send 2 messages"):
                service.say(table, message, "one more")


@pytest.mark.parametrize("limit", ["MAX_EACH", "MAX_MESSAGES"])
def test_racing_messages_cannot_pass_a_limit(db, monkeypatch, limit):
    monkeypatch.setattr(chat, limit, 1)
    with service_at(db) as service:
        table, messages = facing(service), service.store.messages
        add = messages.add

        def overtaken(*args):
            monkeypatch.setattr(messages, "add", add)
            service.say(table, chat.Message("First", 0), "first")
            return add(*args)

        monkeypatch.setattr(messages, "add", overtaken)
        with pytest.raises(IllegalMove, match="limit"):
            service.say(table, chat.Message("Second", 0), "second")
        assert messages.count(table.id) == 1


def test_a_player_is_present_while_their_page_is_open(server):
    host, guest = pair(server, "colonise")
    assert "Away" in host.panel()
    with guest.stream(page=1) as events:
        next(events)
        eventually(lambda: "Away" not in host.panel())
    eventually(lambda: "Away" in host.panel())
    assert (bool(host.players()["turn"]), bool(guest.players()["turn"])) == (True, False)
