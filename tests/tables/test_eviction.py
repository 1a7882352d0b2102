import asyncio
import re
import weakref

import pytest

from crownlands.core.seats import SPECTATOR
from crownlands.tables import cache
from crownlands.tables import service as services
from crownlands.tables.access import seating
from crownlands.tables.access.grants import Credentials, Grant
from crownlands.web.http.streams import Streams
from tests.games.colonise.positions import FACING
from tests.saved_games import seated, service_at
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
        asyncio.run(table.venture(service.commits, table.now, "red", {"do": "end"}, None, None))
        id, state, gone = table.id, table.now.match.state(), weakref.ref(table)
        del table
        assert service.at_hand(id) is not None
        monkeypatch.setattr(cache, "IDLE", 0)
        assert eventually(lambda: gone() is None)
        assert service.open(id).now.match.state() == state


def test_without_room_the_tables_unused_for_longest_leave(address, monkeypatch):
    with service_at(address) as service:
        ids = [seated(service).id for _ in range(4)]
        service.open(ids[0])
        monkeypatch.setattr(cache, "ROOM", 2 * cache.BARE)
        assert eventually(lambda: [id for id in ids if service.at_hand(id)] == [ids[0], ids[3]])


def test_a_stream_lets_its_table_go_and_needs_no_bell(db, monkeypatch):
    async def watch(service, other, id):
        streams, credentials = Streams(patience=0.02), Credentials("", (Grant("", "blue"),))
        events = streams.events(service, id, lambda _: credentials, page=False)
        version = version_in(await anext(events))
        other.open(id).submit("red", {"do": "buy", "resource": "wood"})
        assert version_in(await anext(events)) == version + 1
        waiting = asyncio.ensure_future(anext(events))
        monkeypatch.setattr(cache, "IDLE", 0)
        await asyncio.to_thread(eventually, lambda: service.at_hand(id) is None)
        other.open(id).submit("red", {"do": "buy", "resource": "wood"})
        assert version_in(await waiting) == version + 2
        table = other.open(id)
        table.change(SPECTATOR, seating.reissue(table, "blue", "a new token"))
        assert [event async for event in events] == []

    monkeypatch.setattr(services, "TICK", 0.01)
    with service_at(db) as service, service_at(db) as other:
        asyncio.run(asyncio.wait_for(watch(service, other, seated(service, **FACING).id), 30))
