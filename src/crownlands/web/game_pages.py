"""What a game provides in order to be played in the browser. This protocol is provisional.

Besides this, its `templates/` holds `table.html`, `regions.html`, `cover.html`,
`how_to_play.html` and `rulebook.html`, and its `static/` holds `style.css`.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from fastapi import HTTPException

from crownlands import catalog
from crownlands.core.game import Engine, Game
from crownlands.core.shapes import Json, quote
from crownlands.web.scene import Scene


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
    hold: Callable[[Scene], int]
    """Milliseconds for which a step is shown before the next."""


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
