"""Names, openings and epilogues: who may write them, and where they go."""

import pytest

from crownlands.tables.change import Actor
from crownlands.tables.flow.annotating import annotate
from crownlands.tables.lifecycle import exporting, next_table
from crownlands.tables.log import capacity
from crownlands.tables.options import SeatOrder, TableOrder
from tests.online import PASS, Person, done, under_way
from tests.saved_games import make_move, seated, take_back

RED = Actor("red")
SCENARIO = {"title": "Winter", "briefing": "It is cold.", "annotations": {"ruler:blue": "Bea"}}


@pytest.fixture
def table(service):
    return seated(service, game="nanoregent", scenario=SCENARIO, **under_way("nanoregent"))


@pytest.mark.parametrize("gm", [True, False])
def test_a_seat_writes_its_own_names_and_the_game_master_or_else_the_host_the_story(server, gm):
    host = Person(server).host("nanoregent", rules={"table": {"gm": gm}}, **under_way("nanoregent"))
    people = {"host": host, "guest": host.seats("blue")}
    people |= {"gm": host.seats("gm", "Gem")} if gm else {}

    def writers(key):
        posts = {n: p.post("/annotations", annotations={key: n}) for n, p in people.items()}
        return {name for name, answer in posts.items() if answer.is_success}

    assert writers("ruler:blue") == {"guest", *["gm"] * gm}
    assert writers("opening") == writers("epilogue:blue") == {"gm" if gm else "host"}
    assert writers("data.lands") == set()


def test_they_lie_over_the_scenarios_and_outlast_an_undo_an_export_and_the_episode(service, table):
    make_move(table, "red", PASS["nanoregent"])
    question = table.state.question("blue")
    table.write(RED, annotate, {"ruler:red": " Queen\n<b>Ada ", "ruler:blue": ""})
    assert table.state.question("blue") == question
    assert take_back(table, "red")["outcome"] == "done"
    written = {"opening": "It is cold.", "ruler:red": "Queen <b>Ada"}
    assert table.state.annotations == written

    imported = service.import_record(exporting.record(table, table.state), {}, None)
    assert service.open(imported.id).state.annotations == written
    order = TableOrder("nanoregent", [SeatOrder("red"), SeatOrder("green")])
    sequel = next_table.next_episode(service.store, table, order, None)
    second = service.open(sequel)
    imported = service.import_record(exporting.record(second, second.state), {}, None)
    assert service.open(imported.id).state.annotations == {"ruler:red": "Queen <b>Ada"}


def test_an_import_keeps_no_idle_removal_and_its_rematch_no_epilogue(service, table):
    kept = {"ruler:red": "Ada", "ruler:blue": ""}
    record = exporting.record(table, table.state)
    record["table"]["annotations"] = kept | {"epilogue": "All fell.", "\ud800": "", "x" * 999: ""}
    imported = service.open(service.import_record(record, {}, None).id)
    assert imported.state.history.annotations == kept | {"epilogue": "All fell."}
    again = service.open(next_table.rematch(service.store, imported, None))
    assert again.state.annotations == {"opening": "It is cold.", "ruler:red": "Ada"}


def test_a_name_follows_a_seat_that_takes_its_guests_name(server):
    host = Person(server).host("nanoregent")
    done(host.post("/annotations", annotations={"ruler:blue": "Bea"}))
    record = done(host.seats("blue", "Bo").api("/record"))
    assert record["table"]["annotations"] == {"ruler:Bo": "Bea"}
    done(host.http.post("/tables", json=record))


@pytest.mark.parametrize(
    ("texts", "why"),
    [
        ({"ruler:red": "x" * 41}, "over 40 characters"),
        ({"opening": "x" * 10_001}, "the limit is 10,000"),
        ({"opening": "a\x1b[2Jb"}, "control character"),
        ({"ruler:green": "Gil"}, "who is no seat"),
        ({"The Ruler": "Gil"}, "needs a subject"),
        ({f"land.{n}": "Fen" for n in range(2001)}, "2,000 names and texts at most"),
    ],
)
def test_what_is_out_of_bounds_is_refused_whole(table, texts, why):
    before = table.state.annotations
    assert why in table.write(RED, annotate, {"ruler:blue": "Bo"} | texts)["body"]["detail"]
    assert table.state.annotations == before


def test_one_writer_cannot_outrun_play(table, monkeypatch):
    monkeypatch.setattr(capacity, "WRITING", 2)

    def rename(by, name):
        return table.write(by, annotate, {f"ruler:{by.role}": name})["outcome"]

    assert [rename(RED, name) for name in "ABC"] == ["done", "done", "illegal"]
    assert rename(Actor("blue"), "D") == "done"
    make_move(table, "blue", PASS["nanoregent"])
    assert rename(RED, "E") == "done"


def test_one_seat_cannot_use_up_the_names_of_a_table(table):
    share = {f"name{n}:red": "Ada" for n in range(666)}
    assert table.write(RED, annotate, share)["outcome"] == "done"
    assert "666 names at most" in table.write(RED, annotate, {"ruler:red": "Ada"})["body"]["detail"]
    assert table.write(RED, annotate, {"name0:red": "Eve"})["outcome"] == "done"
    assert table.write(Actor("blue"), annotate, {"land:blue": "Fen"})["outcome"] == "done"
