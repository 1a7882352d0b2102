"""A bot that plays any Crownlands game over HTTP, with the standard library alone.

It starts a table against one of the server's bots, or with --table and --token takes a seat at
yours. To make it your own, rewrite `Player.pick`.
"""

import argparse
import json
import random
import time
import uuid
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from typing import Any
from urllib.parse import urlsplit

Json = dict[str, Any]

TRIES = 6
SHORT_RULES = {"nanoregent": {"end": {"months": 6}}}
"""NanoRegent's standard rules have no last month."""


class Player:
    """Settles and builds when it can, begins where most borders meet, and else plays by lot."""

    def __init__(self, setup: Json, seed: int | None) -> None:
        borders = setup["map"]["borders"] if setup["map"] else []
        self.borders = Counter(province for border in borders for province in border)
        self.rng = random.Random(seed)

    def pick(self, view: Json, draft: Json, field: str, options: Sequence[Any]) -> Any:
        """The value for the draft's next field. Every option leads to a legal move."""
        if field == "do":
            verbs = [verb for verb in options if verb not in ("resign", "finish")]
            options = [verb for verb in verbs if verb in ("settle", "build")] or verbs
        elif draft["do"] == "found":
            return max(options, key=self.borders.__getitem__)
        return self.rng.choice(options)


class Refused(Exception):
    """The server said no."""

    def __init__(self, status: int, body: bytes) -> None:
        super().__init__(f"The server answered {status}: {body.decode(errors='replace')[:300]!r}")
        self.status = status


class Client:
    """Calls the routes under one address, over a connection that it keeps open."""

    def __init__(self, url: str, token: str | None = None) -> None:
        self.url = urlsplit(url)
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}
        self.connection = self.connect()

    def connect(self) -> HTTPConnection:
        kind = HTTPSConnection if self.url.scheme == "https" else HTTPConnection
        return kind(self.url.netloc, timeout=90)

    def call(self, path: str, body: Json | None = None, question: str | None = None) -> Json:
        """GET, or with a body POST. The key makes it safe to send a move a second time."""
        headers = self.headers | {"Idempotency-Key": str(uuid.uuid4())}
        headers |= {"If-Match": question} if question else {}
        method, data = ("GET", None) if body is None else ("POST", json.dumps(body).encode())
        failure: Exception = ConnectionError()
        wait = 0
        for attempt in range(TRIES):
            time.sleep(wait)
            try:
                self.connection.request(method, self.url.path + path, data, headers)
                answer = self.connection.getresponse()
                content = answer.read()
            except (OSError, HTTPException) as error:
                self.connection.close()
                failure, wait = error, attempt
                continue
            if answer.status < 300:
                return dict(json.loads(content))
            failure = Refused(answer.status, content)
            wait = int(answer.getheader("Retry-After", "1"))
            if answer.status not in (429, 503) or wait > 60:
                break
        raise failure

    def changes(self) -> Iterator[None]:
        """Pause until the table changes. A new stream speaks at once, so no change is missed."""
        while True:
            with closing(self.connect()) as stream, suppress(OSError, HTTPException):
                stream.request("GET", f"{self.url.path}/events", headers=self.headers)
                yield from (None for line in stream.getresponse() if line.startswith(b"data:"))
            time.sleep(1)
            yield


def compose(table: Client, player: Player, view: Json) -> Json | None:
    """Build a move a field at a time. It gives None if there is none to make after all."""
    draft: Json = {}
    while "move" not in (asked := table.call("/ask", draft)):
        options = asked["options"]
        if isinstance(options, dict):
            options = range(options["from"], options["to"] + 1, options.get("step", 1))
        if not options:
            return None
        draft[asked["field"]] = player.pick(view, draft, asked["field"], options)
    return dict(asked["move"])


def play(table: Client, seed: int | None) -> list[str]:
    """Make the token's moves until the game is over, and give the winners."""
    player, changes = Player(table.call("/setup"), seed), table.changes()
    while not (now := table.call(""))["view"]["over"]:
        try:
            awaited = now["seat"] in now["view"]["awaiting"]
            if awaited and (move := compose(table, player, now["view"])):
                table.call("/moves", move, now["question"])
                continue
        except Refused as refusal:
            # A timer or another player may have changed the table while this one was thinking.
            if refusal.status in (412, 422) and table.call("")["version"] != now["version"]:
                continue
            raise
        next(changes)
    return list(now["view"]["winners"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url", help="the server's address, as in http://127.0.0.1:8765")
    parser.add_argument("game", nargs="?", default="colonise", help="for a new table")
    parser.add_argument("--against", default="normal", help="the new table's bot")
    parser.add_argument("--rules", type=json.loads, help="its changes to the rules, as JSON")
    parser.add_argument("--table", help="the id of a table to play at instead")
    parser.add_argument("--token", help="a seat's token at that table")
    parser.add_argument("--seed", type=int)
    given = parser.parse_args()
    if urlsplit(given.url).scheme not in ("http", "https"):
        parser.error("the address must begin with http:// or https://")
    if bool(given.table) != bool(given.token):
        parser.error("give --table and --token together")
    tables = f"{given.url.rstrip('/')}/api/tables"
    try:
        if not given.table:
            seats = [{"name": "red"}, {"name": "blue", "bot": given.against}]
            rules = given.rules or SHORT_RULES.get(given.game, {})
            made = Client(tables).call("", {"game": given.game, "seats": seats, "rules": rules})
            given.table, given.token = made["id"], made["tokens"]["red"]
            print(f"Playing red, with --table={given.table} --token={given.token}", flush=True)
        winners = play(Client(f"{tables}/{given.table}", given.token), given.seed)
    except (Refused, OSError, HTTPException) as error:
        raise SystemExit(f"{given.url}: {error}") from None
    print("Winners:", ", ".join(winners) or "none")


if __name__ == "__main__":
    main()
