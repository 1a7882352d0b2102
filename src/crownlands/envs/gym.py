"""A game as a Gymnasium environment: one seat for the agent, and bots in the others."""

import pickle
from collections.abc import Callable, Sequence
from itertools import cycle
from operator import index
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from crownlands import catalog
from crownlands.bots import Bot
from crownlands.catalog import named_bots
from crownlands.core.errors import IllegalMove, InvalidRecord
from crownlands.core.game import Game
from crownlands.core.match import Match
from crownlands.core.seats import DICE
from crownlands.core.shapes import quote
from crownlands.envs.draft import action_number
from crownlands.envs.episode import Episode
from crownlands.envs.spec import EnvSpec, checked_render_mode
from crownlands.workers.pickling import pack

Opponent = str | Callable[..., Bot]
Observation = NDArray[np.float32]
Info = dict[str, Any]


class GymEnvironment(gymnasium.Env[Observation, np.int64]):
    """A Gymnasium environment over an `Episode`, which rolls the dice and moves for the bots."""

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self, spec: EnvSpec, opponents: Opponent | Sequence[Opponent], render_mode: str | None
    ) -> None:
        self.render_mode = checked_render_mode(render_mode)
        self.action_names = spec.layout.action_names
        self.observation_names = spec.layout.observation_names
        self.action_space = spaces.Discrete(len(self.action_names))
        # Gymnasium's checker warns of an infinite bound, and no count comes near this one.
        most = np.finfo(np.float32).max
        self.observation_space = spaces.Box(0, most, (len(self.observation_names),), np.float32)
        self.layout = spec.layout
        self.seat = spec.seats[0]
        """The agent's seat in this episode."""
        self._spec = spec
        self._opponents = _checked(spec.setup.game, opponents)
        self._bots: dict[str, Bot] = {}
        self._episode = Episode(spec, spec.begin(None), ())
        self._running = False

    @property
    def match(self) -> Match:
        """A copy of the game so far, secrets included."""
        return self._episode.match.copy()

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """A seed fixes the seat, the opponents and the dice, in later episodes too."""
        seed = None if seed is None else index(seed)
        super().reset(seed=seed)
        spec, rng = self._spec, self.np_random
        self.seat = spec.seats[rng.integers(len(spec.seats))]
        drawn = cycle(self._opponents[n] for n in rng.permutation(len(self._opponents)))
        self._bots = {
            seat: _new_bot(spec.setup.game, next(drawn), int(rng.integers(2**32)))
            for seat in spec.seats
            if seat != self.seat
        }
        match = spec.begin(int(rng.integers(2**63)) if seed is None else seed)
        self._episode = Episode(spec, match, (self.seat,))
        self._episode.go_on()
        self._play_others()
        self._running = True
        return self._observation(), self._info(illegal=False)

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        """A masked action uses up a step and changes nothing else.

        It cannot raise, since Gymnasium's own checker picks actions without the mask.
        """
        if not self._running:
            raise gymnasium.error.ResetNeeded("No episode is running. Call reset().")
        number, episode = action_number(action), self._episode
        if not 0 <= number < len(self.action_names):
            raise IllegalMove(f"The actions are 0 to {len(self.action_names) - 1}, not {number}.")
        if legal := episode.draft is not None and number in episode.draft.choices:
            episode.step(number)
        else:
            episode.count_step()
        self._play_others()
        defeated = episode.is_defeated(self.seat)
        terminated = defeated or episode.match.over
        truncated = episode.seat is None and not terminated
        reward = -1.0 if defeated else episode.returns()[self._spec.seats.index(self.seat)]
        self._running = not (terminated or truncated)
        return self._observation(), reward, terminated, truncated, self._info(illegal=not legal)

    def action_masks(self) -> NDArray[np.int8]:
        """A 1 for each legal action. sb3-contrib looks for this name."""
        return np.frombuffer(self._episode.mask(self.seat), np.int8)

    def render(self) -> Any:
        """A spectator's view, as JSON."""
        return self.render_mode and self._episode.render()

    def _play_others(self) -> None:
        """Play on until the agent has a choice, or its game is over."""
        episode = self._episode
        while (seat := episode.seat) is not None and seat != self.seat:
            if episode.is_defeated(self.seat):
                break
            if seat == DICE:
                episode.roll()
                continue
            bot = self._bots[seat]
            try:
                episode.play(bot.choose(episode.match.seen_by(seat)))
            except IllegalMove as error:
                who = f"The opponent {type(bot).__name__}, as {seat},"
                raise IllegalMove(f"{who} made an illegal move. {error}") from error

    def _observation(self) -> Observation:
        return np.frombuffer(self._episode.observe(self.seat), np.float32)

    def _info(self, *, illegal: bool) -> Info:
        return {"action_mask": self.action_masks(), "illegal_action": illegal}

    def __getstate__(self) -> bytes:
        """An opponent may be a class that `pickle` alone cannot name, as `policy_bot`'s is."""
        return pack(self.__dict__)

    def __setstate__(self, state: bytes) -> None:
        self.__dict__.update(pickle.loads(state))


def registration(**options: Any) -> gymnasium.envs.registration.EnvSpec:
    """Gymnasium's own recipe for making the environment again, from `gym_env`'s arguments."""
    return gymnasium.envs.registration.EnvSpec(
        f"crownlands/{options['game']}-v0", "crownlands.envs:gym_env", kwargs=options
    )


def _checked(game: Game, opponents: Any) -> list[Opponent]:
    listed = list(opponents) if isinstance(opponents, list | tuple) else [opponents]
    if not listed:
        raise InvalidRecord("The list of opponents is empty.")
    for each in listed:
        if isinstance(each, str):
            named_bots.check(game, each)
        elif not callable(each):
            raise InvalidRecord(f"An opponent is a bot's name or class, not {quote(each)}.")
        else:
            catalog.check_bot(each, getattr(each, "__name__", "given"))
    return listed


def _new_bot(game: Game, opponent: Opponent, seed: int) -> Bot:
    if isinstance(opponent, str):
        bot: Bot = named_bots.new_bot(game, opponent, seed)
        return bot
    return opponent(seed=seed)
