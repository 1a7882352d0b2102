"""Whether a NanoRegent page slows with age: each page in month 120 against the same in month 12.

It draws them as a server does, but in this process, so that CPU time can be measured.
"""

import argparse
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import closing
from itertools import zip_longest
from pathlib import Path

from long_game import EARLY, LATE, SEATS, TARGET, moves_by_month, save, table_at

from crownlands.games.nanoregent.pages import PAGES
from crownlands.storage.store import Store
from crownlands.tables.access.grants import Access
from crownlands.tables.service import TableService
from crownlands.tables.table import Table
from crownlands.web.routes.table_pages import _regions_response, _table_page
from crownlands.web.views.table.scene import PageQuery, Scene

VIEWS: dict[str, tuple[Callable[[Scene], object], int]] = {
    "The table, first after a move": (_table_page, 0),
    "Its regions": (_regions_response, 0),
    "Its regions, catching up": (_regions_response, 1),
    "The Chronicle": (PAGES.extras["chronicle"], 0),
    "The lands": (PAGES.extras["lands"], 0),
}
"""Each page, and how many moves behind the table it is."""


def draw(service: TableService, table: Table, page: str) -> float:
    """Milliseconds of CPU to draw a page for the first seat."""
    view, behind = VIEWS[page]
    query = PageQuery(step=len(table.state.history.steps()) - 1 - behind)
    start = time.thread_time()
    view(Scene(service, table, Access(roles=SEATS[:1], viewer=SEATS[0]), query, PAGES.hold))
    return (time.thread_time() - start) * 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=3)
    parser.add_argument("--rules", help="a preset, such as saga")
    given = parser.parse_args()
    times: dict[tuple[str, int], list[float]] = defaultdict(list)
    for seed in range(given.games):
        moves = moves_by_month(seed, given.rules)
        with (
            tempfile.TemporaryDirectory() as folder,
            closing(TableService(Store(f"sqlite:///{Path(folder, 'games.db')}"))) as service,
        ):
            tables = {m: table_at(service, moves, m, given.rules) for m in (EARLY, LATE)}
            first = next(iter(VIEWS))
            # Or else the younger table would pay for loading the templates.
            draw(service, table_at(service, moves, 2, given.rules), first)
            for month, table in tables.items():
                times["Once, to read the whole history", month].append(draw(service, table, first))
            for pair in zip_longest(moves[EARLY], moves[LATE]):
                for (month, table), move in zip(tables.items(), pair, strict=True):
                    if move is not None:
                        save(table, move)
                        for page in VIEWS:
                            times[page, month].append(draw(service, table, page))
    ratios = {}
    for page in dict.fromkeys(page for page, _ in times):
        early, late = (statistics.median(times[page, month]) for month in (EARLY, LATE))
        ratios[page] = late / early
        print(f"{page}: {early:.1f} ms, then {late:.1f} ms: {late / early:.2f} times")
    print(f"The target is at most {TARGET}, once a table is in memory.")
    raise SystemExit(max(ratios[page] for page in VIEWS) > TARGET)


if __name__ == "__main__":
    main()
