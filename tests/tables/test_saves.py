import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import msgspec
import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

import crownlands
from crownlands.core.record import read_record
from crownlands.core.replay import verify
from crownlands.games.colonise.engine import economy
from crownlands.setups import reopen
from crownlands.tables import database, schema
from crownlands.tables.errors import StoreError
from crownlands.tables.hall import Hall
from crownlands.tables.options import TableOrder
from crownlands.tables.store import Store
from tests.colonise.positions import FACING
from tests.servers import table_order

SAMPLES = Path(__file__).parents[1] / "samples"
WOOD = {"do": "buy", "resource": "wood"}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "games.db"


def hall_at(path):
    return closing(Hall(Store(f"sqlite:///{path}")))


def seated(hall, *seats, **order):
    wanted = msgspec.convert(table_order("colonise", seats, **(order or FACING)), TableOrder)
    return hall.open(hall.create(wanted, "keeper").id)


def test_the_migrations_build_the_schema_and_commits_are_durable(path):
    engine = database.connect(f"sqlite:///{path}")
    with engine.connect() as db:
        assert compare_metadata(MigrationContext.configure(db), schema.metadata) == []
        assert db.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"
        assert db.exec_driver_sql("PRAGMA synchronous").scalar() == 2
    engine.dispose()


def test_a_database_of_format_0001_opens_whole(path):
    path.write_bytes(gzip.decompress((SAMPLES / "database-0001.db.gz").read_bytes()))
    expected = json.loads((SAMPLES / "database-0001.json").read_text())
    with hall_at(path) as hall:
        table = hall.open(expected["id"])
        assert table.now.match.state() == expected["state"]
        assert crownlands.load(table.record(table.now)).state() == expected["state"]
        assert table.now.access(hall.token_papers(table, expected["token"])).roles == ("red",)
        assert table.undo("red")["outcome"] == "done"


def test_a_newer_database_is_refused_with_both_formats_named(path):
    database.connect(f"sqlite:///{path}").dispose()
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE alembic_version SET version_num = '9000'")
    with pytest.raises(StoreError, match=r"format 9000, but .* up to 000\d"):
        database.connect(f"sqlite:///{path}")


def test_a_move_that_cannot_be_saved_is_not_played(path):
    with hall_at(path) as hall, closing(sqlite3.connect(path)) as db:
        table = seated(hall)
        before = table.now.match.state()
        db.execute("CREATE TRIGGER t BEFORE INSERT ON entries BEGIN SELECT * FROM gone; END")
        with pytest.raises(StoreError, match="database failed"):
            table.submit("red", WOOD)
        assert table.now.match.state() == before
        db.execute("DROP TRIGGER t")
        assert table.submit("red", WOOD)["outcome"] == "done"
        assert table.now.match.state()["realms"]["red"]["wood"] == 6


def test_after_a_rule_fix_an_old_game_goes_on_with_its_history(path, monkeypatch):
    with hall_at(path) as hall:
        table = seated(hall)
        table.submit("red", {**WOOD, "count": 3})
        before = table.now.match.state()
    monkeypatch.setattr(economy, "affordable", lambda *_: 0)
    with hall_at(path) as hall:
        table = hall.open(table.id)
        with pytest.raises(crownlands.InvalidRecord, match="move 1"):
            crownlands.load(table.record(table.now))
        assert table.now.match.state() == before
        assert [event.kind for event in table.now.history.events()] == ["bought"]
        assert table.submit("red", {"do": "end"})["outcome"] == "done"


def test_undoing_does_not_change_the_dice_and_the_proof_holds(path):
    with hall_at(path) as hall:
        table = seated(hall)
        for seat in ("red", "blue") * 5:
            table.submit(seat, WOOD)
            table.undo(seat)
            table.submit(seat, {"do": "end"})
        table.submit("red", {"do": "resign"})
        assert table.undo("red")["body"] == {"detail": "The game is over."}
        record = read_record(table.record(table.now))
    assert verify(reopen(record), record) == (10, 0)


def test_an_imported_game_goes_on_with_new_dice_and_says_which_are_unproved(path):
    with hall_at(path) as hall:
        first = seated(hall)
        first.submit("red", {"do": "end"})
        second = hall.open(hall.import_record(first.record(first.now), {}, None).id)
        assert second.now.match.state() == first.now.match.state()
        assert second.dice_hash != first.dice_hash
        second.submit("blue", {"do": "end"})
        second.submit("red", {"do": "resign"})
        record = read_record(second.record(second.now))
    assert verify(reopen(record), record) == (1, 1)


def test_deleting_a_table_leaves_nothing_of_it(path):
    with hall_at(path) as hall, closing(sqlite3.connect(path)) as db:
        table = seated(hall)
        table.submit("red", WOOD, request="key")
        hall.delete(table.id)
        for name in ("tables", "entries", "tokens", "answers"):
            assert db.execute(f"SELECT count(*) FROM {name}").fetchone() == (0,)
