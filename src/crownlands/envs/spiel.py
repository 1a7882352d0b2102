"""OpenSpiel's games, states and observers, over an episode. Importing this registers the games."""

import json
from collections.abc import Callable
from typing import Any, ClassVar
from urllib.parse import quote, unquote_to_bytes

import numpy as np
import pyspiel

from crownlands import catalog, files
from crownlands.core.match import Match
from crownlands.core.seats import DICE
from crownlands.core.shapes import Json
from crownlands.envs.layout import encoding_class
from crownlands.envs.search_episode import SearchEpisode
from crownlands.envs.spec import EnvSpec
from crownlands.files import Source

_DEFAULTS = {"players": 2, "rules": "", "map": "", "max_steps": 0, "cut_off_reward": False}
_INLINE = "json:"
_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)


def load(
    name: str,
    players: int,
    rules: Source | None,
    map: Source | None,
    max_steps: int | None,
    cut_off_reward: bool,
) -> Any:
    rules, map = files.fetch(rules, "ruleset"), files.fetch(map, "map")
    # Bad input is refused here in our words, before OpenSpiel takes it for a parameter.
    spec = EnvSpec(name, players, rules, map, max_steps, cut_off_reward)
    params = {
        "players": len(spec.seats),
        "rules": _packed(rules),
        "map": _packed(map),
        "max_steps": spec.max_steps,
        "cut_off_reward": cut_off_reward,
    }
    return _loaded(name, params)


def _loaded(name: str, params: Json) -> Any:
    return pyspiel.load_game(f"crownlands_{name}", params)


def _packed(source: object) -> str:
    """A game's name holds its parameters, so none may have a comma, a bracket or an equals sign."""
    if source is None or isinstance(source, str):
        return source or ""
    return _INLINE + quote(json.dumps(source, separators=(",", ":"), default=dict))


def _unpacked(text: str, what: str) -> Any:
    if text.startswith(_INLINE):
        return files.parse(unquote_to_bytes(text.removeprefix(_INLINE)), what)
    return text or None


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    """One of our games as OpenSpiel sees it. `_register` makes a subclass for each."""

    name: ClassVar[str]
    kind: ClassVar[Any]

    def __init__(self, params: Json) -> None:
        rules, map = _unpacked(params["rules"], "ruleset"), _unpacked(params["map"], "map")
        max_steps, reward = params["max_steps"] or None, params["cut_off_reward"]
        spec = EnvSpec(self.name, params["players"], rules, map, max_steps, reward)
        info = pyspiel.GameInfo(
            num_distinct_actions=len(spec.layout.action_names),
            max_chance_outcomes=spec.layout.encoding.faces,
            num_players=len(spec.seats),
            min_utility=-1.0,
            max_utility=len(spec.seats) - 1.0,
            utility_sum=0.0,
            max_game_length=spec.max_steps,
        )
        super().__init__(self.kind, info, params)
        self.action_names = spec.layout.action_names
        self.observation_names = spec.layout.observation_names
        self.layout = spec.layout
        self._start = SearchEpisode(spec, spec.begin(None))
        self._start.go_on()

    def new_initial_state(self) -> "SpielState":
        return SpielState(self, self._start.copy())

    def max_chance_nodes_in_history(self) -> int:
        spec = self._start.spec
        return min(10**9, spec.last_period * len(spec.seats) * spec.layout.encoding.dice)

    def make_py_observer(
        self, iig_obs_type: Any = None, params: Json | None = None
    ) -> "SpielObserver":
        if isinstance(iig_obs_type, dict):  # With no type, OpenSpiel passes the parameters alone.
            iig_obs_type, params = None, iig_obs_type
        wanted = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        own = wanted.public_info and wanted.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        if params or not own:
            raise ValueError(
                "An observer takes no parameters, and shows one player's private information "
                "together with what is public."
            )
        return SpielObserver(len(self.observation_names), recalls=wanted.perfect_recall)

    def __reduce__(self) -> tuple[Callable[..., Any], tuple[Any, ...]]:
        return _loaded, (self.name, self.get_parameters())


