"""The CPU that a server uses while 1,000 tables wait, each with a deadline, orders and an alert."""

import argparse
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import urlsplit

import httpx
from online_rig import CROWNLANDS, Server, serving

from crownlands.core.schedule import DAYS
from crownlands.tables.cache import IDLE

LAND = {"stats": {"might": 6, "science": 4}, "territory": 3}
SEATS = [{"name": "red"}, {"name": "blue", "invite": True}]
GAMES = [
    ({"game": "colonise"}, {"standing": {"do": "govern", "on": True}}),
    (
        {"game": "nanoregent", "position": {"countries": {"red": LAND, "blue": LAND}}},
        {"defence": {"defend": "all"}},
    ),
]
"""What makes each kind of table, and its host's orders."""


class Webhook(BaseHTTPRequestHandler):
    """Takes any message, as Slack would."""

    def do_POST(self) -> None:
        self.rfile.read(int(self.headers["Content-Length"]))
        self.send_response(200)
        self.send_header("Content-Length", "2")
        self.end_headers()
        self.wfile.write(b"ok")

    def log_message(self, *_: Any) -> None:
        pass


@contextmanager
def webhooks() -> Iterator[str]:
    """The origin of a stand-in on loopback."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Webhook) as mock:
        threading.Thread(target=mock.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{mock.server_port}"
        mock.shutdown()


def set_table(web: httpx.Client, number: int, origin: str) -> None:
    """A new host with orders, and a new guest. Each has an alert address."""

    def post(path: str, **body: object) -> Any:
        return web.post(path, json=body).raise_for_status().json()

    def arrive(seat: str) -> None:
        web.cookies.clear()
        web.get("/join/0")
        webhook = f"{origin}/services/T1/B{number}/{seat:x<24}"
        post("/alerts/add", service="slack", address=webhook)

    table, orders = GAMES[number % len(GAMES)]
    day = DAYS[(time.gmtime().tm_wday + 3 + number % 3) % len(DAYS)]
    schedule = {"days": [day], "time": f"{number % 24:02}:00", "zone": "Europe/London"}
    arrive("red")
    home = f"/tables/{post('/api/tables', seats=SEATS, schedule=schedule, **table)['id']}"
    link, host = urlsplit(post(f"{home}/links", kind="invitation")["url"]), dict(web.cookies)
    arrive("blue")
    post(link.path, token=link.fragment)
    post(f"{home}/players/claim", place="blue", name="blue")
    web.cookies = httpx.Cookies(host)
    post(f"{home}/orders", by="red", do="orders", **orders)


def count(server: Server, rows: str) -> int:
    with closing(sqlite3.connect(server.db.removeprefix("sqlite:///"))) as db:
        return int(db.execute(f"SELECT count(*) FROM {rows}").fetchone()[0])


def report(name: str, server: Server, seconds: int) -> None:
    processes = [server.process, *server.process.children(recursive=True)]

    def used() -> float:
        return sum(sum(each.cpu_times()[:2]) for each in processes)

    before = used()
    time.sleep(seconds)
    print(f"{name}: {(used() - before) / seconds:.2%} of a core.", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=1000)
    parser.add_argument("--seconds", type=int, default=60, help="for each measurement")
    parser.add_argument("--workers", default="1")
    given = parser.parse_args()
    with (
        webhooks() as origin,
        serving(
            *CROWNLANDS, options=("--alert-host", origin, "--workers", given.workers)
        ) as server,
        httpx.Client(base_url=server.url, trust_env=False, timeout=60) as web,
    ):
        web.get("/")
        time.sleep(10)  # For every worker to start.
        report("With no table", server, given.seconds)
        for number in range(given.tables):
            set_table(web, number, origin)
        time.sleep(IDLE + 30)  # For the first alerts to go out, and the tables to leave memory.
        later = f"due > {time.time() + 2 * given.seconds}"
        deadlines = count(server, f"tables WHERE {later}")
        alerts = count(server, f"alert_outbox WHERE {later}")
        report(f"With {deadlines:,} deadlines and {alerts:,} alerts to come", server, given.seconds)


if __name__ == "__main__":
    main()
