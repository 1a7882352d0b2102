import json
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

import crownlands
from crownlands.core.record import read_record
from crownlands.core.replay import verify
from crownlands.games.colonise.engine import economy
from crownlands.setups import reopen
from crownlands.storage import backups, database, schema
from crownlands.storage.store import TableWrite
from crownlands.tables import chat
from crownlands.tables.access import links, seating
from crownlands.tables.errors import StoreError
from tests.saved_games import (
    FREE_WOOD,
    OLDER,
    WOOD,
    connection,
    facing,
    sample,
    seated,
    service_at,
    sql,
)
from tests.servers import eventually


def from_sample(db, folder, format):
    """The sample as a database of its own old format, and what was true of it."""
    with database.existing(database.file_url(sample(folder, format))) as old, connection(db) as new:
        database.migrate(new, format)
        backups._copy(old, new)
    return json.loads((OLDER / f"database-{format}.json").read_text("utf-8"))


def test_the_migrations_build_the_schema(db):
    database.connect(db).dispose()
    with connection(db) as opened:
        assert compare_metadata(MigrationContext.configure(opened), schema.metadata) == []


def test_commits_to_sqlite_are_durable(tmp_path):
    db = f"sqlite:///{tmp_path}/games.db"
    assert sql(db, "PRAGMA journal_mode") + sql(db, "PRAGMA synchronous") == [("wal",), (2,)]


