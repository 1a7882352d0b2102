"""How soon a move reaches the other seats at 100 moves a second, also under other work."""

import argparse
import asyncio
import json
import statistics
import time

import httpx
import psutil
from online_rig import (
    CROWNLANDS,
    SEATS,
    Client,
    Server,
    Table,
    scripts,
    serving,
    set_tables,
    verdict,
)

RATE = 100
TABLES = 200
BOT_TABLES = 4


async def delays(tables: list[Table], seconds: int) -> list[float]:
    """From when each public move was due to be sent, until the last other seat has heard."""
    start, found = time.perf_counter() + 0.1, []

    async def play(place: int, table: Table) -> None:
        for tick in range(place, seconds * RATE, len(tables)):
            due, step = start + tick / RATE, table.next
            assert step is not None
            await asyncio.sleep(due - time.perf_counter())
            told = [(role, s) for role, s in table.streams if step.public or role == step.by]
            async with asyncio.timeout(30):
                _, *heard = await asyncio.gather(table.move(), *(s.next_version() for _, s in told))
            others = [at for (role, _), at in zip(told, heard, strict=True) if role != step.by]
            if others:
                found.append(1000 * (max(others) - due))

    await asyncio.gather(*(play(place, table) for place, table in enumerate(tables)))
    return found


async def bots_play(port: int, game: str, level: str, versions: dict[str, int]) -> None:
    """One game after another, with a bot in every seat."""
    client, seats = Client(port), [{"name": name, "bot": level} for name in SEATS[game]]
    order = json.dumps({"game": game, "seats": seats}).encode()
    try:
        while True:
            made = await client.ask("POST /api/tables", body=order)
            auth, going = f"Authorization: Bearer {made['tokens']['spectator']}\r\n", True
            while going:
                await asyncio.sleep(0.5)
                table = await client.ask(f"GET /api/tables/{made['id']}", auth)
                versions[made["id"]], going = table["version"], table["view"]["phase"] != "over"
    finally:
        client.close()


async def while_playtesting(server: Server, tables: list[Table], seconds: int) -> None:
    async with httpx.AsyncClient(base_url=server.url, trust_env=False) as web:
        await web.get("/")
        order = {"bots": ["hard"] * 2, "games": 1000}
        made = (await web.post("/workshop/colonise/playtests", json=order)).raise_for_status()
        before = psutil.cpu_times().nice
        await report("With a playtest", server, tables, seconds)
        print(
            f"Work of low priority took {(psutil.cpu_times().nice - before) / seconds:.1f} cores."
        )
        state = await web.get(f"{made.json()['address']}/state")
        assert "data-busy" in state.json()["region"], "The playtest ended too soon."


async def report(name: str, server: Server, tables: list[Table], seconds: int) -> None:
    cpu = server.cpu()
    found = await delays(tables, seconds)
    load = (server.cpu() - cpu) / seconds
    slow = statistics.quantiles(found, n=100)[-1]
    print(
        f"{name}: median {statistics.median(found):.1f} ms, 99th percentile {slow:.1f} ms, of "
        f"{len(found)} moves; the server used {load:.0%} of a core. "
        f"Target, 100 ms: {verdict(slow <= 100)}"
    )


async def measure(server: Server, seconds: int, level: str) -> None:
    tables = await set_tables(server.port, scripts(TABLES, 100))
    for place, table in enumerate(tables):
        for _ in range(place % 20):
            await table.move()
        await table.watch(SEATS[table.script.game])
    await report("People only", server, tables, seconds)
    versions: dict[str, int] = {}
    games = [*SEATS] * (BOT_TABLES // 2)
    bots = [asyncio.create_task(bots_play(server.port, game, level, versions)) for game in games]
    await report(f"With {BOT_TABLES} tables of `{level}` bots", server, tables, seconds)
    print(f"The bots made {sum(versions.values()) / seconds:.0f} moves a second meanwhile.")
    for task in bots:
        if not task.cancel():
            task.result()
    await while_playtesting(server, tables, seconds)
    for table in tables:
        table.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=15, help="for each part, at most 50")
    parser.add_argument("--level", default="normal")
    options = parser.parse_args()
    with serving(*CROWNLANDS) as server:
        asyncio.run(measure(server, options.seconds, options.level))


if __name__ == "__main__":
    main()
