import json
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress

import httpx
import psutil
import pytest

from tests.saved_games import FREE_WOOD
from tests.servers import Server, eventually


def workers_of(server):
    children = psutil.Process(server.process.pid).children()
    return [child for child in children if "--multiprocessing-fork" in child.cmdline()]


def clients_of(server, stack):
    """A client for each of two workers, found by connecting until both have answered."""
    clients = {}

    def both():
        client = httpx.Client(base_url=server.url, timeout=30, trust_env=False, verify=False)
        connection = client.get("/health").extensions["network_stream"]
        port = connection.get_extra_info("client_addr")[1]
        for worker in set(workers_of(server)) - set(clients):
            if any(each.raddr and each.raddr.port == port for each in worker.net_connections()):
                clients[worker] = stack.enter_context(closing(client))
                return len(clients) == 2
        return client.close()

    eventually(both)
    return clients


def test_two_workers_serve_one_table_and_stop_cleanly_with_streams_open(db, tmp_path):
    with Server(tmp_path, "--workers", "2", db=db) as server, ExitStack() as stack:
        clients_of(server, stack)  # While a slow worker starts, the other's connection may lapse.
        table, workers = server.table(**FREE_WOOD), clients_of(server, stack)
        streams = []
        for client in workers.values():
            stream = client.stream("GET", f"{table.path}/events", headers=table.auth("blue"))
            streams.append(stack.enter_context(stream).iter_lines())
        clients = clients_of(server, stack).values()

        def buy(client, key):
            headers = table.auth("red") | {"Idempotency-Key": key}
            move = {"do": "buy", "resource": "wood"}
            return client.post(f"{table.path}/moves", json=move, headers=headers).json()["version"]

        def reach(version):
            for lines in streams:
                told = (json.loads(line[5:]) for line in lines if line.startswith("data:"))
                assert {"version": version} in told

        for version, client in enumerate(clients, 1):
            assert buy(client, f"alone {version}") == version
            reach(version)

        # Each key races itself, through both workers.
        with ThreadPoolExecutor(2) as pool:
            one, other = pool.map(lambda c: [buy(c, str(key)) for key in range(15)], clients)
        assert one == other == list(range(3, 18))
        reach(17)
        assert table.view()["realms"]["red"]["wood"] == 5 + 17

        server.process.terminate()
        for lines in streams:
            assert not any(line.startswith("data:") for line in lines)
        assert server.process.wait(20) == 0
    assert not any(worker.is_running() for worker in workers)
    assert server.log.read_text() == ""


def test_workers_do_not_outlive_a_killed_parent(tmp_path):
    with Server(tmp_path, "--workers", "2") as server, ExitStack() as stack:
        workers = clients_of(server, stack)
        server.process.kill()

    def alive(worker):
        with suppress(psutil.NoSuchProcess):
            return worker.status() != psutil.STATUS_ZOMBIE

    try:
        eventually(lambda: not any(map(alive, workers)))
    finally:
        for worker in filter(alive, workers):
            worker.kill()


def test_a_workers_death_is_reported_and_another_takes_its_place(tmp_path):
    with Server(tmp_path, "--workers", "2") as server, ExitStack() as stack:
        dead, _ = clients_of(server, stack)
        dead.kill()

        eventually(server.log.read_text)
        assert dead not in clients_of(server, stack)
    assert server.log.read_text() == (
        f"Worker {dead.pid} died or hung (exit code -9), and another has taken its place.\n"
    )


@contextmanager
def inheriting_hang_up(handler):
    before = signal.signal(signal.SIGHUP, handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGHUP, before)


@pytest.mark.parametrize("workers", ["1", "2"])
def test_closing_the_terminal_ends_the_streams_and_stops_the_server(tmp_path, workers):
    with inheriting_hang_up(signal.SIG_DFL):
        server = Server(tmp_path, "--workers", workers)
    with server:
        table = server.table()
        with server.http.stream("GET", f"{table.path}/events", headers=table.auth("red")) as stream:
            lines = stream.iter_lines()
            assert any(line.startswith("data:") for line in lines)
            server.process.send_signal(signal.SIGHUP)
            assert not any(line.startswith("data:") for line in lines)
        assert server.process.wait(20) in (0, -signal.SIGTERM)
    assert server.log.read_text() == ""


def test_under_nohup_no_process_heeds_a_hang_up(tmp_path):
    with inheriting_hang_up(signal.SIG_IGN):
        server = Server(tmp_path, "--workers", "2")
    with server, ExitStack() as stack:
        workers = clients_of(server, stack)
        for process in (server.process, *workers):
            process.send_signal(signal.SIGHUP)

        assert clients_of(server, stack).keys() == workers.keys()
        with pytest.raises(subprocess.TimeoutExpired):
            server.process.wait(1)  # The supervisor looks for signals twice a second.
    assert server.log.read_text() == ""
