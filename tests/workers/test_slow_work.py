"""Slow work is done once, in another process, in a fair order."""

import os
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import anyio
import httpx
import pytest
from fastapi import FastAPI

from crownlands.core.errors import InvalidRecord
from crownlands.core.support.slow import SlowCall, TooSlow, slow
from crownlands.web.server.scheduling import Scheduler
from crownlands.workers import pool as pools
from crownlands.workers import results
from crownlands.workers.fair_queue import Asker, FairQueue
from crownlands.workers.pool import WorkerPool
from tests.servers import eventually
from tests.workers.slow_jobs import noted, refuse


@pytest.fixture(scope="module")
def pool():
    with closing(WorkerPool()) as pool:
        yield pool


@pytest.fixture
def log(tmp_path):
    (tmp_path / "log").touch()
    return tmp_path / "log"


@pytest.fixture
def gate(tmp_path):
    return tmp_path / "gate"


def counting(waiters):
    @contextmanager
    def waiting():
        waiters.append(1)
        yield

    return waiting


def test_with_no_server_slow_work_is_done_in_place(log):
    assert slow(noted, log, "a")["pid"] == os.getpid()


def test_equal_requests_share_one_result_from_a_niced_process(pool, log, gate):
    job, waiters = SlowCall(noted, (log, "a", gate)), []
    with ThreadPoolExecutor(8) as threads:
        asked = [threads.submit(pool.run, job, Asker(str(n)), counting(waiters)) for n in range(8)]
        eventually(lambda: len(waiters) == 8)
        gate.touch()
    result = pool.run(job, Asker())
    assert all(each.result() is result for each in asked)
    assert log.read_text().split() == ["a"]
    assert result["pid"] != os.getpid()
    assert result["niceness"] == min(19, os.nice(0) + pools.NICENESS)
    assert result["session"] == os.getsid(0), "Linux ignores niceness between sessions."


def test_small_work_is_done_in_place_and_a_key_stands_for_the_arguments(pool, log):
    first = pool.run(SlowCall(noted, (log, "a"), key=log, small=True), Asker())
    assert first["pid"] == os.getpid()
    assert pool.run(SlowCall(noted, (log, "b"), key=log), Asker()) is first


def test_the_results_asked_for_longest_ago_are_forgotten(pool, log, monkeypatch):
    monkeypatch.setattr(results, "KEPT", 2)
    for name in "abacab":
        pool.run(SlowCall(noted, (log, name)), Asker())
    for _ in range(2):
        pool.run(SlowCall(noted, (log, "d"), keep=False), Asker())
    assert "".join(log.read_text().split()) == "abcbdd"


def test_a_refusal_reaches_the_asker_and_work_that_runs_out_of_time_is_ended(pool, log):
    with pytest.raises(InvalidRecord, match="That will not do"):
        pool.run(SlowCall(refuse, ()), Asker())
    with pytest.raises(TooSlow, match=r"at most 0\.1 seconds"):
        pool.run(SlowCall(time.sleep, (60,), seconds=0.1), Asker())
    assert pool.run(SlowCall(noted, (log, "a")), Asker())["name"] == "a"


def test_a_crowded_server_turns_away_only_those_who_are_already_waiting(
    pool, log, gate, monkeypatch
):
    monkeypatch.setattr(pools, "CROWD", 1)
    with ThreadPoolExecutor(1) as threads:
        threads.submit(pool.run, SlowCall(noted, (log, "a", gate)), Asker("greedy"))
        eventually(log.read_text)
        with pytest.raises(TooSlow, match="too busy"):
            pool.run(SlowCall(noted, (log, "b")), Asker("greedy"))
        assert pool.run(SlowCall(noted, (log, "c")), Asker("modest"))["name"] == "c"
        gate.touch()


def test_one_address_never_has_every_place_nor_one_table_two():
    queue = FairQueue(places=3, each=2)
    for table in "aabc":
        queue.add(Asker("greedy", table), table)
    assert [queue.take() for _ in range(3)] == ["a", "b", None]
    queue.add(Asker("modest", "z"), "z")
    assert queue.take() == "z"


def test_whoever_has_had_least_done_lately_goes_first():
    queue = FairQueue(places=1, each=1)
    askers = [Asker("greedy", "a"), Asker("greedy", "a"), Asker("greedy", "b"), Asker("modest")]
    for asker in askers:
        queue.add(asker, asker)
    served = []
    while asker := queue.take():
        served.append(asker)
        queue.finish(asker, seconds=2)
    assert served == [askers[0], askers[3], askers[2], askers[1]]


def test_requests_that_wait_for_slow_work_leave_the_threads_to_others(pool, log, gate):
    app, begun = FastAPI(), []
    app.add_middleware(Scheduler, pool)

    @app.get("/slow")
    def wait():
        begun.append(1)
        return slow(noted, log, "a", gate)

    @app.get("/quick")
    def answer():
        return "quick"

    async def visit():
        anyio.to_thread.current_default_thread_limiter().total_tokens = 2
        client = httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://test")
        async with client, anyio.create_task_group() as requests:
            for _ in range(6):
                requests.start_soon(client.get, "/slow")
            try:
                with anyio.fail_after(30):
                    while len(begun) < 6:
                        await anyio.sleep(0.01)
                    assert (await client.get("/quick")).json() == "quick"
            finally:
                gate.touch()

    anyio.run(visit)
    assert log.read_text().split() == ["a"]
