"""Moves a second at 200 busy tables, against a bare FastAPI route that commits one row."""

import argparse
import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from online_rig import CROWNLANDS, Client, Server, scripts, serving, set_tables, verdict

EACH = 15
"""Requests on each connection in a round."""


@dataclass
class Runner:
    """Sends rounds of requests to one server, and adds up their time."""

    name: str
    server: Server
    senders: Sequence[Callable[[], Awaitable[object]]]
    count: int = 0
    seconds: float = 0
    cpu: float = 0

    async def round(self) -> None:
        async def hurry(send: Callable[[], Awaitable[object]]) -> None:
            for _ in range(EACH):
                await send()

        start, cpu = time.perf_counter(), self.server.cpu()
        await asyncio.gather(*map(hurry, self.senders))
        self.seconds += time.perf_counter() - start
        self.cpu += self.server.cpu() - cpu
        self.count += EACH * len(self.senders)


async def compare(ours: Server, bare: Server, count: int, rounds: int) -> None:
    tables = await set_tables(ours.port, scripts(count, EACH * rounds))
    await asyncio.gather(*(table.sit_down() for table in tables))
    clients = [Client(bare.port) for _ in tables]
    await clients[0].ask("POST /loop/warm")

    def route(name: str) -> list[Callable[[], Awaitable[object]]]:
        return [partial(each.ask, f"POST /{name}/{n}") for n, each in enumerate(clients)]

    moves = Runner(f"{count} busy tables", ours, [table.move for table in tables])
    routes = [
        Runner("A bare route, in a thread", bare, route("thread")),
        Runner("A bare route, on the event loop", bare, route("loop")),
    ]
    for _ in range(rounds):
        for runner in (moves, *routes):
            await runner.round()
    for each in (*tables, *clients):
        each.close()
    for runner in (moves, *routes):
        rate, cost = runner.count / runner.seconds, 1000 * runner.cpu / runner.count
        print(f"{runner.name}: {rate:.0f} a second, {cost:.2f} ms of the server's CPU each")
    best = min(routes, key=lambda runner: runner.seconds)
    ratio = best.seconds / moves.seconds
    print(f"Against the faster route: {ratio:.2f}; by CPU time, {best.cpu / moves.cpu:.2f}")
    print(f"Target, at least 0.5: {verdict(ratio >= 0.5)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=200)
    parser.add_argument("--rounds", type=int, default=6, choices=range(1, 9))
    options = parser.parse_args()
    yardstick = str(Path(__file__).with_name("online_bare.py"))
    with serving(*CROWNLANDS) as ours, serving(yardstick) as bare:
        asyncio.run(compare(ours, bare, options.tables, options.rounds))


if __name__ == "__main__":
    main()
