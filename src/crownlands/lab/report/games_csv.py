"""A playtest as CSV, with a row for each game, written as the games end."""

import csv
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from crownlands import catalog
from crownlands.lab.run.plan import PlaytestPlan
from crownlands.lab.run.playing import GameResult

_GAME = ("variant", "game", "status", "map", "moves", "length")
_LEADS = ("lead_changes", "comeback", "settled")


class GamesCsv:
    """Writes the heading of the CSV, and then a row for each game that is added."""

    def __init__(
        self, file: TextIO, seats: int, fates: Iterable[str], items: Iterable[str]
    ) -> None:
        self._writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
        self._fates, self._items = list(fates), list(items)
        fated = [fate.replace(" ", "_") for fate in self._fates]
        each = ["name", "bot", "win", *fated, *(f"used_{item}" for item in self._items)]
        by_seat = [f"seat_{seat}_{column}" for seat in range(1, seats + 1) for column in each]
        self._write([*_GAME, *_LEADS, "error", *by_seat])

    def add(self, label: str, seats: Iterable[str], game: GameResult) -> None:
        row: list[object] = [label, game.number + 1, game.status, game.map, game.moves, game.length]
        if leads := game.leads:
            row += [leads.lead_changes, int(leads.comeback), round(leads.settled, 4)]
        else:
            row += [None] * len(_LEADS)
        row.append(game.error)
        for seat, name in enumerate(seats):
            row += [name, game.bots[seat], round(game.wins[seat], 4)]
            row += [int(game.fates[seat].get(fate, False)) for fate in self._fates]
            row += [game.uses[seat].get(item, 0) for item in self._items]
        self._write(row)

    def _write(self, row: Iterable[object]) -> None:
        self._writer.writerow([inert(cell) if isinstance(cell, str) else cell for cell in row])


@contextmanager
def games_csv(path: Path, plans: Sequence[PlaytestPlan]) -> Iterator[GamesCsv]:
    """A new file, with columns for all that these plans of one game may use."""
    metrics = catalog.metrics(catalog.game(plans[0].game))
    items = dict.fromkeys(item for plan in plans for item in metrics.items(plan.begin().engine))
    with path.open("w", encoding="utf-8", errors="replace", newline="") as file:
        yield GamesCsv(file, len(plans[0].seats), metrics.FATES, items)


def inert(text: str) -> str:
    """The text, with a leading apostrophe if a spreadsheet would take it for a formula."""
    risky = unicodedata.normalize("NFKC", text).lstrip().startswith(("=", "+", "-", "@"))
    return f"'{text}" if risky or text.startswith(("\t", "\r", "\n")) else text
