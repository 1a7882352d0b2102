"""A damaged table is rebuilt from its moves, or else marked, and the rest work."""

import json
import zlib

import pytest
from msgspec import convert
from sqlalchemy import delete, update
from typer.testing import CliRunner

from crownlands.cli import app
from crownlands.games.colonise.engine import economy
from crownlands.storage.errors import Damaged
from crownlands.storage.schema import entries, tables
from crownlands.tables.access.grants import digest
from crownlands.tables.lifecycle import next_table
from crownlands.tables.options import TableOrder
from tests.online import PLOT, Person, done, under_way, words
from tests.saved_games import FREE_WOOD, WOOD, connection, make_move, seated, service_at, take_back
from tests.servers import crownlands, table_order

GARBAGE = [b"", b"\x00garbage", zlib.compress(b"[1"), zlib.compress(b'{"phase": 7}')]


def spoil(db, id, *seqs, **values):
    with connection(db) as opened:
        rows = (entries.c.table_id == id) & entries.c.seq.in_(seqs)
        opened.execute(
            update(entries).where(rows).values(values) if values else delete(entries).where(rows)
        )


def spoil_row(db, id, **values):
    with connection(db) as opened:
        opened.execute(update(tables).where(tables.c.id == id).values(values))


RUINS = {
    "entry": lambda db, id: spoil(db, id, 1, entry="{"),
    "last entry": lambda db, id: spoil(db, id, 3, entry="[]"),
    "gap": lambda db, id: spoil(db, id, 1),
    "setup": lambda db, id: spoil_row(db, id, setup='{"game'),
    "options": lambda db, id: spoil_row(db, id, options="?"),
    "moves": lambda db, id: spoil(
        db, id, 3, snapshot=b"", entry='{"seq":3,"by":"blue","move":{"by":"blue","do":"end"}}'
    ),
}


def shopping(service, **order):
    table = seated(service, **FREE_WOOD, **order)
    for _ in range(3):
        make_move(table, "red", WOOD)
    return table


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def test_damaged_snapshots_are_rebuilt_and_saved(db):
    with service_at(db) as service:
        table = seated(service, game="nanoregent", **under_way("nanoregent"))
        for seat, edicts in (("red", [PLOT]), ("blue", [])):
            make_move(table, seat, {"do": "declare", "edicts": edicts})
        make_move(table, "red", {"do": "reveal"})
        make_move(table, "red", {"do": "declare", "edicts": [PLOT]})
        make_move(table, "red", {"do": "declare", "edicts": []})
        take_back(table, "red")
        line, last = list(table.state.history.line), table.state.history.last
        sound = table.snapshots(line)
        for garbage in GARBAGE:
            spoil(db, table.id, *range(last + 1), snapshot=garbage)
            for rebuilt in (True, False):
                again = type(table)(service.store, service.store.tables.get(table.id))
                assert (again.rebuilt, again.state.match.state()) == (
                    rebuilt,
                    table.state.match.state(),
                )
                assert again.snapshots(line) == sound
        spoil(db, table.id, 2, snapshot=b"")
        assert table.snapshots(line) == sound


def test_rebuilding_starts_from_the_nearest_sound_snapshot(tmp_path, monkeypatch):
    db = f"sqlite:///{tmp_path / 'games.db'}"
    with service_at(db) as service:
        table = shopping(
            service, dice="watcher"
        )  # No roll follows, which might call for a payment.
        make_move(table, "red", {"do": "end"})
    spoil(db, table.id, table.state.history.last, snapshot=b"")
    monkeypatch.setattr(economy, "pay", None)
    with service_at(db) as service:
        assert service.open(table.id).state.match.state() == table.state.match.state()


def test_the_commands_mark_ruined_tables_and_serve_the_others(db, tmp_path):
    with service_at(db) as service:
        mended, ruined = shopping(service).id, {kind: shopping(service).id for kind in RUINS}
    spoil(db, mended, 3, snapshot=b"")
    for kind, id in ruined.items():
        RUINS[kind](db, id)

    backup = run("backup", tmp_path / "backup.db", "--db", db)
    assert (backup.exit_code, backup.stdout) == (1, "")
    assert "but 6 of them will not open" in backup.stderr
    assert f"Table {mended} has a damaged snapshot" in backup.stderr
    assert all(f"Table {id} is damaged" in backup.stderr for id in ruined.values())

    restored = f"sqlite:///{tmp_path / 'restored.db'}"
    assert run("restore", tmp_path / "backup.db", "--db", restored).exit_code == 0
    for address in (db, restored):
        listed = json.loads(run("tables", "--json", "--db", address).stdout)
        statuses = {table["id"]: table["status"] for table in listed}
        assert statuses == {mended: "playing", **dict.fromkeys(ruined.values(), "damaged")}

    refused = run("recover", ruined["gap"], "--db", db)
    assert (refused.exit_code, "entry 1 of its log is missing" in refused.stderr) == (2, True)


