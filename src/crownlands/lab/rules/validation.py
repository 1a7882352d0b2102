"""Asks a game whether house rules are valid, and what they change. It has no rules of its own."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import pairwise
from typing import Any

from crownlands import catalog, setups
from crownlands.core.errors import InvalidRecord
from crownlands.core.game import Engine, Game
from crownlands.core.glossary import PROVINCES
from crownlands.core.shapes import Json, check_name
from crownlands.lab.rules.paths import split
from crownlands.lab.run.plan import SEATS


def named_provinces(game: Game, rules: Any) -> list[str]:
    """The Provinces that a whole ruleset names. It need not be valid."""
    parts = ((base, _look_up_in_any_case(rules, base.name)) for base in game.bases)
    found = [name for base, part in parts for name in named_provinces(base, part)]
    for chapter in catalog.glossary(game).chapters:
        keys = [key for key, term in chapter.every_term.items() if term.names == PROVINCES]
        table = _look_up_in_any_case(rules, chapter.kinds) if keys else None
        for entry in table.values() if isinstance(table, dict) else ():
            for key in keys:
                if isinstance(names := _look_up_in_any_case(entry, key), list):
                    found += (name for name in names if isinstance(name, str))
    return list(dict.fromkeys(found))


def _look_up_in_any_case(table: Any, dotted: str) -> Any:
    for key in split(dotted):
        folded = {k.strip().casefold(): v for k, v in table.items()} if type(table) is dict else {}
        table = folded.get(key)
    return table


def stand_in(game: Game, changes: object) -> Json | None:
    """A map on which any valid ruleset can start: it is bare, and has the Provinces they name."""
    if not game.has_map:
        return None
    provinces = dict.fromkeys(SEATS)
    for name in named_provinces(game, setups.ruleset(game, changes)):
        with suppress(InvalidRecord):  # The game then refuses it, at its place in the rules.
            check_name(name, "A Province")
            provinces[name] = None
    return {"borders": [list(border) for border in pairwise(provinces)]}


def _started(game: Game, changes: object) -> Iterator[tuple[int, Engine[Any]]]:
    """A new game for each number of players that the rules seat. Raises InvalidRecord."""
    refusals, board = [], stand_in(game, changes)
    for count in range(1, len(SEATS) + 1):
        try:
            yield count, game.start(setups.arrange(game.name, SEATS[:count], changes, board))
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
