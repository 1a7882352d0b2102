"""All that is fixed for an environment: its setup, its actions and its observations' layout."""

from array import array
from itertools import chain
from numbers import Integral
from typing import Any

from crownlands import catalog, files, setups
from crownlands.core.errors import InvalidRecord
from crownlands.core.game import Game
from crownlands.core.match import Match
from crownlands.core.records.dice import DiceSource, new_secret
from crownlands.core.rulesets import merge
from crownlands.core.shapes import quote
from crownlands.core.text import distinct_names
from crownlands.envs.encoding import Encoding
from crownlands.files import Source

LARGEST = 20
"""Actions 0 to this are those numbers."""
FEWEST, MOST = LARGEST + 1, LARGEST + 2
STEPS_PER_SEAT = 5000


class EnvSpec:
    """An environment's setup, and the numbering of its actions and cells. Episodes share it."""

    def __init__(
        self,
        name: str,
        players: int,
        rules: Source | None = None,
        map: Source | None = None,
        max_steps: int | None = None,
    ) -> None:
        game = catalog.game(name)
        self.seats = tuple(f"player_{n}" for n in range(whole(players, "players", 100)))
        if max_steps is None:
            max_steps = STEPS_PER_SEAT * players
        self.max_steps = whole(max_steps, "max_steps", 10**9)
        complete = setups.ruleset(game, files.fetch(rules, "ruleset"))
        complete = merge(complete, catalog.metrics(game).bounded(complete))
        self.setup = setups.arrange(name, self.seats, complete, files.fetch(map, "map"))
        distinct_names.check_setup(self.setup)
        engine = game.start(self.setup)
        self.period = catalog.metrics(game).period
        self.last_period = catalog.metrics(game).cut_off(engine)
        self.encoding: Encoding = encoding_class(game)(engine, self.seats)
        self._number_actions()
        self._lay_out()

    def begin(self, seed: int | None) -> Match:
        return setups.begin(self.setup, DiceSource(new_secret(seed)))

    def _number_actions(self) -> None:
        fields = self.encoding.fields
        counts = (*(str(number) for number in range(LARGEST + 1)), "fewest", "most")
        self.action_names = tuple(dict.fromkeys(chain(counts, *fields.values())))
        numbers = {name: action for action, name in enumerate(self.action_names)}
        self.actions = {key: {name: numbers[name] for name in fields[key]} for key in fields}
        """For each field, its actions by name. A count has none."""

    def _lay_out(self) -> None:
        names = [*self.encoding.features]
        self.me = {seat: len(names) + n for n, seat in enumerate(self.seats)}
        names += [f"me.{seat}" for seat in self.seats]
        self.asked = {key: len(names) + n for n, key in enumerate(self.actions)}
        names += [f"asked.{key}" for key in self.actions]
        self.drafted: dict[tuple[str, int | None], int] = {}
        """The cell for a field's action, or with None, for its count."""
        for key, actions in self.actions.items():
            if not actions:
                self.drafted[key, None] = len(names)
                names.append(f"draft.{key}")
            for name, action in actions.items():
                self.drafted[key, action] = len(names)
                names.append(f"draft.{key}.{name}")
        self.observation_names = tuple(names)
        self.blank = array("f", bytes(4 * len(names)))


def encoding_class(game: Game) -> Any:
    if game.encoding is None:
        raise InvalidRecord(f"{game.title} has no encoding for the research libraries.")
    return catalog.part(game.encoding)


def whole(number: object, what: str, most: int) -> int:
    if isinstance(number, bool) or not isinstance(number, Integral) or not 0 < int(number) <= most:
        raise InvalidRecord(f"{what} must be a whole number from 1 to {most}, not {quote(number)}.")
    return int(number)
