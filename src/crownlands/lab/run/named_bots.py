"""The bots of a playtest, by name: any that a table seats, and a few more."""

import re
from functools import cache
from random import Random
from typing import Any

from crownlands import catalog
from crownlands.core.errors import InvalidRecord
from crownlands.core.game import Game
from crownlands.core.shapes import quote, suggest

MIXED = "mixed"
"""`normal` or one of its styles, drawn for each game."""


def names(game: Game) -> list[str]:
    """Besides these there are `hard/10`, at a tenth of its budget, and `module:Class`."""
    return [*catalog.bots(game), *[MIXED] * bool(game.styles), *game.strategies]


def check(game: Game, name: str) -> None:
    bot_class(game, drawn(game, name, Random(0)))


def drawn(game: Game, name: str, rng: Random) -> str:
    return rng.choice(["normal", *game.styles]) if name == MIXED and game.styles else name


def is_own(name: str) -> bool:
    """Whether it names code to import, which no web request may do."""
    return ":" in name


@cache
def bot_class(game: Game, name: str) -> Any:
    if is_own(name):
        return catalog.own_bot(name)
    if name in game.strategies:
        return catalog.part(game.strategies[name])
    if part := re.fullmatch(r"(\w+)/([1-9][0-9]{0,3})", name):
        whole = bot_class(game, part[1])
        if not hasattr(whole, "effort"):
            raise InvalidRecord(f"The bot {quote(part[1])} has no budget to divide.")
        return type(whole.__name__, (whole,), {"effort": whole.effort / int(part[2])})
    if name not in catalog.bots(game):
        raise InvalidRecord(f"{game.title} has no bot {quote(name)}. {suggest(name, names(game))}")
    return catalog.bot_class(game, name)
