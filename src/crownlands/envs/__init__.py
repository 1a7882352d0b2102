"""The games for PettingZoo and OpenSpiel. Whatever is not in `__all__` is internal."""

from typing import Any

from crownlands.core.support.extras import need
from crownlands.envs.spec import EnvSpec
from crownlands.files import Source

__all__ = ["env", "openspiel_game"]


def env(
    game: str,
    players: int = 2,
    *,
    rules: Source | None = None,
    map: Source | None = None,
    max_steps: int | None = None,
    render_mode: str | None = None,
) -> Any:
    """A PettingZoo AEC environment. `rules` and `map` are as for `crownlands.new_match`.

    An episode is truncated after `max_steps` actions. Raises InvalidRecord.
    """
    need("pettingzoo", "pettingzoo", "A PettingZoo environment")
    from crownlands.envs.aec import Environment

    return Environment(EnvSpec(game, players, rules, map, max_steps), render_mode)


def openspiel_game(
    game: str,
    players: int = 2,
    *,
    rules: Source | None = None,
    map: Source | None = None,
    max_steps: int | None = None,
) -> Any:
    """The same game as a `pyspiel.Game`. It also registers `crownlands_<game>` with OpenSpiel."""
    need("pyspiel", "openspiel", "An OpenSpiel game")
    from crownlands.envs.spiel import load

    return load(game, players, rules, map, max_steps)
