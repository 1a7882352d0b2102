"""Asks a game whether house rules are valid, and what they change. It has no rules of its own."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from crownlands import setups
from crownlands.core.errors import InvalidRecord
from crownlands.core.game import Engine, Game
from crownlands.core.shapes import Json
from crownlands.lab.run.plan import SEATS


def _started(game: Game, changes: object) -> Iterator[tuple[int, Engine[Any]]]:
    """A new game for each number of players that the rules seat. Raises InvalidRecord."""
    refusals = []
    for count in range(1, len(SEATS) + 1):
        try:
            yield count, game.start(setups.arrange(game.name, SEATS[:count], changes))
        except InvalidRecord as refusal:
            if str(refusal).startswith("rules"):
                raise
            refusals.append(refusal)
    if len(refusals) == len(SEATS):
        raise refusals[1]


def seat_counts(game: Game, changes: object) -> list[int]:
    """The numbers of players that the rules seat. Raises InvalidRecord."""
    return [count for count, _ in _started(game, changes)]


def in_force(game: Game, changes: object) -> Json:
    """The whole ruleset as the engine reads it, with every key. Raises InvalidRecord."""
    return next(_started(game, changes))[1].rules


@cache
def standard(game: Game) -> Json:
    return in_force(game, None)


def house_rules(game: Game, rules: object) -> Json:
    """Just what a preset, a file or a whole ruleset changes. Raises InvalidRecord."""
    return changes_between(standard(game), in_force(game, rules))


def changes_between(base: Json, rules: Json) -> Json:
    """The house rules that turn `base` into `rules`. False marks what was removed."""
    changes: Json = {key: False for key in base if key not in rules}
    for key, value in rules.items():
        if isinstance(value, dict) and isinstance(base.get(key), dict):
            if inner := changes_between(base[key], value):
                changes[key] = inner
        elif key not in base or base[key] != value:
            changes[key] = value
    return changes


def overlaid(base: Json, changes: Json) -> Json:
    """`base` with the changes laid over it. Unlike `merge`, it checks nothing, as drafts need."""
    return base | {
        key: overlaid(base[key], value)
        if isinstance(value, dict) and isinstance(base.get(key), dict)
        else value
        for key, value in changes.items()
    }
