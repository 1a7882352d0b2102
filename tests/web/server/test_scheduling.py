"""One asker's requests take turns, so that they leave the server to others."""

import threading
from contextlib import asynccontextmanager, closing

import anyio
import httpx
import pytest
from fastapi import FastAPI

from crownlands.web.server import scheduling
from crownlands.web.server.scheduling import Scheduler
from crownlands.workers.pool import WorkerPool


class Busy:
    """An app whose `/work` routes last until they are let go."""

    def __init__(self, pool):
        self.app, self.begun, self.go = FastAPI(), [], threading.Event()
        self.app.add_middleware(Scheduler, pool)
        self.app.get("/tables/{id}/work")(self._work)
        self.app.get("/tables/{id}")(lambda id: id)

    def _work(self, id: str):
        self.begun.append(id)
        self.go.wait(30)

    def client(self, address):
        transport = httpx.ASGITransport(self.app, client=(address, 1))
        return httpx.AsyncClient(transport=transport, base_url="http://test")

    @asynccontextmanager
    async def asked(self, address, tables):
        async with self.client(address) as client, anyio.create_task_group() as requests:
            for table in tables:
                requests.start_soon(client.get, f"/tables/{table}/work")
            try:
                with anyio.fail_after(20):
                    yield requests
            finally:
                self.go.set()

    async def has_begun(self, count):
        while len(self.begun) < count:
            await anyio.sleep(0.01)


@pytest.fixture
def busy(monkeypatch):
    monkeypatch.setattr(scheduling, "LEASE", 60)
    with closing(WorkerPool()) as pool:
        yield Busy(pool)


def test_an_address_is_answered_at_two_tables_at_once_and_others_do_not_wait_for_it(busy):
    async def visit():
        async with busy.asked("192.0.2.1", "a" * 45 + "bcd"), busy.client("192.0.2.2") as other:
            await busy.has_begun(2)
            assert (await other.get("/tables/a")).json() == "a"
            assert sorted(busy.begun) == ["a", "b"]

    anyio.run(visit)
    assert len(busy.begun) == 48
    assert busy.begun.index("d") < 24, "A table does not wait for all of another's requests."


def test_a_request_that_is_stuck_holds_up_the_next_only_for_a_while(busy, monkeypatch):
    monkeypatch.setattr(scheduling, "LEASE", 0.01)

    async def visit():
        async with busy.asked("192.0.2.1", "aaa"):
            await busy.has_begun(3)

    anyio.run(visit)
    assert busy.begun == ["a"] * 3


def test_a_request_that_is_given_up_while_it_waits_keeps_no_turn(busy):
    async def visit():
        async with busy.client("192.0.2.1") as client:
            async with busy.asked("192.0.2.1", "a"):
                await busy.has_begun(1)
                with anyio.move_on_after(0.05) as impatience:
                    await client.get("/tables/a")
                assert impatience.cancelled_caught
            with anyio.fail_after(20):
                assert (await client.get("/tables/a")).json() == "a"

    anyio.run(visit)
