"""The games for Gymnasium, PettingZoo and OpenSpiel. Whatever is not in `__all__` is internal."""

from collections.abc import Callable, Sequence
from typing import Any

from crownlands.bots import Bot
from crownlands.core.support.extras import need
from crownlands.envs.spec import EnvSpec
from crownlands.files import Source

__all__ = ["env", "gym_env", "openspiel_game", "policy_bot"]


def env(
    game: str,
    players: int = 2,
    *,
    rules: Source | None = None,
    map: Source | None = None,
    max_steps: int | None = None,
    cut_off_reward: bool = False,
    render_mode: str | None = None,
) -> Any:
    """A PettingZoo AEC environment. `rules` and `map` are as for `crownlands.new_match`.

    An episode is truncated after `max_steps` actions. With `cut_off_reward`, each seat then gets
    what its estimated chance of winning is worth, in place of 0. Raises InvalidRecord.
    """
    need("pettingzoo", "pettingzoo", "A PettingZoo environment")
    from crownlands.envs.aec import Environment

    return Environment(EnvSpec(game, players, rules, map, max_steps, cut_off_reward), render_mode)


def gym_env(
    game: str,
    opponents: str | Callable[..., Bot] | Sequence[str | Callable[..., Bot]] = "normal",
    players: int = 2,
    *,
    rules: Source | None = None,
    map: Source | None = None,
    max_steps: int | None = None,
    cut_off_reward: bool = True,
    render_mode: str | None = None,
) -> Any:
    """A Gymnasium environment for one seat, drawn by the seed, with `env`'s actions and vector.

    `opponents` is a bot's name or class, or a list of them, which each episode shuffles and deals
    to the other seats. The other options are as for `env`. Raises InvalidRecord.
    """
    need("gymnasium", "pettingzoo", "A Gymnasium environment")
    from crownlands.envs.gym import GymEnvironment, registration

    spec = EnvSpec(game, players, rules, map, max_steps, cut_off_reward)
    environment = GymEnvironment(spec, opponents, render_mode)
    environment.spec = registration(
        game=game,
        opponents=opponents,
        players=players,
        rules=rules,
        map=map,
        max_steps=max_steps,
        cut_off_reward=cut_off_reward,
        render_mode=render_mode,
    )
    return environment


def policy_bot(policy: Callable[[Any, Any], Any], *, trained_on: Any = None) -> Callable[..., Bot]:
    """A bot class that plays by `policy(observation, mask) -> action`, for playtests and tables.

    Given the environment that it was `trained_on`, it refuses any game in which the numbers would
    mean something else.
    """
    need("numpy", "pettingzoo", "A policy's bot")
    from crownlands.envs.policy import bot_class

    return bot_class(policy, trained_on)


def openspiel_game(
    game: str,
    players: int = 2,
    *,
    rules: Source | None = None,
    map: Source | None = None,
    max_steps: int | None = None,
    cut_off_reward: bool = False,
) -> Any:
    """The same game as a `pyspiel.Game`. It also registers `crownlands_<game>` with OpenSpiel."""
    need("pyspiel", "openspiel", "An OpenSpiel game")
    from crownlands.envs.spiel import load

    return load(game, players, rules, map, max_steps, cut_off_reward)
