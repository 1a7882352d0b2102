"""A move is tried on the table in memory, which another process may have left behind."""

import asyncio
import sqlite3
import threading
from contextlib import closing

import pytest

from crownlands.core.seats import SPECTATOR
from crownlands.tables.access import seating
from crownlands.tables.errors import StoreError
from tests.games.colonise.positions import FACING
from tests.saved_games import seated, service_at

WOOD = {"do": "buy", "resource": "wood"}


def together(service, *moves):
    """Each (table, request) buys wood."""

    async def run():
        sent = [
            table.venture(service.commits, table.now, "red", WOOD, None, key)
            for table, key in moves
        ]
        return await asyncio.gather(*sent, return_exceptions=True)

    return asyncio.run(run())


def test_moves_that_arrive_together_share_a_commit(tmp_path, monkeypatch):
    with service_at(f"sqlite:///{tmp_path / 'games.db'}") as service:
        tables, commits, append = (
            [seated(service, **FACING) for _ in range(6)],
            [],
            service.store.append_all,
        )
        monkeypatch.setattr(service.store, "append_all", lambda all: commits.append(append(all)))
        answers = together(service, *((table, "key") for table in tables))
        assert [answer["outcome"] for answer in answers] == ["done"] * 6
        assert len(commits) == 1


def test_a_clash_costs_only_its_own_move(db):
    with service_at(db) as service, service_at(db) as other:
        plain, twice, behind, gone, repeated = tables = [
            seated(service, **FACING) for _ in range(5)
        ]
        first = repeated.submit("red", WOOD, request="key")
        other.open(behind.id).submit("red", {"do": "end"})
        other.delete(gone.id)
        answers = together(service, *((table, "key") for table in tables), (twice, "other"))
        assert [answer is not None for answer in answers] == [True, True] + [False] * 4
        assert repeated.submit("red", WOOD, request="key") == first
        for table, wood in ((plain, 6), (twice, 6), (repeated, 6), (behind, 5)):
            assert table.now.match.state()["realms"]["red"]["wood"] == wood
            assert other.open(table.id).now.match.state()["realms"]["red"]["wood"] == wood


def test_a_failed_commit_plays_none_of_its_moves(tmp_path):
    path = tmp_path / "games.db"
    with service_at(f"sqlite:///{path}") as service, closing(sqlite3.connect(path)) as db:
        moves = [(seated(service, **FACING), "key") for _ in range(3)]
        db.execute("CREATE TRIGGER t BEFORE INSERT ON answers BEGIN SELECT * FROM gone; END")
        assert all(isinstance(answer, StoreError) for answer in together(service, *moves))
        assert [table.refresh().history.made_by("red") for table, _ in moves] == [0, 0, 0]
        db.execute("DROP TRIGGER t")
        assert [answer["outcome"] for answer in together(service, *moves)] == ["done"] * 3


def test_a_move_whose_sender_has_gone_still_shows(tmp_path):
    async def run():
        with service.store.writing():
            task = asyncio.create_task(
                table.venture(service.commits, table.now, "red", WOOD, None, None)
            )
            await asyncio.sleep(0)
            task.cancel()
        return await asyncio.to_thread(told.wait, 30)

    with service_at(f"sqlite:///{tmp_path / 'games.db'}", lambda *_: told.set()) as service:
        told = threading.Event()
        table = seated(service, **FACING)
        assert asyncio.run(run())
        assert table.now.history.made_by("red") == 1


@pytest.fixture
def elsewhere(server):
    with service_at(server.db) as service:
        yield service


def test_a_token_revoked_by_another_process_stops_at_once(server, elsewhere):
    remote = server.table(**FACING)
    remote.play("red", **WOOD)
    remote.play("red", **WOOD)
    table = elsewhere.open(remote.id)
    table.change(SPECTATOR, seating.reissue(table, "red", "a new token"))
    assert remote.send("red", **WOOD).status_code == 401
    assert table.refresh().history.made_by("red") == 2


def test_a_move_is_judged_by_what_another_process_has_written(server, elsewhere):
    remote = server.table(**FACING)
    remote.read("red"), remote.read("blue")
    elsewhere.open(remote.id).submit("red", {"do": "end"})
    assert remote.send("blue", "end").status_code == 200
    elsewhere.open(remote.id).submit("red", {"do": "end"})
    assert remote.send("red", **WOOD).status_code == 422
    elsewhere.delete(remote.id)
    assert remote.send("blue", "end").status_code == 404
