"""Puts a costly turn into its game's words."""

from collections.abc import Mapping
from typing import NamedTuple

from crownlands.core.game import Game
from crownlands.core.prose import Sentence
from crownlands.core.seats import SPECTATOR
from crownlands.lab.review.costs import CostlyTurn
from crownlands.lab.review.turns import reviewable


class ToldTurn(NamedTuple):
    """How things stood, what the player did, and what `hard` did in their place."""

    situation: Sentence | None
    own: list[Sentence]
    hards: list[Sentence]
    shared: set[Sentence]
    """The sentences of either turn that tell of what both did."""


def tell(game: Game, turn: CostlyTurn, reader: str, players: Mapping[str, str]) -> ToldTurn:
    """The seat `reader` is "you", and `players` has the seats that go by another name."""
    words, seat = reviewable(game), turn.own[0].move["by"]
    own = [*words.tell(turn.start, turn.own, reader, players)]
    hards = [*words.tell(turn.start, turn.hards, SPECTATOR, {**players, seat: "Hard"})]
    as_own = words.tell(turn.start, turn.hards, reader, players)
    shared = {line for pair in zip(as_own, hards, strict=True) if pair[0] in own for line in pair}
    return ToldTurn(words.situation(turn.start, reader, players), own, hards, shared)
