"""Makes a bot from its name: any that a table seats, and a few more.

`mixed` draws a style for each game, `hard/10` has a tenth of its budget, `module:Class` is a
user's own, and `normal@horizon=20@greed=0.6` has those weights changed.
"""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from math import isfinite
from random import Random
from typing import Any

from crownlands import catalog
from crownlands.catalog.weights import weights_of, with_weights
from crownlands.core.errors import InvalidRecord
from crownlands.core.game import Game
from crownlands.core.shapes import quote, suggest

MIXED = "mixed"
"""`normal` or one of its styles, drawn for each game."""


def names(game: Game) -> list[str]:
    """The names that a menu offers."""
    offered = [name for name in catalog.bots(game) if name not in game.scenario_bots]
    return [*offered, *[MIXED] * bool(game.styles), *game.strategies]


def check(game: Game, name: str) -> None:
    """Raise InvalidRecord unless the name gives a bot."""
    if is_own(name) and "@" not in name:
        # It is not made, since a user's bot that fails as it starts crashes only its games.
        _class_of(game, name)
    else:
        new_bot(game, name, 0)


def new_bot(game: Game, name: str, seed: int | None) -> Any:
    """A bot for one game. For `mixed`, the seed draws the style. Raises InvalidRecord."""
    base, *changes = name.split("@")
    if base == MIXED:
        if changes:
            raise InvalidRecord(f"The bot {quote(MIXED)} has no weights of its own. Name a style.")
        base = drawn(game, base, Random(None if seed is None else f"style {seed}"))
    bot = _with_budget(game, base, seed)
    if changes:
        known = weights_of(bot)
        values = dict(map(_read_weight, changes))
        for key in values:
            if key not in known:
                raise InvalidRecord(
                    f"The bot {quote(base)} has no weight {quote(key)}. {suggest(key, known)}"
                )
        bot.style = with_weights(bot.style, values)
    return bot


def name_with(name: str, weights: Mapping[str, float]) -> str:
    """The name of that bot with these weights."""
    return name + "".join(f"@{key}={value:.4g}" for key, value in weights.items())


def _read_weight(change: str) -> tuple[str, float]:
    key, _, text = change.partition("=")
    with suppress(ValueError):
        if isfinite(value := float(text)):
            return key, value
    raise InvalidRecord(f"Change a bot's weight as in normal@NAME=0.5, not {quote(change)}.")


def drawn(game: Game, name: str, rng: Random) -> str:
    """The name, or for `mixed` one of the styles, drawn by lot."""
    return rng.choice(["normal", *game.styles]) if name == MIXED and game.styles else name


def is_own(name: str) -> bool:
    """Whether it names code to import, which no web request may do."""
    return ":" in name


def _with_budget(game: Game, name: str, seed: int | None) -> Any:
    """A bot that is named without weights, with the share of its budget that the name gives."""
    part = re.fullmatch(r"(\w+)/([1-9][0-9]{0,3})", name)
    bot = _class_of(game, part[1] if part else name)(seed=seed)
    if part:
        if not hasattr(bot, "effort"):
            raise InvalidRecord(f"The bot {quote(part[1])} has no budget to divide.")
        bot.effort /= int(part[2])
    return bot


@cache
def _class_of(game: Game, name: str) -> Any:
    if is_own(name):
        return catalog.own_bot(name)
    if name in game.strategies:
        return catalog.part(game.strategies[name])
    if name not in catalog.bots(game):
        raise InvalidRecord(f"{game.title} has no bot {quote(name)}. {suggest(name, names(game))}")
    return catalog.bot_class(game, name)
