"""The functions of the public interface, which `crownlands` imports when first used."""

import os
from collections.abc import Sequence

from crownlands import catalog, files, setups
from crownlands.bots import Bot
from crownlands.catalog import named_bots
from crownlands.core.errors import IllegalMove, InvalidRecord
from crownlands.core.match import Match
from crownlands.core.records.dice import DiceSource, new_secret
from crownlands.core.records.record import read_record
from crownlands.core.records.replay import play_through
from crownlands.core.shapes import Json, fit, quote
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
    position: Json | None = None,
) -> Match:
    """Start a game. The seed fixes its dice.

    `rules` and `map` are each a dict, the name of a preset or a built-in map, or the path of a
    TOML or JSON file. `position` is a state to start from, as in a record. Raises InvalidRecord.
    """
    ruleset, board = files.fetch(rules, "ruleset"), files.fetch(map, "map")
    setup = setups.arrange(game, seats, ruleset, board, position)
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
    """One of our bots. `bot.choose(match.seen_by(seat))` gives its move.

    `level` is any name that `crownlands playtest --bots` takes, such as `hard/10`, except
    `module:Class`. Raises InvalidRecord.
    """
    found = catalog.game(game)
    if named_bots.is_own(fit(level, str, "The bot's name")):
        raise InvalidRecord(
            f"{found.title} has no bot {quote(level)}. Make a bot of your own by calling its class."
        )
    made: Bot = named_bots.new_bot(found, level, seed)
    return made
