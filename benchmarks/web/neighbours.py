"""What one visitor, inside the limits, does to another's move and to its bot's answer.

Each load gets a new server, on which the bystander is timed first alone and then beside the load.
The two come from different addresses, by X-Forwarded-For, unless --same-address is given.
"""

import argparse
import asyncio
import json
import sys
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from statistics import median
from typing import Any, NamedTuple

import largest
from largest import Json
from online_rig import CROWNLANDS, Client, serving, verdict

TIMES, FLOOR = 3, 0.25
"""The bystander may wait this many times as long as when idle, or else this many seconds."""
AT_ONCE, TABLES = 45, 30
PAUSE = 0.1
"""Seconds between the bystander's turns."""


class Visitor:
    """One address, which counts the statuses that it is answered with."""

    def __init__(self, port: int, address: str | None) -> None:
        self.port, self.statuses = port, Counter[int]()
        self.headers = f"X-Forwarded-For: {address}\r\n" if address else ""

    def auth(self, made: Json, role: str = "red") -> str:
        return f"{self.headers}Authorization: Bearer {made['tokens'][role]}\r\n"

    async def send(self, line: str, headers: str = "", body: bytes = b"") -> bytes | None:
        """On a connection of its own. Gives the answer to a request that succeeds."""
        client = Client(self.port)
        try:
            status, answer = await client.answer(line, headers or self.headers, body)
        finally:
            client.close()
        self.statuses[status] += 1
        return answer if status < 300 else None

    async def table(self, order: Json) -> Any:
        made = await self.send("POST /api/tables", body=json.dumps(order).encode())
        assert made, self.statuses
        return json.loads(made)

    async def repeat(self, line: str, headers: str = "", body: bytes = b"") -> None:
        """Many of one request at once, again and again, as fast as the limits allow."""

        async def one() -> None:
            while True:
                start = time.monotonic()
                await self.send(line, headers, body)
                await asyncio.sleep(start + 1 - time.monotonic())

        await asyncio.gather(*(one() for _ in range(AT_ONCE)))


Load = Callable[[Visitor], Awaitable[Awaitable[object]]]
"""Gets ready, and gives what then runs beside the bystander."""


async def records(visitor: Visitor) -> Awaitable[object]:
    seats = [{"name": "red"}, {"name": "blue", "invite": True}]
    made = await visitor.table({"game": "colonise", "seats": seats, "map": largest.grid()})
    return visitor.repeat(f"GET /api/tables/{made['id']}/record", visitor.auth(made))


def pages(case: str, route: str = "regions?choice=hints%3D1") -> Load:
    async def load(visitor: Visitor) -> Awaitable[object]:
        made = await visitor.table(largest.ORDERS[case]())
        return visitor.repeat(f"GET /tables/{made['id']}/{route}", visitor.auth(made))

    return load


async def small_pages(visitor: Visitor) -> Awaitable[object]:
    return visitor.repeat("GET /games/colonise/new")


def imports(record: Callable[[], Json]) -> Load:
    async def load(visitor: Visitor) -> Awaitable[object]:
        body = json.dumps(record()).encode()
        return asyncio.gather(*(_import_for_ever(visitor, body) for _ in range(4)))

    return load


async def _import_for_ever(visitor: Visitor, body: bytes) -> None:
    while True:
        await visitor.send("POST /tables", body=body)
        await asyncio.sleep(1)


async def unattended(visitor: Visitor) -> Awaitable[object]:
    order = largest.ORDERS["full court"]()
    order["seats"] = [seat | {"bot": "normal"} for seat in order["seats"]]
    return asyncio.gather(*(visitor.table(order) for _ in range(4)))


def hard_bots(*, with_people: bool) -> Load:
    async def open_tables(visitor: Visitor) -> None:
        order = _duel("hard", red=None if with_people else "hard")
        order["position"]["turn"] = "blue"
        for _ in range(TABLES):
            await visitor.table(order)

    async def load(visitor: Visitor) -> Awaitable[object]:
        return open_tables(visitor)

    return load


