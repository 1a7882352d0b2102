"""The functions of the public interface, which `crownlands` imports when first used."""

import os
from collections.abc import Sequence

from crownlands import catalog, files, setups
from crownlands.bots import Bot
from crownlands.core.errors import IllegalMove, InvalidRecord
from crownlands.core.match import Match
from crownlands.core.records.dice import DiceSource, new_secret
from crownlands.core.records.record import read_record
from crownlands.core.records.replay import play_through
from crownlands.core.text import distinct_names
from crownlands.files import Source

__all__ = ["IllegalMove", "InvalidRecord", "Match", "bot", "load", "new_match"]


def new_match(
    game: str,
    seats: Sequence[str] = ("red", "blue"),
    *,
    seed: int | None = None,
    rules: Source | None = None,
    map: Source | None = None,
) -> Match:
    """Start a game. The seed fixes its dice.

    `rules` and `map` are each a dict, the name of a preset or a built-in map, or the path of a
    TOML or JSON file. Raises InvalidRecord.
    """
    setup = setups.arrange(game, seats, files.fetch(rules, "ruleset"), files.fetch(map, "map"))
    distinct_names.check_setup(setup)
    return setups.begin(setup, DiceSource(new_secret(seed)))


def load(record: Source) -> Match:
    """Replay a record, given as a dict or a path. Raises InvalidRecord."""
    data = files.read(record, "record") if isinstance(record, str | os.PathLike) else record
    parsed = read_record(data)
    match = setups.reopen(parsed)
    play_through(match, parsed)
    return match


def bot(game: str, level: str = "normal", seed: int | None = None) -> Bot:
    """One of our bots. `bot.choose(match.seen_by(seat))` gives its move."""
    made: Bot = catalog.bot_class(catalog.game(game), level)(seed=seed)
    return made
