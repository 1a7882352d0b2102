import asyncio
import re
import weakref

import pytest

from crownlands.storage.rows import Grant
from crownlands.tables import cache
from crownlands.tables import service as services
from crownlands.tables.access import seating
from crownlands.tables.access.grants import Credentials
from crownlands.tables.change import Actor
from crownlands.tables.flow import moves
from crownlands.web.http.streams import Streams
from tests.games.colonise.positions import FACING
from tests.saved_games import as_host, make_move, seated, service_at
from tests.servers import eventually


@pytest.fixture
def address(tmp_path, monkeypatch):
    monkeypatch.setattr(services, "TICK", 0.01)
    return f"sqlite:///{tmp_path / 'games.db'}"


def version_in(event):
    return int(re.search(rb'data: {"version": (\d+)}', event)[1])


def test_an_idle_table_leaves_memory_and_comes_back_whole(address, monkeypatch):
    with service_at(address) as service:
        table = seated(service, **FACING)
        asyncio.run(table.write_async(Actor("red"), moves.play, {"do": "end"}))
        id, state, gone = table.id, table.state.match.state(), weakref.ref(table)
        del table
        assert service.in_memory(id) is not None
        monkeypatch.setattr(cache, "IDLE", 0)
        assert eventually(lambda: gone() is None)
        assert service.open(id).state.match.state() == state


def test_without_room_the_tables_unused_for_longest_leave(address, monkeypatch):
    with service_at(address) as service:
        ids = [seated(service).id for _ in range(4)]
        service.open(ids[0])
        monkeypatch.setattr(cache, "ROOM", 2 * cache.BARE)
        assert eventually(lambda: [id for id in ids if service.in_memory(id)] == [ids[0], ids[3]])


def test_a_stream_lets_its_table_go_and_needs_no_notification(db, monkeypatch):
    async def watch(service, other, id):
        streams, credentials = Streams(poll_every=0.02), Credentials("", (Grant("", "blue"),))
        events = streams.events(service, id, lambda _: credentials, page=False)
        version = version_in(await anext(events))
        make_move(other.open(id), "red", {"do": "buy", "resource": "wood"})
        assert version_in(await anext(events)) == version + 1
        waiting = asyncio.ensure_future(anext(events))
        monkeypatch.setattr(cache, "IDLE", 0)
        await asyncio.to_thread(eventually, lambda: service.in_memory(id) is None)
        make_move(other.open(id), "red", {"do": "buy", "resource": "wood"})
        assert version_in(await waiting) == version + 2
        table = other.open(id)
        as_host(table, seating.reissue, "blue", "a new token")
        assert [event async for event in events] == []

    monkeypatch.setattr(services, "TICK", 0.01)
    with service_at(db) as service, service_at(db) as other:
        asyncio.run(asyncio.wait_for(watch(service, other, seated(service, **FACING).id), 30))
