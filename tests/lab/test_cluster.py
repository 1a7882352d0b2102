import json
import socket
import subprocess
import sys
from contextlib import ExitStack

import pytest
from distributed import Client, LocalCluster

from crownlands.lab.run import cluster
from tests.lab.quick import QUICK, command, quick, run_plans

LOOPBACK = "127.0.0.1"


@pytest.fixture
def scheduler():
    quiet = {"dashboard": False, "dashboard_address": f"{LOOPBACK}:0"}
    with LocalCluster(n_workers=0, host=LOOPBACK, scheduler_port=0, scheduler_kwargs=quiet) as made:
        yield made.scheduler_address


def worker(stack, address, folder):
    process = subprocess.Popen(
        [
            *(sys.executable, "-m", "distributed.cli.dask_worker", address, "--host", LOOPBACK),
            *("--nthreads", "1", "--no-nanny", "--local-directory", folder),
            *("--no-dashboard", "--dashboard-address", f"{LOOPBACK}:0"),
        ],
        stderr=subprocess.DEVNULL,
    )
    stack.callback(process.wait)
    stack.callback(process.kill)
    return process


def test_a_cluster_gives_the_same_figures_though_a_worker_is_killed(scheduler, tmp_path):
    with ExitStack() as stack:
        doomed, _ = (worker(stack, scheduler, tmp_path) for _ in range(2))
        stack.enter_context(Client(scheduler, set_as_default=False)).wait_for_workers(2, 60)

        def kill_part_way(done, total):
            if done == 30:
                doomed.kill()

        executor = stack.enter_context(cluster.cluster_executor(scheduler))
        shared = run_plans(
            tmp_path / "far", quick(), games=100, executor=executor, progress=kill_part_way
        )

        assert executor.size == 2
        assert doomed.wait(10) != 0
        assert shared == run_plans(tmp_path / "near", quick(), games=100)
        for words in (["playtest", *QUICK], ["tournament", *QUICK[:-1], "random,easy,normal"]):
            far, near = (
                command(*words, "--games", 4, "--json", *where).stdout
                for where in (["--cluster", scheduler], ["--jobs", 1])
            )
            assert json.loads(far) == json.loads(near)


@pytest.mark.slow
def test_a_scheduler_with_no_workers_is_refused(scheduler, monkeypatch):
    monkeypatch.setattr(cluster, "WAIT_SECONDS", 2)
    said = command("playtest", *QUICK, "--cluster", scheduler)
    assert (said.exit_code, said.stderr) == (2, f"The scheduler at {scheduler!r} has no workers.\n")


def test_an_address_with_no_scheduler_is_refused(monkeypatch):
    monkeypatch.setattr(cluster, "WAIT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind((LOOPBACK, 0))
        said = command("playtest", *QUICK, "--cluster", f"{LOOPBACK}:{deaf.getsockname()[1]}")
    assert said.exit_code == 2
    assert said.stderr.startswith("No Dask scheduler answers")
