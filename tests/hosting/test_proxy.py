"""The manual's nginx configuration, in front of a real server."""

import json
import os
import pty
import re
import ssl
import subprocess
import sys
from contextlib import ExitStack

import httpx
import pytest

from tests.games.colonise.positions import FACING
from tests.hosting.services import free_port, nginx
from tests.servers import table_order

NAME = "games.example.org"
STREAMS = 400


@pytest.fixture
def public(tmp_path):
    """A client of nginx on loopback that asks for the public name, and the owner's link."""
    port = free_port()
    url = f"https://{NAME}:{port}"
    command = [sys.executable, "-m", "crownlands", "serve", "--port", "0", "--public-url", url]
    command += ["--limit", f"streams={STREAMS}"]
    ours, theirs = pty.openpty()
    with (tmp_path / "server.log").open("w") as log:
        server = subprocess.Popen(
            [*command, "--db", f"sqlite:///{tmp_path}/games.db"], stdout=theirs, stderr=log
        )
    os.close(theirs)

    def by_name(request):
        request.extensions["sni_hostname"] = NAME

    with os.fdopen(ours) as terminal:
        try:
            upstream = re.search(r"127\.0\.0\.1:(\d+)", terminal.readline())[1]
            link = terminal.readline().split()[-1]
            with (
                nginx(tmp_path, port, upstream) as certificate,
                httpx.Client(
                    base_url=f"https://127.0.0.1:{port}",
                    headers={"Host": f"{NAME}:{port}", "Origin": url},
                    verify=ssl.create_default_context(cafile=certificate),
                    event_hooks={"request": [by_name]},
                    limits=httpx.Limits(max_connections=None),
                    trust_env=False,
                    timeout=30,
                ) as client,
            ):
                yield client, url, link
        finally:
            server.terminate()
            server.wait(20)


def test_a_game_through_tls_has_live_streams_a_secure_cookie_and_public_links(public, tmp_path):
    client, url, owners_link = public
    assert client.get("/health").json() == {"status": "ok"}
    assert "; Secure" in client.get("/").headers["set-cookie"]
    made = client.post("/api/tables", json=table_order("colonise", (), **FACING)).json()
    id, red = made["id"], {"Authorization": f"Bearer {made['tokens']['red']}"}

    with client.stream("GET", f"/api/tables/{id}/events", headers=red) as stream:
        told = (json.loads(line[5:]) for line in stream.iter_lines() if line.startswith("data:"))
        assert next(told) == {"version": 0}
        client.post(f"/api/tables/{id}/moves", json={"do": "buy", "resource": "wood"}, headers=red)
        assert next(told) == {"version": 1}

    link = client.post(f"/tables/{id}/links", json={"kind": "spectator"}).json()["url"]
    door, token = link.split("#")
    assert door == f"{url}/join/{id}"
    client.cookies.clear()
    client.get(f"/join/{id}")
    assert client.post(f"/join/{id}", json={"token": token}).json() == {"id": id}
    assert client.get(f"/api/tables/{id}").json()["seat"] == "spectator"

    home, key = owners_link.split("#owner=")
    assert home == f"{url}/"
    client.cookies.clear()
    assert id not in client.get("/").text
    assert client.post("/owner", json=key).json() == {"more": True}
    assert id in client.get("/").text

    # Over nginx's own limit of 1 MB, so the refusal is the server's.
    assert "empty" in client.post("/files/record", content=b" " * 2**21).json()["detail"]

    logs = "".join(path.read_text() for path in tmp_path.glob("*.log"))
    assert f"/join/{id}" in logs
    secrets = (token, key, made["host_token"], *made["tokens"].values(), *client.cookies.values())
    assert not [secret for secret in secrets if secret in logs]


def test_more_streams_stay_open_than_debians_nginx_would_allow(public):
    client, _, _ = public
    made = client.post("/api/tables", json=table_order("colonise", (), **FACING)).json()
    path, red = f"/api/tables/{made['id']}", {"Authorization": f"Bearer {made['tokens']['red']}"}

    with ExitStack() as stack:
        opening = (client.stream("GET", f"{path}/events", headers=red) for _ in range(STREAMS))
        streams = [stack.enter_context(each).raise_for_status().iter_lines() for each in opening]
        move = {"do": "buy", "resource": "wood"}
        client.post(f"{path}/moves", json=move, headers=red).raise_for_status()

        assert all('data: {"version": 1}' in lines for lines in streams)
