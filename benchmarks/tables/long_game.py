"""Whether a NanoRegent table slows with age: a saved move in month 120 against one in month 12."""

import argparse
import statistics
import tempfile
import time
from collections import defaultdict
from contextlib import closing
from itertools import zip_longest
from pathlib import Path

import crownlands
from crownlands.core.shapes import Json
from crownlands.storage.store import Store
from crownlands.tables.change import Actor
from crownlands.tables.flow.moves import play
from crownlands.tables.options import SeatOrder, TableOrder
from crownlands.tables.service import TableService
from crownlands.tables.table import Table

SEATS = ("red", "blue", "green", "gold")
EARLY, LATE = 12, 120
TARGET = 2


def endless(preset: str | None) -> Json:
    """A preset's rules, or the default ones, with no last month."""
    rules = crownlands.new_match("nanoregent", SEATS, rules=preset).engine.rules
    return rules | {"end": rules["end"] | {"months": 0}}


def moves_by_month(seed: int, preset: str | None = None) -> dict[int, list[Json]]:
    """A game between normal bots, with its rolls and stories."""
    match = crownlands.new_match("nanoregent", SEATS, seed=seed, rules=endless(preset))
    bot = crownlands.bot("nanoregent", "normal", seed=seed)
    months = []
    while (month := match.engine.snapshot()["month"]) <= LATE:
        months.append(month)
        stories = (bot.react(match.seen_by(seat)) for seat in SEATS)
        if story := next(filter(None, stories), None):
            match.play(story)
        elif match.awaiting == ["dice"]:
            match.roll()
        else:
            match.play(bot.choose(match.seen_by(match.awaiting[0])))
    moves = defaultdict(list)
    for month, move in zip(months, match.record()["moves"], strict=True):
        moves[month].append(move)
    return moves


def save(table: Table, move: Json) -> float:
    """Milliseconds to check, play and commit a move."""
    start = time.perf_counter()
    answer = table.write(Actor(move["by"]), play, move)
    taken = time.perf_counter() - start
    assert answer["outcome"] == "done", answer
    return taken * 1000


def table_at(
    service: TableService, moves: dict[int, list[Json]], month: int, preset: str | None = None
) -> Table:
    seats = [SeatOrder(seat) for seat in SEATS]
    order = TableOrder("nanoregent", seats, rules=endless(preset), dice="watcher")
    table = service.open(service.create(order, None).id)
    for earlier in range(1, month):
        for move in moves[earlier]:
            save(table, move)
    return table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=3)
    times: dict[int, list[float]] = {EARLY: [], LATE: []}
    for seed in range(parser.parse_args().games):
        moves = moves_by_month(seed)
        with tempfile.TemporaryDirectory() as folder:
            stores = {month: Store(f"sqlite:///{Path(folder, f'{month}.db')}") for month in times}
            with (
                closing(TableService(stores[EARLY])) as young,
                closing(TableService(stores[LATE])) as old,
            ):
                tables = {EARLY: table_at(young, moves, EARLY), LATE: table_at(old, moves, LATE)}
                # Turn about, so that whatever else the computer is doing weighs on both alike.
                for pair in zip_longest(moves[EARLY], moves[LATE]):
                    for month, move in zip(times, pair, strict=True):
                        if move is not None:
                            times[month].append(save(tables[month], move))
    for month, taken in times.items():
        print(f"Month {month}: median {statistics.median(taken):.2f} ms over {len(taken)} moves")
    ratio = statistics.median(times[LATE]) / statistics.median(times[EARLY])
    print(f"Ratio: {ratio:.2f}; the target is at most {TARGET}")
    raise SystemExit(ratio > TARGET)


if __name__ == "__main__":
    main()
