"""Telling a puzzle from other games, whatever its game."""

from collections.abc import Mapping

from crownlands import catalog
from crownlands.core.game import Setup
from crownlands.core.puzzles import Puzzles


def puzzles_of(setup: Setup, bots: Mapping[str, str]) -> Puzzles | None:
    """The game's part for puzzles, if this start and these bots make one."""
    if setup.game.puzzles is None or not (setup.scenario and setup.position):
        return None
    puzzles: Puzzles = catalog.part(setup.game.puzzles)
    return puzzles if puzzles.is_puzzle(setup, bots) else None