def test_the_terminal_resumes_a_rebuilt_table_and_explains_a_ruined_one(tmp_path):
    db = f"sqlite:///{tmp_path / 'games.db'}"
    with service_at(db) as service:
        mended, ruined = shopping(service).id, shopping(service).id
    spoil(db, mended, 3, snapshot=b"")
    RUINS["moves"](db, ruined)
    resumed = crownlands("play", "--table", "latest", "--db", db, input="")
    assert (resumed.returncode, resumed.stderr, mended in resumed.stdout) == (0, "", True)
    refused = crownlands("play", "--table", ruined, "--db", db, input="")
    assert (refused.returncode, refused.stderr.startswith(f"Table {ruined} is damaged")) == (
        2,
        True,
    )


def test_bytes_that_are_no_text_damage_only_their_own_table(tmp_path):
    db = f"sqlite:///{tmp_path / 'games.db'}"
    with service_at(db) as service:
        id = shopping(service).id
    with connection(db) as opened:
        opened.exec_driver_sql("UPDATE entries SET entry = CAST(x'ff' AS TEXT) WHERE seq = 3")
    with service_at(db) as service, pytest.raises(Damaged):
        service.open(id)


def test_home_download_and_delete_work_around_damage(server):
    host, stranger = Person(server), Person(server)
    for person in (host, stranger):
        person.http.get("/")
    ids = {}
    with service_at(server.db) as service:
        for kind in ("snapshot", *RUINS):
            ids[kind] = shopping(service).id
            spoil_row(server.db, ids[kind], creator=digest(host.http.cookies["crownlands"]))
    spoil(server.db, ids["snapshot"], 3, snapshot=b"")
    for kind, ruin in RUINS.items():
        ruin(server.db, ids[kind])

    assert words(host.http.get("/").raise_for_status().text).count("Damaged") == 4
    for kind, host.id in ids.items():
        answer = host.api("/record")
        if kind == "snapshot":
            assert len(done(answer)["moves"]) == 3
        else:
            assert (answer.status_code, "is damaged" in answer.text) == (409, True)
    home = host.http.get("/").text
    assert (words(home).count("Damaged"), home.count("data-delete=")) == (6, 7)
    for id in ids.values():
        assert stranger.http.delete(f"/tables/{id}").status_code == 401
        done(host.http.delete(f"/tables/{id}"))
    assert "Your games" not in host.http.get("/").text


def test_a_campaigns_pages_name_an_episode_that_is_damaged(server):
    host, order = Person(server), table_order("nanoregent", (), **under_way("nanoregent"))
    host.http.get("/")
    with service_at(server.db) as service:
        creator, ordered = digest(host.http.cookies["crownlands"]), convert(order, TableOrder)
        ids = [service.create(ordered, creator).id]
        for _ in range(2):
            ids.append(
                next_table.next_episode(service.store, service.open(ids[-1]), ordered, creator)
            )
    spoil(server.db, ids[1], 0, entry="{")
    host.id = ids[2]
    for page in ("chronicle", "chronicle.md", "campaign"):
        told = words(host.get(f"/pages/{page}").raise_for_status().text)
        assert ("Episode 2 is missing here" in told, told.count("damaged")) == (True, 1)


def test_a_campaign_that_has_lost_a_middle_episode_goes_on_at_the_later_one(tmp_path):
    order = convert(table_order("nanoregent", ()), TableOrder)
    with service_at(f"sqlite:///{tmp_path / 'games.db'}") as service:
        first = seated(service, game="nanoregent")
        second = next_table.next_episode(service.store, first, order, None)
        third = next_table.next_episode(service.store, service.open(second), order, None)
        service.delete(second)
        assert next_table.next_episode(service.store, first, order, None) == third