def test_servers_that_start_together_make_the_schema_once(db):
    script = f"""
import os, alembic.command
from crownlands.storage import database
database.engine_for({db!r})
children = [os.fork() or database.connect({db!r}) and os._exit(0) for _ in range(4)]
print([os.waitpid(child, 0)[1] for child in children])
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (result.stdout, result.stderr) == ("[0, 0, 0, 0]\n", "")


def test_a_database_of_format_0001_opens_whole(db, tmp_path):
    expected = from_sample(db, tmp_path, "0001")
    with service_at(db) as service:
        table = service.open(expected["id"])
        assert table.now.match.state() == expected["state"]
        assert crownlands.load(table.record(table.now)).state() == expected["state"]
        assert table.now.access(service.token_credentials(table, expected["token"])).roles == (
            "red",
        )
        assert table.undo("red")["outcome"] == "done"


def test_a_database_of_format_0003_keeps_its_guests_talk_and_timer(db, tmp_path, monkeypatch):
    expected = from_sample(db, tmp_path, "0003")
    with service_at(db) as service:
        with monkeypatch.context() as patch:
            patch.setattr(service.store, "overdue", lambda now: [])
            table = service.open(expected["id"])
            now = table.now
            assert now.match.state() == expected["state"]
            assert (now.history.options.guests, now.history.due) == (
                {"Zoë": "Zoë"},
                expected["due"],
            )
            guest = now.access(service.browser_credentials(table, table.options, expected["guest"]))
            assert (guest.roles, guest.host) == (("Zoë",), False)
            heard = chat.heard_by(service.store, table.id, now.history, guest)
            assert [(said.to, said.text) for said in heard] == [(None, "Hail!"), ("Ada", "Peace?")]
            assert links.redeem(service.store, table.id, now, expected["invitation"], "newcomer")
            assert service.open(expected["other"]).now.match.state() == expected["other_state"]
        # The timer ran out long ago.
        eventually(lambda: table.refresh().match.awaiting != now.match.awaiting)


def test_a_newer_database_is_refused_with_both_formats_named(db):
    database.connect(db).dispose()
    sql(db, "UPDATE alembic_version SET version_num = '9000'")
    with pytest.raises(StoreError, match=r"format 9000, but .* up to 000\d"):
        database.connect(db)


def test_a_move_that_cannot_be_saved_is_not_played(db):
    with service_at(db) as service:
        table = facing(service)
        before = table.now.match.state()
        # The move's entry is written before this is missed.
        sql(db, "ALTER TABLE answers RENAME COLUMN table_id TO gone")
        with pytest.raises(StoreError, match="database failed"):
            service.store.append(table.id, change_of(table))
        sql(db, "ALTER TABLE answers RENAME COLUMN gone TO table_id")
        sql(db, "ALTER TABLE entries RENAME COLUMN at TO gone")
        with pytest.raises(StoreError, match="database failed"):
            table.submit("red", WOOD)
        assert table.refresh().match.state() == before
        sql(db, "ALTER TABLE entries RENAME COLUMN gone TO at")
        assert table.submit("red", WOOD)["outcome"] == "done"
        assert table.now.match.state()["realms"]["red"]["wood"] == 6


def change_of(table):
    draft = table.draft(table.now)
    draft.answer("red", WOOD)
    return TableWrite(draft.log, [], None, "key", {})


def race(db, id, act):
    """What `act` gives in each of three services, all at once."""

    def run(number):
        with service_at(db) as service:
            table = service.open(id)
            together.wait(30)
            return act(service, table, number)

    together = threading.Barrier(3)
    with ThreadPoolExecutor(3) as pool:
        return list(pool.map(run, range(3)))


def test_moves_that_race_each_get_a_place_in_the_log(db):
    with service_at(db) as service:
        table = seated(service, **FREE_WOOD)
        made = race(db, table.id, lambda _, t, n: [t.submit("red", WOOD) for _ in range(10)])
        versions = [answer["body"]["version"] for answers in made for answer in answers]
        assert sorted(versions) == list(range(1, 31))
        assert table.refresh().match.state()["realms"]["red"]["wood"] == 35


def test_one_guest_wins_a_race_for_a_seat_or_for_a_link_that_works_once(db):
    def claim(service, table, n):
        return table.change("spectator", seating.claim(table, f"guest {n}", "blue", f"Guest {n}"))

    def redeem(service, table, n):
        return links.redeem(service.store, table.id, table.now, "token", f"browser {n}")

    with service_at(db) as service:
        table = facing(service)
        table.change("spectator", seating.offer(table, "blue"))
        outcomes = [answer["outcome"] for answer in race(db, table.id, claim)]
        assert sorted(outcomes) == ["done", "illegal", "illegal"]
        table.change("spectator", seating.reissue(table, "blue", "token"))
        assert sorted(map(bool, race(db, table.id, redeem))) == [False, False, True]


def too_dear(*_):
    raise crownlands.IllegalMove("Prices have risen.")


def test_after_a_rule_fix_an_old_game_goes_on_with_its_history(db, monkeypatch):
    with service_at(db) as service:
        table = facing(service)
        table.submit("red", {**WOOD, "count": 3})
        before = table.now.match.state()
    monkeypatch.setattr(economy, "check_cost", too_dear)
    with service_at(db) as service:
        table = service.open(table.id)
        with pytest.raises(crownlands.InvalidRecord, match="move 1"):
            crownlands.load(table.record(table.now))
        assert table.now.match.state() == before
        assert [event.kind for event in table.now.history.events()] == ["bought"]
        assert table.submit("red", {"do": "end"})["outcome"] == "done"


def test_undoing_does_not_change_the_dice_and_the_proof_holds(db):
    with service_at(db) as service:
        table = facing(service)
        for seat in ("red", "blue") * 5:
            table.submit(seat, WOOD)
            table.undo(seat)
            table.submit(seat, {"do": "end"})
        table.submit("red", {"do": "resign"})
        assert table.undo("red")["body"] == {"detail": "The game is over."}
        record = read_record(table.record(table.now))
    assert verify(reopen(record), record) == (10, 0)


def test_an_imported_game_goes_on_with_new_dice_and_says_which_are_unproved(db):
    with service_at(db) as service:
        first = facing(service)
        first.submit("red", {"do": "end"})
        second = service.open(service.import_record(first.record(first.now), {}, None).id)
        assert second.now.match.state() == first.now.match.state()
        assert second.dice_hash != first.dice_hash
        second.submit("blue", {"do": "end"})
        second.submit("red", {"do": "resign"})
        record = read_record(second.record(second.now))
    assert verify(reopen(record), record) == (1, 1)


def test_deleting_a_table_leaves_nothing_of_it(db):
    with service_at(db) as service:
        table = facing(service)
        table.submit("red", WOOD, request="key")
        service.say(table, chat.Message("Hail", 1), "key")
        service.delete(table.id)
        for name in ("tables", "entries", "tokens", "answers", "messages"):
            assert sql(db, f"SELECT count(*) FROM {name}") == [(0,)]
