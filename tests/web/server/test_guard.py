"""Another web site cannot drive or read the server."""

import httpx
import psutil
import pytest

from tests.servers import table_order

ORDER = table_order("colonise", ())


def test_it_listens_on_loopback_alone(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://elsewhere.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "document"},
        {"Host": "rebound.example"},
        {"Host": "127.0.0.1.rebound.example"},
        {"Host": "[broken"},
    ],
)
def test_a_request_from_another_site_is_refused(server, headers):
    assert server.http.post("/api/tables", json=ORDER, headers=headers).status_code == 403


def test_its_own_pages_and_links_to_them_are_let_through(server):
    own = {"Origin": server.url, "Sec-Fetch-Site": "same-origin"}
    link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document", "Host": "localhost:1"}
    assert server.http.post("/api/tables", json=ORDER, headers=own).status_code == 201
    with httpx.Client(trust_env=False) as browser:
        home = browser.get(server.url, headers=link)
    assert home.status_code == 200
    assert "frame-ancestors 'none'" in home.headers["Content-Security-Policy"]
    assert "HttpOnly" in home.headers["Set-Cookie"]


def test_a_browser_holds_only_the_tables_that_it_made(server):
    with (
        httpx.Client(base_url=server.url, trust_env=False) as maker,
        httpx.Client(base_url=server.url, trust_env=False) as stranger,
    ):
        maker.get("/")
        stranger.get("/")
        id = maker.post("/api/tables", json=ORDER).json()["id"]
        assert id in maker.get("/").text
        assert id not in stranger.get("/").text
        assert stranger.get(f"/tables/{id}").status_code == 401
        assert stranger.delete(f"/tables/{id}").status_code == 401
        assert stranger.post("/owner", json="guess").status_code == 403
        assert maker.delete(f"/tables/{id}").status_code == 200
        assert maker.get(f"/tables/{id}").status_code == 404


def test_a_seat_cannot_delete_its_table(server):
    table = server.table()
    assert server.http.delete(f"/tables/{table.id}", headers=table.auth("red")).status_code == 403
