"""Finding games, presets, maps and bots by name."""

import inspect
import json
import os
import re
import sys
import tomllib
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib import metadata, resources
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from crownlands.core.errors import InvalidRecord
from crownlands.core.game import Game
from crownlands.core.glossary import Glossary
from crownlands.core.maps.board import Board
from crownlands.core.maps.terrain import Terrains
from crownlands.core.metrics import DefaultMetrics, Metrics
from crownlands.core.prose import Words
from crownlands.core.rulesets import merge
from crownlands.core.shapes import Json, quote, suggest
from crownlands.core.support.slow import slow

_EVERY_GAME_HAS = {"random": "crownlands.bots.random:RandomBot"}
_OWN_BOTS = "CROWNLANDS_BOTS"


@cache
def _entry_points() -> dict[str, metadata.EntryPoint]:
    found = metadata.entry_points(group="crownlands.games")
    return {entry.name: entry for entry in sorted(found, key=lambda entry: entry.name)}


def game_names() -> list[str]:
    return list(_entry_points())


def game(name: str) -> Game:
    """The installed game of this name. Raises InvalidRecord."""
    if not isinstance(name, str) or name not in _entry_points():
        raise InvalidRecord(f"There is no game {quote(name)}. {suggest(name, game_names())}")
    found: Game = part(_entry_points()[name].value)
    return found


@cache
def part(name: str) -> Any:
    """Import one of the parts that a `Game` names as `module:attribute`."""
    return resolve_name(name)


def words(game: Game) -> Words:
    module: Words = part(game.words)
    return module


def metrics(game: Game) -> Metrics:
    module: Metrics = part(game.metrics) if game.metrics else DefaultMetrics()
    return module


def glossary(game: Game) -> Glossary:
    found: Glossary = part(game.glossary) if game.glossary else Glossary(())
    return found


def free_loops(game: Game, rules: Json) -> list[tuple[tuple[str, ...], str]]:
    """The places where a ruleset lets a seat repeat a move for ever at no cost, and how."""
    found = list(glossary(game).loops(rules))
    for base in game.bases:
        found += (((base.name, *path), how) for path, how in free_loops(base, rules[base.name]))
    return found


def terrains(game: Game, rules: object) -> Terrains:
    """The terrain that a complete ruleset uses. It has none if the game will refuse it."""
    if not isinstance(rules, dict):
        return ()
    if game.terrains is None:
        return next(filter(None, (terrains(b, rules[b.name]) for b in game.bases)), ())
    try:
        found: Terrains = part(game.terrains)(rules)
    except InvalidRecord:
        return ()
    return found


@cache
def default_rules(game: Game) -> Json:
    """The game's complete default ruleset. It is shared, so do not change it."""
    own = tomllib.loads((resources.files(game.package) / "rules.toml").read_text("utf-8"))
    return merge({base.name: default_rules(base) for base in game.bases}, own)


@cache
def _preset_files(game: Game) -> dict[str, str]:
    folder = resources.files(game.package) / "presets"
    files = sorted(folder.iterdir(), key=lambda file: file.name) if folder.is_dir() else []
    texts = {file.name.removesuffix(".toml"): file.read_text("utf-8") for file in files}
    return {"default": "# The standard rules.", **texts}


def presets(game: Game) -> dict[str, str]:
    """Each preset's name and its summary, which is the first line of its file."""
    return {name: text.split("\n")[0].lstrip("# ") for name, text in _preset_files(game).items()}


def preset(game: Game, name: str) -> Json:
    """What a preset changes. Its `based_on` names a preset of each base game to begin from."""
    files = _preset_files(game)
    if name not in files:
        raise InvalidRecord(f"{game.title} has no preset {quote(name)}. {suggest(name, files)}")
    own = tomllib.loads(files[name])
    named = own.pop("based_on", {})
    inherited = {b.name: preset(b, named[b.name]) for b in game.bases if b.name in named}
    return merge(inherited, own) if inherited else own


def built_in(what: str) -> list[str]:
    """The names of the islands for an ordinary game, or else of every game's presets."""
    from crownlands.atlas import islands

    if what == "map":
        return list(islands.NAMES)
    return [name for each in game_names() for name in presets(game(each))]


