"""The scenarios that ship, which are files in each game's `scenarios` folder.

A file is `KIND/NN-name.toml` or `.json`, and holds a record without its `format` and `game`. To
keep it short, `preset` names the rules that its `rules` change, and its `map` may be the name of a
file in `scenarios/maps` or of a built-in island. `summary` is its line in a list.
"""

import json
import tomllib
from collections.abc import Iterator
from copy import deepcopy
from functools import cache
from importlib import resources
from importlib.resources.abc import Traversable
from typing import Literal, NamedTuple, get_args

from crownlands import catalog
from crownlands.core.errors import InvalidRecord
from crownlands.core.game import Game
from crownlands.core.rulesets import merge, settled
from crownlands.core.shapes import FORMAT, Json, quote, suggest

Kind = Literal["lessons", "campaign", "settings", "puzzles"]
KINDS: tuple[Kind, ...] = get_args(Kind)


class Shipped(NamedTuple):
    """A scenario that ships, as a list shows it."""

    name: str
    """What commands, links and players' progress call it, so it never changes."""
    kind: Kind
    game: str
    title: str
    summary: str


def shipped() -> list[Shipped]:
    """Every one, by kind, then by game, then in the order in which they are meant to be played."""
    return [each for each, _ in _files().values()]


def find(name: str) -> Shipped:
    """Raises InvalidRecord if none has the name."""
    if name not in _files():
        raise InvalidRecord(f"There is no scenario {quote(name)}. {suggest(name, _files())}")
    return _files()[name][0]


def record(name: str) -> Json:
    """Its whole record, which anyone can import. Raises InvalidRecord if none has the name."""
    game, written = catalog.game(find(name).game), deepcopy(_files()[name][1])
    written.pop("summary", None)
    standard = catalog.default_rules(game)
    preset = merge(standard, catalog.preset(game, written.pop("preset", "default")))
    written["rules"] = rules = deepcopy(settled(merge(preset, written.get("rules", {})), standard))
    if isinstance(written.get("map"), str):
        written["map"] = _map(game, written["map"], rules)
    return {"format": FORMAT, "game": game.name, "revision": game.revision, "moves": [], **written}


def _map(game: Game, name: str, rules: Json) -> Json:
    file = _folder(game) / "maps" / f"{name}.json"
    if file.is_file():
        return _content(file)
    return catalog.board(name, catalog.terrains(game, rules)).dump()


@cache
def _files() -> dict[str, tuple[Shipped, Json]]:
    found: dict[str, tuple[Shipped, Json]] = {}
    for kind in KINDS:
        for game in map(catalog.game, catalog.game_names()):
            for name, content in _read(_folder(game) / kind):
                title, summary = content["scenario"]["title"], content.get("summary", "")
                found.setdefault(name, (Shipped(name, kind, game.name, title, summary), content))
    return found


def _folder(game: Game) -> Traversable:
    return resources.files(game.package) / "scenarios"


def _read(folder: Traversable) -> Iterator[tuple[str, Json]]:
    files = sorted(folder.iterdir(), key=lambda file: file.name) if folder.is_dir() else []
    for file in files:
        stem, _, suffix = file.name.rpartition(".")
        if suffix in ("toml", "json"):
            yield stem.partition("-")[2], _content(file)


def _content(file: Traversable) -> Json:
    text = file.read_text("utf-8")
    content: Json = tomllib.loads(text) if file.name.endswith(".toml") else json.loads(text)
    return content
