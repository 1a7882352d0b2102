"""The scoreboard: every realm's team, faction and progress to each victory."""

from functools import cached_property
from math import inf
from typing import NamedTuple

from crownlands.games.colonise.engine.state import State
from crownlands.games.colonise.engine.victories import open_to
from crownlands.games.colonise.presentation import teams, victories
from crownlands.games.colonise.presentation.victories import Progress

_ROOMY_COLUMNS = 4
"""With more, a cell has room only for a percentage."""


class Cell(NamedTuple):
    """A team's progress to one victory: that of its realm which is nearest."""

    seat: str
    span: int
    progress: Progress | None
    roomy: bool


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
        realms = victories.of_all(self._state)
        names = self._state.rules.victory
        return {name: {seat: realms[seat].get(name) for seat in self.seats} for name in names}

    @cached_property
    def contested(self) -> list[str]:
        """The victories that more than one team may win by."""
        state = self._state
        return [
            name
            for name in state.rules.victory
            if len({state.team(seat)[0] for seat in state.seats if open_to(state, seat, name)}) > 1
        ]

    def cells(self, victory: str) -> list[Cell]:
        """One for each team, since any of its realms wins for all."""
        by_seat, cells = self.progress[victory], []
        for team in self.teams.values() or [(seat,) for seat in self.seats]:
            seat = max(team, key=lambda seat: _nearness(by_seat[seat]))
            roomy = len(self.seats) <= _ROOMY_COLUMNS * len(team)
            cells.append(Cell(seat, len(team), by_seat[seat], roomy))
        return cells


def _nearness(progress: Progress | None) -> tuple[float, int]:
    return (-(progress.turns_left or inf), progress.percent) if progress else (-inf, -1)