@lru_cache(maxsize=16)
def board(name: str | None = None, terrains: Terrains = ()) -> Board:
    """A built-in island, by default the first, or a generated one.

    It has terrain only for a ruleset that has `terrains`, and then only those.
    """
    from crownlands.atlas import islands

    if name is None or name in islands.EVERY:
        return islands.island(name or islands.NAMES[0], terrains)
    if wanted := re.fullmatch(r"random:([0-9]{1,9}):([0-9]{1,18})", name):
        from crownlands.atlas.generate.island import generate

        return slow(generate, int(wanted[1]), int(wanted[2]), terrains)
    if wanted := re.fullmatch(r"fair:([0-9]{1,9}):([0-9]{1,9}):([0-9]{1,18})", name):
        from crownlands.atlas.generate.fair import generate_fair

        return slow(generate_fair, int(wanted[1]), int(wanted[2]), int(wanted[3]), terrains)
    known = (*islands.EVERY, "random:PROVINCES:SEED", "fair:SEATS:PROVINCES:SEED")
    raise InvalidRecord(f"There is no map {quote(name)}. {suggest(name, known)}")


def bots(game: Game) -> dict[str, str]:
    """The bots that a table may seat: each one's name, and its class as `module:Class`."""
    own = {name: name for name in _own_bots()}
    return {**_EVERY_GAME_HAS, **game.bots, **game.styles, **game.scenario_bots, **own}


def bot_in_play(game: Game, level: str) -> str:
    """The bot that plays for a level: itself, or else `normal`, or else `random`.

    A saved table may name a bot that this run has not admitted, and a game may have no `normal`.
    """
    known = bots(game)
    return next(name for name in (level, "normal", "random") if name in known)


def is_offered(game: Game, level: str) -> bool:
    """Whether menus list the bot for this game. A user's own may be meant for another."""
    return level not in game.scenario_bots and game.name in _own_bots().get(level, [game.name])


def _own_bots() -> dict[str, list[str]]:
    """Each admitted bot, and the games whose menus list it."""
    return dict(json.loads(os.environ.get(_OWN_BOTS, "{}")))


def admit_bot(name: str, games: Sequence[str] | None = None) -> None:
    """Let this process and its children seat `module:Class`. Only the command line may ask."""
    offered = games_of(name) or games or game_names()
    os.environ[_OWN_BOTS] = json.dumps(_own_bots() | {name: list(offered)})


def games_of(name: str) -> list[str]:
    """The games that a user's bot says it plays, if it has the attribute `games`."""
    named = getattr(own_bot(name), "games", None)
    listed = [named] if isinstance(named, str) else named
    # A bot may use the attribute for something else, such as a count.
    if not isinstance(listed, list | tuple | set | frozenset):
        return []
    return [each for each in game_names() if each in listed]


def own_bot(name: str) -> Any:
    """A user's class, by `module:Class`. Its module may be in the current folder."""
    if not re.fullmatch(r"[\w.]+:[\w.]+", name):
        raise InvalidRecord(f"Name a bot of your own as module:Class, not {quote(name)}.")
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.append(here)
    try:
        found = part(name)
    except Exception as error:
        raise InvalidRecord(
            f"The bot {name} did not load: {type(error).__name__}: {error}"
        ) from None
    check_bot(found, name)
    return found


def check_bot(found: Any, name: str) -> None:
    """Raise InvalidRecord unless it is a bot's class."""
    try:
        inspect.signature(found).bind(seed=0)
    except (TypeError, ValueError):
        raise InvalidRecord(f"The bot {name} must be a class that takes `seed`.") from None
    if not callable(getattr(found, "choose", None)):
        raise InvalidRecord(f"The bot {name} has no method `choose(seen)`.")


def bot_class(game: Game, level: str) -> Any:
    """The class of one of the game's `bots`. Raises InvalidRecord."""
    levels = bots(game)
    if not isinstance(level, str) or level not in levels:
        raise InvalidRecord(f"{game.title} has no bot {quote(level)}. {suggest(level, levels)}")
    return own_bot(level) if level in _own_bots() else part(levels[level])
