"""Where `catalog.named_bots` is still imported from."""

from collections.abc import Callable
from typing import Any

from crownlands.catalog.named_bots import MIXED, drawn, new_bot
from crownlands.core.game import Game

__all__ = ["MIXED", "bot_class", "drawn"]


def bot_class(game: Game, name: str) -> Callable[..., Any]:
    def make(seed: int | None = None) -> Any:
        return new_bot(game, name, seed)

    vars(make)["style"] = getattr(make(0), "style", None)
    return make
