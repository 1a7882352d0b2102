"""Bots that play by a policy, which sees what it saw in its environment."""

from collections.abc import Callable
from inspect import isfunction
from threading import RLock
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from crownlands.core.errors import IllegalMove, InvalidRecord
from crownlands.core.game import Setup
from crownlands.core.match import Seen
from crownlands.core.shapes import Json, quote
from crownlands.envs.draft import Draft, action_number
from crownlands.envs.layout import Layout

Policy = Callable[[NDArray[np.float32], NDArray[np.int8]], Any]

_SHAPE_ERRORS = (IndexError, RuntimeError, ValueError)
"""What NumPy, PyTorch and their like raise for an array of the wrong size."""
_ONE_AT_A_TIME = RLock()
"""A Dask worker plays games in threads, and a Stable-Baselines3 model would mix up their masks."""


class Conditions(NamedTuple):
    """All that must stay the same if a policy's numbers are to keep their meaning."""

    game: str
    seats: int
    borders: frozenset[frozenset[str]]
    actions: tuple[str, ...]
    cells: tuple[str, ...]
    words: str

    @classmethod
    def of(cls, layout: Layout) -> "Conditions":
        setup, actions, cells = layout.setup, layout.action_names, layout.observation_names
        words = f"{setup.game.title} for {len(setup.seats)} seats"
        if setup.board is not None:
            words += f" on {quote(setup.board.name) if setup.board.name else 'a map'}"
            words += f" ({len(setup.board.provinces)} Provinces)"
        words += f", with {len(cells)} cells and {len(actions)} actions"
        borders = frozenset(map(frozenset, setup.board.borders if setup.board else ()))
        return cls(setup.game.name, len(setup.seats), borders, actions, cells, words)

    def check(self, now: "Conditions") -> None:
        """Raise InvalidRecord unless a policy that was trained in these can play in those."""
        differences = {
            "another game": self.game != now.game,
            "another number of seats": self.seats != now.seats,
            "another map": self.borders != now.borders,
            "rules with other actions or cells": (self.actions, self.cells)
            != (now.actions, now.cells),
        }
        for difference, differs in differences.items():
            if differs:
                raise InvalidRecord(
                    f"The policy was trained for {difference}: {self.words}. This is {now.words}."
                )


class PolicyBot:
    """Builds each move by asking its `policy` for actions. `bot_class` makes subclasses."""

    policy: Policy
    trained_in: Conditions | None = None

    def __init__(self, seed: int | None = None) -> None:
        self._layout: Layout | None = None

    def choose(self, seen: Seen) -> Json:
        # Rivals' secrets in this match are made up, so not even a faulty encoding could show them.
        match = seen.imagine(0)
        if seen.seat not in match.awaiting:
            raise IllegalMove("This seat has no move to make now.")
        draft = Draft(self._layout_for(match.setup), match.engine, seen.seat)
        while (move := draft.go_on()) is None:
            try:
                draft.answer(action_number(self._ask(draft)))
            except IllegalMove as error:
                raise IllegalMove(f"The policy must pick an action in its mask. {error}") from None
        return move

    def _layout_for(self, setup: Setup) -> Layout:
        if self._layout is None or self._layout.setup != setup:
            layout = Layout(setup)
            if self.trained_in is not None:
                self.trained_in.check(Conditions.of(layout))
            self._layout = layout
        return self._layout

    def _ask(self, draft: Draft) -> Any:
        observation = np.frombuffer(draft.observe(), np.float32)
        try:
            with _ONE_AT_A_TIME:
                return self.policy(observation, np.frombuffer(draft.mask(), np.int8))
        except _SHAPE_ERRORS as error:
            if self.trained_in is not None:
                raise
            raise InvalidRecord(
                f"The policy failed in {Conditions.of(draft.layout).words}. Was it trained for "
                f"another game, map, ruleset or number of seats? {type(error).__name__}: {error}"
            ) from error


def bot_class(policy: Policy, trained_on: Any) -> type[PolicyBot]:
    if not callable(policy):
        raise InvalidRecord(
            f"A policy is a function of an observation and a mask, not {quote(policy)}."
        )
    # A table's menu shows the first line of a bot's docstring.
    doc = (isfunction(policy) and policy.__doc__) or "A trained policy."
    members: dict[str, Any] = {"policy": staticmethod(policy), "__doc__": doc}
    if trained_on is not None:
        layout = getattr(getattr(trained_on, "unwrapped", trained_on), "layout", None)
        if not isinstance(layout, Layout):
            raise InvalidRecord(
                f"trained_on is what env, gym_env or openspiel_game gave, not {quote(trained_on)}."
            )
        members |= {"trained_in": Conditions.of(layout), "games": [layout.setup.game.name]}
    return type("PolicyBot", (PolicyBot,), members)