class SpielState(pyspiel.State):  # type: ignore[misc]
    """An OpenSpiel state over a `SearchEpisode`."""

    def __init__(self, game: SpielGame, episode: SearchEpisode) -> None:
        super().__init__(game)
        self.episode = episode

    @property
    def match(self) -> Match:
        """A copy of the game so far, secrets included."""
        return self.episode.match.copy()

    def current_player(self) -> int:
        seat = self.episode.seat
        if seat is None:
            return _TERMINAL
        return _CHANCE if seat == DICE else self.episode.spec.seats.index(seat)

    def is_terminal(self) -> bool:
        return self.episode.seat is None

    def returns(self) -> list[float]:
        return self.episode.returns()

    def chance_outcomes(self) -> list[tuple[int, float]]:
        faces = self.episode.choices
        return [(outcome, 1 / len(faces)) for outcome in faces]

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> Any:
        """A state that the player cannot tell from this one, with its rivals' secrets made up.

        Its `history()` is empty, as the true one holds the actions that wrote those secrets.
        """
        seats = self.episode.spec.seats
        if not 0 <= player < len(seats):
            raise ValueError(f"The players are 0 to {len(seats) - 1}, not {player}.")
        if not self.episode.spec.layout.encoding.SECRET:
            return self.clone()
        imagined = self.episode.imagine(seats[player], int(sampler() * 2**53))
        return SpielState(self.get_game(), imagined)

    def _legal_actions(self, player: int) -> list[int]:
        return sorted(self.episode.choices)

    def _apply_action(self, action: int) -> None:
        self.episode.step(action)

    def _action_to_string(self, player: int, action: int) -> str:
        if player != _CHANCE:
            return self.episode.spec.layout.action_names[action]
        due = self.episode.seat == DICE and action in self.episode.choices
        return f"face:{self.episode.choices[action]}" if due else f"outcome:{action}"

    def __str__(self) -> str:
        return self.episode.describe()

    def __reduce__(self) -> tuple[Callable[..., Any], tuple[Any, ...]]:
        return _restored, (self.get_game(), self.serialize())


def _restored(game: SpielGame, text: str) -> Any:
    return game.deserialize_state(text)


class SpielObserver:
    """Gives a player's observation, or with `recalls` its information state.

    The latter is only text, as no tensor of a fixed size could recall a whole game.
    """

    def __init__(self, size: int, *, recalls: bool) -> None:
        self.tensor = None if recalls else np.zeros(size, np.float32)
        self.dict = {} if recalls else {"observation": self.tensor}

    def set_from(self, state: SpielState, player: int) -> None:
        if self.tensor is not None:
            self.tensor[:] = state.episode.observe(state.episode.spec.seats[player])

    def string_from(self, state: SpielState, player: int) -> str:
        seat = state.episode.spec.seats[player]
        return state.episode.recall(seat) if self.tensor is None else state.episode.describe(seat)


def _register(name: str) -> None:
    game, kinds = catalog.game(name), pyspiel.GameType
    if game.encoding is None:
        return
    secret = encoding_class(game).SECRET
    kind = kinds(
        short_name=f"crownlands_{name}",
        long_name=f"Crownlands {game.title}",
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=kinds.ChanceMode.EXPLICIT_STOCHASTIC,
        information=kinds.Information.IMPERFECT_INFORMATION
        if secret
        else kinds.Information.PERFECT_INFORMATION,
        utility=kinds.Utility.ZERO_SUM,
        reward_model=kinds.RewardModel.TERMINAL,
        max_num_players=8,
        min_num_players=2,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_DEFAULTS,
    )
    pyspiel.register_game(kind, type(game.title, (SpielGame,), {"name": name, "kind": kind}))


for _name in catalog.game_names():
    _register(_name)
