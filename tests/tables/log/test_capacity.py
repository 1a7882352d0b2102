"""A table is bounded, no one seat can fill it, and a full one is not stuck."""

import json
import sys
import time
from types import SimpleNamespace

import pytest

from crownlands.cli.server import serving
from crownlands.core.errors import InvalidRecord
from crownlands.storage.queries import hiding, tables
from crownlands.tables.access import seating
from crownlands.tables.change import Actor
from crownlands.tables.flow import host_actions
from crownlands.tables.flow.moves import choose_arms
from crownlands.tables.lifecycle import exporting, importing
from crownlands.tables.log import capacity
from crownlands.tables.table import Table
from tests.games.colonise.positions import FACING
from tests.online import LAND, PLOT, under_way
from tests.saved_games import (
    FREE_WOOD,
    WOOD,
    as_host,
    make_move,
    seated,
    service_at,
    sql,
    take_back,
)

PASS = {"do": "declare", "edicts": []}
SEAL = {"do": "declare", "edicts": [PLOT]}
CROWDED = LAND | {"aspects": {f"Aspect {n}": 1 for n in range(1000)}}


@pytest.fixture
def address(tmp_path):
    return f"sqlite:///{tmp_path / 'games.db'}"


@pytest.fixture
def service(address):
    with service_at(address) as opened:
        yield opened


def court(service, **order):
    return seated(service, game="nanoregent", **under_way("nanoregent"), **order)


def until_refused(act, most=300):
    for count in range(most):
        if (answer := act())["outcome"] != "done":
            return count, answer["body"]["detail"]
    raise AssertionError("It was never refused.")


def is_done(answer):
    return answer["outcome"] == "done"


@pytest.mark.parametrize("move", [SEAL, {"do": "finish", "agree": False}])
def test_a_seat_that_repeats_itself_is_stopped_and_the_game_goes_on(service, monkeypatch, move):
    monkeypatch.setattr(capacity, "OWN_SHARE", 20)
    table = court(service)
    count, reason = until_refused(lambda: make_move(table, "red", move))
    assert (count, "far more moves than the others" in reason) == (20, True)
    assert not is_done(
        make_move(Table(service.store, service.store.tables.get(table.id)), "red", move)
    )
    assert "red" not in table.state.awaited or is_done(make_move(table, "red", PASS))
    assert is_done(make_move(table, "blue", PASS))
    assert is_done(make_move(table, "red", {"do": "reveal"} if move is SEAL else SEAL))


def test_undoing_counts_against_a_seat_which_can_still_end_its_turn(service, monkeypatch):
    monkeypatch.setattr(capacity, "OWN_SHARE", 20)
    table = seated(service, **FREE_WOOD)
    count, _ = until_refused(lambda: make_move(table, "red", WOOD) and take_back(table, "red"))
    assert count == 10
    assert is_done(make_move(table, "red", {"do": "end"}))
    assert table.state.awaited == ["blue"]


def test_long_cards_use_up_a_share_sooner(service, monkeypatch):
    monkeypatch.setattr(capacity, "OWN_SHARE", 20)
    table, long = court(service), {"do": "declare", "edicts": [PLOT | {"text": "語" * 2000}]}
    assert until_refused(lambda: make_move(table, "red", long))[0] <= 5


def test_changes_of_arms_and_remembered_refusals_are_bounded(service, address, monkeypatch):
    monkeypatch.setattr(capacity, "CHANGES", 5)
    monkeypatch.setattr(capacity, "REFUSALS", 5)
    table = seated(service, **FACING)
    for n in range(10):
        assert not is_done(make_move(table, "blue", {"do": "end"}, request=f"{n}"))
    assert sql(address, "SELECT count(*) FROM answers") == [(5,)]
    assert until_refused(lambda: table.write(Actor("red"), choose_arms, 5))[0] == 5
    assert is_done(as_host(table, host_actions.set_assist, "off"))


@pytest.mark.parametrize(("limit", "value"), [("MAX_ENTRIES", 10), ("MAX_BYTES", 5000)])
def test_a_full_table_is_still_administered_exported_and_ended(service, monkeypatch, limit, value):
    monkeypatch.setattr(capacity, limit, value)
    table = seated(service, **FREE_WOOD)
    assert "reached its limit" in until_refused(lambda: make_move(table, "red", WOOD))[1]
    assert is_done(as_host(table, seating.recover_host, "a"))
    assert is_done(as_host(table, seating.reissue, "blue", "b"))
    twin = service.open(service.import_record(exporting.record(table, table.state), {}, None).id)
    assert twin.state.match.state() == table.state.match.state()
    assert is_done(make_move(table, "red", {"do": "resign"}))
    assert table.state.match.winners == ["blue"]


def test_a_full_court_plays_out_its_month_once_it_is_asked_to_finish(service, monkeypatch):
    monkeypatch.setattr(capacity, "MAX_ENTRIES", 2)
    table = court(service)
    assert [is_done(make_move(table, *each)) for each in (("red", SEAL), ("blue", PASS))] == [
        True
    ] * 2
    assert not is_done(make_move(table, "red", {"do": "reveal"}))
    for seat, do in (("red", "finish"), ("blue", "finish"), ("red", "reveal")):
        assert is_done(make_move(table, seat, {"do": do}))
    assert table.state.match.over


