"""The numbering of a game's actions, and of the cells of its observations."""

from array import array
from dataclasses import replace
from itertools import chain
from typing import Any, Final, final

from crownlands import catalog
from crownlands.core.errors import InvalidRecord
from crownlands.core.game import Game, Setup
from crownlands.envs.encoding import Cells, Encoding, numbered

LARGEST: Final = 20
"""Actions 0 to this are those numbers."""
FEWEST: Final = LARGEST + 1
MOST: Final = LARGEST + 2


@final
class Layout:
    """The actions and cells for one game, ruleset, map and number of seats."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        engine = setup.game.start(replace(setup, position=None))
        self.encoding: Encoding = encoding_class(setup.game)(engine, setup.seats)
        self._number_actions()
        self._number_cells()

    def sight(self, engine: Any, seat: str) -> Cells:
        """What the seat observes, apart from a move that it is building."""
        cells = self._blank[:]
        self.encoding.write(engine, seat, cells, 0)
        cells[self._me[seat]] = 1
        return cells

    def _number_actions(self) -> None:
        fields = self.encoding.fields
        counts = (*(str(number) for number in range(LARGEST + 1)), "fewest", "most")
        self.action_names = tuple(dict.fromkeys(chain(counts, *fields.values())))
        numbers = numbered(self.action_names)
        self.actions = {key: {name: numbers[name] for name in fields[key]} for key in fields}
        """For each field, its actions by name. A count has none."""

    def _number_cells(self) -> None:
        names, seats = [*self.encoding.features], self.setup.seats
        self._me = {seat: len(names) + n for n, seat in enumerate(seats)}
        names += [f"me.{agent}" for agent in agents(len(seats))]
        self.asked = {key: len(names) + n for n, key in enumerate(self.actions)}
        names += [f"asked.{key}" for key in self.actions]
        self.drafted: dict[str, dict[int, int]] = {}
        """For each field, the cell for each action. A count has one cell, under 0."""
        for key, actions in self.actions.items():
            self.drafted[key] = {
                action: len(names) + n for n, action in enumerate(actions.values() or [0])
            }
            names += [f"draft.{key}.{name}" for name in actions] or [f"draft.{key}"]
        self.observation_names = tuple(names)
        self._blank: Cells = array("f", bytes(4 * len(names)))

    def __reduce__(self) -> tuple[Any, ...]:
        return Layout, (self.setup,)


def agents(players: int) -> tuple[str, ...]:
    """What the environments call the seats, in turn order."""
    return tuple(f"player_{n}" for n in range(players))


def encoding_class(game: Game) -> Any:
    if game.encoding is None:
        raise InvalidRecord(f"{game.title} has no encoding for the research libraries.")
    return catalog.part(game.encoding)
