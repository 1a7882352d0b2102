"""Edicts that were sealed and never revealed stay out of records and of What if."""

import json
from random import Random

import pytest

import crownlands
from crownlands.bots.random import RandomBot
from tests.games.nanoregent.rulesets import SAGA
from tests.online import PLOT, RAID, Person, done, pair, under_way

DISCARDED = PLOT | {"title": "Discarded", "text": "Discarded too"}
UNDONE = PLOT | {"title": "Undone"}
BURIED = PLOT | {"title": "Buried"}


def exports(table, role):
    """The record, and every moment that What if offers the role."""
    found = [table.record(role)]
    for step in range(len(found[0]["moves"]) + 1):
        path = f"/tables/{table.id}/moment/record?step={step}"
        if (answer := table.server.http.get(path, headers=table.auth(role))).is_success:
            found.append(answer.json())
    assert len(found) > 3
    return found


def titles(records):
    return {e["title"] for record in records for m in record["moves"] for e in m.get("edicts", ())}


def test_rewritten_undone_and_last_cards_are_only_for_their_author_and_the_game_master(server):
    table = server.table(
        game="nanoregent", rules={"table": {"gm": True}}, **under_way("nanoregent")
    )
    table.play("red", "declare", edicts=[UNDONE])
    done(table.undo("red"))
    table.play("red", "declare", edicts=[DISCARDED])
    table.play("red", "declare", edicts=[PLOT])
    table.play("blue", "declare", edicts=[])
    table.play("red", "reveal")
    assert titles(exports(table, "blue")) == {PLOT["title"]}

    table.play("red", "declare", edicts=[BURIED])
    assert table.get("blue", "/record").status_code == 403
    table.play("gm", "finish")
    whole = table.record("gm")
    assert (
        titles([whole]) == titles([table.record("red")]) == {"Discarded", PLOT["title"], "Buried"}
    )
    for role in ("blue", "spectator", "host"):
        records = exports(table, role)
        assert titles(records) == {PLOT["title"]}
        assert "Discarded" not in json.dumps(records)
        assert [m["do"] for m in records[0]["moves"]] == [m["do"] for m in whole["moves"]]
        assert records[0]["dice"] == whole["dice"]
        assert crownlands.load(records[0]).state() == crownlands.load(whole).state()


def test_a_record_keeps_only_the_pledges_that_were_called_and_none_leaves_in_mid_month(server):
    seats = ("red", "blue", "green")
    order = {"rules": SAGA | {"table": {"gm": True}}, **under_way("nanoregent", seats)}
    table = server.table(*seats, game="nanoregent", **order)
    to_blue, to_red = ([{"to": seat, "points": {"science": 2}}] for seat in ("blue", "red"))
    table.play("red", "declare", edicts=[RAID])
    table.play("blue", "declare", edicts=[], pledges=to_red)
    table.play("green", "declare", edicts=[], pledges=to_blue)
    table.play("red", "reveal")
    for part in (f"{table.path}/record", f"/tables/{table.id}/moment/record?step=4"):
        assert server.http.get(part, headers=table.auth("red")).status_code == 403
    table.play("blue", "oppose", points={}, call=["green"])
    table.play("red", "withdraw")

    def pledgers(records):
        return {move["by"] for record in records for move in record["moves"] if "pledges" in move}

    assert pledgers([table.record("blue")]) == pledgers([table.record("gm")]) == {"blue", "green"}
    for role in ("red", "green", "spectator", "host"):
        records = exports(table, role)
        assert pledgers(records) == {"green"}
        assert crownlands.load(records[0]).state() == table.view("gm")


@pytest.mark.parametrize("place", ["blue", "gm"])
def test_whoever_takes_a_place_gets_none_of_the_cards_discarded_before(server, place):
    host, guest = pair(server, "nanoregent", rules={"table": {"gm": True}})
    done(host.act("begin"))
    for edict in (DISCARDED, PLOT):
        guest.play("declare", edicts=[edict])
    host.play("declare", edicts=[])
    guest.play("reveal")
    assert "Discarded" in titles([done(guest.api("/record"))])

    newcomer = host.admits("reissue", place)

    assert titles([done(newcomer.api("/record"))]) == {PLOT["title"]}


def test_a_shared_screen_downloads_sealed_cards_but_nobodys_discards(server):
    host = Person(server).host(
        "nanoregent", "red", "blue", rules={"table": {"gm": True}}, **under_way("nanoregent")
    )
    for edict in (DISCARDED, PLOT):
        host.play("declare", by="red", edicts=[edict])
    assert titles([done(host.api("/record"))]) == {PLOT["title"]}


@pytest.mark.parametrize("game", ["nanoregent", "regency"])
def test_a_spectators_record_holds_just_the_cards_that_were_revealed(server, game):
    rng, match = Random(game), crownlands.new_match(game, ["red", "blue", "green"], seed=3)
    bot, marks = RandomBot(seed=5), iter(range(10**6))
    while match.state()["month"] < 4 or match.engine.keeps_secrets():
        if match.awaiting == ["dice"]:
            match.roll()
            continue
        seat = match.awaiting[0]
        move = bot.choose(match.seen_by(seat))
        again = move["do"] == "declare" and len(match.awaiting) > 1
        for _ in range(rng.randint(1, 3) if again else 1):
            marked = [edict | {"title": f"Card {next(marks)}"} for edict in move.get("edicts", ())]
            match.play(move | {"edicts": marked} if marked else move)
    person = Person(server)
    person.http.get("/")
    person.id = done(
        person.http.post("/tables", json=match.record() | {"table": {"assist": "off"}})
    )["id"]
    record = done(person.api("/record"))
    revealed = {entry["edict"]["title"] for entry in match.state()["chronicle"]}
    assert titles([record]) == revealed < titles([match.record()])
    assert crownlands.load(record).state() == match.state()