def test_the_reserves_of_a_full_table_run_out_each_on_its_own(service, monkeypatch):
    for name, value in (("MAX_ENTRIES", 0), ("ROLE_RESERVE", 4), ("HOST_RESERVE", 6)):
        monkeypatch.setattr(capacity, name, value)
    table = court(service)
    assert until_refused(lambda: make_move(table, "red", {"do": "finish"}))[0] == 4
    assert until_refused(lambda: as_host(table, seating.withdraw_links))[0] == 6
    assert is_done(make_move(table, "blue", {"do": "finish"}))


def test_what_a_table_counts_is_what_the_database_holds(db):
    with service_at(db) as service:
        table = court(service)
        make_move(table, "red", {"do": "declare", "edicts": [PLOT | {"text": "Ærø"}]})
        rows = sql(db, "SELECT entry, snapshot FROM entries")
        assert table.state.used.bytes == sum(
            len(text.encode()) + len(packed) for text, packed in rows
        )
        assert (
            Table(service.store, service.store.tables.get(table.id)).state.used == table.state.used
        )


def test_an_oversized_position_is_refused_before_it_is_played(service, address):
    seats = [f"seat {n}" for n in range(8)]
    position = {"countries": dict.fromkeys(seats, CROWDED)}
    record = {"format": 1, "game": "nanoregent", "seats": seats, "position": position}
    unplayable = record | {"moves": ["no move"] * 400}
    for refused in (
        lambda: seated(service, *seats, game="nanoregent", position=position),
        lambda: service.import_record(unplayable, {}, None),
        lambda: importing.inspect(unplayable),
    ):
        with pytest.raises(InvalidRecord, match=r"too large for a table.*the limit is 32 KB"):
            refused()
    assert sql(address, "SELECT count(*) FROM entries") == [(0,)]


def test_watch_opens_a_record_that_is_too_large_to_upload(service, address, tmp_path, monkeypatch):
    seats, path = ["red", "blue", "green"], tmp_path / "crowded.json"
    position, moves = {"countries": dict.fromkeys(seats, CROWDED)}, [{"by": "red", **PASS}]
    record = {"format": 1, "game": "nanoregent", "seats": seats, "position": position}
    path.write_text(json.dumps(record | {"moves": moves}))
    with pytest.raises(InvalidRecord, match="too large for a table"):
        service.import_record(path.read_bytes(), {}, None)
    monkeypatch.setattr(capacity, "MAX_BYTES", 1)
    monkeypatch.setattr(serving, "serve", lambda *_, **__: None)
    serving.watch(path, None, address)
    [(id,)] = sql(address, "SELECT id FROM tables")
    table = service.open(id)
    assert exporting.record(table, table.state, "red")["moves"] == moves


def test_a_record_too_long_for_a_table_is_refused_as_soon_as_that_shows(monkeypatch):
    record = {
        "format": 1,
        "game": "nanoregent",
        "seats": ["red", "blue"],
        **under_way("nanoregent"),
    }
    with pytest.raises(InvalidRecord, match="62,500 at most"):
        importing.prepare(record | {"moves": [0] * 62_501}, {})
    monkeypatch.setattr(capacity, "MAX_BYTES", 40_000)
    long = {"by": "red", "do": "declare", "edicts": [PLOT | {"text": "語" * 2000}]}
    for moves in (["no move"] * 1000, [long] * 20 + ["no move"]):
        with pytest.raises(InvalidRecord, match=r"would take over 0\.05 MB"):
            importing.prepare(record | {"moves": moves}, {})


def test_a_stored_table_over_the_limits_opens_and_is_administered(address, monkeypatch):
    with service_at(address) as service:
        table = seated(service, **FREE_WOOD)
        for _ in range(10):
            make_move(table, "red", WOOD)
        record = exporting.record(table, table.state)
    for name in ("MAX_BYTES", "START_BYTES", "PROVINCE_BYTES", "HOST_RESERVE", "ROLE_RESERVE"):
        monkeypatch.setattr(capacity, name, 1)
    with service_at(address) as service:
        again = service.open(table.id)
        assert exporting.record(again, again.state) == record
        assert is_done(as_host(again, seating.recover_host, "a"))
        assert is_done(make_move(again, "red", {"do": "resign"}))


def test_a_long_log_is_hidden_while_it_is_saved_and_deleted_in_batches(db, monkeypatch):
    monkeypatch.setattr(hiding, "BATCH", 4)
    record = {"format": 1, "game": "colonise", "seats": ["red", "blue"], **FREE_WOOD}
    record["moves"] = [{"by": "red", **WOOD}] * 10
    with service_at(db) as service:
        between = []

        def pause(_):
            between.append(
                (service.store.tables.latest(None, 0, 9), sql(db, "SELECT count(*) FROM entries"))
            )

        monkeypatch.setattr(tables, "time", SimpleNamespace(time=time.time, sleep=pause))
        id = service.import_record(record, {}, "creator").id
        assert [each.row.id for each in service.tables_for("creator", 0, 9)] == [id]
        assert service.open(id).state.history.last == 10
        service.delete(id)
        assert between == [([], [(n,)]) for n in (4, 8, 7, 3)]

        monkeypatch.setattr(tables.time, "sleep", sys.exit)
        with pytest.raises(SystemExit):
            service.import_record(record, {}, "creator")
        service.store.tables.sweep()
        assert sql(db, "SELECT count(*) FROM tables") == [(1,)]
        monkeypatch.setattr(hiding, "ABANDONED", -5)
        service.store.tables.sweep()
        assert sql(db, "SELECT count(*) FROM tables") == [(0,)]
