"""The server's memory with 2,000 open streams, and whether idle tables leave it."""

import asyncio
import gc
import sys
import threading
import time

from online_rig import SEATS, Server, Table, scripts, serving, set_tables, verdict

TABLES = 500
MOVES = 16


def serve_and_count() -> None:
    """The real server. For each line of input, it counts its tables and shortens their stay."""
    from crownlands import cli
    from crownlands.tables import cache, table

    def count() -> None:
        for _ in sys.stdin:
            found = sum(type(each) is table.Table for each in gc.get_objects())
            print("tables", found, flush=True)
            cache.IDLE = 1

    threading.Thread(target=count, daemon=True).start()
    cli.main()


def tables_in(server: Server) -> int:
    print(file=server.process.stdin, flush=True)
    return next(int(line.split()[1]) for line in server.process.stdout if line[:7] == "tables ")


async def play(tables: list[Table], moves: int) -> None:
    async def at(table: Table) -> None:
        for _ in range(moves):
            await table.move()

    await asyncio.gather(*map(at, tables))


async def measure(server: Server) -> None:
    tables = await set_tables(server.port, scripts(TABLES, MOVES))
    await play(tables, MOVES - 2)
    before = server.process.memory_info().rss / 1e6
    for table in tables:
        await table.watch([*SEATS[table.script.game], "spectator", "spectator"][:4])
    await play(tables, 2)
    streams = [stream for table in tables for _, stream in table.streams]
    await asyncio.wait_for(asyncio.gather(*(each.next_version() for each in streams)), 30)
    size = server.process.memory_info().rss / 1e6
    print(
        f"{len(streams)} streams at {TABLES} tables of {MOVES} moves: {size:.0f} MB, "
        f"{1000 * (size - before) / len(streams):.0f} KB a stream. "
        f"Target, 400 MB: {verdict(size <= 400)}"
    )
    busy = tables_in(server)
    start, cpu = time.perf_counter(), server.cpu()
    await asyncio.sleep(4)
    load, idle = (server.cpu() - cpu) / (time.perf_counter() - start), tables_in(server)
    print(
        f"Tables in memory: {busy} while busy, {idle} once idle with their streams open, "
        f"at {load:.0%} of a core. Target, none: {verdict(idle == 0)}"
    )
    for table in tables:
        table.close()


if __name__ == "__main__":
    if "serve" in sys.argv:
        serve_and_count()
    else:
        with serving(__file__) as running:
            asyncio.run(measure(running))