async def streams(visitor: Visitor) -> Awaitable[object]:
    made = await visitor.table(_duel("random", red="random"))
    path, headers = f"/api/tables/{made['id']}/events?page", visitor.auth(made, "spectator")

    async def listen() -> None:
        client = Client(visitor.port)
        try:
            await client.listen(path, headers)
            visitor.statuses[200] += 1
            while True:
                await client.next_version()
        finally:
            client.close()

    return asyncio.gather(*(listen() for _ in range(100)))


LOADS: dict[str, Load] = {
    "records of an undrawn map": records,
    "hints on a dense map": pages("dense map"),
    "pages of the fullest table": pages("full Regency"),
    "small pages": small_pages,
    "imports of reseals": imports(largest.reseals),
    "imports of a long game": imports(largest.longest_game),
    "bots on the fullest court": unattended,
    "hard bots alone": hard_bots(with_people=False),
    "hard bots with people": hard_bots(with_people=True),
    "streams": streams,
}


def _duel(blue: str, red: str | None = None) -> Json:
    """Colonise on the usual island, with a Castle each and red to act."""
    seats = [{"name": "red", "bot": red}, {"name": "blue", "bot": blue}]
    return {"game": "colonise", "seats": seats, "position": largest.first_castles()}


class Waits(NamedTuple):
    """Seconds until the bystander's moves were answered, and until its bot had played its turn."""

    moves: list[float]
    bots: list[float]


async def bystander(visitor: Visitor, tables: list[Json], seconds: float) -> Waits:
    """Ends its turn against `easy`. The same few turns are played at each table."""
    waits, until = Waits([], []), time.monotonic() + seconds
    while tables and time.monotonic() < until:
        made = tables.pop()
        path, headers = f"/api/tables/{made['id']}", visitor.auth(made)
        client, stream = Client(visitor.port), Client(visitor.port)
        await stream.listen(f"{path}/events", headers)
        for _ in range(5):
            await asyncio.sleep(PAUSE)
            start = time.perf_counter()
            await client.ask(f"POST {path}/moves", headers, b'{"do": "end"}')
            waits.moves.append(time.perf_counter() - start)
            while (await client.ask(f"GET {path}", headers))["view"]["awaiting"] != ["red"]:
                await stream.next_version()
            waits.bots.append(time.perf_counter() - start)
        client.close()
        stream.close()
    return waits


async def measure(port: int, load: Load, seconds: float, same: bool) -> tuple[Waits, Waits, str]:
    modest, greedy = (Visitor(port, None if same else f"192.0.2.{n}") for n in (1, 2))
    tables = [await modest.table(_duel("easy")) for _ in range(25)]
    await bystander(modest, tables[:1], seconds)
    idle = await bystander(modest, tables[1:5], seconds)
    running = asyncio.ensure_future(await load(greedy))
    loaded = await bystander(modest, tables[5:], seconds)
    if running.done():
        running.result()
    running.cancel()
    await asyncio.gather(running, return_exceptions=True)
    return idle, loaded, ", ".join(f"{n} × {code}" for code, n in sorted(greedy.statuses.items()))


def report(name: str, idle: list[float], loaded: list[float]) -> bool:
    usual, worst = median(idle), max(loaded)
    met = worst <= max(FLOOR, TIMES * usual)
    print(
        f"  {name}: idle {1000 * usual:.0f} ms; loaded {1000 * median(loaded):.0f} ms "
        f"({median(loaded) / usual:.1f} times), and at worst {1000 * worst:.0f} ms "
        f"of {len(loaded)}: {verdict(met)}"
    )
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", help="run only the loads with these words in their name")
    parser.add_argument("--seconds", type=float, default=8, help="of each load")
    parser.add_argument("--same-address", action="store_true", help="both on this computer")
    options, met = parser.parse_args(), True
    for name, load in LOADS.items():
        if options.only and not any(word in name for word in options.only):
            continue
        with serving(*CROWNLANDS) as server:
            measuring = measure(server.port, load, options.seconds, options.same_address)
            idle, loaded, answers = asyncio.run(measuring)
        print(f"{name} (answered: {answers or 'none yet'})")
        met &= report("move", idle.moves, loaded.moves) & report("bot", idle.bots, loaded.bots)
    return not met


if __name__ == "__main__":
    sys.exit(main())
