"""The scoreboard: every realm's team, faction and progress to each victory."""

from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from crownlands.games.colonise.engine.state import State
from crownlands.games.colonise.presentation import teams, victories
from crownlands.games.colonise.presentation.victories import Progress

_ROOMY_COLUMNS = 5
"""With more, a cell that stands for one seat has room for only five letters."""


class Cell(NamedTuple):
    """The progress of a seat, and of the allies after it that have just the same."""

    seat: str
    span: int
    progress: Progress | None
    figure: str


class Race:
    """What `race.html` shows. It is empty under rules with no victory, faction or team."""

    def __init__(self, state: State) -> None:
        self._state = state
        self.teams = teams.named(state)
        self.seats = [seat for team in self.teams.values() for seat in team] or list(state.seats)
        """Allies stand together."""
        self.shown = bool(self.teams or state.rules.victory or state.rules.factions)

    @cached_property
    def progress(self) -> dict[str, dict[str, Progress | None]]:
        """By victory, and then by seat."""
        realms = {seat: victories.progress(self._state, seat) for seat in self.seats}
        names = self._state.rules.victory
        return {name: {seat: realms[seat].get(name) for seat in realms} for name in names}

    def cells(self, victory: str) -> list[Cell]:
        cells = []
        for team in self.teams.values() or [(seat,) for seat in self.seats]:
            for progress, alike in groupby(team, self.progress[victory].get):
                first, *others = alike
                cells.append(Cell(first, 1 + len(others), progress, self._figure(progress, others)))
        return cells

    def _figure(self, progress: Progress | None, sharing: list[str]) -> str:
        if progress is None:
            return "–"
        room = 5 if len(self.seats) > _ROOMY_COLUMNS and not sharing else 7
        return progress.figure if len(progress.figure) <= room else f"{progress.percent}%"
