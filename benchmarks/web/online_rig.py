"""What the online benchmarks share: servers, recorded games and a lean HTTP client."""

import asyncio
import json
import re
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path
from typing import Any, NamedTuple

import psutil

import crownlands
from crownlands.core.moves import as_dict
from crownlands.tables.log.history import audience

SEATS = {"colonise": ["red", "blue"], "nanoregent": ["red", "blue", "green", "gold"]}
CROWNLANDS = ("-m", "crownlands")


class Server(NamedTuple):
    """A server process on loopback."""

    port: int
    process: psutil.Popen
    db: str

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def cpu(self) -> float:
        return sum(self.process.cpu_times()[:2])


@contextmanager
def serving(*program: str, options: Sequence[str] = ()) -> Iterator[Server]:
    """A server on loopback, with a new SQLite file."""
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (8192 if most < 0 else min(most, 8192), most))
    with tempfile.TemporaryDirectory() as folder:
        db = f"sqlite:///{Path(folder, 'games.db')}"
        command = [sys.executable, *program, "serve", "--port", "0", "--db", db, *options]
        pipe = subprocess.PIPE
        with psutil.Popen(command, stdin=pipe, stdout=pipe, text=True) as process:
            try:
                found = re.search(r"http://[\d.]+:(\d+)", process.stdout.readline())
                assert found
                yield Server(int(found[1]), process, db)
            finally:
                process.terminate()


class Step(NamedTuple):
    """One recorded move, ready to be posted."""

    by: str
    body: bytes
    public: bool


class Script(NamedTuple):
    """A recorded game, to be posted move by move."""

    game: str
    steps: list[Step]


def scripts(count: int, moves: int) -> list[Script]:
    """Games between `normal` bots, half of each kind. Their rolls are a Watcher's moves."""
    played = [_play(game, seed, moves) for seed in range(4) for game in SEATS]
    return list(islice(cycle(played), count))


def _play(game: str, seed: int, moves: int) -> Script:
    match = crownlands.new_match(game, SEATS[game], seed=seed)
    bots = {seat: crownlands.bot(game, "normal", seed) for seat in match.seats}
    steps: list[Step] = []
    while match.awaiting and len(steps) < moves:
        by = match.awaiting[0]
        if by == "dice":
            move = match.next_roll()
        else:
            move = match.engine.read(bots[by].choose(match.seen_by(by)))
        public = audience(match.advance(move)) is None
        steps.append(Step(by, json.dumps(as_dict(move)).encode(), public))
    return Script(game, steps)


class Client:
    """One kept-alive connection. A full client would cost more than the server does."""

    def __init__(self, port: int) -> None:
        self.port = port
        self._used = -float("inf")
        self._writer: asyncio.StreamWriter | None = None

    async def _send(self, line: str, headers: str, body: bytes) -> bytes:
        if self._writer is None or time.monotonic() - self._used > 3:
            self.close()  # The server drops a connection after five idle seconds.
            self._reader, self._writer = await asyncio.open_connection("127.0.0.1", self.port)
        head = f"{line} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(body)}\r\n{headers}\r\n"
        self._used = time.monotonic()
        self._writer.write(head.encode() + body)
        return await self._reader.readuntil(b"\r\n\r\n")

    async def answer(self, line: str, headers: str, body: bytes) -> tuple[int, bytes]:
        head = await self._send(line, headers, body)
        length = int(head.partition(b"content-length: ")[2].partition(b"\r")[0])
        return int(head.split()[1]), await self._reader.readexactly(length)

    async def ask(self, line: str, headers: str = "", body: bytes = b"") -> Any:
        status, answer = await self.answer(line, headers, body)
        assert status < 300, (status, answer)
        return json.loads(answer)

    async def listen(self, path: str, headers: str) -> None:
        head = await self._send(f"GET {path}", headers, b"")
        assert head.startswith(b"HTTP/1.1 200"), head
        await self.next_version()

    async def next_version(self) -> float:
        """When it came."""
        await self._reader.readuntil(b'"version"')
        return time.perf_counter()

    def close(self) -> None:
        if self._writer is not None:
            self._writer.close()


class Table:
    """Plays a script over HTTP, each move with its seat's token and an idempotency key."""

    def __init__(self, port: int, script: Script, made: dict[str, Any]) -> None:
        self.client, self.script, self.played = Client(port), script, 0
        self.path, self._tokens = f"/api/tables/{made['id']}", made["tokens"]
        self.streams: list[tuple[str, Client]] = []

    @property
    def next(self) -> Step | None:
        return self.script.steps[self.played] if self.played < len(self.script.steps) else None

    def auth(self, role: str) -> str:
        return f"Authorization: Bearer {self._tokens[role]}\r\n"

    async def sit_down(self) -> None:
        """Each player reads the table, as they would before their first move."""
        for role in (*SEATS[self.script.game], "dice"):
            await self.client.ask(f"GET {self.path}", self.auth(role))

    async def move(self) -> None:
        by, body, _ = self.script.steps[self.played]
        self.played += 1
        headers = f"{self.auth(by)}Idempotency-Key: {self.played}\r\n"
        await self.client.ask(f"POST {self.path}/moves", headers, body)

    async def watch(self, roles: list[str]) -> None:
        for role in roles:
            self.streams.append((role, stream := Client(self.client.port)))
            await stream.listen(f"{self.path}/events?page", self.auth(role))

    def close(self) -> None:
        self.client.close()
        for _, stream in self.streams:
            stream.close()


async def set_tables(port: int, games: list[Script]) -> list[Table]:
    client, tables = Client(port), []
    for script in games:
        seats = [{"name": name} for name in SEATS[script.game]]
        order = json.dumps({"game": script.game, "seats": seats, "dice": "watcher"}).encode()
        tables.append(Table(port, script, await client.ask("POST /api/tables", body=order)))
    client.close()
    return tables


def verdict(met: bool) -> str:
    return "met" if met else "MISSED"
