"""What is slow about a large table is done once, and not in the server's process."""

from concurrent.futures import ThreadPoolExecutor
from itertools import combinations

import httpx
import pytest
import uvicorn

from crownlands.atlas.layout import lay_out
from crownlands.core.seats import SPECTATOR
from crownlands.games.colonise.bots import advisor
from crownlands.tables.access import seating
from crownlands.web.server.app import Settings, create_app
from crownlands.web.server.listening import UVICORN, listen
from crownlands.web.views.table import drawing
from crownlands.workers.process import Worker
from tests.saved_games import as_host
from tests.servers import eventually, table_order

RING = {"borders": [[f"p{n}", f"p{(n + 1) % 12}"] for n in range(12)]}


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    """A server in this process, so whatever a test takes away is missing from it alone."""
    app = create_app(Settings(f"sqlite:///{tmp_path_factory.mktemp('large') / 'games.db'}"))
    server = uvicorn.Server(uvicorn.Config(app, log_config=None, **UVICORN))
    with ThreadPoolExecutor(1) as thread:
        thread.submit(server.run, [listen("127.0.0.1", 0)])
        try:
            eventually(lambda: server.started)
            yield server
        finally:
            server.should_exit = True


@pytest.fixture
def client(running):
    _, port = running.servers[0].sockets[0].getsockname()
    with httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=60, trust_env=False) as client:
        yield client


def made(client, order):
    table = client.post("/api/tables", json=order).raise_for_status().json()
    return table["id"], {
        role: {"Authorization": f"Bearer {token}"} for role, token in table["tokens"].items()
    }


def test_many_requests_for_a_record_lay_its_map_out_once_in_a_worker(client, monkeypatch):
    calls, call = [], Worker.call
    monkeypatch.setattr(Worker, "call", lambda *args: calls.append(1) or call(*args))
    monkeypatch.delattr(lay_out, "geometry_of")
    order = table_order("colonise", (), map=RING)
    order["seats"][1]["invite"] = True
    id, auth = made(client, order)
    with ThreadPoolExecutor(45) as threads:
        url = f"/api/tables/{id}/record"
        answers = list(threads.map(lambda _: client.get(url, headers=auth["red"]), range(45)))
    assert all("geometry" in answer.json()["map"] for answer in answers)
    assert len(calls) == 1


@pytest.mark.slow
def test_hints_on_a_crowded_map_are_not_planned_by_the_server(client, monkeypatch):
    monkeypatch.delattr(advisor, "plan_turn")
    board = {"borders": list(combinations((f"p{n}" for n in range(70)), 2))}
    homes = {"p0": "red", "p1": "blue"}
    provinces = {at: {"owner": seat, "buildings": {"castle": 1}} for at, seat in homes.items()}
    id, auth = made(
        client, table_order("colonise", (), map=board, position={"provinces": provinces})
    )
    hinted, plain = (
        client.post(f"/tables/{id}/regions", json={"choice": choice}, headers=auth["red"]).json()
        for choice in ("hints=1", "hints=0")
    )
    assert hinted["regions"] != plain["regions"]


@pytest.mark.parametrize("game", ["colonise", "nanoregent", "regency"])
@pytest.mark.slow
def test_a_worker_draws_the_pages_that_the_server_would(client, game, monkeypatch):
    id, auth = made(client, table_order(game, ()))
    paths = ["", "/regions", "/log", "/since?step=0&notes=0", "/paper", "/rulebook"]
    paths += ["/pages/chronicle.md", "/paper?part=none"]

    def pages():
        answers = (
            client.get(f"/tables/{id}{path}", headers=auth[role])
            for path in paths
            for role in ("blue", SPECTATOR)
        )
        return [
            (answer.status_code, answer.headers["content-type"], answer.text) for answer in answers
        ]

    here = pages()
    monkeypatch.setattr(drawing, "SMALL_SETUP", 0)
    monkeypatch.delattr(drawing, "Scene")
    assert pages() == here


def test_a_link_that_is_withdrawn_while_its_page_waits_gets_no_page(running, client, monkeypatch):
    id, auth = made(client, table_order("nanoregent", ()))
    table, call = running.lifespan.state["service"].open(id), Worker.call

    def call_after_a_reissue(*args):
        assert as_host(table, seating.reissue, "red", "new")["outcome"] == "done"
        return call(*args)

    monkeypatch.setattr(Worker, "call", call_after_a_reissue)
    monkeypatch.setattr(drawing, "SMALL_SETUP", 0)
    assert client.get(f"/tables/{id}/regions", headers=auth["red"]).status_code == 401


def test_a_page_may_send_only_so_many_values(client):
    id, auth = made(client, table_order("nanoregent", ()))
    drafts = {str(form): dict.fromkeys(map(str, range(1000)), "") for form in range(21)}
    refusal = client.post(f"/tables/{id}/regions", json={"drafts": drafts}, headers=auth["red"])
    assert refusal.status_code == 400
    assert refusal.json() == {"detail": "The page is too large: the limit is 20,000 values."}
