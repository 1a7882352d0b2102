"""A real server process, and a program's way of talking to it."""

import re
import subprocess
import sys
import time
from http.cookiejar import CookieJar, DefaultCookiePolicy

import httpx


def crownlands(*arguments, **options):
    command = [sys.executable, "-m", "crownlands", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=60, **options)


def eventually(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "It never came true."
        time.sleep(0.02)
    return result


class Server:
    def __init__(self, folder, *options, db=None):
        self.db = db or f"sqlite:///{folder / 'games.db'}"
        self.log = folder / "server.log"
        self.options = options
        self.port = 0
        self.start()

    def start(self):
        command = [sys.executable, "-m", "crownlands", "serve", "--port", str(self.port)]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*command, "--db", self.db, *self.options],
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        found = re.search(r"http://[\d.]+:(\d+)", self.process.stdout.readline())
        assert found, self.log.read_text()
        self.url, self.port = found[0], int(found[1])
        # Tests share this client, so it keeps no cookie that would make it a table's visitor.
        jar = CookieJar(DefaultCookiePolicy(allowed_domains=[]))
        self.http = httpx.Client(base_url=self.url, timeout=30, trust_env=False, cookies=jar)
        self.http.get("/static/crown.svg").raise_for_status()

    def kill(self):
        self.process.kill()
        self._reap()

    def stop(self):
        self.process.terminate()
        self._reap()

    def _reap(self):
        self.process.wait(20)
        self.process.stdout.close()
        self.http.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def table(self, *seats, game="colonise", **order):
        """Seats are "name" or "name:bot"."""
        made = self.http.post("/api/tables", json=table_order(game, seats, **order))
        assert made.status_code == 201, made.text
        return Remote(self, made.json())


def table_order(game, seats, **order):
    pairs = (seat.partition(":") for seat in seats or ("red", "blue"))
    return {
        "game": game,
        "seats": [{"name": n, "bot": bot or None} for n, _, bot in pairs],
        **order,
    }


class Remote:
    def __init__(self, server, made):
        self.server = server
        self.id = made["id"]
        self.tokens = made["tokens"]
        self.host_token = made["host_token"]
        self.path = f"/api/tables/{self.id}"

    def auth(self, role):
        return {"Authorization": f"Bearer {self.tokens.get(role, self.host_token)}"}

    def get(self, role="spectator", part=""):
        return self.server.http.get(self.path + part, headers=self.auth(role))

    def read(self, role="spectator"):
        return self.get(role).raise_for_status().json()

    def view(self, role="spectator"):
        return self.read(role)["view"]

    def record(self, role="spectator"):
        return self.get(role, "/record").raise_for_status().json()

    def send(self, role, do, headers=None, **fields):
        return self.server.http.post(
            f"{self.path}/moves",
            json={"do": do, **fields},
            headers=self.auth(role) | (headers or {}),
        )

    def play(self, role, do, **fields):
        answer = self.send(role, do, **fields)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def undo(self, role):
        return self.server.http.post(f"/tables/{self.id}/undo", json={}, headers=self.auth(role))
