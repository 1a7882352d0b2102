"""A playtest as CSV, with a row for each game, written as the games end."""

import csv
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from crownlands import catalog
from crownlands.core.metrics import realm_metrics, tallies_of
from crownlands.lab.analysis.sides import side_of
from crownlands.lab.run.plan import PlaytestPlan
from crownlands.lab.run.playing import GameResult

_GAME = ("variant", "game", "status", "map", "moves", "length")
_LEADS = ("lead_changes", "comeback", "settled")
_OPTIONAL: dict[str, Callable[[GameResult], Sequence[object]]] = {
    "team": lambda game: [side_of(seat, game.sides) + 1 for seat in range(len(game.wins))],
    "faction": lambda game: game.realms.factions,
    "half_time": lambda game: game.realms.half_time,
}
"""The columns for each seat that only some games and rulesets have."""


class GamesCsv:
    """Writes the heading of the CSV, and then a row for each game that is added."""

    def __init__(
        self,
        file: TextIO,
        seats: int,
        fates: Iterable[str],
        items: Iterable[str],
        optional: Collection[str] = (),
        tallies: Iterable[str] = (),
    ) -> None:
        """`optional` names the columns of `_OPTIONAL`, and `victory`, that these games have."""
        self._victory = ["victory"] * ("victory" in optional)
        self._optional = [column for column in _OPTIONAL if column in optional]
        self._writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
        self._fates, self._items, self._tallies = list(fates), list(items), list(tallies)
        fated = [fate.replace(" ", "_") for fate in self._fates]
        each = ["name", "bot", "win", *fated, *(f"used_{item}" for item in self._items)]
        by_seat = [f"seat_{seat}_{column}" for seat in range(1, seats + 1) for column in each]
        # These come last, so that every other column has the same place under any rules.
        more = [f"seat_{n}_{column}" for column in self._optional for n in range(1, seats + 1)]
        tallied = [name.lower().replace(" ", "_") for name in self._tallies]
        self._write([*_GAME, *_LEADS, "error", *by_seat, *self._victory, *more, *tallied])

    def add(self, label: str, seats: Iterable[str], game: GameResult) -> None:
        row: list[object] = [label, game.number + 1, game.status, game.map, game.moves, game.length]
        if leads := game.leads:
            row += [leads.lead_changes, int(leads.comeback), round(leads.settled, 4)]
        else:
            row += [None] * len(_LEADS)
        row.append(game.error)
        for seat, name in enumerate(seats):
            row += [name, game.bots[seat], round(game.win_of(seat), 4)]
            row += [int(game.fates[seat].get(fate, False)) for fate in self._fates]
            row += [game.uses[seat].get(item, 0) for item in self._items]
        row += [game.realms.victory or None for _ in self._victory]
        for column in self._optional:
            row += _OPTIONAL[column](game) or [None] * len(game.wins)
        tallied = {name: round(tally.value, 4) for name, tally in game.tallies.items()}
        self._write([*row, *map(tallied.get, self._tallies)])

    def _write(self, row: Iterable[object]) -> None:
        self._writer.writerow([inert(cell) if isinstance(cell, str) else cell for cell in row])


@contextmanager
def games_csv(path: Path, plans: Sequence[PlaytestPlan]) -> Iterator[GamesCsv]:
    """A new file, with columns for all that these plans of one game may use."""
    game = catalog.game(plans[0].game)
    metrics, engines = catalog.metrics(game), [plan.begin().engine for plan in plans]
    items = dict.fromkeys(item for engine in engines for item in metrics.items(engine))
    has = {"team": any(map(game.teams, engines))}
    if realms := realm_metrics(metrics):
        has["victory"] = any(map(realms.victories, engines))
        has["faction"] = any(map(realms.factions, engines))
        has["half_time"] = True
    optional = [column for column in has if has[column]]
    tallies = dict.fromkeys(name for engine in engines for name in tallies_of(metrics, engine))
    with path.open("w", encoding="utf-8", errors="replace", newline="") as file:
        yield GamesCsv(file, len(plans[0].seats), metrics.FATES, items, optional, tallies)


def inert(text: str) -> str:
    """The text, with a leading apostrophe if a spreadsheet would take it for a formula."""
    risky = unicodedata.normalize("NFKC", text).lstrip().startswith(("=", "+", "-", "@"))
    return f"'{text}" if risky or text.startswith(("\t", "\r", "\n")) else text
