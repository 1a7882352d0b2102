"""What a game provides in order to be played in the browser. This protocol is provisional.

Besides this, its `templates/` holds `table.html`, `regions.html`, `cover.html`,
`how_to_play.html`, `rulebook.html` and perhaps `new.html`, and its `static/` holds style sheets.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import resources
from typing import Any, NamedTuple

from fastapi import HTTPException, Response

from crownlands import catalog
from crownlands.core.game import Engine, Game
from crownlands.core.shapes import Json, quote
from crownlands.web.views.scene import Hold, Scene


class AdviceCard(NamedTuple):
    """One step for a player, which may take several moves."""

    moves: list[Json]
    what: str
    why: str


@dataclass(frozen=True)
class Pages:
    blurb: str
    credit: str
    players: range
    names: Sequence[str]
    """Names to offer for seats."""
    quick_start: Json
    """The table that "Play against the computer" makes."""
    cover: Callable[[], object]
    """What `cover.html` shows."""
    screen: Callable[[Scene], object]
    """What `table.html` and `regions.html` show."""
    reference: Callable[[Engine[Any]], object]
    """What `how_to_play.html` and `rulebook.html` show."""
    moment: Callable[[Json], str]
    """Where a game stands, from its view: "Round 9"."""
    hold: Hold
    game_master: bool = False
    """Whether the new table form offers seats to a game master."""
    sequel: Callable[[Json], Json] | None = None
    """The position of the next episode, from the view of a finished game."""
    scenario: Callable[[Json, Json], Json] | None = None
    """A position, from the ruleset and the fields of the game's part of the new table form."""
    hint: Callable[[Scene], AdviceCard | None] | None = None
    """The step that the page's hint suggests. The advisor repeats it, so that the two agree."""
    extras: Mapping[str, Callable[[Scene], Response]] = field(default_factory=dict)
    """More pages about a table, by name."""


def games() -> list[Game]:
    return [game for game in map(catalog.game, catalog.game_names()) if game.pages]


def game_named(name: str) -> Game:
    found = next((game for game in games() if game.name == name), None)
    if found is None:
        raise HTTPException(404, f"There is no game {quote(name)} to play in the browser.")
    return found


def pages_of(game: Game) -> Pages:
    pages: Pages = catalog.part(game_named(game.name).pages or "")
    return pages


def packages_with(folder: str) -> dict[str, str]:
    """The packages that have a `templates` or a `static` folder, by the prefix of its files."""
    packages = {game.name: game.package for game in map(catalog.game, catalog.game_names())}
    return {
        name: each for name, each in packages.items() if (resources.files(each) / folder).is_dir()
    }
