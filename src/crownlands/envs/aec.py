"""A game as a PettingZoo environment, of the agent-environment cycle (AEC) kind."""

from operator import index
from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from crownlands.core.errors import IllegalMove
from crownlands.core.match import Match
from crownlands.core.seats import DICE
from crownlands.envs.draft import action_number
from crownlands.envs.episode import Episode
from crownlands.envs.spec import EnvSpec, checked_render_mode


class Environment(AECEnv):  # type: ignore[misc]
    """A PettingZoo environment over an `Episode`.

    It checks its own actions and is reset when made, so it needs none of the usual wrappers.
    """

    def __init__(self, spec: EnvSpec, render_mode: str | None = None) -> None:
        super().__init__()
        self.render_mode = checked_render_mode(render_mode)
        self.metadata = {
            "name": f"crownlands_{spec.setup.game.name}_v0",
            "render_modes": ["ansi"],
            "is_parallelizable": False,
        }
        self.possible_agents = list(spec.seats)
        self.layout = spec.layout
        self.action_names = spec.layout.action_names
        self.observation_names = spec.layout.observation_names
        actions, cells = len(self.action_names), len(self.observation_names)
        self.action_spaces = {seat: spaces.Discrete(actions) for seat in spec.seats}
        self.observation_spaces = {
            seat: spaces.Dict(
                observation=spaces.Box(0, np.inf, (cells,), np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for seat in spec.seats
        }
        self._seeds = Random()
        self._spec = spec
        self.reset()

    @property
    def match(self) -> Match:
        """A copy of the game so far, secrets included."""
        return self._episode.match.copy()

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """A seed fixes the dice of this episode, and of later ones that are given none."""
        if seed is None:
            seed = self._seeds.getrandbits(64)
        else:
            seed = index(seed)
            self._seeds = Random(seed)
        self._episode = Episode(self._spec, self._spec.begin(seed), self._spec.seats)
        self._episode.go_on()
        self.agents = list(self._spec.seats)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[0]
        self._skip_agent_selection = None
        self._pass_on()

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        episode = self._episode
        return {
            "observation": np.frombuffer(episode.observe(agent), np.float32),
            "action_mask": np.frombuffer(episode.mask(agent), np.int8),
        }

    def step(self, action: Any) -> None:
        if not self.agents:
            raise IllegalMove("The episode is over. Call reset().")
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        episode = self._episode
        draft = episode.draft
        episode.step(action_number(action))
        if episode.draft is not draft:
            self._pass_on()

    def render(self) -> str | None:
        """A spectator's view, as JSON."""
        return self.render_mode and self._episode.render()

    def close(self) -> None:
        """It holds nothing that needs closing."""

    def _pass_on(self) -> None:
        """Roll what is due, and select the next agent. Any that is done takes its last step first.

        An agent's only reward comes as it leaves, so there is never an earlier one to clear.
        """
        episode = self._episode
        while episode.seat == DICE:
            episode.roll()
        defeated = self.layout.encoding.defeated(episode.match.engine)
        if episode.seat is not None:
            self.agent_selection = episode.seat
            if len(defeated) + len(self.agents) == len(self.possible_agents):
                return
        returns = dict(zip(self.possible_agents, episode.returns(), strict=True))
        for agent in self.agents:
            if agent in defeated or episode.match.over:
                self.terminations[agent] = True
                self.rewards[agent] = -1.0 if agent in defeated else returns[agent]
            elif episode.seat is None:
                self.truncations[agent] = True
                self.rewards[agent] = returns[agent] if self._spec.cut_off_reward else 0.0
        self._accumulate_rewards()
        self._deads_step_first()
